import { SkfError } from '@skf/core/errors';
import type { Ecosystem } from '@skf/package-source/package-source';
import { findProjects } from '@skf/package-source/projects';
import { join } from 'node:path';
import { dependencySkills, type DependencySkill } from './dependency-skills';
import { importedPackages } from './imported-packages';
import { makeMany } from './make-many';
import type { Workspace } from './make-skill';
import type { Batch } from './store-skills';

/** Skills for the direct runtime dependencies of the workspace, or of one project. */
export async function everyDependency(
  given: Workspace,
  { project, ecosystem }: { project?: string; ecosystem?: Ecosystem },
): Promise<Batch> {
  const workspace = { ...given, projects: given.projects ?? (await findProjects(given.store.root)) };
  const runtime = (await dependencySkills(workspace)).filter(
    ({ dependency }) => dependency.runtime && (!ecosystem || dependency.ecosystem === ecosystem),
  );
  const jobs = (project ? await usedBy(project, runtime, workspace.projects, given.store.root) : runtime).map(
    ({ job }) => job,
  );
  if (jobs.length > 0) return makeMany(workspace, jobs);
  throw new SkfError(
    `${project ?? 'This workspace'} has no runtime dependency.`,
    'Name a package instead: nx g skf:quick-skill <package>',
  );
}

/** What the project declares. In a workspace with one package.json it declares nothing, so its imports say. */
async function usedBy(
  project: string,
  all: DependencySkill[],
  projects: Record<string, string>,
  root: string,
) {
  const folder = Object.hasOwn(projects, project) ? projects[project] : undefined;
  if (folder === undefined) {
    throw new SkfError(
      `This workspace has no project named ${project}.`,
      'Run "nx show projects" for the names.',
    );
  }
  const declared = all.filter(({ dependency }) => dependency.projects.includes(project));
  if (declared.length > 0) return declared;
  const imported = await importedPackages(join(root, folder));
  return all.filter(({ dependency }) => dependency.ecosystem === 'npm' && imported.has(dependency.name));
}
