import type { Api, ApiModule, PackageFolder } from '../api';
import { loadAstGrep } from '../ast-grep';
import { sortedGaps } from '../source-file';
import { Crate } from './crate';
import { Declarations } from './declarations';
import { cfgText, moduleDoc } from './describe';
import { gapsOf } from './gaps';
import { publicModules, type PublicModule } from './public-modules';
import { Resolver } from './resolver';

/** The public API of a crate's library under any features, read without building it. */
export async function readRustApi(folder: PackageFolder): Promise<Api> {
  const astGrep = await loadAstGrep();
  const main = await Crate.load(folder, astGrep);
  const dependencies = new Map<string, Crate | undefined>();
  // Each walk finds the crates that the API re-exports from, and the next one sees into them.
  for (;;) {
    const resolver = new Resolver(dependencies);
    const found = publicModules(main, resolver);
    if (resolver.wanted.size === 0) return describeApi(main, [...dependencies.values()], resolver, found);
    for (const [name, dependent] of resolver.wanted) {
      const dependency = await dependent.folder.dependency(name);
      dependencies.set(name, dependency && (await Crate.load(dependency, astGrep)));
    }
  }
}

function describeApi(
  main: Crate,
  others: (Crate | undefined)[],
  resolver: Resolver,
  found: PublicModule[],
): Api {
  const names = found.flatMap((module) => module.names);
  const crates = [main, ...others.filter((crate) => crate !== undefined)];
  const declarations = new Declarations(main, crates, resolver, new Set(names.map(({ target }) => target)));
  const modules = found.map(({ path, module, names }): ApiModule => ({
    name: path,
    file: module.crate === main ? module.file : main.root.file,
    ...moduleDoc(module),
    exports: names.map(({ name, target, condition, declaredWhen, deprecated }) => ({
      name,
      declaration: declarations.of(target, declaredWhen),
      condition: cfgText(condition.filter((test) => !declaredWhen.includes(test))),
      deprecated,
    })),
  }));
  declarations.finishAll();
  return { language: 'rust', modules, gaps: sortedGaps(gapsOf(main, found, resolver)) };
}
