// A first program mostly calls methods: on what express() returns, or on the context that a handler is given.
import type { Declaration } from '@skf/code-reader/api';
import { allMembers, isCallable, lineage } from '../api/declarations';
import type { Mentions } from './mentions';
import type { RankedExport } from './rank-exports';
import { looksInternal, scoreOf } from './score';

export interface RankedMember {
  declaration: Declaration;
  score: number;
}

export interface KeyType {
  declaration: Declaration;
  /** The export that returns a value of this type. */
  from?: RankedExport;
  /** Passed in as settings, rather than called. */
  isOptions: boolean;
  /** Own and inherited, most useful first, without those that an earlier key type shows. */
  members: RankedMember[];
}

const limits = { roots: 40, candidates: 300, types: 7 };

/** The score of an export that the README is plainly about. */
const prominent = 8;

/** A member with at least this score is worth a section for its type. */
const notable = 2;

const isOptions = ({ name }: Declaration) =>
  /(Options|Opts|Config|Configuration|Settings|Props|ConfigDict|Kwargs)$|^Options[A-Z]/.test(name);

/** How near each type is to the leading exports: 1 for a prominent export itself, less with each step. */
function nearness(ranked: RankedExport[], mentions: Mentions) {
  const near = new Map<Declaration, { weight: number; from?: RankedExport }>();
  const reach = (type: Declaration | undefined, weight: number, from?: RankedExport) => {
    if (!type || looksInternal(type.name) || near.size >= limits.candidates) return;
    if (weight > (near.get(type)?.weight ?? 0.05)) near.set(type, { weight, from });
  };
  // A default export that only holds the others leads by its place, and says nothing of how high scores run.
  const leader = ranked.find(
    ({ name, declaration }) => name !== 'default' || declaration.kind !== 'variable' || declaration.returns,
  );
  const best = Math.min(prominent, leader?.score ?? 1);
  for (const root of ranked.slice(0, limits.roots)) {
    const weight = Math.min(1, Math.max(0, root.score) / best) ** 2;
    reach(root.declaration, weight);
    for (const called of [root.declaration, ...allMembers(root.declaration).filter(isCallable)])
      reach(called.returns, weight, root);
  }
  for (const [type, { weight }] of near) {
    const members = allMembers(type);
    // A callback's type is only a step on the way to what it is given.
    const step = members.every(isCallable) ? 0.9 : 0.6;
    const called = members.filter(
      (member) => isCallable(member) || (mentions.members.get(member.name) ?? 0) >= 0.5,
    );
    for (const user of [...lineage(type), ...called]) {
      for (const used of [user.returns, user.uses, user.kind === 'property' ? user.bases : []].flat())
        reach(used, weight * step);
    }
  }
  return near;
}

function rankMembers(type: Declaration, weight: number, mentions: Mentions): RankedMember[] {
  const counts = isOptions(type) ? mentions.keys : mentions.members;
  return allMembers(type)
    .filter(
      (member) =>
        member.deprecated === undefined &&
        !isCallable(member) &&
        member.kind !== 'trait' &&
        /^[a-z$][\w$]*$/i.test(member.name),
    )
    .map((member) => ({
      declaration: member,
      score:
        scoreOf(member.name, member, counts.get(member.name)) +
        (isOptions(type) ? 0.7 : 0) +
        Math.log2(weight),
    }))
    .sort((a, b) => b.score - a.score);
}

/** The members of a default export that are the named exports over again, as `_.map` is `map`. */
function repeatedExports(ranked: RankedExport[]): Set<Declaration> {
  const names = new Set(ranked.map(({ name }) => name));
  const holder = ranked.find(
    ({ name, declaration }) => name === 'default' && declaration.kind === 'variable',
  );
  return new Set(holder ? allMembers(holder.declaration).filter(({ name }) => names.has(name)) : []);
}

/** The few types whose members, between them, cover most of what the docs call. */
export function keyTypes(ranked: RankedExport[], mentions: Mentions): KeyType[] {
  const exported = new Set(ranked.map(({ declaration }) => declaration));
  const repeated = repeatedExports(ranked);
  let candidates = [...nearness(ranked, mentions)]
    .filter(([declaration]) => declaration.deprecated === undefined)
    .map(([declaration, { weight, from }]) => ({
      declaration,
      from,
      weight,
      isOptions: isOptions(declaration),
      members: rankMembers(declaration, weight, mentions).filter(
        (member) => !repeated.has(member.declaration),
      ),
    }))
    // A helper type with one member teaches nothing.
    .filter(({ declaration, from, members }) => members.length > 1 || from || exported.has(declaration));
  // What the leading export is or returns goes first, even where the docs dwell on a helper.
  const leading = [ranked[0]?.declaration, ranked[0]?.declaration.returns];
  const gain = ({ declaration, members, weight }: (typeof candidates)[number]) =>
    (leading.includes(declaration) ? 3 : 1) *
    weight *
    members.slice(0, 25).reduce((sum, { score }) => sum + Math.max(0, score - notable), 0);
  const chosen: KeyType[] = [];
  while (chosen.length < limits.types) {
    const [best] = candidates.toSorted((a, b) => gain(b) - gain(a));
    if (!best || gain(best) < 0.2) break;
    chosen.push(best);
    const shown = new Set(best.members.map(({ declaration }) => declaration));
    const names = new Set(best.members.map(({ declaration }) => declaration.name));
    // The docs' use of `.get` is now accounted for, so it says less about the next type that has one.
    const discounted = (member: RankedMember) =>
      names.has(member.declaration.name) && member.score > notable
        ? { ...member, score: (member.score + 2 * notable) / 3 }
        : member;
    candidates = candidates.map((candidate) => ({
      ...candidate,
      members: candidate.members
        .filter(({ declaration }) => !shown.has(declaration))
        .map(discounted)
        .sort((a, b) => b.score - a.score),
    }));
  }
  return chosen;
}
