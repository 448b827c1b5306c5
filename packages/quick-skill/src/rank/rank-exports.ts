import type { ApiModule, Declaration, Export } from '@skf/code-reader/api';
import { deprecationOf } from '../api/declarations';
import { depthOf, homesOf } from '../api/homes';
import type { Mentions } from './mentions';
import { looksInternal, scoreOf } from './score';

export interface RankedExport extends Export {
  module: string;
  score: number;
}

/** How many of the main module's exports inherit from or take each type. */
function timesUsed(main?: ApiModule): Map<Declaration, number> {
  const counts = new Map<Declaration, number>();
  for (const { declaration } of main?.exports ?? []) {
    for (const type of [declaration.bases ?? [], declaration.uses ?? []].flat())
      counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  return counts;
}

/** Every export that is not deprecated, most useful first. A declaration appears once, under its best name. */
export function rankExports(modules: ApiModule[], mentions: Mentions): RankedExport[] {
  const [main] = modules;
  const uses = timesUsed(main);
  const homes = homesOf(modules);
  const mainNames = new Set(main?.exports.map(({ name }) => name));
  const packageWord = main?.name
    .split('/')
    .at(-1)
    ?.replace(/[^a-z]/gi, '')
    .toLowerCase();

  function placeScore(module: ApiModule, { name }: Export): number {
    if (module === main) return name === 'default' || name.toLowerCase() === packageWord ? 5 : 0;
    // A second `string` from a legacy or cut-down entry point would only confuse.
    return -0.5 * depthOf(module.name) - 1 - (mainNames.has(name) || looksInternal(module.name) ? 4 : 0);
  }

  const ranked = modules.flatMap((module) =>
    module.exports.flatMap((exported) => {
      const { name, declaration } = exported;
      const imported = mentions.imported.get(`${module.name} ${name}`);
      const home = homes.get(declaration);
      if (deprecationOf(exported) !== undefined || (home !== module && (home === main || !imported)))
        return [];
      const score =
        scoreOf(name, declaration, module === main ? mentions.names.get(name) : imported) +
        placeScore(module, exported) +
        0.2 * Math.log2(1 + (uses.get(declaration) ?? 0));
      // A namespace is only a way to other names, which are ranked for themselves.
      return {
        ...exported,
        module: module.name,
        score: declaration.kind === 'namespace' ? Math.min(score, 0.5) : score,
      };
    }),
  );
  const seen = new Set<Declaration>();
  return ranked
    .sort((a, b) => b.score - a.score)
    .filter(({ declaration }) => !seen.has(declaration) && seen.add(declaration));
}
