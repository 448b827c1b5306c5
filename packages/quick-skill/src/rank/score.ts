// Exports and members are scored on one scale, so that they can compete for room on the page.
// One use in the README is worth about 5, being callable 2, and an everyday name up to 2.
import type { Declaration, Kind } from '@skf/code-reader/api';
import { everydayness } from './everyday-words';

const kindScores = new Map<Kind, number>([
  ...(['function', 'class', 'macro', 'struct', 'method'] as const).map((kind) => [kind, 2] as const),
  ...(['variable', 'property', 'variant', 'trait', 'enum'] as const).map((kind) => [kind, 1.2] as const),
]);

export const isTypeOnly = ({ kind }: Declaration) => kind === 'interface' || kind === 'type';

export const looksInternal = (name: string) =>
  /^[_~]|^\$\w|internal|unsafe_|unstable|experimental/i.test(name);

export const mentionScore = (mentions = 0) => 3 * Math.log2(1 + 2 * mentions);

export function scoreOf(name: string, declaration: Declaration, mentions?: number): number {
  const { kind, summary, examples, bases } = declaration;
  const isCalled =
    kind === 'property' &&
    bases?.some(({ members }) => members?.length && members.every((member) => member.kind === 'call'));
  return (
    mentionScore(mentions) +
    (kindScores.get(isCalled ? 'method' : kind) ?? 0) +
    (isTypeOnly(declaration) ? 0 : 2 * everydayness(name)) +
    (summary ? 0.3 : 0) +
    (examples?.length ? 0.4 : 0) -
    (looksInternal(name) ? 4 : 0) -
    0.03 * name.length
  );
}
