import type { Owner } from '@skf/core/compass/scope';
import { posix } from 'node:path';

export interface Project extends Owner {
  /** `.` for a project at the workspace root. */
  root: string;
  packageName?: string;
}

/** Module names that stand for a path, as in tsconfig's `paths`: either side may hold one `*`. */
export type Aliases = Map<string, string>;

export interface Workspace {
  projects: Project[];
  aliases: Aliases;
  ownerOf(path: string): Project | undefined;
  /** The project that a module belongs to, by relative path, alias or package name. */
  targetOf(module: string, importer: string): Project | undefined;
}

export function workspaceOf(projects: Project[], aliases: Aliases): Workspace {
  const byRoot = new Map(projects.map((project) => [project.root, project]));
  const byPackage = new Map(projects.map((project) => [project.packageName, project]));
  const wildcards = [...aliases]
    .filter(([name]) => name.includes('*'))
    .map(([name, path]) => ({ before: name.split('*')[0] ?? '', after: name.split('*')[1] ?? '', path }))
    .sort((a, b) => b.before.length - a.before.length);

  function ownerOf(path: string): Project | undefined {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const project = byRoot.get(path.slice(0, end));
      if (project) return project;
    }
    return byRoot.get('.');
  }

  const known = new Map<string, Project | undefined>();
  function named(module: string): Project | undefined {
    const wildcard = wildcards.find(
      ({ before, after }) => module.startsWith(before) && module.endsWith(after),
    );
    const middle = module.slice(wildcard?.before.length, module.length - (wildcard?.after.length ?? 0));
    // A catch-all alias only says where to look first, and most names are not found there.
    const path =
      aliases.get(module) ?? (wildcard?.before ? wildcard.path.replace('*', () => middle) : undefined);
    return (path && ownerOf(path)) || byPackage.get(/^(@[^/]+\/)?[^/]*/.exec(module)?.[0]);
  }
  function targetOf(module: string, importer: string): Project | undefined {
    if (module.startsWith('.')) return ownerOf(posix.join(posix.dirname(importer), module));
    if (!known.has(module)) known.set(module, named(module));
    return known.get(module);
  }
  return { projects, aliases, ownerOf, targetOf };
}

/**
 * The same folders, under the names and tags that they have in another tree. A folder cannot shed those by
 * losing its project file or alias, nor by becoming a project inside its old one.
 */
export function withIdentitiesOf(workspace: Workspace, other: Workspace): Workspace {
  if (workspace === other) return workspace;
  const byName = new Map(other.projects.map((project) => [project.name, project]));
  const missing = new Set(other.projects);
  const projects = workspace.projects.map((project) => {
    const around = other.ownerOf(project.root);
    const same = byName.get(project.name) ?? (around?.root === project.root ? around : undefined);
    if (!same)
      return { ...project, tags: [...project.tags, ...(around && around.root !== '.' ? around.tags : [])] };
    missing.delete(same);
    return { ...project, name: same.name, tags: same.tags };
  });
  return workspaceOf([...missing, ...projects], new Map([...other.aliases, ...workspace.aliases]));
}

/** The project that an import reaches, unless it is the importer's own. */
export function projectImported(workspace: Workspace, module: string, importer: string): Project | undefined {
  const target = workspace.targetOf(module, importer);
  return target === workspace.ownerOf(importer) ? undefined : target;
}
