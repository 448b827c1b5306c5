import type { ApiModule, Declaration, Export } from '@skf/code-reader/api';
import { deprecationOf } from '../api/declarations';
import { depthOf, homesOf } from '../api/homes';
import type { Library } from '../extract';
import { everydayness } from './everyday-words';
import type { Mentions } from './mentions';
import { isBackDoor, isTypeOnly, scoreOf } from './score';

export interface RankedExport extends Export {
  module: string;
  score: number;
}

const lettersOf = (name: string) => name.replace(/[^a-z]/gi, '').toLowerCase();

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
export function rankExports({ modules, source }: Library, mentions: Mentions): RankedExport[] {
  const [main] = modules;
  const uses = timesUsed(main);
  const homes = homesOf(modules);
  const mainNames = new Set(main?.exports.map(({ name }) => name));

  // Some packages keep all their code in subpaths, and have only types at their root, or no root.
  const mainLeads =
    main?.exports.some(({ declaration }) => !isTypeOnly(declaration)) &&
    !main.name.startsWith(`${source.name}/`);

  function placeScore(module: ApiModule, { name }: Export, mentioned = 0): number {
    const isNamesake = lettersOf(name) === lettersOf(module.name.split('/').at(-1) ?? '');
    if (module === main) return name === 'default' || (isNamesake && mentioned >= 1) ? 5 : isNamesake ? 1 : 0;
    // A second `string` from a legacy or cut-down entry point would only confuse.
    const confusion = mainNames.has(name) || isBackDoor(module.name) ? 4 : 0;
    // `lib/cors` is there for `cors`, while a `parse` in some corner is no everyday thing.
    const purpose = isNamesake ? 0.3 : mentioned > 0 ? 0 : -1.5 * everydayness(name);
    const depth = depthOf(module.name.replace(/\.js$/, '')) - depthOf(main?.name ?? '');
    return purpose - confusion - (mainLeads ? 1.5 + 0.5 * depth : 0);
  }

  const ranked = modules.flatMap((module) =>
    module.exports.flatMap((exported) => {
      const { name, declaration } = exported;
      const imported = mentions.imported.get(`${module.name} ${name}`);
      const home = homes.get(declaration);
      if (deprecationOf(exported) !== undefined || (home !== module && (home === main || !imported)))
        return [];
      const mentioned = module === main || !mainLeads ? mentions.names.get(name) : imported;
      const score =
        scoreOf(name, declaration, mentioned) +
        placeScore(module, exported, mentioned) +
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
