import { ruleKinds, type Direction, type RuleKind } from '@skf/core/compass/compass';
import type { NewDirection, NewRules } from '@skf/core/compass/edit-compass';
import type { NewMatcher } from '@skf/core/compass/matcher-flag';

export interface Proposal {
  kind: 'migration' | 'same-job' | 'deprecated' | 'layering' | 'portability' | 'rules' | 'own';
  direction: NewDirection & { rules: NewRules };
  /** Set where the rules are for a direction that the compass has already. */
  id?: string;
  /** Signals that could be rules, once a person says which way each points. */
  unsigned?: NewMatcher[];
  /** Why it is proposed, a sentence each. */
  evidence: string[];
}

export const matchersIn = (rules: NewRules) => ruleKinds.flatMap((rule) => rules[rule] ?? []);

/** The direction as check-bearing would read it from the compass. */
export function asDirection({ name, priority, rules }: Proposal['direction']): Direction {
  const located = (rule: RuleKind) => rules[rule]?.map((matcher) => ({ ...matcher, line: 0 })) ?? [];
  return {
    ...{ id: name, name, priority, line: 0, signals: { files: [], patterns: [], modules: [] } },
    ...{ readiness_evidence: [], dependencies: [], enables: [], conflicts: [], accepted: [] },
    rules: {
      scope: rules.scope ?? [],
      toward: located('toward'),
      away: located('away'),
      closes: located('closes'),
      keep: located('keep'),
    },
  };
}

/** `a`, `a and b`, `a, b and c`, or `a, b and 4 more`. */
export function listed(words: string[], most = 3): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** Largest first. Ties keep their order. */
export const rankedBy = <Item>(items: Iterable<Item>, sizeOf: (item: Item) => number) =>
  [...items].sort((a, b) => sizeOf(b) - sizeOf(a));
