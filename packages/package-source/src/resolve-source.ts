import { SkfError } from '@skf/core/errors';
import { resolve } from 'node:path';
import type { Found } from './ecosystem';
import { isFolder, realPath } from './folders';
import { asLocal, checkFolder, localFolder, obtain } from './obtain';
import { manifestIn } from './package-in-folder';
import { packageInTree } from './package-in-tree';
import type { PackageSource, SourceRequest } from './package-source';
import { sourceOf } from './source-of';
import { parseTarget, type NamedTarget } from './target';
import { usedPackage } from './used-package';
import { openWorkspace, type Workspace } from './workspace';

/** Turns what the user typed into a verified folder of source files. */
export async function resolveSource(request: SourceRequest): Promise<PackageSource> {
  const workspace = await openWorkspace(request);
  const target = parseTarget(request, workspace);
  if (target.kind === 'name') return fromName(target, request, workspace);
  if (target.kind === 'folder') return sourceOf(await fromFolder(target.path, request, workspace), workspace);
  const { gitPackage } = await import('./git/git-package');
  return sourceOf(await gitPackage({ url: target.address }, request, workspace), workspace);
}

async function fromFolder(path: string, { ecosystem, folder }: SourceRequest, workspace: Workspace) {
  checkFolder(path);
  const top = realPath(path);
  if (top !== workspace.root && workspace.dependents.includes(top))
    return localFolder(top, workspace, ecosystem);
  const tree = { top, label: path, scope: folder, ecosystem };
  return asLocal(await packageInTree(tree), workspace);
}

/** A name is a project, else what the workspace depends on, else a package's folder here, else a published package. */
async function fromName(target: NamedTarget, request: SourceRequest, workspace: Workspace) {
  const project = await namedProject(target, workspace);
  if (project) return sourceOf(project, workspace);
  if (request.isOwn)
    throw new SkfError(
      `This workspace no longer has a project named ${target.name}.`,
      'Run `nx show projects` for the names.',
    );

  const use = await usedPackage(target, workspace);
  if (use) {
    const { rules, folder, pin, pinned, usedBy } = use;
    const seenFrom = { ...workspace, dependents: [...new Set([folder, ...workspace.dependents])] };
    const found = await obtain(pin, rules, seenFrom);
    if (!found) {
      throw new SkfError(
        `This workspace depends on ${pin.name}, but its ${rules.service} registry has no such package.`,
        'Check your access to that registry, or install the dependencies first.',
      );
    }
    const name = found.origin === 'project' ? found.name : rules.knownAs(use.name, found.name);
    const alias =
      rules.normalName(name) === rules.normalName(found.name)
        ? []
        : [`${name} is this workspace's name for ${found.name}.`];
    const named = { ...found, name, pinned, usedBy, notes: [...found.notes, ...use.notes, ...alias] };
    const again = found.origin === 'project' ? undefined : `${rules.ecosystem}:${name}`;
    return { ...sourceOf(named, seenFrom, again), isOtherVersion: pinned };
  }

  const path = resolve(request.cwd, target.name);
  const isHere =
    !target.hasPrefix && !target.wanted && isFolder(path) && (await manifestIn(path, target.ecosystem));
  if (isHere) return sourceOf(await localFolder(path, workspace, target.ecosystem), workspace);
  const { fromRegistries } = await import('./registry-chain');
  return sourceOf(await fromRegistries(target, workspace), workspace);
}

async function namedProject(target: NamedTarget, workspace: Workspace): Promise<Found | undefined> {
  const { name, wanted, ecosystem } = target;
  const folder = target.hasPrefix ? undefined : workspace.projects.get(name);
  if (!folder) return undefined;
  const project = await localFolder(folder, workspace);
  const isOtherLanguage = ecosystem && project.rules && project.rules.ecosystem !== ecosystem;
  if (isOtherLanguage && !(await manifestIn(folder, ecosystem))) return undefined;
  if (!wanted || (project.version && (await project.rules?.matches(project.version, wanted))))
    return ecosystem ? localFolder(folder, workspace, ecosystem) : project;
  throw new SkfError(
    `${name} is a project of this workspace, and is not at version ${wanted}.`,
    'Leave the version out, or name a git URL with the ref of that version.',
  );
}
