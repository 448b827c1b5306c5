import type { Direction, Priority } from './compass/compass';
import type { Gate } from './compass/defaults';

export const impactScores = { ADVANCES: 2, SUPPORTS: 1, NEUTRAL: 0, DRIFT: -1, CLOSES: -2 };
const priorityWeights: Record<Priority, number> = { high: 3, medium: 2, low: 1, exploratory: 0.5 };

export type Impact = keyof typeof impactScores;
export type Verdict = 'ALIGNED' | 'DRIFT' | 'CONFLICT';
export type Scored = Pick<Direction, 'id' | 'priority' | 'dependencies'> & { impact: Impact };

export interface Cascade {
  id: string;
  causedBy: string[];
}

export interface Score {
  verdict: Verdict;
  alignmentScore: number;
  pathOpenness: number;
  criticalClosures: string[];
  cascadeClosures: Cascade[];
  /** Directions with two or more drifting dependencies, which no judge has confirmed as closed. */
  cascadeRisks: Cascade[];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const byFormula = ({
  alignmentScore,
  pathOpenness,
}: Pick<Score, 'alignmentScore' | 'pathOpenness'>): Verdict =>
  alignmentScore >= 0 && pathOpenness >= 0.9 ? 'ALIGNED' : 'DRIFT';

/** `confirmed` names the cascade risks that a judge found to be closures. */
export function score(directions: Scored[], confirmed: string[] = []): Score {
  const earned = sum(
    directions.map(({ impact, priority }) => impactScores[impact] * priorityWeights[priority]),
  );
  const possible = sum(directions.map(({ priority }) => 2 * priorityWeights[priority]));
  const open = directions.filter(({ impact }) => impact !== 'CLOSES');
  const alignmentScore = directions.length > 0 ? earned / possible : 0;
  const pathOpenness = directions.length > 0 ? open.length / directions.length : 1;

  const closed = dependingOn(directions, 'CLOSES');
  const risks = dependingOn(directions, 'DRIFT').filter(
    ({ id, causedBy }) => causedBy.length >= 2 && !closed.some((cascade) => cascade.id === id),
  );
  const cascadeClosures = [...closed, ...risks.filter(({ id }) => confirmed.includes(id))];
  const cascadeRisks = risks.filter(({ id }) => !confirmed.includes(id));
  const criticalClosures = directions
    .filter(({ priority }) => priority === 'high')
    .filter(({ id, impact }) => impact === 'CLOSES' || cascadeClosures.some((cascade) => cascade.id === id))
    .map(({ id }) => id);

  const verdict = criticalClosures.length > 0 ? 'CONFLICT' : byFormula({ alignmentScore, pathOpenness });
  return { verdict, alignmentScore, pathOpenness, criticalClosures, cascadeClosures, cascadeRisks };
}

/** The directions that depend, at any depth, on one with this impact. */
function dependingOn(directions: Scored[], impact: Impact): Cascade[] {
  const dependents = new Map(directions.map(({ id }) => [id, [] as string[]]));
  for (const { id, dependencies } of directions)
    for (const needed of dependencies) dependents.get(needed)?.push(id);
  const causes = new Map(directions.map(({ id }) => [id, [] as string[]]));
  for (const cause of directions.filter((direction) => direction.impact === impact)) {
    const reached = new Set(dependents.get(cause.id));
    for (const id of reached) {
      if (id !== cause.id) causes.get(id)?.push(cause.id);
      for (const next of dependents.get(id) ?? []) reached.add(next);
    }
  }
  return [...causes].flatMap(([id, causedBy]) =>
    causedBy.length > 0 ? [{ id, causedBy: causedBy.sort() }] : [],
  );
}

/** Each gate fails on whatever the one before it does. An accepted direction fails none, nor do its cascades. */
export function failsGate(
  gate: Gate,
  directions: Scored[],
  accepted: string[],
  confirmed: string[] = [],
): boolean {
  const unexcused = directions.map((direction): Scored =>
    accepted.includes(direction.id) && impactScores[direction.impact] < 0
      ? { ...direction, impact: 'NEUTRAL' }
      : direction,
  );
  const scored = score(unexcused, confirmed);
  const conflict = scored.criticalClosures.some((id) => !accepted.includes(id));
  const drift = conflict || byFormula(scored) === 'DRIFT';
  const regression = unexcused.some(({ impact }) => impactScores[impact] < 0);
  return { conflict, drift, regression, never: false }[gate];
}

const strictness: Gate[] = ['never', 'conflict', 'drift', 'regression'];
export const stricterGate = (a: Gate, b: Gate) => (strictness.indexOf(a) > strictness.indexOf(b) ? a : b);
