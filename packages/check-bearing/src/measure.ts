import { matchersOf, type Direction, type Matcher } from '@skf/core/compass/compass';
import { SkfError } from '@skf/core/errors';
import { availableParallelism } from 'node:os';
import { versionsOf, type Change, type Side, type Snapshot } from './change';
import { renamesIn } from './git/changed-files';
import { inScopeOf, matchFiles, needsProjects, noProjects, orLeaveOut, type Matches } from './match-files';
import type { Outline } from './outline';
import { pairOff, type Leftover } from './pair-off';
import { tally, type Tally, type TallyJob } from './tally';
import { withIdentitiesOf, type Workspace } from './workspace/workspace';

/** A direction that the base's compass lacks goes by the head's project names and tags; any other by the base's. */
export type Governing = Direction & { isNew?: boolean; wasAccepted?: boolean };

export interface Measurement {
  leftovers: Map<Matcher, Leftover>;
  /** The `keep` matchers whose last match in scope is gone. */
  lost: Set<Matcher>;
  outlines: Record<Side, Map<string, Outline>>;
  unparsed: Tally['unparsed'];
}

/** Counts every matcher in both versions of the changed files. Each version is parsed once. */
export async function measure(change: Change, directions: Governing[]): Promise<Measurement> {
  const ruled = directions.filter(({ rules }) => rules);
  const eras = await Promise.all([eraOf(change, ruled, 'base'), eraOf(change, ruled, 'head')]);
  const [base, head] = await Promise.all([
    tallyBase(jobOf(change, eras, 'base')),
    tallyHead(jobOf(change, eras, 'head')),
  ]);

  const renames = renamesIn(change.files);
  const leftovers = new Map<Matcher, Leftover>();
  for (const [matcher, matches] of base.matches)
    leftovers.set(matcher, pairOff({ base: matches, head: head.matches.get(matcher) ?? [] }, renames));
  const lost = new Set<Matcher>();
  for (const era of eras) {
    for (const matcher of await lostMatchers(change, era, base.matches, head.matches)) lost.add(matcher);
    await dropWhatLeftScope(change, era, leftovers, renames);
  }
  const unparsed = [...new Set([...base.unparsed, ...head.unparsed])].sort();
  return { leftovers, lost, outlines: { base: base.outlines, head: head.outlines }, unparsed };
}

/** The directions that go by one tree's names and tags, and both trees under those. */
interface Era extends Record<Side, Workspace> {
  directions: Direction[];
}

async function eraOf(change: Change, all: Governing[], side: Side): Promise<Era> {
  const directions = all.filter(({ isNew }) => (isNew ? 'head' : 'base') === side);
  if (!directions.some(needsProjects)) return { directions, base: noProjects, head: noProjects };
  const trees = { base: await change.base.workspace(), head: await change.head.workspace() };
  return {
    directions,
    base: withIdentitiesOf(trees.base, trees[side]),
    head: withIdentitiesOf(trees.head, trees[side]),
  };
}

/** From this many files on, a second thread repays its start. */
const manyFiles = 1000;

function jobOf(change: Change, eras: Era[], side: Side): TallyJob {
  return {
    git: change.git,
    versions: versionsOf(change, side).filter(({ path }) => !change[side].ignores(path)),
    textFiles: new Set(change.files.flatMap((file) => (file.lines && file[side]?.path) || [])),
    groups: eras.map((era) => ({ directions: era.directions, workspace: era[side] })),
  };
}

async function tallyBase(job: TallyJob): Promise<Tally> {
  if (job.versions.length < manyFiles || availableParallelism() < 2) return tally(job);
  return (await import('./worker')).tallyInThread(job);
}

async function tallyHead(job: TallyJob): Promise<Tally> {
  const counted = await tally(job);
  if (!counted.unread) return counted;
  throw new SkfError(
    `${counted.unread} is not UTF-8 text, so it cannot be checked.`,
    `Save it as UTF-8. ${orLeaveOut}`,
  );
}

const headOf = (change: Change, era: Era): Snapshot => ({ ...change.head, workspace: async () => era.head });

/** Only when the changed files lose their last match are the other files searched. */
async function lostMatchers(change: Change, era: Era, base: Matches, head: Matches): Promise<Matcher[]> {
  const doubtful = era.directions.flatMap((direction) => {
    const keep = direction.rules?.keep.filter(
      (matcher) => base.get(matcher)?.length && !head.get(matcher)?.length,
    );
    const rules = { scope: direction.rules?.scope ?? [], toward: [], away: [], closes: [], keep: keep ?? [] };
    return keep?.length ? [{ ...direction, rules }] : [];
  });
  if (doubtful.length === 0) return [];
  const elsewhere = await matchFiles(headOf(change, era), doubtful);
  return [...elsewhere].flatMap(([matcher, matches]) => (matches.length === 0 ? [matcher] : []));
}

/** A match that went out of scope with its file is not gone, so it is no progress. */
async function dropWhatLeftScope(
  change: Change,
  era: Era,
  leftovers: Map<Matcher, Leftover>,
  renames: Map<string, string>,
) {
  const stayed = new Set(
    change.files.flatMap(({ base, head }) => (base && base.path === head?.path ? [base.path] : [])),
  );
  const hasLeft = ({ file }: { file: string }) => !stayed.has(file);
  const suspects = era.directions.filter((direction) =>
    matchersOf(direction).some(({ matcher }) => leftovers.get(matcher)?.base.some(hasLeft)),
  );
  const scopes = suspects.map((direction) => inScopeOf(direction, era.head));
  const arrived = versionsOf(change, 'head').filter(
    ({ path }) => !stayed.has(path) && scopes.some((test) => !test(path)),
  );
  if (arrived.length === 0) return;
  const unscoped = suspects.map((direction) => ({
    ...direction,
    rules: direction.rules && { ...direction.rules, scope: [] },
  }));
  const found = await matchFiles(headOf(change, era), unscoped, arrived);
  for (const [index, direction] of suspects.entries()) {
    for (const { rule, matcher } of matchersOf(direction)) {
      const leftover = leftovers.get(matcher);
      if (!leftover || rule === 'keep') continue;
      const outside = found.get(matcher)?.filter(({ file }) => !scopes[index]?.(file)) ?? [];
      const gone = new Set(pairOff({ base: leftover.base.filter(hasLeft), head: outside }, renames).base);
      leftover.base = leftover.base.filter((match) => !hasLeft(match) || gone.has(match));
    }
  }
}
