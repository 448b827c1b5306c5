import { groupBy } from '@skf/core/group-by';
import type { Direction } from '@skf/core/compass/compass';
import { truncate } from '@skf/core/safe-text';
import { impactScores, type Impact } from '@skf/core/scoring';
import type { Snapshot } from '../change';
import { commitsUpTo, committed, shortId } from '../chart-course/history/commits';
import { replay, type Counts, type Trail } from '../chart-course/history/replay';
import { rankedBy } from '../chart-course/proposal';

export const chartSize = { width: 320, height: 64 };
const mostMarks = 12;

/** One direction's count over the commits. */
export interface Progress {
  direction: Direction;
  measure: 'remaining' | 'in place';
  first: number;
  last: number;
  /** The top and the bottom of the chart. */
  most: number;
  least: number;
  /** Undefined where it ends as it began. */
  isBetter?: boolean;
  /** Of `toward`, where the chart shows what remains. */
  successor?: { first: number; last: number };
  /** An SVG path. Absent where the count never moved. */
  line?: string;
  /** The commits that moved it most, oldest first. */
  marks: { x: number; y: number; impact: Impact; commit: string; subject: string; change: number }[];
  /** The files where most remains. */
  places: { file: string; matches: number }[];
}

export interface History {
  commits: number;
  from?: string;
  to?: string;
  progress: Progress[];
  /** Those with no rules to count. */
  uncounted: Direction[];
}

export async function historyOf(head: Snapshot, directions: Direction[], count: number): Promise<History> {
  const commits = await commitsUpTo(head, count);
  const trails = await replay(
    head,
    commits,
    directions.filter(({ rules }) => rules),
  );
  const made = committed(commits);
  return {
    commits: made.length,
    from: made[0]?.date,
    to: made.at(-1)?.date,
    progress: trails.map(progressOf),
    uncounted: directions.filter(({ rules }) => !rules),
  };
}

function progressOf({ direction, start, steps, today }: Trail): Progress {
  const { away = [], closes = [], toward = [] } = direction.rules ?? {};
  const countsDown = away.length + closes.length > 0;
  const valueOf = (counts: Counts) =>
    countsDown ? counts.away + counts.closes : counts.toward + counts.keep;
  const end = steps.at(-1)?.counts ?? start;
  const [first, last] = [valueOf(start), valueOf(end)];
  const levels = rankedBy([first, ...steps.map(({ counts }) => valueOf(counts))], (value) => value);
  const [most = 0, least = 0] = [levels[0], levels.at(-1)];
  const tenths = (value: number) => Math.round(value * 10) / 10;
  const heightOf = (value: number) => tenths((chartSize.height * (most - value)) / (most - least));

  const moves = steps.flatMap(({ commit, counts, impact }, index) => {
    const change = valueOf(counts) - valueOf(steps[index - 1]?.counts ?? start);
    const at = { x: tenths((chartSize.width * (index + 0.5)) / steps.length), y: heightOf(valueOf(counts)) };
    return change === 0
      ? []
      : [{ ...at, impact, change, commit: shortId(commit), subject: truncate(commit.subject, 80) }];
  });
  const largest = new Set(
    rankedBy(moves, ({ change, impact }) => Math.abs(change) * (impactScores[impact] < 0 ? 2 : 1)).slice(
      0,
      mostMarks,
    ),
  );
  const files = rankedBy(
    groupBy([...today.away, ...today.closes], ({ file }) => file),
    ([, matches]) => matches.length,
  );
  return {
    ...{ direction, first, last, most, least },
    measure: countsDown ? 'remaining' : 'in place',
    isBetter: first === last ? undefined : last < first === countsDown,
    successor: countsDown && toward.length > 0 ? { first: start.toward, last: end.toward } : undefined,
    line:
      moves.length > 0
        ? `M0 ${heightOf(first)}${moves.map(({ x, y }) => `H${x}V${y}`).join('')}H${chartSize.width}`
        : undefined,
    marks: moves.filter((move) => largest.has(move)),
    places: files.slice(0, 5).map(([file, matches]) => ({ file, matches: matches.length })),
  };
}
