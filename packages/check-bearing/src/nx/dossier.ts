import { groupBy } from '@skf/core/group-by';
import { workspaceProject } from '@skf/core/compass/defaults';
import { createHash } from 'node:crypto';
import type { Inspection } from '../inspect';
import { needsProjects } from '../match-files';
import { stalenessOf, type Basis } from '../report/report';
import { projectShares, wholeChange, type Share } from '../shares';
import { shareVariable, variables } from './variables';

/** All that the reports of a run's tasks are made from, as plain data. */
export interface Dossier extends Basis {
  /** By project root. */
  shares: Map<string, Share>;
  /** The share of any other project. */
  untouched: Share;
  /** The values of the env inputs. */
  fingerprints: Record<string, string>;
}

/** Nx copies the environment for each task that it hashes, so past this many projects all go into one value. */
const mostVariables = 100;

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
 * The fingerprints digest the very data that is reported, so whatever can alter a report alters its hash:
 * code moved in from another project, or a tracked file that Nx ignores.
 */
export async function dossierOf(inspection: Inspection, moreRoots?: string[]): Promise<Dossier> {
  const { comparison, rulebook, change, warnings } = inspection;
  const { file, texts, gate, edits, generated, directions } = rulebook;
  const projects = directions.some(needsProjects) && (await change.head.workspace()).projects;
  const { changedRoots, shareOf } = await projectShares(inspection, moreRoots);
  const shares = new Map(changedRoots.map((root) => [root, shareOf(root)]));
  shares.set(workspaceProject.root, wholeChange(inspection));

  const run = [
    comparison.base,
    comparison.head,
    file,
    texts,
    gate,
    edits,
    warnings,
    stalenessOf(generated),
    projects,
  ];
  const byShare = [...groupBy(shares, ([root]) => shareVariable(root))].map(
    ([name, alike]) => [name, digest(alike.map(([root, share]) => [root, essenceOf(share)]))] as const,
  );
  const fingerprints =
    changedRoots.length > mostVariables
      ? { [variables.run]: digest([run, byShare]) }
      : { [variables.run]: digest(run), ...Object.fromEntries(byShare) };
  return { comparison, rulebook, warnings, shares, untouched: shareOf(''), fingerprints };
}
