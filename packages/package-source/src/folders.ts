import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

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
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  return isInside(realpathSync(folder), realpathSync(path)) ? path : undefined;
}
