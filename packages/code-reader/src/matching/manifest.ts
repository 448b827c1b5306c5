import { parse as parseJson } from 'jsonc-parser';
import { lineFinder, type Import, type SourceFile } from './source-file';

type Table = Record<string, unknown>;
const table = (value: unknown) => (typeof value === 'object' && value ? value : {}) as Table;
const valuesOf = (value: unknown) => Object.values(table(value));
const keysOf = (value: unknown) => Object.keys(table(value));

const npmDependencies = (manifest: Table) =>
  ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((key) =>
    keysOf(manifest[key]),
  );

const cargoDependencies = (manifest: Table) =>
  [manifest, manifest['workspace'], ...valuesOf(manifest['target'])].flatMap((section) =>
    ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((key) => keysOf(table(section)[key])),
  );

const requirementNames = (lines: unknown[]) =>
  lines.flatMap((line) => (typeof line === 'string' && /^\s*(\w[\w.-]*)(?![\w.+-]*:)/.exec(line)?.[1]) || []);

function pythonDependencies(manifest: Table): string[] {
  const project = table(manifest['project']);
  const poetry = table(table(manifest['tool'])['poetry']);
  const lists = [
    project['dependencies'],
    ...valuesOf(project['optional-dependencies']),
    ...valuesOf(manifest['dependency-groups']),
  ];
  return [
    ...requirementNames(lists.flat()),
    ...[poetry, ...valuesOf(poetry['group'])].flatMap((group) => keysOf(table(group)['dependencies'])),
  ];
}

async function namesIn(text: string, path: string): Promise<string[] | undefined> {
  if (path.endsWith('.json')) return npmDependencies(table(parseJson(text)));
  if (path.endsWith('.txt')) return requirementNames(text.split('\n'));
  const { parse } = await import('smol-toml');
  try {
    return (path.endsWith('Cargo.toml') ? cargoDependencies : pythonDependencies)(parse(text));
  } catch {
    return undefined;
  }
}

/** A manifest, as a file that imports each of its dependencies once, under the name that code would use. */
export async function readFile(text: string, path: string): Promise<SourceFile> {
  const language = path.endsWith('.json') ? 'js' : path.endsWith('Cargo.toml') ? 'rust' : 'python';
  const names = await namesIn(text, path);
  const listing = text.replace(/^[ \t]*#.*/gm, '');
  const lineAt = lineFinder(listing);
  const section = Math.max(0, listing.search(/dependenc/i));
  const imports = [...new Set(names ?? requirementNames(text.replaceAll('"', '').split('\n')))].map(
    (name): Import => {
      const mention = new RegExp(`(?<![\\w@/-])${name.replace(/\W/g, '\\$&')}(?![\\w/-])`, 'g');
      mention.lastIndex = path.endsWith('.txt') ? 0 : section;
      const module = language === 'js' ? name : name.toLowerCase().replaceAll('-', '_');
      return { module, line: lineAt(mention.exec(listing)?.index ?? 0), names: [], uses: [] };
    },
  );
  return {
    language,
    unparsed: !names,
    modules: () => imports,
    imports: () => imports,
    exports: () => [],
    comments: () => [],
  };
}
