import {
  describeMatcher,
  matchersOf,
  type Direction,
  type Matcher,
  type RuleKind,
} from '@skf/core/compass/compass';
import type { Impact } from '@skf/core/scoring';
import type { Side } from './change';
import { isDataShape } from './cross-cutting';
import { counted, type Evidence, type Finding, type Reversibility } from './finding';
import type { Measurement } from './measure';
import type { Leftover } from './pair-off';

interface Net {
  rule: RuleKind;
  /** Head less base. For `keep`, negative only when the last match is gone. */
  net: number;
}
type Movement = Net & Leftover & { matcher: Matcher };

const grew = (rule: RuleKind) => (movement: Net) => movement.rule === rule && movement.net > 0;
const shrank = (rule: RuleKind) => (movement: Net) => movement.rule === rule && movement.net < 0;

/** The first row that any matcher meets gives the impact. */
function impactOf<Moved extends Net>({ rules }: Direction, movements: Moved[]) {
  const hasAway = Boolean(rules?.away.length);
  const rows: [Impact, ((movement: Net) => boolean)[]][] = [
    ['CLOSES', [grew('closes'), shrank('keep')]],
    ['DRIFT', [grew('away')]],
    ['ADVANCES', [shrank('away'), shrank('closes')]],
    [hasAway ? 'SUPPORTS' : 'ADVANCES', [grew('toward')]],
    ['DRIFT', hasAway ? [] : [shrank('toward')]],
  ];
  const [impact = 'NEUTRAL', tests = []] =
    rows.find(([, tests]) => tests.some((test) => movements.some(test))) ?? [];
  return { impact, deciding: movements.filter((movement) => tests.some((test) => test(movement))) };
}

/** What the net change of a direction's matchers amounts to. */
export function findingByRules(
  direction: Direction,
  { leftovers, lost }: Pick<Measurement, 'leftovers' | 'lost'>,
): Finding {
  const movements = matchersOf(direction).flatMap(({ rule, matcher }): Movement[] => {
    const { base = [], head = [] } = leftovers.get(matcher) ?? {};
    const net = head.length - base.length;
    return net === 0 || (rule === 'keep' && !lost.has(matcher)) ? [] : [{ rule, matcher, net, base, head }];
  });
  const { impact, deciding } = impactOf(direction, movements);
  const isNegative = impact === 'DRIFT' || impact === 'CLOSES';
  const evidence = [...new Set([...deciding, ...movements])].flatMap((movement) =>
    evidenceOf(movement, isNegative && deciding.includes(movement)),
  );
  const basis = deciding.length > 0 ? deciding : matchersOf(direction);
  const replaces = movements.some(grew('toward')) && impact === 'ADVANCES' && deciding[0]?.rule !== 'toward';
  return {
    direction,
    impact,
    confidence: basis.some(({ matcher }) => matcher.kind !== 'text' && matcher.kind !== 'path')
      ? 'HIGH'
      : 'MEDIUM',
    evidence,
    explanation: [...new Set([...deciding, ...movements])].map(explain).join('; ') || 'no net change',
    reversibility: isNegative ? reversibilityOf(impact, evidence) : 'not determined',
    intent: replaces || (isNegative && direction.accepted.length > 0) ? 'intentional' : 'not determined',
    decidedBy: 'rules',
  };
}

/** The side that outweighs the other comes first. */
function evidenceOf(movement: Movement, offends: boolean): Evidence[] {
  const reason = `${movement.rule}: ${describeMatcher(movement.matcher)}`;
  const sides: Side[] = movement.net > 0 ? ['head', 'base'] : ['base', 'head'];
  return sides.flatMap((side) =>
    movement[side]
      .toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
      // Several matches on one line are one piece of evidence.
      .filter(({ file, line }, index, all) => file !== all[index - 1]?.file || line !== all[index - 1]?.line)
      .map(({ file, line, text }) => ({
        file,
        line,
        side,
        text,
        reason,
        offends: offends && side === sides[0],
      })),
  );
}

function explain({ rule, matcher, net }: Movement): string {
  const what = `${rule}: ${describeMatcher(matcher)}`;
  if (rule === 'keep') return `removes the last match of ${what}`;
  return `${net > 0 ? 'adds' : 'removes'} ${counted(Math.abs(net), 'match', 'matches')} of ${what}`;
}

/** By how much would have to be changed back. */
function reversibilityOf(impact: Impact, evidence: Evidence[]): Reversibility {
  const files = new Set(evidence.filter(({ offends }) => offends).map(({ file }) => file));
  if (impact === 'CLOSES' || files.size > 20 || [...files].some(isDataShape)) return 'hard';
  return files.size > 3 ? 'moderate' : 'easy';
}
