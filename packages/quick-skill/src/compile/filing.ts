// Decides where in the references each declaration is written out. Each is written once for each name it has.
import type { ApiModule, Declaration, Export } from '@skf/code-reader/api';
import { codeSpan } from '@skf/core/safe-text';
import { byName, exportedDeclarations, nameInCode, reachableFrom } from '../api/declarations';
import { homesOf } from '../api/homes';

/** An export, under the name that code calls it. */
export interface Filed extends Export {
  /** How a user gets at it. */
  origin: string;
}

export interface FiledModule {
  name: string;
  entries: Filed[];
  /** Names that are written out under another module, by that module. */
  elsewhere: Map<string, string[]>;
}

/** The main module first, then the others by name. */
export function fileModules(modules: ApiModule[]): FiledModule[] {
  const homes = homesOf(modules);
  const known = exportedDeclarations(modules);
  const namesAtHome = new Map<Declaration, string[]>();
  for (const module of modules) {
    for (const exported of module.exports.filter(({ declaration }) => homes.get(declaration) === module)) {
      namesAtHome.set(exported.declaration, [
        ...(namesAtHome.get(exported.declaration) ?? []),
        nameInCode(exported, module.name),
      ]);
    }
  }

  return [...modules.slice(0, 1), ...modules.slice(1).sort(byName)].map((module) => {
    const from = codeSpan(module.name);
    const entries: Filed[] = [];
    const elsewhere = new Map<string, string[]>();
    for (const exported of module.exports) {
      const { name, declaration } = exported;
      const home = homes.get(declaration) ?? module;
      const there = namesAtHome.get(declaration) ?? [];
      if (home === module || (name !== 'default' && !there.includes(name))) {
        entries.push({
          ...exported,
          name: nameInCode(exported, module.name),
          origin: `${name === 'default' ? 'Default export' : 'Export'} of ${from}.`,
        });
        continue;
      }
      if (!elsewhere.has(home.name)) elsewhere.set(home.name, []);
      elsewhere.get(home.name)?.push(name === 'default' ? `${there[0]} as default` : name);
    }
    return {
      name: module.name,
      entries: [...entries, ...supportingEntries(entries, known, from)].sort(byName),
      elsewhere,
    };
  });
}

/** What these entries lead to and nothing has led to before: the insides of namespaces, and unexported types. */
function supportingEntries(entries: Filed[], known: Set<Declaration>, from: string): Filed[] {
  const supporting = reachableFrom(
    entries.map(({ declaration }) => declaration),
    known,
  );
  const namespaced = new Map<Declaration, Filed>();
  const paths = new Map<Declaration, string>(entries.map(({ declaration, name }) => [declaration, name]));
  for (const [namespace, path] of paths) {
    for (const inner of namespace.exports ?? []) {
      if (paths.has(inner.declaration)) continue;
      paths.set(inner.declaration, `${path}.${inner.name}`);
      namespaced.set(inner.declaration, {
        ...inner,
        origin: `${codeSpan(`${path}.${inner.name}`)} in ${from}.`,
      });
    }
  }
  return supporting.map(
    (declaration) =>
      namespaced.get(declaration) ?? {
        name: declaration.name,
        declaration,
        origin: `Used by ${from}; not exported.`,
      },
  );
}
