import type { EcosystemRules } from './ecosystem';
import type { Ecosystem } from './package-source';

const modules: Partial<Record<Ecosystem, () => Promise<{ rules: EcosystemRules }>>> = {
  npm: () => import('./npm/rules'),
};

/** One ecosystem, or all in the order in which a bare name is tried. Each loads only when it is reached. */
export async function* ecosystems(only?: Ecosystem): AsyncIterable<EcosystemRules> {
  for (const [ecosystem, load] of Object.entries(modules)) {
    if (!only || only === ecosystem) yield (await load()).rules;
  }
}
