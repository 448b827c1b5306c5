// Walks from the root of a crate through every module that another crate can name.

import { allOf, anyOf, type Condition } from '../conditions';
import { cfgLogic } from './attributes';
import type { Crate, Module } from './crate';
import { conditionOf, namespaceOf, type Binding, type Target } from './bindings';
import type { Resolver } from './resolver';

export interface PublicName {
  name: string;
  /** The first of those that cfgs choose between. */
  target: Target;
  /** All that it takes for the name to be there. */
  condition: Condition;
  /** When one or another of the targets is declared. */
  declaredWhen: Condition;
  deprecated?: string;
}

export interface PublicModule {
  path: string;
  module: Module;
  names: PublicName[];
}

/** A module of the API: one, or several that cfgs choose between, each with what it takes to reach it. */
interface Visit {
  path: string;
  choices: { module: Module; condition: Condition }[];
  ancestors: Module[];
}

const mostModules = 5000;

/** Stand-ins for docs and fallbacks describe a name less well than the real thing. */
const isSecondBest = ({ target, condition }: Binding) =>
  Number(target.type === 'unread') * 2 +
  Number(condition.some((test) => /^not\(feature|^windows$/.test(test)));

const hasOwnPath = ({ item, parent }: Module): boolean =>
  !parent || (item?.visibility === 'pub' && !item.attributes.hidden && hasOwnPath(parent));

/** Another crate's root is that crate's API, and a second name for a public module adds nothing to it. */
const isListedAs = (name: string, module: Module) =>
  !!module.parent && (name === module.name || !hasOwnPath(module));

/** Crates hide a derive macro from their docs where the trait of the same name describes it. It is still API. */
const shown = (bindings: Binding[]) =>
  bindings.filter(
    ({ hidden, target }) =>
      !hidden ||
      (target.type === 'named' && target.attributes.procMacro && bindings.some((other) => !other.hidden)),
  );

function namesIn({ choices }: Visit, resolver: Resolver): Map<string, Binding[]> {
  const byName = new Map<string, Binding[]>();
  for (const { module, condition } of choices) {
    for (const name of resolver.names(module, true)) {
      for (const binding of shown(resolver.lookUp(module, name, true))) {
        const key = `${name} ${namespaceOf(binding.target)}`;
        const reached = {
          ...binding,
          condition: allOf(condition, binding.condition, conditionOf(binding.target)),
        };
        const isPossible = !reached.condition.some(
          (test) => test.startsWith('not(') && reached.condition.includes(test.slice(4, -1)),
        );
        if (isPossible) byName.set(key, [...(byName.get(key) ?? []), reached]);
      }
    }
  }
  return byName;
}

export function publicModules(crate: Crate, resolver: Resolver): PublicModule[] {
  const modules: PublicModule[] = [];

  const visits: Visit[] = [
    { path: crate.root.name, choices: [{ module: crate.root, condition: [] }], ancestors: [] },
  ];
  for (const visit of visits) {
    const { path, choices } = visit;
    const module = choices[0]?.module ?? crate.root;
    if (modules.length === mostModules) {
      crate.gaps.push({
        file: crate.root.file,
        reason: `Only the first ${mostModules} public modules are listed.`,
      });
      break;
    }
    const ancestors = [...visit.ancestors, module];
    const names = [...namesIn(visit, resolver)].map(([key, bindings]): PublicName => {
      const [name = ''] = key.split(' ');
      const [best] = bindings.toSorted((a, b) => isSecondBest(a) - isSecondBest(b)) as [Binding];

      const inner = bindings.flatMap(({ target, condition }) =>
        target.type === 'module' && isListedAs(name, target) && !ancestors.includes(target)
          ? { module: target, condition }
          : [],
      );
      if (inner.length > 0) visits.push({ path: `${path}::${name}`, choices: inner, ancestors });
      return {
        name,
        target: best.target,
        condition: anyOf(
          bindings.map(({ condition }) => condition),
          cfgLogic,
        ),
        declaredWhen: anyOf(
          bindings.map(({ target }) => conditionOf(target)),
          cfgLogic,
        ),
        deprecated: best.deprecated,
      };
    });
    modules.push({ path, module, names });
  }
  return modules;
}
