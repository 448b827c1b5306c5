import { SkfError } from '@skf/core/errors';
import { basename, join } from 'node:path';
import type { EcosystemRules, Found, Manifest } from './ecosystem';
import { ecosystems } from './ecosystems';
import { entriesOf, foldersBelow, foldersUp, isFolder, isInside, realPath, relativePath } from './folders';
import type { Ecosystem } from './package-source';
import { readReadme } from './readme';

export type FolderPackage = Manifest & Pick<Found, 'rules'>;

export interface Hints {
  ecosystem?: Ecosystem;
  /** From the top of the tree. */
  folder?: string;
  /** What the package may be called, best first. The last names a tree that has no manifest. */
  names: string[];
  /** The tree as the user knows it. */
  label: string;
}

const foreignManifest =
  /^(go\.mod|pom\.xml|build\.gradle(\.kts)?|Package\.swift|composer\.json|mix\.exs|pubspec\.yaml|CMakeLists\.txt)$|\.(gemspec|csproj|sln|cabal)$/;
const foreignSource = /\.(go|java|kt|swift|rb|php|cs|c|cc|cpp|exs?|dart|hs|scala|zig|lua)$/;
const sideFolder =
  /^(_*(examples?|samples?|demos?|fixtures?|tests?|testdata|e2e|bench(es|marks?)?|docs?|website|templates?|vendor|fuzz|xtask|dist)_*)$/;
const roles: Manifest['role'][] = ['library', 'private library', 'workspace', 'tooling'];

const filesOf = (folder: string) => entriesOf(folder).map(({ name }) => name);

/** The package whose manifest is in this very folder. Of several manifests, the one with something to import wins. */
export async function manifestIn(folder: string, only?: Ecosystem): Promise<FolderPackage | undefined> {
  const files = filesOf(folder);
  const found: FolderPackage[] = [];
  for (const rules of ecosystems(only)) {
    const manifest = files.some((file) => rules.manifestFile.test(file)) && (await rules.read(folder));
    if (manifest) found.push({ ...manifest, rules });
    if (manifest && manifest.role === 'library') break;
  }
  return found.sort((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role))[0];
}

/** The folder as one package, whatever it holds. Without a telling manifest, most of its files decide the language. */
export async function folderAsPackage(
  folder: string,
  name: string,
  only?: Ecosystem,
): Promise<FolderPackage> {
  const own = await manifestIn(folder, only);
  if (own && own.role !== 'tooling') return own;
  const rules = only ? ecosystems(only)[0] : prevailingLanguage(folder, own?.rules);
  if (own && own.rules === rules) return own;
  const bare = { name, folder, root: folder, readme: readReadme(folder), requirements: [] };
  return { ...bare, role: 'tooling', ...(await rules?.read(folder)), rules };
}

function prevailingLanguage(folder: string, fallback?: EcosystemRules): EcosystemRules | undefined {
  if (filesOf(folder).some((file) => foreignManifest.test(file))) return undefined;
  const seen: string[] = [];
  for (const { path, files, prune } of foldersBelow(folder)) {
    if (sideFolder.test(basename(path)) && !path.endsWith('dist')) prune();
    else if (seen.push(...files.slice(0, 500)) > 500) break;
  }
  const counted = [...ecosystems(), undefined].map((rules) => ({
    rules,
    count: seen.filter((file) => (rules?.sourceFile ?? foreignSource).test(file)).length,
  }));
  const [most] = counted.sort((a, b) => b.count - a.count);
  return most?.count ? most.rules : fallback;
}

/** The libraries in a tree, apart from its examples, tests and documentation. */
export async function packagesBelow(top: string, only?: Ecosystem): Promise<FolderPackage[]> {
  const packages: FolderPackage[] = [];
  for (const { path, prune } of foldersBelow(top)) {
    const isAside = sideFolder.test(basename(path)) && !/^(packages|crates|libs)\/[^/]+$/.test(path);
    const found = isAside ? undefined : await manifestIn(join(top, path), only);
    if (found && found.role !== 'workspace') packages.push(found);
    if (isAside || found?.importNames?.includes(basename(path))) prune();
    else if (found && found.role !== 'workspace') prune('src');
  }
  return packages;
}

/** The one package that a folder or checkout stands for. Where that is open, the error lists the choices. */
export async function packageInTree(top: string, hints: Hints): Promise<FolderPackage> {
  const { ecosystem, names } = hints;
  const start = hintedFolder(top, hints);
  const own = await manifestIn(start, ecosystem);
  const isLibrary = (found?: FolderPackage) => Boolean(found?.role.endsWith('library'));
  const isCalled = (name: string) => (found: FolderPackage) => {
    const normal = found.rules?.normalName ?? String;
    return normal(found.name) === normal(name);
  };
  const [asked] = names.slice(0, -1);
  if (own && isLibrary(own) && (!asked || hints.folder || isCalled(asked)(own))) return own;

  const isForeign = !ecosystem && filesOf(start).some((file) => foreignManifest.test(file));
  const below = isForeign ? [] : await packagesBelow(start, ecosystem);
  for (const name of names) {
    const named = below.find(isCalled(name)) ?? below.find((found) => found.name.endsWith(`/${name}`));
    if (named && (name === asked || isLibrary(named))) return named;
  }
  if (own && isLibrary(own)) return own;
  const published = below.filter(({ role }) => role === 'library');
  const choices = published.length > 0 ? published : below.filter(isLibrary);
  if (choices.length > 1) throw severalPackages(top, choices, hints.label);
  if (choices[0]) return choices[0];

  for (const folder of own || isForeign ? [] : foldersUp(start, top).slice(1)) {
    const enclosing = await manifestIn(folder, ecosystem);
    if (enclosing && isLibrary(enclosing)) return enclosing;
  }
  return folderAsPackage(start, start === top ? (names.at(-1) ?? '') : basename(start), ecosystem);
}

function hintedFolder(top: string, { folder = '', label }: Hints): string {
  const path = realPath(join(top, folder.replaceAll('\\', '/')));
  if (isInside(realPath(top), path) && isFolder(path)) return path;
  throw new SkfError(
    `${label} has no folder ${folder}.`,
    'Give its path from the top, such as packages/core.',
  );
}

function severalPackages(top: string, choices: FolderPackage[], label: string): SkfError {
  const lines = choices.map(({ folder, name }) => `  --scope ${relativePath(top, folder)}  (${name})`);
  const rest = lines.length > 40 ? [`  and ${lines.length - 40} more`] : [];
  return new SkfError(
    `${label} holds ${choices.length} packages.`,
    ['Choose one:', ...lines.slice(0, 40), ...rest].join('\n'),
  );
}
