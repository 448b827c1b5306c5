import { SkfError } from '@skf/core/errors';
import { resolve } from 'node:path';
import { foldersUp, isInside, realPath } from './folders';
import type { SourceRequest } from './package-source';
import { findProjects } from './projects';

/** What one request knows of its workspace. */
export interface Workspace {
  root: string;
  offline: boolean;
  /** Folders by project name. */
  projects: Map<string, string>;
  /** Whose dependencies count, most relevant first: the chosen or current project, the root, the rest. */
  dependents: string[];
  /** What `make` gave the first time that this request asked. The next request looks again. */
  once<Value>(key: string, make: () => Value): Value;
  /** Set while fetching a dependency's dependency: the last answer for a range is then kept, so reruns agree. */
  keepsAnswers?: boolean;
}

export async function openWorkspace(request: Omit<SourceRequest, 'target'>): Promise<Workspace> {
  const root = realPath(request.workspaceRoot);
  const cwd = realPath(request.cwd);
  const named = Object.entries(request.projects ?? (await findProjects(root)));
  const projects = new Map(named.map(([name, folder]) => [name, resolve(root, folder)]));
  const folders = [...projects.values()].sort();
  const chosen = request.project === undefined ? undefined : projects.get(request.project);
  if (request.project !== undefined && !chosen) {
    throw new SkfError(
      `This workspace has no project named ${request.project}.`,
      'Run `nx show projects` for the names.',
    );
  }
  const first = chosen ?? folders.findLast((folder) => isInside(folder, cwd)) ?? root;
  const dependents = [...new Set([first, root, ...folders])];
  const known = new Map<string, unknown>();
  const once = <Value>(key: string, make: () => Value) =>
    (known.has(key) ? known : known.set(key, make())).get(key) as Value;
  return { root, offline: request.offline ?? false, projects, dependents, once };
}

export const projectAt = (folder: string, workspace: Workspace) =>
  [...workspace.projects].find(([, root]) => root === folder)?.[0];

/** The folders whose lockfile and settings may govern this one, nearest first. */
export const governing = (folder: string, workspace: Workspace) => foldersUp(folder, workspace.root);
