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

/** A name of the module's own hides a glob's, unless it is there only under some cfg. */
const hidesGlobs = ({ condition, target }: Binding, module: Module) =>
  allOf(condition, conditionOf(target)).every((test) => module.condition.includes(test));

const isType = ({ target }: Binding) => namespaceOf(target) === 'type';

interface Glob {
  glob: Import;
  source: Binding;
}

export class Resolver {
  /** The dependencies that were needed and are not in `crates`. */
  readonly wanted = new Map<string, Crate>();
  private readonly imports = new Map<Import, Binding[]>();
  private readonly answers = new Map<Target, Map<string, unknown>>();
  /** Modules whose globs all had to be searched, because a `use` was half followed. */
  private readonly unindexed = new Set<Module>();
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

  globs(module: Module, onlyPublic: boolean): Glob[] {
    return this.remembered(module, onlyPublic ? 'public globs' : 'all globs', () =>
      ((module.scope.get('*') ?? []) as Import[])
        .filter(({ visibility }) => !onlyPublic || visibility === 'pub')
        .flatMap((glob) => this.followUse(glob).map((source) => ({ glob, source }))),
    );
  }

  /** The globs that may bring a name. The index needs every `use` followed to its end, so it may have to wait. */
  private globsBringing(module: Module, name: string, onlyPublic: boolean): Glob[] {
    if (!module.scope.has('*')) return [];
    const index = this.globIndex(module, onlyPublic);
    if (index) return index.get(name) ?? [];
    if (!onlyPublic) this.unindexed.add(module);
    return this.globs(module, onlyPublic);
  }

  private globIndex(module: Module, onlyPublic: boolean): Map<string, Glob[]> | undefined {
    return this.remembered(module, onlyPublic ? 'public index' : 'whole index', () => {
      if (this.depth > 0) return undefined;
      const index = new Map<string, Glob[]>();
      for (const glob of this.globs(module, onlyPublic))
        for (const name of this.names(glob.source.target, onlyPublic))
          if (!index.get(name)?.push(glob)) index.set(name, [glob]);
      return index;
    });
  }

  /** What a name means in a module. With `onlyPublic`, what other crates cannot see is passed over. */
  lookUp(target: Target, name: string, onlyPublic = false): Binding[] {
    const search = () => this.search(target, name, onlyPublic, new Set());
    return onlyPublic ? search() : this.remembered(target, name, search);
  }

  /** A step in the middle of a path. Mostly it is a `mod`, which spares following the globs beside it. */
  private lookUpType(target: Target, name: string, onlyPublic = false): Binding[] {
    const isSettled =
      target.type === 'module' &&
      !onlyPublic &&
      target.scope.get(name)?.some((bound) => bound.type === 'module' && hidesGlobs(direct(bound), target));
    return (isSettled ? this.ownBindings(target, name, false) : this.lookUp(target, name, onlyPublic)).filter(
      isType,
    );
  }

  private search(target: Target, name: string, onlyPublic: boolean, seen: Set<Target>): Binding[] {
    if (target.type === 'unread') return [unread([...target.path, name], target.foreign)];
    if (target.type === 'named')
      return variantsOf(target)
        .filter((variant) => variant.name === name)
        .map(direct);
    if (seen.has(target) || seen.size > 1000) return [];
    if (target.scope.has('*') || target.scope.has(name)) seen.add(target);
    const own = this.ownBindings(target, name, onlyPublic);
    const hiding = own.filter((one) => hidesGlobs(one, target));
    const brought = this.globsBringing(target, name, onlyPublic).flatMap(({ glob, source }) => {
      const from = source.target;
      if (from.type === 'unread') return [];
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
    const found = this.resolve(fromRoot ? root : use.module, path, use);
    const bindings = (found.length > 0 ? found : [unread(path)]).map((binding) =>
      binding.target.type === 'unread' && !binding.target.by
        ? { ...binding, target: { ...binding.target, by: use } }
        : binding,
    );
    this.depth--;
    this.imports.set(use, bindings);
    for (const module of this.depth === 0 ? this.unindexed : []) {
      this.unindexed.delete(module);
      this.globIndex(module, false);
    }
    return bindings;
  }

  resolve(module: Module, path: string[], use?: Import): Binding[] {
    const isAbsolute = path[0] === '::';
    const [first = 'self', ...rest] = isAbsolute ? path.slice(1) : path;
    /** Only the last segment can be a value or a macro, and not before a `*`. */
    const mustBeType = (segmentsAfter: number) => segmentsAfter > 0 || use?.name === '*';
    let found = isAbsolute
      ? this.otherCrate(module.crate, first, use?.isCrate)
      : this.firstSegment(module, first, mustBeType(rest.length));
    rest.forEach((segment, index) => {
      found = found.filter(isType).flatMap(({ target, condition }) => {
        if (segment === 'super')
          return target.type === 'module' && target.parent ? direct(target.parent) : [];
        const isForeign = target.type === 'module' && target.crate !== module.crate;
        const inside = mustBeType(rest.length - 1 - index)
          ? this.lookUpType(target, segment, isForeign)
          : this.lookUp(target, segment, isForeign);
        return inside.map((inner) => ({ ...inner, condition: allOf(condition, inner.condition) }));
      });
    });
    return found;
  }

  private firstSegment(module: Module, name: string, mustBeType: boolean): Binding[] {
    const { root, macros, manifest } = module.crate;
    if (/^(crate|self|super)$/.test(name))
      return [direct(name === 'crate' ? root : name === 'self' ? module : (module.parent ?? module))];
    const isCrateName = manifest.dependencies.has(name) || standardCrates.test(name);
    const local = isCrateName
      ? this.ownBindings(module, name, false).filter((binding) => !mustBeType || isType(binding))
      : mustBeType
        ? this.lookUpType(module, name)
        : this.lookUp(module, name);
    if (local.length > 0) return local;
    const macro = mustBeType || isCrateName ? undefined : macros.get(name);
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
