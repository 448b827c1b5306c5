import { SkfError } from '@skf/core/errors';
import { makeMany } from '../make-many';
import type { Workspace } from '../make-skill';
import { planStoring, writePlanned } from '../store-skills';
import type { StaleSkill } from './stale-skills';

/** Writes the stale skills again and renews the exports. What can be repaired is, before any failure is thrown. */
export async function repair(workspace: Workspace, stale: StaleSkill[]): Promise<void> {
  const batch = await makeMany(
    workspace,
    stale.flatMap(({ job }) => job ?? []),
  );
  const { failures } = await writePlanned(workspace.store, () => planStoring(workspace, batch, true));
  const left = [
    ...stale.flatMap(({ job, reason }) => (job ? [] : reason)),
    ...failures.map(({ target, error }) => `The skill for ${target} is still out of date. ${error}`),
  ];
  if (left.length > 0) throw new SkfError(left.join('\n'), 'Mend that, then run "nx sync" again.');
}
