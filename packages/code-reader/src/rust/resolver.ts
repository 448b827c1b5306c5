// Name resolution: what a path means in a module, through `use`, globs and other crates.
import { allOf } from '../conditions';
import {
  conditionOf,
  direct,
  isInside,
  namespaceOf,
  through,
  unread,
  variantsOf,
  type Binding,
  type Target,
} from './bindings';
import type { Crate, Import, Module } from './crate';

const standardCrates = /^(std|core|alloc|proc_macro|test)$/;
const longestChain = 200;

export class Resolver {
  /** The dependencies that were needed and are not in `crates`. */
  readonly wanted = new Map<string, Crate>();
  private readonly imports = new Map<Import, Binding[]>();
  private readonly answers = new Map<Target, Map<string, unknown>>();
  private depth = 0;

  /** `crates` holds the dependencies that have been asked for, by package name. */
  constructor(private readonly crates: Map<string, Crate | undefined>) {}

  /** Answers are kept only when no `use` is half followed, since they might then lack what it brings. */
  private remembered<T>(target: Target, question: string, answer: () => T): T {
    const answers = this.answers.get(target) ?? new Map<string, unknown>();
    if (answers.has(question)) return answers.get(question) as T;
    const found = answer();
    if (this.depth === 0) this.answers.set(target, answers.set(question, found));
    return found;
  }

  /** Every name in a module or enum, with those that its globs bring. */
  names(start: Target, onlyPublic: boolean): Set<string> {
    return this.remembered(start, onlyPublic ? 'public names' : 'all names', () => {
      const [names, sources] = [new Set<string>(), new Set([start])];
      for (const source of sources) {
        if (source.type === 'named') for (const { name } of variantsOf(source)) names.add(name);
        if (source.type !== 'module') continue;
        for (const name of source.scope.keys()) if (name !== '*' && name !== '_') names.add(name);
        for (const glob of this.globs(source, onlyPublic)) sources.add(glob.source.target);
      }
      return names;
    });
  }

  globs(module: Module, onlyPublic: boolean): { glob: Import; source: Binding }[] {
    return this.remembered(module, onlyPublic ? 'public globs' : 'all globs', () =>
      ((module.scope.get('*') ?? []) as Import[])
        .filter(({ visibility }) => !onlyPublic || visibility === 'pub')
        .flatMap((glob) => this.followUse(glob).map((source) => ({ glob, source }))),
    );
  }

  /** What a name means in a module. With `onlyPublic`, what other crates cannot see is passed over. */
  lookUp(target: Target, name: string, onlyPublic = false): Binding[] {
    const search = () => this.search(target, name, onlyPublic, new Set());
    return onlyPublic ? search() : this.remembered(target, name, search);
  }

  private search(target: Target, name: string, onlyPublic: boolean, seen: Set<Target>): Binding[] {
    if (target.type === 'unread') return [unread([...target.path, name], target.foreign)];
    if (target.type === 'named')
      return variantsOf(target)
        .filter((variant) => variant.name === name)
        .map(direct);
    if (seen.has(target) || seen.size > 1000) return [];
    seen.add(target);
    const own = this.ownBindings(target, name, onlyPublic);
    // A name of the module's own hides a glob's, unless it is there only under some cfg.
    const hiding = own.filter((one) =>
      allOf(one.condition, conditionOf(one.target)).every((test) => target.condition.includes(test)),
    );
    const brought = this.globs(target, onlyPublic).flatMap(({ glob, source }) => {
      const from = source.target;
      if (from.type === 'unread' || (this.depth === 0 && !this.names(from, onlyPublic).has(name))) return [];
      return this.search(from, name, onlyPublic, seen)
        .filter(
          (found) => found.visibility !== 'private' || (from.type === 'module' && isInside(target, from)),
        )
        .filter((found) => !hiding.some((one) => namespaceOf(one.target) === namespaceOf(found.target)))
        .map((found) => through(glob, { ...found, condition: allOf(source.condition, found.condition) }));
    });
    return [...own, ...brought].filter(({ visibility }) => !onlyPublic || visibility === 'pub');
  }

