// Exports and members are scored on one scale, so that they can compete for room on the page.
// One use in the README is worth about 5, being callable about 2, and an everyday name up to 2.
import type { Declaration, Kind } from '@skf/code-reader/api';
import { allMembers } from '../api/declarations';
import { everydayness } from './everyday-words';

const kindScores = new Map<Kind, number>([
  ['function', 2.6],
  ['macro', 2.6],
  ['variant', 2.6],
  ['class', 2.2],
  ['struct', 2.2],
  ['method', 2],
  ['enum', 1.6],
  ['trait', 1.6],
  ['variable', 1.3],
  ['property', 1.3],
]);

export const isTypeOnly = ({ kind }: Declaration) => kind === 'interface' || kind === 'type';

export const looksInternal = (name: string) =>
  /^[_~]|^\$\w|internal|unsafe_|unstable|experimental/i.test(name);

/** A module that can be imported but is not meant to be: a private one, or another build of the same code. */
export const isBackDoor = (module: string) =>
  looksInternal(module) ||
  /(\.|::|\/)_|\/(.*[-./])?(min|umd|esm|amd)[./]|\/(cjs|unsafe)\/|\.cjs$/.test(module);

export const mentionScore = (mentions = 0) => 3 * Math.log2(1 + 2 * mentions);

const isCall = ({ kind }: Declaration) => kind === 'call';

export function scoreOf(name: string, declaration: Declaration, mentions?: number): number {
  const { kind, summary, examples, bases } = declaration;
  const isMethod =
    kind === 'property' && bases?.some(({ members }) => members?.length && members.every(isCall));
  const isFunction = kind === 'variable' && allMembers(declaration).some(isCall);
  // A class that does much is a way in, where one that only holds data is not.
  const methods =
    kind === 'class' ? (declaration.members ?? []).filter((member) => member.kind === 'method').length : 0;
  const isBuiltIn = declaration.signatures[0] === `${name} = ${name}`;
  return (
    mentionScore(mentions) +
    (kindScores.get(isMethod ? 'method' : isFunction ? 'function' : kind) ?? 0) +
    (isTypeOnly(declaration) ? 0 : 2 * everydayness(name)) +
    0.3 * Math.log2(1 + Math.min(methods, 12)) +
    (summary ? 0.3 : 0) +
    (examples?.length ? 0.4 : 0) -
    (looksInternal(name) || isBuiltIn ? 4 : 0) -
    (/.(Error|Exception|Warning)$/.test(name) ? 0.5 : 0) -
    0.03 * name.length
  );
}
