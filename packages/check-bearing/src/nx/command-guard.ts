// Nx picks the affected projects before any task runs, and passes a command that has none. Only the hook can object.
import { readSettings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { defaultBaseOf } from '../git/default-base';
import { openGit } from '../git/git';
import { neverHad } from '../no-compass';
import type { CommandLine } from './command-line';
import { refuseTrackedRefs } from './env-files';

/** Throws where Nx went by a base or head that the change picked. */
export async function refuseOwnBase(root: string, { refs, usesDefaultBase }: CommandLine): Promise<void> {
  const git = openGit(root);
  try {
    await refuseTrackedRefs(git, refs);
    if (!usesDefaultBase || process.env['NX_BASE']) return;
    const { name, note } = await defaultBaseOf(git, readSettings(root).defaultBase);
    if (note)
      throw new SkfError(
        `${note} Nx chose the affected projects by the unmerged setting.`,
        `Name the branch that this change will be merged into, as in --base=${name}`,
      );
  } catch (error) {
    if (!(await neverHad(git, readSettings(root).compass))) throw error;
  }
}
