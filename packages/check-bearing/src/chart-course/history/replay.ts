import { matchersOf, type Direction, type Matcher, type RuleKind } from '@skf/core/compass/compass';
import type { Impact } from '@skf/core/scoring';
import { assessChange } from '../../assess';
import { readChange, type Snapshot } from '../../change';
import { findingByRules } from '../../impact';
import type { Match } from '../../match-files';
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

  const steps = directions.map((): Trail['steps'] => []);
  for (const commit of commits.toReversed()) {
    const base = matchesIn(commit.files.flatMap(({ base }) => base ?? []));
    const head = matchesIn(commit.files.flatMap(({ head }) => head ?? []));
    const leftovers = new Map<Matcher, Leftover>();
    for (const matcher of [...base.keys(), ...head.keys()])
      leftovers.set(matcher, { base: base.get(matcher) ?? [], head: head.get(matcher) ?? [] });
    const lost = new Set([...base.keys()].filter((matcher) => !totals.get(matcher)));
    const deleted = matchesIn(commit.files.flatMap(({ base, head }) => (head ? [] : (base ?? []))));
    for (const [index, direction] of directions.entries()) {
      let finding = findingByRules(direction, { leftovers, lost });
      // Only the whole assessment can tell a file that was deleted from one that left the scope.
      const mayHaveLeftScope =
        direction.rules?.scope.length && matchersOf(direction).some(({ matcher }) => deleted.has(matcher));
      if (mayHaveLeftScope && finding.impact !== 'NEUTRAL') {
        const change = await readChange(snapshot.git, commit.parent, commit.id);
        finding = (await assessChange(change, [direction])).findings[0] ?? finding;
      }
      steps[index]?.push({
        commit,
        counts: countsOf(direction),
        impact: finding.impact,
        explanation: finding.explanation,
      });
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
