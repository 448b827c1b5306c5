import { groupBy } from '@skf/core/group-by';
import { parse as parseJson } from 'jsonc-parser';
import { lineFinder, type Import, type SourceFile } from './source-file';

type Table = Record<string, unknown>;
const table = (value: unknown) => (typeof value === 'object' && value ? value : {}) as Table;
const valuesOf = (value: unknown) => Object.values(table(value));

/** The name that it is listed under, and the package behind it where that name is an alias. */
type Dependency = [name: string, aliased?: string];

const listed = (section: unknown, aliasedBy?: (wanted: unknown) => unknown) =>
  Object.entries(table(section)).map(([name, wanted]): Dependency => {
    const aliased = aliasedBy?.(wanted);
    return typeof aliased === 'string' ? [name, aliased] : [name];
  });

/** `npm:moment@2`, `npm:moment`, or pnpm's `workspace:ui@*`. */
const npmAlias = /^(?:npm:|workspace:(?=.+@))(@?[^@]+)/;

const npmDependencies = (manifest: Table) =>
  ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((key) =>
    listed(manifest[key], (wanted) => typeof wanted === 'string' && npmAlias.exec(wanted)?.[1]),
  );

const cargoDependencies = (manifest: Table) =>
  [manifest, manifest['workspace'], ...valuesOf(manifest['target'])].flatMap((section) =>
    ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((key) =>
      listed(table(section)[key], (wanted) => table(wanted)['package']),
    ),
  );

const requirements = (lines: unknown[]) =>
  lines.flatMap((line): Dependency[] => {
    const name = typeof line === 'string' && /^\s*(\w[\w.-]*)(?![\w.+-]*:)/.exec(line)?.[1];
    return name ? [[name]] : [];
  });

function pythonDependencies(manifest: Table): Dependency[] {
  const project = table(manifest['project']);
  const poetry = table(table(manifest['tool'])['poetry']);
  const lists = [
    project['dependencies'],
    ...valuesOf(project['optional-dependencies']),
    ...valuesOf(manifest['dependency-groups']),
  ];
  return [
    ...requirements(lists.flat()),
    ...[poetry, ...valuesOf(poetry['group'])].flatMap((group) => listed(table(group)['dependencies'])),
  ];
}

async function dependenciesIn(text: string, path: string): Promise<Dependency[] | undefined> {
  if (path.endsWith('.json')) return npmDependencies(table(parseJson(text)));
  if (path.endsWith('.txt')) return requirements(text.split('\n'));
  const { parse } = await import('smol-toml');
  try {
    return (path.endsWith('Cargo.toml') ? cargoDependencies : pythonDependencies)(parse(text));
  } catch {
    return undefined;
  }
}

/**
 * A manifest, as a file that imports each of its dependencies once, under the name that code would use.
 * An alias imports the package behind it too.
 */
export async function readFile(text: string, path: string): Promise<SourceFile> {
  const language = path.endsWith('.json') ? 'js' : path.endsWith('Cargo.toml') ? 'rust' : 'python';
  const declared = await dependenciesIn(text, path);
  const listing = text.replace(/^[ \t]*#.*/gm, '');
  const lineAt = lineFinder(listing);
  const section = Math.max(0, listing.search(/dependenc/i));
  const lineOf = (name: string) => {
    const mention = new RegExp(`(?<![\\w@/-])${name.replace(/\W/g, '\\$&')}(?![\\w/-])`, 'g');
    mention.lastIndex = path.endsWith('.txt') ? 0 : section;
    return lineAt(mention.exec(listing)?.index ?? 0);
  };
  const entries = (declared ?? requirements(text.replaceAll('"', '').split('\n'))).flatMap(
    ([name, aliased = name]) =>
      [name, aliased].map((module) => ({
        name,
        module: language === 'js' ? module : module.toLowerCase().replaceAll('-', '_'),
      })),
  );
  const imports = [...groupBy(entries, ({ module }) => module)].map(([module, alike]): Import => {
    const lines = [...new Set(alike.map(({ name }) => name))].map(lineOf);
    // A package that is listed under several names counts for each.
    const uses = lines.length > 1 ? lines.map((line) => ({ line, name: '*' })) : [];
    return { module, line: lines[0] ?? 1, names: [], uses };
  });
  return {
    language,
    unparsed: !declared,
    modules: () => imports,
    imports: () => imports,
    exports: () => [],
    comments: () => [],
  };
}
