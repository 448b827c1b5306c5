import { SkfError } from '@skf/core/errors';
import { basename, resolve } from 'node:path';
import type { Found, Pin } from './ecosystem';
import { isFolder, relativePath } from './folders';
import { rules } from './npm/rules';
import type { PackageSource, SourceRequest } from './package-source';
import { readReadme } from './readme';
import { parseTarget, unknownTarget } from './target';
import { openWorkspace, projectAt, type Workspace } from './workspace';

export async function resolveSource(request: SourceRequest): Promise<PackageSource> {
  const workspace = openWorkspace(request);
  const target = parseTarget(request.target);
  if (target.kind === 'git') throw unknownTarget(request.target);
  const folder = (path: string): Pin => ({ name: '', place: { kind: 'folder', path } });
  let pin: Pin | undefined;
  if (target.kind === 'folder') pin = folder(resolve(request.cwd, target.path));
  else {
    const project = target.ecosystem ? undefined : workspace.projects.get(target.name);
    if (project) pin = folder(project);
    for (const from of workspace.dependents) pin ??= await rules.installed(target.name, from, workspace);
    if (!pin && isFolder(resolve(request.cwd, target.name))) pin = folder(resolve(request.cwd, target.name));
    if (!pin || (target.wanted && pin.version !== target.wanted))
      pin = { name: target.name, range: target.wanted, place: { kind: 'registry' } };
  }
  const source = await open(pin, workspace);
  if (!source) throw new SkfError(`${request.target} was not found.`, 'Check the name.');
  return source;
}

async function open(pin: Pin, workspace: Workspace): Promise<PackageSource | undefined> {
  const { place } = pin;
  const release = 'path' in place ? undefined : await rules.release(pin, workspace);
  const folder = 'path' in place ? place.path : release?.folder;
  if (!folder || !isFolder(folder)) return undefined;
  const manifest = await rules.read(folder, workspace);
  const project = projectAt(folder, workspace);
  const found: Found = {
    ...(manifest ?? {
      name: project ?? basename(folder),
      root: folder,
      folder,
      requirements: [],
      readme: readReadme(folder),
    }),
    ecosystem: 'npm',
    origin: project ? 'project' : 'path' in place ? place.kind : 'registry',
    isPublic: release?.isPublic ?? false,
    integrity: release?.integrity,
    notes: [],
  };
  return {
    ...found,
    target:
      project ??
      (place.kind === 'folder' ? `./${relativePath(workspace.root, folder)}` : `npm:${found.name}`),
    dependencies: found.requirements
      .filter(({ use }) => use !== 'development')
      .map(({ name, range, use }) => ({ name, range, peer: use === 'peer' })),
    async dependency(name) {
      for await (const next of rules.dependency(name, found, workspace)) {
        const source =
          next && (await open(next, { ...workspace, keepsAnswers: true }).catch(() => undefined));
        if (source) return source;
      }
      return undefined;
    },
  };
}
