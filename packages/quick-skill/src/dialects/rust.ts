import type { Dialect, ExampleImport } from './dialect';

/** The leaves of a use tree such as `a::{self, b::C as D}`. */
function leaves(tree: string): ExampleImport[] {
  const found: ExampleImport[] = [];
  const prefixes: string[][] = [[]];
  for (const [, text = '', mark] of `${tree},`.matchAll(/([^{},]*)([{},])/g)) {
    const [path = '', alias] = text.trim().split(/\s+as\s+/);
    const segments = [
      ...(prefixes.at(-1) ?? []),
      ...path.split('::').filter((segment) => segment && segment !== 'self'),
    ];
    if (mark === '{') prefixes.push(segments);
    else if (path) {
      const last = segments.at(-1);
      const module = segments.slice(0, -1).join('::');
      if (last === '*') found.push({ module });
      else
        found.push(
          module
            ? { module, name: last, local: alias ?? last }
            : { module: last ?? '', local: alias ?? last },
        );
    }
    if (mark === '}') prefixes.pop();
  }
  return found;
}

export const rust: Dialect = {
  readApi: async (folder) => (await import('@skf/code-reader/rust/read-api')).readRustApi(folder),
  fence: 'rust',
  exampleFences: /^(rust|rs|no_run|ignore|edition\d+)$/,
  separator: '::',
  notCode: /\/\/.*|r#"[^]*?(?:"#|$)|"[^"\n]*"/g,
  importsOf: (code) =>
    [...code.replace(/\/\/.*/g, '').matchAll(/\buse\s+([\w\s:{},*]{1,2000});/g)].flatMap(([, tree = '']) =>
      leaves(tree),
    ),
  importWhole: () => undefined,
  importNames: (module, names) => `use ${module}::${names.length > 1 ? `{${names.join(', ')}}` : names[0]};`,
};
