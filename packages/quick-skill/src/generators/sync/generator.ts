import type { Tree } from '@nx/devkit';
import { oneLine } from '@skf/core/safe-text';
import { workspaceOf } from '../../nx-workspace';
import { staleExports } from '../../sync/stale-exports';
import { staleSkills } from '../../sync/stale-skills';

/**
 * Nx calls a workspace out of sync when the Tree has a change, and its daemon runs this after every
 * save. So the Tree gets only a note in Nx's own ignored folder, and the callback does the real work.
 */
export default async function syncGenerator(tree: Tree, options?: object) {
  const workspace = { ...(await workspaceOf(tree)), cwd: tree.root };
  const stale = await staleSkills(workspace);
  const exports = await staleExports(workspace.store);
  const reasons = [
    ...stale.map(({ reason }) => reason),
    ...exports.map((path) => `${path} does not match the stored skills`),
  ].map(oneLine);
  if (reasons.length === 0) return undefined;

  const callback = async () => (await import('../../sync/repair')).repair(workspace, stale);
  // `nx g skf:sync` passes options and calls what is returned; `nx sync` does neither.
  if (options) return callback;
  tree.write('.nx/workspace-data/skf-sync-request', new Date().toISOString());
  const shown = reasons.length > 20 ? [...reasons.slice(0, 20), `and ${reasons.length - 20} more`] : reasons;
  return { callback, outOfSyncMessage: ['Agent skills are out of date:', ...shown].join('\n- ') };
}
