import { workspaceProject } from '@skf/core/compass/defaults';
import { wantsJudge } from '../check-bearing';
import { inspect } from '../inspect';
import { NoCompass } from '../no-compass';
import { refuseOwnBase } from './command-guard';
import type { CommandLine, Refs } from './command-line';
import { dossierOf } from './dossier';
import { handOver } from './handover';
import { noCompass, onceOnly, shareVariable, variables } from './variables';

export async function beforeTasks(root: string, commandLine: CommandLine): Promise<void> {
  await refuseOwnBase(root, commandLine);
  if (commandLine.isHashable) await setFingerprints(root, commandLine.refs);
}

/** Inspects the change, puts its fingerprints into the env inputs, and leaves the findings for the executor. */
async function setFingerprints(root: string, refs: Refs): Promise<void> {
  try {
    const inspection = await inspect(root, refs);
    const dossier = await dossierOf(inspection);
    Object.assign(process.env, dossier.fingerprints);
    // A judge reads commit messages too. Its answers have a cache of their own.
    if (wantsJudge(inspection, {})) process.env[shareVariable(workspaceProject.root)] = onceOnly();
    handOver(root, dossier);
  } catch (error) {
    // The executor meets any other fault too, and reports it.
    if (error instanceof NoCompass) process.env[variables.run] = noCompass;
  }
}
