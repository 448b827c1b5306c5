import type { ApiModule, Declaration } from '@skf/code-reader/api';

export const depthOf = (module: string) => module.split(/\/|\.|::/).length;

/** The module to import each declaration from: the main one, else the shallowest, else the one that declares it. */
export function homesOf(modules: ApiModule[]): Map<Declaration, ApiModule> {
  const best = new Map<Declaration, { module: ApiModule; distance: number }>();
  modules.forEach((module, index) => {
    const depth =
      index === 0 ? 0 : depthOf(module.name) + (/\b(internal|prelude)\b/.test(module.name) ? 10 : 0);
    for (const { declaration } of module.exports) {
      const distance = depth - (declaration.file === module.file ? 0.5 : 0);
      if (distance < (best.get(declaration)?.distance ?? Infinity))
        best.set(declaration, { module, distance });
    }
  });
  return new Map([...best].map(([declaration, { module }]) => [declaration, module]));
}
