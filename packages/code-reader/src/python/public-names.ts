// Which names a module offers: its `__all__`, or else the names without an underscore that are its package's.
import { allOf, anyOf, type Condition } from '../conditions';
import { pythonLogic } from './branches';
import { bestOrigin, bindersOf, originOf } from './origins';
import { absoluteName, type Module } from './package';
import type { Import, Statement } from './statements';
import { itemsOf, type Value } from './values';

/** Worked out once for each module. A cycle of star imports meets the empty answer. */
function perModule<T>(empty: T, work: (module: Module) => T): (module: Module) => T {
  const answers = new WeakMap<Module, T>();
  return (module) => {
    if (!answers.has(module)) answers.set(module, empty).set(module, work(module));
    return answers.get(module) as T;
  };
}

interface Listing {
  names: Map<string, Condition>;
  /** False where a part of it is computed, so that any name without an underscore may be in it. */
  complete: boolean;
  /** Code appends to it the names that it makes. */
  grows?: boolean;
}

const values = new WeakMap<Statement, Value>();
const longestChain = 20;

function lookUp(module: Module, name: string, depth = 0): Value {
  if (name === 'dir()') return [...boundNames(module)].filter((bound) => runs(module, bound));
  const [, owner] = /^(?:(.+)\.)?__all__$/.exec(name) ?? [];
  const origin = originOf(module, owner ?? name);
  if (origin?.type === 'module' || (origin?.type === 'declared' && origin.statement.name === '__all__')) {
    const listing = listingOf(origin.module);
    return listing && [...listing.names.keys(), ...(listing.complete ? [] : [undefined])];
  }
  if (origin?.type !== 'declared' || origin.statement.type !== 'assign' || depth > longestChain)
    return undefined;
  const { statement, module: home } = origin;
  if (!values.has(statement)) {
    const read = () =>
      home.owner.valueOf(statement.value ?? 'None', (inner) => lookUp(home, inner, depth + 1));
    values.set(statement, undefined).set(statement, read());
  }
  return values.get(statement);
}

/** A function that appends to `__all__` is a decorator such as `@export`, or else adds names that it makes. */
function addByFunctions(listing: Listing, statements: Statement[]): void {
  for (const adder of statements) {
    if (adder.type !== 'def' || !adder.body.some(({ name }) => name.endsWith('__all__.append'))) continue;
    const decorated = statements.filter(
      (one) => 'decorators' in one && one.decorators.includes(`@${adder.name}`),
    );
    for (const { name } of decorated) listing.names.set(name, []);
    listing.grows ||= decorated.length === 0;
  }
}

function readListing(module: Module, statements: Statement[]): Listing | undefined {
  let listing: Listing | undefined;
  for (const statement of statements) {
    const { name, context } = statement;
    if (name !== '__all__' && !/^__all__\.(append|extend|remove)$/.test(name)) continue;
    const { names, complete } = (listing ??= { names: new Map(), complete: true }) as Listing;
    const current = [...names.keys(), ...(complete ? [] : [undefined])];
    const read = (inner: string) => (inner === '__all__' ? current : lookUp(module, inner));
    const code = 'partOf' in statement ? 'None' : 'value' in statement ? statement.value : undefined;
    const value =
      statement.type === 'import' ? lookUp(module, name) : module.owner.valueOf(code ?? '[]', read);
    const items = /append|remove/.test(name) ? [value] : itemsOf(value);
    const replaces = statement.type === 'assign' && context.condition.length === 0;
    if (replaces) listing = { names: new Map(), complete: true };
    for (const item of items) {
      if (typeof item !== 'string' && name.endsWith('append')) listing.grows = true;
      else if (typeof item !== 'string') listing.complete = false;
      else if (name.endsWith('remove')) listing.names.delete(item);
      else {
        const earlier = names.get(item);
        listing.names.set(
          item,
          earlier ? anyOf([earlier, context.condition], pythonLogic) : context.condition,
        );
      }
    }
  }
  if (listing) addByFunctions(listing, statements);
  return listing;
}

/** The module's `__all__`. Its stub's stands in where the source's takes running. */
export const listingOf = perModule<Listing | undefined>(undefined, (module) => {
  const from = (file?: string) =>
    readListing(
      module,
      module.statements.filter(({ context }) => context.file === file),
    );
  const listing = from(module.source);
  if (listing ? listing.complete && !listing.grows : !isOpen(module)) return listing;
  return from(module.stub) ?? listing;
});

