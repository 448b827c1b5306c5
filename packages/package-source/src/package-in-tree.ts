import { SkfError } from '@skf/core/errors';
import { basename, join } from 'node:path';
import { foldersBelow, foldersUp, isFolder, isInside, realPath, relativePath } from './folders';
import { folderAsPackage, isForeign, manifestIn, sideFolder, type FolderPackage } from './package-in-folder';
import type { Ecosystem } from './package-source';
import { unlessUnreadable } from './parsed-file';

/** A folder or checkout that may hold several packages, and what tells which one is meant. */
export interface Tree {
  /** Its main package often has the same name. */
  top: string;
  /** As the user knows it. */
  label: string;
  /** The folder that the URL names. */
  folder?: string;
  /** From `--scope`: a folder, from `folder` or from the top, or a package's name. */
  scope?: string;
  /** The package that a tag or a dependency names. */
  asked?: string;
  ecosystem?: Ecosystem;
}

const isLibrary = (found?: FolderPackage) => Boolean(found?.role.endsWith('library'));

function calledBy(name: string | undefined, packages: FolderPackage[]): FolderPackage | undefined {
  const isSame = ({ rules, name: own }: FolderPackage) =>
    name !== undefined && rules?.normalName(own) === rules?.normalName(name);
  return packages.find(isSame) ?? packages.find((found) => found.name.endsWith(`/${name}`));
}

/** The packages in a tree, apart from its examples, tests and documentation. */
export async function packagesBelow(top: string, only?: Ecosystem): Promise<FolderPackage[]> {
  const packages: FolderPackage[] = [];
  for (const { path, prune } of foldersBelow(top)) {
    const isAside = sideFolder.test(basename(path)) && !/^(packages|crates|libs)\/[^/]+$/.test(path);
    const found = isAside ? undefined : await manifestIn(join(top, path), only).catch(unlessUnreadable);
    if (found && found.role !== 'workspace') packages.push(found);
    if (isAside || (found && found.root !== found.folder && isInside(found.root, found.folder))) prune();
    else if (isLibrary(found)) prune('src');
  }
  // A project's import packages are not packages of their own.
  const isPart = (part: FolderPackage) =>
    packages.some(
      (whole) =>
        whole.root === part.root &&
        whole.folder.length < part.folder.length &&
        whole.role === 'library' &&
        isInside(whole.folder, part.folder),
    );
  return packages.filter((found) => !isPart(found));
}

/** The one package that a tree stands for. Where that is open, the error lists the choices. */
export async function packageInTree(tree: Tree): Promise<FolderPackage> {
  const { top, ecosystem } = tree;
  const folderAt = (...paths: string[]) => {
    const path = realPath(join(top, ...paths.map((one) => one.replaceAll('\\', '/'))));
    return isInside(top, path) && isFolder(path) ? path : undefined;
  };
  const named = folderAt(tree.folder ?? '');
  if (!named)
    throw new SkfError(
      `${tree.label} has no folder ${tree.folder}.`,
      'Give its path from the top, such as packages/core.',
    );
  const scoped = tree.scope ? (folderAt(tree.folder ?? '', tree.scope) ?? folderAt(tree.scope)) : undefined;
  const start = scoped ?? named;
  const asked = scoped ? undefined : (tree.scope ?? (start === top ? tree.asked : undefined));
  const own = await manifestIn(start, ecosystem);
  if (own && isLibrary(own) && (!asked || calledBy(asked, [own]))) return own;

  const below = !ecosystem && isForeign(start) ? [] : await packagesBelow(start, ecosystem);
  const libraries = below.filter(isLibrary);
  const chosen = calledBy(asked, below) ?? (isLibrary(own) ? own : undefined);
  if (chosen) return chosen;
  const published = libraries.filter(({ role }) => role === 'library');
  const choices = published.length > 0 ? published : libraries;
  const main = choices.length === 1 ? choices[0] : asked ? undefined : calledBy(basename(top), choices);
  if (main) return main;
  if (choices.length > 1) throw severalPackages(tree, choices);

  for (const folder of own || isForeign(start) ? [] : foldersUp(start, top).slice(1)) {
    const enclosing = await manifestIn(folder, ecosystem);
    if (enclosing && enclosing.role !== 'workspace')
      return folderAsPackage(folder, enclosing.name, ecosystem);
  }
  return folderAsPackage(start, basename(start), ecosystem);
}

function severalPackages({ top, label }: Tree, choices: FolderPackage[]): SkfError {
  const lines = choices.map(({ folder, name }) => `  --scope ${relativePath(top, folder)}  (${name})`);
  const rest = lines.length > 40 ? [`  and ${lines.length - 40} more`] : [];
  return new SkfError(
    `${label} holds ${choices.length} packages.`,
    ['Choose one:', ...lines.slice(0, 40), ...rest].join('\n'),
  );
}
