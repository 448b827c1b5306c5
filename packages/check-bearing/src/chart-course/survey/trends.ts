import { dayMs } from '@skf/core/dates';
import { rankedBy } from '../proposal';
import type { Edit, Survey } from './survey';
import type { Usage } from './usage';

/** How the number of files with one usage moved. A commit is its index in the survey's history. */
export interface Trend {
  usage: Usage;
  today: number;
  /** The net change in each commit that has one, oldest first. */
  moves: Map<number, number>;
  /** The rewritten files that gave it up, and those that took it up. */
  dropped: { commit: number; edit: Edit }[];
  adopted: { commit: number; edit: Edit }[];
}

/** The stretch from a usage's highest count to today. */
export interface Decline extends Trend {
  since: number;
  peak: number;
  /** The commits that lowered the count. */
  falls: number[];
  /** How many files took it up in that time, for each that gave it up. */
  backsliding: number;
}

export function trendsIn({ history, usersOf }: Survey): Map<Usage, Trend> {
  const trends = new Map<Usage, Trend>();
  const note = (usage: Usage, commit: number, edit: Edit, step: number) => {
    const trend =
      trends.get(usage) ??
      ({ usage, today: usersOf(usage).length, moves: new Map(), dropped: [], adopted: [] } as Trend);
    trends.set(usage, trend);
    const net = (trend.moves.get(commit) ?? 0) + step;
    if (net === 0) trend.moves.delete(commit);
    else trend.moves.set(commit, net);
    if (edit.isRewrite) (step < 0 ? trend.dropped : trend.adopted).push({ commit, edit });
  };
  for (const [commit, { edits }] of history.entries()) {
    for (const edit of edits) {
      for (const usage of edit.before) if (!edit.after.has(usage)) note(usage, commit, edit, -1);
      for (const usage of edit.after) if (!edit.before.has(usage)) note(usage, commit, edit, 1);
    }
  }
  return trends;
}

/** The first commit that counts as recent: those of the last 120 days do, and the last 40 in any case. */
export function firstRecent({ history }: Survey): number {
  const dates = history.map(({ commit }) => Date.parse(commit.date ?? ''));
  const newest = dates.findLast((date) => !Number.isNaN(date)) ?? NaN;
  return dates.findIndex((date, index) => dates.length - index <= 40 || newest - date <= 120 * dayMs);
}

export const netSince = ({ moves }: Trend, since: number) =>
  [...moves].reduce((sum, [commit, net]) => (commit >= since ? sum + net : sum), 0);

/** Undefined where the count has never been higher than today, or is on its way back up. */
export function declineOf(trend: Trend): Decline | undefined {
  let count = trend.today;
  const levels = [...trend.moves].reverse().map(([commit, net]) => ({ commit, before: (count -= net) }));
  const [top] = rankedBy(levels, ({ before }) => before);
  if (!top || top.before <= trend.today) return undefined;
  const since = top.commit;
  const lowest = levels.reduce(
    (least, { commit, before }) => (commit > since ? Math.min(least, before) : least),
    trend.today,
  );
  if (lowest === 0 && trend.today > 0) return undefined;
  if (trend.today - lowest > (top.before - lowest) / 3) return undefined;

  const moves = [...trend.moves].filter(([commit]) => commit >= since);
  const gained = moves.reduce((sum, [, net]) => sum + Math.max(net, 0), 0);
  return {
    ...trend,
    since,
    peak: top.before,
    falls: moves.filter(([, net]) => net < 0).map(([commit]) => commit),
    dropped: trend.dropped.filter(({ commit }) => commit >= since),
    backsliding: gained / (gained + top.before - trend.today),
  };
}
