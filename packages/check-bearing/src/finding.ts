import type { Impact, Scored } from '@skf/core/scoring';
import type { Side } from './change';
import type { Governing } from './measure';

export interface Evidence {
  file: string;
  line: number;
  side: Side;
  text: string;
  /** Why it is listed, such as `away: import chalk`. */
  reason: string;
  /** Whether it is what makes a negative finding negative. */
  offends?: boolean;
}

export type Confidence = 'HIGH' | 'MEDIUM' | 'LOW';
export type Reversibility = 'easy' | 'moderate' | 'hard' | 'not determined';

/** What a change does to one direction. */
export interface Finding {
  direction: Governing;
  impact: Impact;
  confidence: Confidence;
  evidence: Evidence[];
  explanation: string;
  reversibility: Reversibility;
  intent: 'intentional' | 'incidental' | 'not determined';
  /** `signals` means that only signals were looked at, which cannot tell a step forward from a step back. */
  decidedBy: 'rules' | 'signals' | 'judge';
}

export const isUnjudged = ({ decidedBy, evidence }: Finding) =>
  decidedBy === 'signals' && evidence.length > 0;
export const isNegative = ({ impact }: Finding) => impact === 'DRIFT' || impact === 'CLOSES';
export const isPositive = ({ impact }: Finding) => impact === 'ADVANCES' || impact === 'SUPPORTS';
export const isAccepted = ({ direction }: Finding) => direction.accepted.length > 0;

export const scoredOf = (findings: Finding[]): Scored[] =>
  findings.map(({ direction: { id, priority, dependencies }, impact }) => ({
    id,
    priority,
    dependencies,
    impact,
  }));

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count} ${count === 1 ? noun : plural}`;
