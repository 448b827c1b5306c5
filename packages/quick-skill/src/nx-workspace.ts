import { readCachedProjectGraph, type Tree } from '@nx/devkit';
import { openStore } from '@skf/skill-store/settings';
import type { Workspace } from './make-skill';

/** Nx has just built the project graph for this generator, so the cached one is current. */
export async function workspaceOf(
  tree: Tree,
  { offline, force }: Pick<Workspace, 'offline' | 'force'> = {},
): Promise<Workspace> {
  const projects = Object.fromEntries(
    Object.values(readCachedProjectGraph().nodes).map(({ name, data }) => [name, data.root]),
  );
  return {
    store: await openStore(tree.root),
    cwd: process.env['INIT_CWD'] ?? process.cwd(),
    projects,
    offline,
    force,
  };
}
