import { importList, type Dialect } from './dialect';

const statement = /^[ \t]*(?:>>> )?(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|[^\n;]+)/gm;

export const python: Dialect = {
  readApi: async (folder) => (await import('@skf/code-reader/python/read-api')).readPythonApi(folder),
  fence: 'python',
  exampleFences: /^(py|python3?|pycon|ipython|doctest)$/,
  separator: '.',
  notCode: /#.*|"""[^]*?(?:"""|$)|'[^'\n]*'|"[^"\n]*"/g,
  importsOf: (code) =>
    [...code.replace(/#.*/g, '').matchAll(statement)].flatMap(([, module, list = '']) => {
      const entries = importList(list.replace(/[()]|^\.\.\. /gm, ''));
      if (module) return [{ module }, ...entries.map((names) => ({ module, ...names }))];
      return entries.map(({ name, local }) => ({ module: name, local }));
    }),
  importWhole: (module, local) => `import ${module}${local === module ? '' : ` as ${local}`}`,
  importNames: (module, names) => `from ${module} import ${names.join(', ')}`,
};
