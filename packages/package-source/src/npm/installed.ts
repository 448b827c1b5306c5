import { join, sep } from 'node:path';
import type { Pin } from '../ecosystem';
import { foldersUp, realPath } from '../folders';
import { textAt } from '../loose-data';
import { packageJson } from './manifest';

/** The package that Node would load from this folder. A link to a folder of the user's gives that folder. */
export function installedPackage(name: string, from: string): Pin | undefined {
  for (const folder of foldersUp(from)) {
    const linked = join(folder, 'node_modules', name);
    const manifest = packageJson(linked);
    if (manifest === undefined) continue;
    const path = realPath(linked);
    const kind = path.split(sep).some((step) => /^(node_modules|\.store)$/.test(step))
      ? 'installed'
      : 'folder';
    return {
      name: textAt(manifest, 'name') ?? name,
      version: textAt(manifest, 'version'),
      place: { kind, path },
    };
  }
  return undefined;
}