const starsOf = (module: Module) => (module.bindings.get('*') ?? []) as Import[];
const sourceOf = (module: Module, star: Import) => module.owner.module(absoluteName(module, star.from));

const starIndexes = new WeakMap<Module, Map<string, Import[]>>();

/** The star imports that bring each name. */
export function starsByName(module: Module): Map<string, Import[]> {
  const known = starIndexes.get(module);
  if (known) return known;
  const index = new Map<string, Import[]>();
  let isFinal = true;
  for (const star of starsOf(module)) {
    const source = sourceOf(module, star);
    const names = source ? starNames(source) : [];
    isFinal &&= names !== notYetKnown;
    for (const name of names) if (!index.get(name)?.push(star)) index.set(name, [star]);
  }
  if (isFinal) starIndexes.set(module, index);
  return index;
}

const boundNames = (module: Module): Set<string> =>
  new Set(
    [...module.bindings.keys(), ...starsByName(module).keys()].filter(
      (name) => name !== '*' && !name.includes('.'),
    ),
  );

/** Whether it has names that its source does not show, for which its stub's word is taken. */
const isOpen = perModule(
  false,
  (module) =>
    !module.source ||
    module.bindings.has('__getattr__') ||
    module.bindings.has('_import_structure') ||
    module.makesNames ||
    starsOf(module).some((star) => !star.context.typing && !sourceOf(module, star)?.source),
);

/** The statements by which the name is there when the module runs. */
function runtimeBinders(module: Module, name: string): Statement[] {
  return bindersOf(module, name).filter((statement) => {
    if (statement.context.typing) {
      const inStub = statement.context.file === module.stub;
      // lazy_loader serves every relative import of the stub.
      const isServed =
        inStub &&
        statement.type === 'import' &&
        statement.from[0] === '.' &&
        module.bindings.get('__getattr__')?.[0]?.type === 'assign';
      const isOffered = statement.type === 'import' ? statement.explicit || isServed : inStub;
      return isOffered && isOpen(module);
    }
    return !(statement.type === 'assign' && statement.annotation && statement.value === undefined);
  });
}

const runs = (module: Module, name: string) =>
  runtimeBinders(module, name).some((statement) => statement.type !== 'import' || !statement.lazy);

const notYetKnown = new Set<string>();

/** What `from module import *` binds. */
const starNames = perModule(notYetKnown, (module) => {
  const listing = listingOf(module);
  const unlisted = listing?.complete
    ? []
    : [...boundNames(module)].filter((name) => name[0] !== '_' && runs(module, name));
  return new Set([...(listing?.names.keys() ?? []), ...unlisted]);
});

/** A flag that is only ever set to True guards imports for linters, and is nothing that a user needs. */
const isAlwaysTrue = (module: Module, test: string) =>
  module.bindings
    .get(test)
    ?.every((one) => one.type === 'assign' && one.value === 'True' && one.context.condition.length === 0);

export interface PublicName {
  name: string;
  condition: Condition;
  deprecated?: string;
}

export function publicNames(module: Module): PublicName[] {
  const listing = listingOf(module);
  const isOwn = (name: string) => {
    const binders = runtimeBinders(module, name);
    const origin = bestOrigin(module, binders);
    if (origin?.type === 'foreign')
      return binders.some((binder) => binder.type === 'import' && binder.explicit);
    // `import pkg.sub` binds the package's own name, which offers nothing.
    return (
      origin && !(origin.type === 'module' && binders.every((one) => one.type === 'import' && !one.imported))
    );
  };
  const unlisted = listing?.complete
    ? []
    : [...boundNames(module)].filter((name) => name[0] !== '_' && isOwn(name));
  return [...new Set([...(listing?.names.keys() ?? []), ...unlisted])].map((name) => {
    const binders = runtimeBinders(module, name);
    const bound = anyOf(
      binders.map(({ context }) => context.condition.filter((test) => !isAlwaysTrue(module, test))),
      pythonLogic,
    );
    const [first] = binders;
    const isOnlyTyped =
      !first && !isOpen(module) && module.bindings.get(name)?.every(({ context }) => context.typing);
    return {
      name,
      condition: allOf(listing?.names.get(name) ?? [], bound, isOnlyTyped ? ['TYPE_CHECKING'] : []),
      deprecated: first?.type === 'import' ? first.lazy?.deprecated : undefined,
    };
  });
}
