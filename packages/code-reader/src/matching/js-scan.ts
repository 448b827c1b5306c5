// For scripts that do not parse: templates, Flow, a half-saved edit. Their imports must still count.
import { dottedNames } from './dotted-names';
import { callOf, loaders, mentions } from './js-module-calls';
import { blankOut, type Import, type LineFinder, type SourceFile, type Span } from './source-file';

const commentOrString = /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"/g;
const clause = String.raw`[\w$\s,{}*:]{1,2000}?`;
const load = callOf(['import', ...loaders]);
const statement = new RegExp(
  String.raw`(?:\b(import|export)\b(${clause})\bfrom|\b(?:const|let|var)\b(${clause})=\s*(?:await\s+)?${load}|${load}|\bimport|(${callOf(mentions)}))\s*['"\`]([^'"\`\n]+)`,
  'g',
);
const exported =
  /\bexport\s+(?:(?:default|declare|abstract|async)\s+)*(?:const|let|var|function\*?|class|interface|type|enum)\s+([\w$]+)|\bexport\s*(?:type\s*)?\{([^{}]*)\}/g;

const spanOf = ({ index, 0: found }: RegExpExecArray): Span => ({ start: index, end: index + found.length });

/** The `[imported, local]` pairs in `a, { b as c }`. */
const pairsIn = (names: string) =>
  Array.from(
    names.replace(/\btype(of)?\s/g, '').matchAll(/([\w$*]+)(?:(?:\s+as\s+|\s*:\s*)([\w$]+))?/g),
    (pair) => {
      const [, name = '', local = name] = pair;
      return [name, local] as const;
    },
  );

export function scanScript(text: string, lineAt: LineFinder): SourceFile {
  const skipped = [...text.matchAll(commentOrString)];
  const comments = skipped.filter(([found]) => found.startsWith('/')).map(spanOf);
  const code = blankOut(text, comments);
  const statements = [...code.matchAll(statement)];

  const bound = new Map<string, { from: Import; name: string }>();
  const imports = statements.map((found) => {
    const { index, 1: keyword, 2: imported, 3: assigned, 4: mention, 5: module = '' } = found;
    const pairs = pairsIn(imported ?? assigned ?? '');
    const from: Import = { module, line: lineAt(index), names: pairs.map(([name]) => name), uses: [] };
    if (mention) from.uses.push({ line: from.line, name: '*' });
    for (const [name, local] of pairs) {
      if (keyword === 'export') from.uses.push({ line: from.line, name });
      else bound.set(local, { from, name });
    }
    return from;
  });
  for (const { parts, start } of dottedNames(blankOut(code, [...skipped, ...statements].map(spanOf)), '.')) {
    const binding = bound.get(parts[0] ?? '');
    binding?.from.uses.push({ line: lineAt(start), name: binding.name, member: parts[1] });
  }
  const exports = () =>
    [...code.matchAll(exported)].flatMap(({ index, 1: declared, 2: listed }) =>
      pairsIn(declared ?? listed ?? '').map(([, name]) => ({ name, line: lineAt(index) })),
    );
  return {
    language: 'js',
    unparsed: true,
    modules: () => imports,
    imports: () => imports,
    exports,
    comments: () => comments,
  };
}
