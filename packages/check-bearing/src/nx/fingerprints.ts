import { workspaceProject } from '@skf/core/compass/defaults';
import { createHash } from 'node:crypto';
import { wantsJudge } from '../check-bearing';
import { groupBy } from '../group-by';
import { inspect, type Inspection } from '../inspect';
import { needsProjects } from '../match-files';
import { stalenessOf } from '../report/report';
import { NoCompass } from '../rulebook';
import { projectShares, wholeChange, type Share } from '../shares';
import type { Refs } from './command-line';
import { onceOnly, shareVariable, variables } from './variables';

export const noCompass = 'no-compass';

const digest = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 24);

/** The directions themselves are in the run's fingerprint. */
const essenceOf = ({ findings, ...rest }: Share) => [
  findings.flatMap(({ direction, ...finding }) =>
    finding.evidence.length > 0 ? [direction.id, finding] : [],
  ),
  rest,
];

/**
 * The env inputs of a run. They digest the very data that the reports are made from, so whatever can alter a
 * report alters its hash: code moved in from another project, or a tracked file that Nx ignores.
 */
export async function fingerprintsOf(inspection: Inspection): Promise<Record<string, string>> {
  const { comparison, rulebook, change, warnings } = inspection;
  const { file, texts, gate, edits, generated, directions } = rulebook;
  const projects = directions.some(needsProjects) && (await change.head.workspace()).projects;
  const { changedRoots, shareOf } = await projectShares(inspection);
  const shares = [...groupBy(changedRoots, shareVariable)].map(([name, roots]) => [
    name,
    digest(roots.map((root) => [root, essenceOf(shareOf(root))])),
  ]);
  return {
    ...(Object.fromEntries(shares) as Record<string, string>),
    [shareVariable(workspaceProject.root)]: digest(essenceOf(wholeChange(inspection))),
    [variables.run]: digest([
      comparison.base,
      comparison.head,
      file,
      texts,
      gate,
      edits,
      warnings,
      stalenessOf(generated),
      projects,
    ]),
  };
}

export async function setFingerprints(root: string, refs: Refs): Promise<void> {
  try {
    const inspection = await inspect(root, refs);
    Object.assign(process.env, await fingerprintsOf(inspection));
    // A judge reads commit messages too. Its answers have a cache of their own.
    if (wantsJudge(inspection, {})) process.env[shareVariable(workspaceProject.root)] = onceOnly();
  } catch (error) {
    if (!(error instanceof NoCompass)) throw error;
    process.env[variables.run] = noCompass;
  }
}
