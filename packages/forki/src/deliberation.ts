// What a person has said by the end of each step.
import type { NewDirection } from '@skf/core/compass/edit-compass';
import type { Decision } from '@skf/core/memory/decision';

export const sides = ['A', 'B'] as const;
export type Side = (typeof sides)[number];
export const otherSide = (side: Side): Side => (side === 'A' ? 'B' : 'A');

export type Binary = Record<Side, string> & {
  /** What the person said the choice depends on. */
  given?: string;
};

export const roles = {
  Decision: 'judges',
  Execution: 'acts',
  Validation: 'verifies',
  Recovery: 'fixes it when it breaks',
};
export type Role = keyof typeof roles;
export const roleNames = Object.keys(roles) as Role[];
export type RoleTable = Record<Role, Record<Side, string>>;

export type TradeOff = Record<Side, { gains: string; loses: string }>;

export interface Choice {
  side: Side;
  reason: string;
}

export interface Verdict {
  binary: Binary;
  reduction: string;
  roles: RoleTable;
  /** Absent when skipped, as is the comprehension. */
  examples?: string[];
  tradeOff: TradeOff;
  choice: Choice;
  comprehension?: string[];
}

export type Keeping =
  | { status: 'record'; tags: string[]; direction?: NewDirection }
  | {
      status:
        'skipped (user opt-out)' | 'skipped (user stop)' | 'not-persisted: no .harnish in the workspace';
    };

export interface Aborted {
  kind: 'aborted';
  step: number;
  reason: string;
  lastConfirmed?: string;
}

export type Outcome =
  { kind: 'decided'; verdict: Verdict; keeping: Keeping } | { kind: 'reused'; decision: Decision } | Aborted;
