import { existsSync, lstatSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Undefined for what is not there or cannot be reached. */
export function statusOf(path: string, stat = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFolder = (path: string) => statusOf(path)?.isDirectory() ?? false;

export const relativePath = (from: string, to: string) => relative(from, to).split(sep).join('/');

export function isInside(folder: string, path: string): boolean {
  const way = relativePath(folder, path);
  return !/^\.\.(\/|$)/.test(way) && !isAbsolute(way);
}

/** The folder and those above it, up to `top` where it is inside that. */
export function foldersUp(folder: string, top?: string): string[] {
  const parent = dirname(folder);
  return folder === top || parent === folder ? [folder] : [folder, ...foldersUp(parent, top)];
}

/** Sorted by name, and empty for what cannot be listed. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** The path of a package's file, unless it is missing or a link leads it out of the package. */
export function ownFile(folder: string, name: string): string | undefined {
  const path = join(folder, name);
  const own = statusOf(path, lstatSync);
  if (!own || (own.isFile() && name === basename(name))) return own && path;
  return statusOf(path)?.isFile() && isInside(realPath(folder), realPath(path)) ? path : undefined;
}

/** With links followed, so that two ways to one folder compare equal. */
export const realPath = (path: string) => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** Walks the folders of a tree, shallowest first, past hidden ones and what tools install or cache. */
export function* foldersBelow(top: string) {
  const queue = [''];
  for (const path of queue) {
    const entries = entriesOf(join(top, path));
    const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
    if (path && files.some((file) => /^(pyvenv\.cfg|CACHEDIR\.TAG|\.cargo-checksum\.json)$/.test(file)))
      continue;
    let below = entries.filter(
      (entry) => entry.isDirectory() && !/^(\.|node_modules$|__pycache__$)/.test(entry.name),
    );
    /** Keeps the walk out of one subfolder, or of all. */
    const prune = (only?: string) => (below = below.filter(({ name }) => only && name !== only));
    yield { path, files, prune };
    for (const { name } of below) queue.push(path ? `${path}/${name}` : name);
  }
}
