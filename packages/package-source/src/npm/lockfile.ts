import { readText } from '@skf/core/text-file';
import { dirname, join } from 'node:path';
import { readYaml } from '../data-files';
import type { Lock, Requirement } from '../ecosystem';
import { entriesOf, relativePath } from '../folders';
import { textAt, valueAt } from '../loose-data';
import { governing, type Workspace } from '../workspace';
import { bunBinaryLock } from './bun-binary-lock';
import { npmRequirements, packageJson, pinOfSpec } from './manifest';
import { packageLock } from './package-lock';
import { pnpmLock } from './pnpm-lock';
import { yarnLock } from './yarn-lock';

const bunLock = async (file: string) => (await import('./bun-lock')).bunLock(file);

// Bun comes first, as it leaves the lockfile that it migrated from in place.
const lockfiles = [
  { manager: 'bun', name: 'bun.lock', read: bunLock },
  { manager: 'bun', name: 'bun.lockb', read: bunBinaryLock },
  { manager: 'pnpm', name: 'pnpm-lock.yaml', read: pnpmLock },
  { manager: 'yarn', name: 'yarn.lock', read: yarnLock },
  { manager: 'npm', name: 'npm-shrinkwrap.json', read: packageLock },
  { manager: 'npm', name: 'package-lock.json', read: packageLock },
];

/** The nearest lockfile, unless one further up lists the project and so shows the nearer to be left over. */
function lockfileOf(project: string, workspace: Workspace) {
  const [nearest, ...outer] = governing(project, workspace).flatMap(
    (folder) => workspace.once(`npm lockfile in ${folder}`, () => lockfileIn(folder)) ?? [],
  );
  const listsProject = ({ file }: { file: string }) => {
    const path = relativePath(dirname(file), project);
    const text = readText(file);
    return [`\n  ${path}:`, `"${path}": {`, `@workspace:${path}"`].some((entry) => text?.includes(entry));
  };
  return outer.findLast(listsProject) ?? nearest;
}

/** Where one is left over from another package manager, `packageManager` decides. */
function lockfileIn(folder: string) {
  const names = entriesOf(folder).map(({ name }) => name);
  const present = lockfiles.filter(({ name }) => names.includes(name));
  const chosen = present.length > 1 && textAt(packageJson(folder), 'packageManager')?.split('@')[0];
  const lockfile = present.find(({ manager }) => manager === chosen) ?? present[0];
  return lockfile && { ...lockfile, file: join(folder, lockfile.name) };
}

export async function npmLock(project: string, workspace: Workspace): Promise<Lock | undefined> {
  const lockfile = lockfileOf(project, workspace);
  return lockfile && (await workspace.once(lockfile.file, () => lockfile.read(lockfile.file)))(project);
}

/** A project's requirements, with `catalog:` spelled out unless pnpm's lockfile already has the outcome. */
export async function projectRequirements(project: string, workspace: Workspace): Promise<Requirement[]> {
  const requirements = npmRequirements(project);
  const isListed = ({ range }: Requirement) => range.startsWith('catalog:');
  if (!requirements.some(isListed) || lockfileOf(project, workspace)?.manager === 'pnpm') return requirements;
  const manifest = packageJson(workspace.root);
  // Bun keeps its catalogs in package.json.
  const settings = [
    await readYaml(join(workspace.root, 'pnpm-workspace.yaml')),
    await readYaml(join(workspace.root, '.yarnrc.yml')),
    valueAt(manifest, 'workspaces'),
    manifest,
  ].find((table) => valueAt(table, 'catalog') ?? valueAt(table, 'catalogs'));
  return requirements.map((required) => {
    if (!isListed(required)) return required;
    const catalog = required.range.slice('catalog:'.length) || 'default';
    const range =
      textAt(settings, 'catalogs', catalog, required.name) ?? textAt(settings, 'catalog', required.name);
    return range ? { ...required, range, pin: pinOfSpec(required.name, range, workspace.root) } : required;
  });
}
