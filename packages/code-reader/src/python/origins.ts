// Follows a name through imports and aliases to where it is declared.
import { absoluteName, type Module } from './package';
import { starsByName } from './public-names';
import type { Assignment, Definition, Import, Statement } from './statements';

export type Origin =
  /** `statement` is the one that describes the name best. */
  | { type: 'declared'; module: Module; statement: Definition | Assignment }
  | { type: 'module'; module: Module }
  /** In another package, or in a module of this one that cannot be read. `from` is absolute. */
  | { type: 'foreign' | 'unread'; module: Module; statement: Import; from: string };

export const isDottedName = (code = '') => /^[a-z_][\w.]*$/i.test(code) && !/^(None|True|False)$/.test(code);

/** `x = None` before the real thing, `x = wrap(x)` after it, a loop's variable, or a type checker's stand-in. */
function isPlaceholder(statement: Statement): boolean {
  if (statement.type !== 'assign' || statement.annotation) return false;
  const { value = 'None', name, context } = statement;
  const onlyForCheckers = context.typing && context.file.endsWith('.py');
  return (
    onlyForCheckers || value === 'None' || (value.includes(name) && value.split(/[^\w."']+/).includes(name))
  );
}

/** Best first: what type checkers see, then the last binding that always runs, then the first that may. */
export function byPreference(statements: Statement[]): Statement[] {
  if (statements.length < 2) return statements;
  const rank = (statement: Statement) =>
    (statement.type === 'import' && statement.lazy ? 8 : 0) +
    (isPlaceholder(statement) ? 4 : 0) +
    (statement.context.typing ? 0 : 2) +
    (statement.context.condition.length > 0 || (statement.type === 'import' && statement.lazy) ? 1 : 0);
  const [always, maybe] = [
    statements.filter((one) => rank(one) % 2 === 0),
    statements.filter((one) => rank(one) % 2),
  ];
  return [...always.reverse(), ...maybe].sort((a, b) => rank(a) - rank(b));
}

/** The statements being followed, so that a cycle of imports ends. */
const following = new Set<Statement>();
const longestChain = 50;

function follow(module: Module, statement: Statement): Origin | undefined {
  if (following.has(statement) || following.size > longestChain) return undefined;
  following.add(statement);
  try {
    if (statement.type === 'import') return followImport(module, statement);
    if (statement.type === 'assign' && !statement.annotation && isDottedName(statement.value)) {
      const target = originOf(module, statement.value ?? '');
      // Under a name of its own, an alias is a declaration of its own.
      if (
        target?.type === 'module' ||
        (target?.type === 'declared' && target.statement.name === statement.name)
      )
        return target;
    }
    return { type: 'declared', module, statement: statement as Definition | Assignment };
  } finally {
    following.delete(statement);
  }
}

function followImport(module: Module, statement: Import): Origin | undefined {
  const from = absoluteName(module, statement.from);
  const source = module.owner.module(from);
  const { imported, lazy } = statement;
  // In a package's own `__init__`, `from . import x` can only mean its submodule.
  const submodule = source === module && !lazy ? module.owner.module(`${from}.${imported}`) : undefined;
  if (submodule) return { type: 'module', module: submodule };
  const found =
    source && (imported ? originOf(source, imported) : ({ type: 'module', module: source } as const));
  // A name that is bound there and leads nowhere has come round in a cycle.
  if (found || lazy || (source && imported && bindersOf(source, imported).length > 0)) return found;
  // Other distributions may share a namespace package, so only a package with a file of its own is ours.
  const isOwn = from.split('.').some((_, end, parts) => {
    const files = module.owner.files.get(parts.slice(0, end + 1).join('.'));
    return files?.source ?? files?.stub ?? files?.compiled;
  });
  return { type: isOwn || statement.from.startsWith('.') ? 'unread' : 'foreign', module, statement, from };
}

const singles = new WeakMap<Import, Map<string, Import>>();

function singleImport(star: Import, name: string): Import {
  const made = singles.get(star) ?? new Map<string, Import>();
  const single = made.get(name) ?? { ...star, name, imported: name, explicit: star.context.typing };
  singles.set(star, made.set(name, single));
  return single;
}

/** The statements that bind the name, with each star import that brings it as the single import that it amounts to. */
export function bindersOf(module: Module, name: string): Statement[] {
  const own = module.bindings.get(name) ?? [];
  const bringing = module.bindings.has('*') && starsByName(module).get(name);
  return bringing ? [...bringing.map((star) => singleImport(star, name)), ...own] : own;
}

/** The first of these that leads to something readable, else the first that leads anywhere. */
export function bestOrigin(module: Module, statements: Statement[]): Origin | undefined {
  let unread: Origin | undefined;
  for (const statement of byPreference(statements)) {
    if (following.has(statement)) continue;
    const origin = follow(module, statement);
    if (origin && origin.type !== 'unread') return unread && isPlaceholder(statement) ? unread : origin;
    unread ??= origin;
  }
  return unread;
}

/** `path` is a name as the module's own code would write it, dots included. */
export function originOf(module: Module, path: string): Origin | undefined {
  const dot = path.indexOf('.');
  const name = dot < 0 ? path : path.slice(0, dot);
  let origin = bestOrigin(module, bindersOf(module, name));
  if (module.isPackage && (!origin || origin.type === 'unread')) {
    const submodule = module.owner.module(`${module.name}.${name}`);
    if (submodule) origin = { type: 'module', module: submodule };
  }
  if (dot < 0) return origin;
  return origin?.type === 'module' ? originOf(origin.module, path.slice(dot + 1)) : undefined;
}

/** Where `__all__` lists a name that some unknown lazy loader serves, it is the one so named in a submodule. */
export function declaredBelow({ name: parent, owner }: Module, name: string): Origin | undefined {
  const found = [...owner.files.keys()].flatMap((other): Origin[] => {
    const module = other.startsWith(`${parent}.`) ? owner.module(other) : undefined;
    const statement = module?.bindings.get(name)?.findLast((one) => 'header' in one);
    return module && statement ? [{ type: 'declared', module, statement }] : [];
  });
  return found.length === 1 ? found[0] : undefined;
}
