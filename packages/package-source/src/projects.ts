import { basename, join } from 'node:path';
import { entriesOf } from './folders';
import { textAt } from './loose-data';
import { readJson } from './npm/manifest';

/** Project roots by name, from the workspace root, found without Nx. */
export function findProjects(workspaceRoot: string): Record<string, string> {
  const projects: Record<string, string> = {};
  const visit = (path: string) => {
    const folder = join(workspaceRoot, path);
    const entries = entriesOf(folder);
    if (path && entries.some(({ name }) => name === 'project.json' || name === 'package.json')) {
      const manifest = readJson(join(folder, 'package.json'));
      const name = textAt(readJson(join(folder, 'project.json')), 'name') ?? textAt(manifest, 'nx', 'name');
      projects[name ?? textAt(manifest, 'name') ?? basename(folder)] = path;
      return;
    }
    for (const entry of entries) {
      if (entry.isDirectory() && !/^(\.|node_modules$|dist$|tmp$)/.test(entry.name))
        visit(path ? `${path}/${entry.name}` : entry.name);
    }
  };
  visit('');
  return projects;
}
