import { declaredIn, recordedPin } from './declared';
import type { EcosystemRules, Pin } from './ecosystem';
import { ecosystems } from './ecosystems';
import { isInside } from './folders';
import type { Ecosystem } from './package-source';
import { openWorkspace, projectAt, type Workspace } from './workspace';

export interface WorkspaceDependency {
  ecosystem: Ecosystem;
  /** As the workspace declares it: for an npm alias, the alias. */
  name: string;
  /** Absent where it is neither locked, pinned nor, without a lockfile, installed. */
  version?: string;
  /** False where every project needs it only for development. */
  runtime: boolean;
  /** The projects that declare it. The root is among them only if it is a project. */
  projects: string[];
  /** The notice that package-lock.json or pnpm-lock.yaml records for this version. */
  deprecated?: string;
  /** For `resolveSource`, which then gives exactly this version. */
  target: string;
}

/** Every direct dependency of the root and of each project, a row for each version. It reads only manifests and lockfiles. */
export async function workspaceDependencies(request: {
  workspaceRoot: string;
  projects?: Record<string, string>;
}): Promise<WorkspaceDependency[]> {
  const workspace = await openWorkspace({ ...request, cwd: request.workspaceRoot, offline: true });
  const rows = new Map<string, WorkspaceDependency>();
  for (const folder of workspace.dependents) {
    const project = projectAt(folder, workspace);
    for (const rules of ecosystems()) {
      for (const dependency of await dependenciesOf(folder, rules, workspace)) {
        const { ecosystem, name, version, runtime } = dependency;
        const target = `${ecosystem}:${name}${version ? `@${version}` : ''}`;
        const row = rows.get(target) ?? { ...dependency, projects: [], target };
        rows.set(target, row);
        row.runtime ||= runtime;
        if (project && !row.projects.includes(project)) row.projects.push(project);
      }
    }
  }
  return [...rows.values()].sort((a, b) => (a.target < b.target ? -1 : 1));
}

async function dependenciesOf(folder: string, rules: EcosystemRules, workspace: Workspace) {
  const declared = await declaredIn(folder, rules, workspace);
  const lock = declared.size > 0 ? await rules.lock(folder, workspace) : undefined;
  const dependencies = [];
  for (const requirement of declared.values()) {
    const pin = await recordedPin(requirement, lock, rules, workspace);
    const { place } = pin;
    if (isSibling(pin, rules, workspace)) continue;
    const installed =
      lock || pin.version ? undefined : await rules.installed(requirement.name, folder, workspace);
    const own = place.kind === 'folder' ? await rules.read(place.path) : undefined;
    const version = own?.version ?? pin.version ?? installed?.version;
    if (requirement.isOptional && !version) continue;
    dependencies.push({
      ecosystem: rules.ecosystem,
      deprecated: pin.deprecated,
      name: rules.knownAs(requirement.name, pin.name),
      version,
      runtime: requirement.use !== 'development' && !requirement.name.startsWith('@types/'),
    });
  }
  return dependencies;
}

/** Nx makes a project of every npm workspace, but not of every member of a Cargo or uv workspace. */
const isSibling = ({ place }: Pin, { ecosystem }: EcosystemRules, workspace: Workspace) =>
  place.kind === 'sibling' ||
  (place.kind === 'folder' &&
    (workspace.dependents.includes(place.path) ||
      (ecosystem !== 'npm' && isInside(workspace.root, place.path))));
