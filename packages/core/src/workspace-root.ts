import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The nearest folder with an nx.json, inside this repository. Without one: `cwd`, or the repository's root if asked. */
export function workspaceRootOf(cwd: string, { orRepository = false } = {}): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, 'nx.json'))) return folder;
    if (existsSync(join(folder, '.git'))) return orRepository ? folder : cwd;
    if (folder === dirname(folder)) return cwd;
  }
}
