// A first program mostly calls methods: on what express() returns, or on the context that a handler is given.
import type { Declaration } from '@skf/code-reader/api';
import { allMembers, isCallable, lineage } from '../api/declarations';
import type { Mentions } from './mentions';
import { docScore, looksInternal, type RankedExport } from './rank-exports';

export interface KeyType {
  declaration: Declaration;
  /** The export that gives a value of this type, where it is not the type itself. */
  from?: RankedExport;
  /** Own and inherited, most useful first, without those that an earlier key type shows. */
  members: Declaration[];
}

const limits = { roots: 30, candidates: 400, types: 6 };

/** How near each type is to the leading exports: 1 for the first export itself, less with each step. */
function nearness(ranked: RankedExport[], mentions: Mentions) {
  const near = new Map<Declaration, { weight: number; from?: RankedExport }>();
  const reach = (type: Declaration | undefined, weight: number, from?: RankedExport) => {
    if (type && weight > (near.get(type)?.weight ?? 0.02) && near.size < limits.candidates)
      near.set(type, { weight, from });
  };
  ranked.slice(0, limits.roots).forEach((root, index) => {
    const weight = 1 / (1 + index / 4);
    reach(root.declaration, weight);
    for (const called of [root.declaration, ...allMembers(root.declaration).filter(isCallable)])
      reach(called.returns, weight, root);
  });
  for (const [type, { weight }] of near) {
    const members = allMembers(type).filter(
      (member) => isCallable(member) || mentions.members.has(member.name),
    );
    for (const user of [...lineage(type), ...members]) {
      for (const used of [user.returns, user.uses, user.kind === 'property' ? user.bases : []].flat())
        reach(used, weight * 0.7);
    }
  }
  return near;
}

export function rankMembers(members: Declaration[], mentions: Mentions): Declaration[] {
  const score = ({ name, kind, summary, examples, package: other }: Declaration) =>
    docScore(mentions.members.get(name)) +
    (kind === 'property' ? 0 : 0.5) +
    (summary ? 0.3 : 0) +
    (examples?.length ? 0.3 : 0) -
    (other ? 0.2 : 0) -
    0.05 * name.length;
  return members
    .filter(
      (member) =>
        member.deprecated === undefined &&
        !isCallable(member) &&
        !looksInternal(member.name) &&
        /^[\w$]+$/.test(member.name),
    )
    .sort((a, b) => score(b) - score(a));
}

/** The few types whose members, between them, cover most of what the docs call. */
export function keyTypes(ranked: RankedExport[], mentions: Mentions, skip: Set<Declaration>): KeyType[] {
  const candidates = [...nearness(ranked, mentions)]
    .filter(([declaration]) => !skip.has(declaration) && declaration.deprecated === undefined)
    .map(([declaration, { weight, from }]) => ({
      declaration,
      from,
      weight,
      members: rankMembers(allMembers(declaration), mentions),
    }));
  const chosen: KeyType[] = [];
  const shown = new Set<Declaration>();
  const covered = new Set<string>();
  while (chosen.length < limits.types) {
    const scored = candidates.map((candidate) => {
      const members = candidate.members.filter((member) => !shown.has(member));
      const evidence = members.reduce(
        (sum, { name }) => sum + docScore(mentions.members.get(name)) * (covered.has(name) ? 0.2 : 1),
        0,
      );
      return { ...candidate, members, gain: candidate.weight * (evidence + Math.log2(1 + members.length)) };
    });
    const [best] = scored.sort((a, b) => b.gain - a.gain);
    if (!best || best.gain < 0.3) break;
    chosen.push(best);
    for (const member of best.members) {
      shown.add(member);
      covered.add(member.name);
    }
  }
  return chosen;
}

/** The option types that the leading exports take. */
export function optionTypes(ranked: RankedExport[]): Declaration[] {
  const taken = ranked
    .slice(0, 6)
    .flatMap(({ declaration }) =>
      [declaration, ...allMembers(declaration).filter(isCallable)].flatMap(({ uses = [] }) => uses),
    );
  return [...new Set(taken)]
    .filter(
      (type) =>
        /(Options|Opts|Config|Configuration|Settings|Props|ConfigDict)$/.test(type.name) &&
        allMembers(type).length > 0,
    )
    .slice(0, 2);
}
