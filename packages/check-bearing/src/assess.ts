import { score, type Score } from '@skf/core/scoring';
import type { Change } from './change';
import { scoredOf, type Finding } from './finding';
import { findingByRules } from './impact';
import { measure, type Governing, type Measurement } from './measure';
import { findingBySignals, patchesOf, signalHits, type Patches } from './signals';

export interface Assessment extends Score {
  /** One for each direction, in the order of the compass. */
  findings: Finding[];
  measurement: Measurement;
  /** Read only where some direction has no rules. */
  patches: Patches;
}

/** What a change does to each direction, and the verdict that follows. */
export async function assessChange(change: Change, directions: Governing[]): Promise<Assessment> {
  const needsDiff = change.files.length > 0 && directions.some(({ rules }) => !rules);
  const [measurement, patches] = await Promise.all([
    measure(change, directions),
    needsDiff ? patchesOf(change) : (new Map() as Patches),
  ]);
  const findings = directions.map((direction) =>
    direction.rules
      ? findingByRules(direction, measurement)
      : findingBySignals(direction, signalHits(direction, change, patches)),
  );
  return { ...score(scoredOf(findings)), findings, measurement, patches };
}
