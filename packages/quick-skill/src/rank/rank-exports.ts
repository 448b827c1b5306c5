import type { ApiModule, Declaration, Export, Kind } from '@skf/code-reader/api';
import { deprecationOf } from '../api/declarations';
import type { Mentions } from './mentions';

export interface RankedExport extends Export {
  module: string;
  score: number;
}

/** Where the docs are silent, what can be called comes before what only describes. */
const kindScores = new Map<Kind, number>([
  ['function', 2],
  ['class', 2],
  ['macro', 2],
  ['struct', 2],
  ['variable', 1.3],
  ['trait', 1.2],
  ['enum', 1],
  ['namespace', 0.5],
]);

export const looksInternal = (name: string) => /^[_$~]|internal|unsafe|unstable|experimental/i.test(name);

export const docScore = (mentions: number | undefined) => 3 * Math.log2(1 + 2 * (mentions ?? 0));

/** How many exported declarations inherit from, take or return each type. */
function timesUsed(modules: ApiModule[]): Map<Declaration, number> {
  const counts = new Map<Declaration, number>();
  for (const { declaration } of modules[0]?.exports ?? []) {
    for (const type of [declaration.bases ?? [], declaration.uses ?? []].flat())
      counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  return counts;
}

/** Every export that is not deprecated, most useful first. A declaration appears once, under its best name. */
export function rankExports(modules: ApiModule[], mentions: Mentions): RankedExport[] {
  const uses = timesUsed(modules);
  const packageWord = modules[0]?.name
    .split('/')
    .at(-1)
    ?.replace(/[^a-z]/gi, '')
    .toLowerCase();
  const ranked = modules.flatMap(({ name: module, exports }, index) =>
    exports.flatMap((exported) => {
      if (deprecationOf(exported) !== undefined) return [];
      const { name, declaration } = exported;
      const isMain = index === 0;
      const score =
        docScore(isMain ? mentions.names.get(name) : mentions.imported.get(`${module} ${name}`)) +
        (kindScores.get(declaration.kind) ?? 0) +
        (declaration.summary ? 0.3 : 0) +
        (declaration.examples?.length ? 0.3 : 0) +
        0.25 * Math.log2(1 + (uses.get(declaration) ?? 0)) +
        (isMain && (name === 'default' || name.toLowerCase() === packageWord) ? 4 : 0) -
        (isMain ? 0 : 3) -
        (looksInternal(name) ? 4 : 0) -
        0.05 * name.length;
      return { ...exported, module, score };
    }),
  );
  // The main module's name for a declaration is the one to teach, whichever is used more.
  const main = modules[0]?.name;
  const inMain = new Set(ranked.flatMap(({ module, declaration }) => (module === main ? declaration : [])));
  const seen = new Set<Declaration>();
  return ranked
    .sort((a, b) => b.score - a.score)
    .filter(
      ({ module, declaration }) =>
        (module === main || !inMain.has(declaration)) && !seen.has(declaration) && seen.add(declaration),
    );
}
