import { SkfError } from '@skf/core/errors';
import { basename } from 'node:path';
import type { EcosystemRules, Found, Pin } from './ecosystem';
import { isFolder, realPath } from './folders';
import { importAliasOf } from './npm/path-aliases';
import { folderAsPackage, type FolderPackage } from './package-in-folder';
import type { Ecosystem } from './package-source';
import { projectAt, type Workspace } from './workspace';

/** Puts a pinned package on disk. Undefined where its registry does not know the name. */
export async function obtain(
  pin: Pin,
  rules: EcosystemRules,
  workspace: Workspace,
): Promise<Found | undefined> {
  if (pin.refusal) throw pin.refusal;
  const found = await fromPlace(pin, rules, workspace);
  return found && { ...found, pin };
}

async function fromPlace(pin: Pin, rules: EcosystemRules, workspace: Workspace): Promise<Found | undefined> {
  const { name, place } = pin;
  const { ecosystem } = rules;
  const read = (folder: string) => folderAsPackage(folder, name, ecosystem);
  switch (place.kind) {
    case 'installed':
      return { ...(await read(place.path)), origin: 'installed', isPublic: false, notes: [] };
    case 'folder':
      return localFolder(place.path, workspace, ecosystem);
    case 'sibling':
      throw new SkfError(
        `${name} is declared as a package of its own workspace, which has none of that name.`,
        'Correct the dependency, or name the folder of that package.',
      );
    case 'git': {
      const { gitPackage } = await import('./git/git-package');
      return gitPackage(place, { ecosystem, name }, workspace);
    }
    case 'archive': {
      const { unpacked } = await import('./download');
      const { folder, ...facts } = await unpacked({ label: name, ...place }, workspace);
      return { ...(await read(folder)), ...facts, origin: 'registry', isPublic: false };
    }
    case 'registry': {
      const release = await rules.release(pin, workspace);
      if (!release) return undefined;
      const own = await read(release.folder);
      await checkIdentity(own, name, release.version, rules);
      return {
        ...own,
        ...release,
        origin: release.isInstalled ? 'installed' : 'registry',
        repository: own.repository ?? release.repository,
        commit: own.commit ?? release.commit,
      };
    }
  }
}

/** A checksum only shows that the registry agrees with itself, so the archive must also say what was asked for. */
async function checkIdentity(own: FolderPackage, name: string, version: string, rules: EcosystemRules) {
  const isSameName = rules.normalName(own.name).toLowerCase() === rules.normalName(name).toLowerCase();
  if (isSameName && (!own.version || (await rules.matches(own.version, version)))) return;
  throw new SkfError(
    `The archive given for ${name}@${version} holds ${own.name}@${own.version}.`,
    'Check the registry or mirror that is set up, and the lockfile.',
  );
}

export function checkFolder(path: string): void {
  if (isFolder(path)) return;
  throw new SkfError(`There is no folder ${path}.`, "Name the folder that holds the package's manifest.");
}

/** A folder of the user's, as one package. */
export async function localFolder(path: string, workspace: Workspace, only?: Ecosystem): Promise<Found> {
  checkFolder(path);
  const folder = realPath(path);
  const name = projectAt(folder, workspace) ?? basename(folder);
  return asLocal(await folderAsPackage(folder, name, only), workspace);
}

export async function asLocal(own: FolderPackage, workspace: Workspace): Promise<Found> {
  const project = projectAt(own.folder, workspace);
  const isUnnamed = own.rules?.ecosystem === 'npm' && !(await own.rules.packageName(own.folder));
  const name = isUnnamed ? ((await importAliasOf(own.folder, workspace)) ?? project ?? own.name) : own.name;
  return { ...own, name, origin: project ? 'project' : 'folder', isPublic: false, notes: [] };
}
