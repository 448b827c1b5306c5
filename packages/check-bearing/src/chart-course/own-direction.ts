import { ruleKinds, type Direction } from '@skf/core/compass/compass';
import { unknownDirection, type NewRules } from '@skf/core/compass/edit-compass';
import { matcherExamples, matcherFlag, parseMatchers, splitAtCommas } from '@skf/core/compass/matcher-flag';
import { SkfError } from '@skf/core/errors';
import { oneLine } from '@skf/core/safe-text';
import type { Options } from '../generators/chart-course/options';
import { matchersIn, type Proposal } from './proposal';

/** Nx cuts a list at every comma, even one inside a glob, so the pieces are joined and cut again. */
export const joined = (pieces: unknown[] = []) => pieces.join(',');

/** The direction that the flags describe, if they describe one. Naming one that exists adds to its rules. */
export function ownDirection(options: Options, charted: Direction[], file: string): Proposal | undefined {
  const rules: NewRules = { scope: splitAtCommas(joined(options.scope)) };
  for (const rule of ruleKinds) rules[rule] = parseMatchers(joined(options[rule]));
  const name = oneLine(options.name ?? '');
  const hasRules = matchersIn(rules).length > 0;
  if (!name && !options.id) {
    if (!hasRules && !options.scope && !options.description) return undefined;
    throw new SkfError(
      'These flags describe a direction, but it has no name.',
      'Add --name "…" for a new one, or --id for one that exists.',
    );
  }
  if (options.accept)
    throw new SkfError('--accept takes proposals as they are.', 'Add your own direction in a separate run.');

  const existing = charted.find((direction) =>
    options.id
      ? direction.id.toLowerCase() === options.id.toLowerCase()
      : direction.name.toLowerCase() === name.toLowerCase(),
  );
  if (options.id && !existing) throw unknownDirection(options.id, charted, file);
  if (!hasRules && !(existing?.rules && options.scope))
    throw new SkfError(
      'The direction has no rule to check.',
      `Add --away, --toward, --closes or --keep, with matchers such as: ${matcherExamples}`,
    );
  const { priority = existing?.priority ?? 'medium', description } = options;
  if (!existing) return { kind: 'own', direction: { name, description, priority, rules }, evidence: [] };

  const isRenamed = name !== '' && name.toLowerCase() !== existing.name.toLowerCase();
  if (
    isRenamed ||
    priority !== existing.priority ||
    (description ?? existing.description) !== existing.description
  )
    throw new SkfError(
      `${existing.id} exists, and chart-course only adds to its rules.`,
      `Change its name, priority or description at ${file}:${existing.line}.`,
    );
  for (const rule of ruleKinds)
    rules[rule] = withoutRepeats([...(existing.rules?.[rule] ?? []), ...(rules[rule] ?? [])], matcherFlag);
  rules.scope = [...new Set([...(existing.rules?.scope ?? []), ...(rules.scope ?? [])])];
  return { kind: 'own', id: existing.id, direction: { name: existing.name, priority, rules }, evidence: [] };
}

const withoutRepeats = <Item>(items: Item[], keyOf: (item: Item) => string) => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];
