import { basename } from 'node:path';
import type { EcosystemRules, Found, Manifest } from './ecosystem';
import { ecosystems } from './ecosystems';
import { entriesOf, foldersBelow } from './folders';
import type { Ecosystem } from './package-source';
import { readReadme } from './readme';

export type FolderPackage = Manifest & Pick<Found, 'rules'>;

const foreignManifest =
  /^(go\.mod|pom\.xml|build\.gradle(\.kts)?|Package\.swift|composer\.json|mix\.exs|pubspec\.yaml|CMakeLists\.txt)$|\.(gemspec|csproj|sln|cabal)$/;
const foreignSource = /\.(go|java|kt|swift|rb|php|cs|c|cc|cpp|exs?|dart|hs|scala|zig|lua)$/;
export const sideFolder =
  /^(_*(examples?|samples?|demos?|playgrounds?|fixtures?|tests?|testdata|e2e|bench(es|marks?)?|docs?|website|templates?|vendor|fuzz|xtask|dist)_*)$/;
const roles: Manifest['role'][] = ['library', 'private library', 'workspace', 'tooling'];

const filesOf = (folder: string) => entriesOf(folder).map(({ name }) => name);

/** Whether a manifest shows the folder to be in a language that skf does not read. */
export const isForeign = (folder: string) => filesOf(folder).some((file) => foreignManifest.test(file));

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
  if (isForeign(folder)) return undefined;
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
