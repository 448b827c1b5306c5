import { join, resolve } from 'node:path';
import { readJsonWithComments } from '../data-files';
import { isInside } from '../folders';
import { tableAt, textAt, textsAt } from '../loose-data';
import type { Workspace } from '../workspace';

/** The root tsconfig's `paths` without a wildcard, each with the project that it leads into. */
export async function pathAliases({
  root,
  projects,
}: Workspace): Promise<{ alias: string; folder: string }[]> {
  const tsconfig =
    (await readJsonWithComments(join(root, 'tsconfig.base.json'))) ??
    (await readJsonWithComments(join(root, 'tsconfig.json')));
  const base = resolve(root, textAt(tsconfig, 'compilerOptions', 'baseUrl') ?? '.');
  const paths = tableAt(tsconfig, 'compilerOptions', 'paths');
  const folders = [...projects.values()].filter((folder) => folder !== root).sort();
  return Object.keys(paths).flatMap((alias) => {
    const [entry] = textsAt(paths, alias);
    const folder = entry && folders.findLast((project) => isInside(project, resolve(base, entry)));
    return folder && !alias.includes('*') ? [{ alias, folder }] : [];
  });
}

/** What a project without a package name is imported as. */
export async function importAliasOf(project: string, workspace: Workspace): Promise<string | undefined> {
  const aliases = (await pathAliases(workspace)).filter(({ folder }) => folder === project);
  return aliases.map(({ alias }) => alias).sort((a, b) => a.length - b.length)[0];
}
