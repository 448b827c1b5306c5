import { matchersOf, type Direction, type Matcher, type RuleKind } from '@skf/core/compass/compass';
import type { Impact } from '@skf/core/scoring';
import { assessChange } from '../../assess';
import type { Change, Snapshot } from '../../change';
import { filesAt } from '../../git/files';
import { findingByRules } from '../../impact';
import { inScopeOf, needsProjects, noProjects, type Match } from '../../match-files';
import type { Leftover } from '../../pair-off';
import { versionsIn, type Commit } from './commits';
import { matchVersions } from './match-versions';

export type Counts = Record<RuleKind, number>;

/** What one direction's rules find today, and found along the way. */
export interface Trail {
  direction: Direction;
  today: Record<RuleKind, Match[]>;
  /** Before the first commit. */
  start: Counts;
  steps: { commit: Commit; counts: Counts; impact: Impact; explanation: string }[];
}

/**
 * Counts once in today's tree and walks back through each commit's changed files, so that the cost of a longer
 * history is the size of its changes. Projects and tags are today's throughout.
 */
export async function replay(
  snapshot: Snapshot,
  commits: Commit[],
  directions: Direction[],
): Promise<Trail[]> {
  if (directions.length === 0) return [];
  const files = await snapshot.files();
  const changed = commits.flatMap(({ files }) => versionsIn(files));
  const matchesIn = await matchVersions(snapshot, directions, [...files, ...changed]);
  const today = matchesIn(files);
  const totals = new Map([...today].map(([matcher, matches]) => [matcher, matches.length]));
  const byRule = <Value>({ rules }: Direction, of: (matchers: Matcher[]) => Value) => ({
    toward: of(rules?.toward ?? []),
    away: of(rules?.away ?? []),
    closes: of(rules?.closes ?? []),
    keep: of(rules?.keep ?? []),
  });
  const countsOf = (direction: Direction) =>
    byRule(direction, (matchers) => matchers.reduce((sum, matcher) => sum + (totals.get(matcher) ?? 0), 0));

  const workspace = directions.some(needsProjects) ? await snapshot.workspace() : noProjects;
  const scopes = directions.map((direction) => inScopeOf(direction, workspace));
  const steps = directions.map((): Trail['steps'] => []);
  for (const commit of commits.toReversed()) {
    const base = matchesIn(commit.files.flatMap(({ base }) => base ?? []));
    const head = matchesIn(commit.files.flatMap(({ head }) => head ?? []));
    const leftovers = new Map<Matcher, Leftover>();
    for (const matcher of [...base.keys(), ...head.keys()])
      leftovers.set(matcher, { base: base.get(matcher) ?? [], head: head.get(matcher) ?? [] });
    const lost = new Set([...base.keys()].filter((matcher) => !totals.get(matcher)));
    const deleted = matchesIn(commit.files.flatMap(({ base, head }) => (head ? [] : (base ?? []))));
    // Only the whole assessment can tell a file that was deleted from one that left the scope.
    const doubtful = directions.filter(
      (direction, index) =>
        matchersOf(direction).some(({ matcher }) => deleted.has(matcher)) &&
        commit.files.some(({ path, base }) => !base && !scopes[index]?.(path)),
    );
    const assessed =
      doubtful.length > 0 ? await assessChange(changeOf(snapshot, commit), doubtful) : undefined;
    for (const [index, direction] of directions.entries()) {
      const { impact, explanation } =
        assessed?.findings[doubtful.indexOf(direction)] ?? findingByRules(direction, { leftovers, lost });
      steps[index]?.push({ commit, counts: countsOf(direction), impact, explanation });
    }
    for (const [matcher, { base, head }] of leftovers)
      totals.set(matcher, (totals.get(matcher) ?? 0) - head.length + base.length);
  }
  return directions.map((direction, index) => ({
    direction,
    today: byRule(direction, (matchers) => matchers.flatMap((matcher) => today.get(matcher) ?? [])),
    start: countsOf(direction),
    steps: steps[index]?.reverse() ?? [],
  }));
}

/** A commit as a change between two trees that both have today's projects. */
function changeOf(today: Snapshot, { id, parent, files }: Commit): Change {
  const at = (commit: string) => ({ ...today, commit, files: () => filesAt(today.git, commit) });
  return { git: today.git, files, base: at(parent), head: id ? at(id) : today };
}
