import { SkfError } from '@skf/core/errors';
import { resolve } from 'node:path';
import { isInside } from './folders';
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
  /** Set while fetching a dependency's dependency: the last answer for a range is then kept, so reruns agree. */
  keepsAnswers?: boolean;
}

export function openWorkspace(request: Omit<SourceRequest, 'target'>): Workspace {
  const root = resolve(request.workspaceRoot);
  const named = Object.entries(request.projects ?? findProjects(root));
  const projects = new Map(named.map(([name, folder]) => [name, resolve(root, folder)]));
  const folders = [...projects.values()].sort();
  const chosen = request.project === undefined ? undefined : projects.get(request.project);
  if (request.project !== undefined && !chosen) {
    throw new SkfError(
      `This workspace has no project named ${request.project}.`,
      'Run `nx show projects` for the names.',
    );
  }
  const first = chosen ?? folders.findLast((folder) => isInside(folder, request.cwd)) ?? root;
  const dependents = [...new Set([first, root, ...folders])];
  return { root, offline: request.offline ?? false, projects, dependents };
}

export const projectAt = (folder: string, workspace: Workspace) =>
  [...workspace.projects].find(([, root]) => root === folder)?.[0];
