import { SkfError } from '@skf/core/errors';
import type { Ecosystem } from '@skf/package-source/package-source';
import { findProjects } from '@skf/package-source/projects';
import { dependencySkills } from './dependency-skills';
import { makeMany } from './make-many';
import type { Workspace } from './make-skill';
import type { Batch } from './store-skills';

/** Skills for the direct runtime dependencies of the workspace, or of one project. */
export async function everyDependency(
  given: Workspace,
  { project, ecosystem }: { project?: string; ecosystem?: Ecosystem },
): Promise<Batch> {
  const workspace = { ...given, projects: given.projects ?? (await findProjects(given.store.root)) };
  if (project && !Object.hasOwn(workspace.projects, project)) {
    throw new SkfError(
      `This workspace has no project named ${project}.`,
      'Run "nx show projects" for the names.',
    );
  }
  const wanted = (await dependencySkills(workspace)).filter(
    ({ dependency }) =>
      dependency.runtime &&
      (!project || dependency.projects.includes(project)) &&
      (!ecosystem || dependency.ecosystem === ecosystem),
  );
  if (wanted.length > 0)
    return makeMany(
      workspace,
      wanted.map(({ job }) => job),
    );
  throw new SkfError(
    `${project ?? 'This workspace'} declares no runtime dependency.`,
    'Name a package instead: nx g skf:quick-skill <package>',
  );
}
