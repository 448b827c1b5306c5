import { importList, type Dialect, type ExampleImport } from './dialect';

const statements = [
  /\b(?:import|export)\s+(?:type\s+)?(?<clause>[\w$*\s,]{0,80}(?:\{[^{}]*\})?)\s*from\s*['"](?<module>[^'"\n]+)['"]/g,
  /\b(?:const|let|var|import)\s+(?<clause>[\w$]+|\{[^{}]*\})\s*=\s*(?<required>require|await import)\(\s*['"](?<module>[^'"\n]+)['"]\s*\)(?:\.(?<member>[\w$]+)|(?<called>\())?/g,
  /\bimport\s*['"](?<module>[^'"\n]+)['"]/g,
];

function bindings({
  clause = '',
  module = '',
  required,
  member,
  called,
}: Record<string, string | undefined>): ExampleImport[] {
  const [outside = '', inside = ''] = clause.split(/[{}]/);
  if (member) return [{ module, name: member, local: outside.trim() }];
  if (called) return [{ module }];
  const whole = outside.split(',').flatMap((entry): ExampleImport[] => {
    const local = /[\w$]+(?=\s*$)/.exec(entry)?.[0];
    if (!local) return [];
    return [
      required || entry.includes('*')
        ? { module, local, isRequired: required === 'require' }
        : { module, name: 'default', local },
    ];
  });
  return [
    { module },
    ...whole,
    ...importList(inside.replaceAll(':', ': ')).map((names) => ({ module, ...names })),
  ];
}

export const javascript: Dialect = {
  readApi: async (folder) => (await import('@skf/code-reader/javascript/read-api')).readJavaScriptApi(folder),
  fence: 'ts',
  exampleFences: /^([cm]?[jt]sx?|javascript|typescript|es6|node)$/,
  separator: '.',
  erasesTypes: true,
  notCode: /\/\/.*|\/\*[^]*?(?:\*\/|$)|'[^'\n]*'|"[^"\n]*"/g,
  importsOf(code) {
    const uncommented = code.replace(/(?<![:'"])\/\/.*/g, '');
    return statements.flatMap((statement) =>
      [...uncommented.matchAll(statement)].flatMap(({ groups = {} }) => bindings(groups)),
    );
  },
  importNames: (module, names) => `import { ${names.join(', ')} } from '${module}';`,
  importWhole: (module, local, isDefault) => `import ${isDefault ? '' : '* as '}${local} from '${module}';`,
};