  private ownBindings(module: Module, name: string, onlyPublic: boolean): Binding[] {
    return (module.scope.get(name) ?? []).flatMap((bound) => {
      if (bound.type !== 'use') return direct(bound);
      // What a private `use` names is not followed, as that could fetch a crate for nothing.
      const found = onlyPublic && bound.visibility !== 'pub' ? [unread(bound.path)] : this.followUse(bound);
      return found.map((binding) => through(bound, binding));
    });
  }

  private followUse(use: Import): Binding[] {
    const known = this.imports.get(use);
    if (known || this.depth > longestChain) return known ?? [];
    this.imports.set(use, []);
    this.depth++;
    const { root, manifest } = use.module.crate;
    const fromRoot = manifest.is2015 && !use.isCrate && !/^(self|super)$/.test(use.path[0] ?? '');
    const path = fromRoot ? use.path.filter((segment) => segment !== '::') : use.path;
    const found = this.resolve(fromRoot ? root : use.module, path, use.isCrate);
    const bindings = (found.length > 0 ? found : [unread(path)]).map((binding) =>
      binding.target.type === 'unread' && !binding.target.by
        ? { ...binding, target: { ...binding.target, by: use } }
        : binding,
    );
    this.depth--;
    this.imports.set(use, bindings);
    return bindings;
  }

  resolve(module: Module, path: string[], isCrate = false): Binding[] {
    const isAbsolute = path[0] === '::';
    const [first = 'self', ...rest] = isAbsolute ? path.slice(1) : path;
    let found = isAbsolute
      ? this.otherCrate(module.crate, first, isCrate)
      : this.firstSegment(module, first, rest.length === 0);
    for (const segment of rest) {
      found = found
        .filter(({ target }) => namespaceOf(target) === 'type')
        .flatMap(({ target, condition }) => {
          if (segment === 'super')
            return target.type === 'module' && target.parent ? direct(target.parent) : [];
          const isForeign = target.type === 'module' && target.crate !== module.crate;
          return this.lookUp(target, segment, isForeign).map((inner) => ({
            ...inner,
            condition: allOf(condition, inner.condition),
          }));
        });
    }
    return found;
  }

  private firstSegment(module: Module, name: string, isLast: boolean): Binding[] {
    const { root, macros, manifest } = module.crate;
    if (/^(crate|self|super)$/.test(name))
      return [direct(name === 'crate' ? root : name === 'self' ? module : (module.parent ?? module))];
    const usable = (bindings: Binding[]) =>
      bindings.filter(({ target }) => isLast || namespaceOf(target) === 'type');
    const isCrateName = manifest.dependencies.has(name) || standardCrates.test(name);
    const local = usable(isCrateName ? this.ownBindings(module, name, false) : this.lookUp(module, name));
    if (local.length > 0) return local;
    const macro = isLast && !isCrateName ? macros.get(name) : undefined;
    return macro?.map(direct) ?? this.otherCrate(module.crate, name);
  }

  private otherCrate(crate: Crate, name: string, isCrate = false): Binding[] {
    const { dependencies } = crate.manifest;
    const renaming = isCrate
      ? undefined
      : crate.root.scope.get(name)?.find((bound) => bound.type === 'use' && bound.isCrate);
    if (renaming?.type === 'use') return this.followUse(renaming);
    // A library may be named a little differently from its package, as md5 is in md-5.
    const key = [name, ...dependencies.keys()].find(
      (other) => dependencies.has(other) && other.replaceAll('_', '') === name.replaceAll('_', ''),
    );
    const packageName = dependencies.get(key ?? '');
    if (packageName && !this.crates.has(packageName)) this.wanted.set(packageName, crate);
    const root = this.crates.get(packageName ?? '')?.root;
    if (root) return [direct(root)];
    return packageName || standardCrates.test(name) ? [unread([name], true)] : [];
  }
}
