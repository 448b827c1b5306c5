// The names that a module serves through `__getattr__`, restated as the imports that they stand for.
import { warningIn } from './deprecation';
import { isDottedName } from './origins';
import type { Module } from './package';
import type { Definition, Import, Statement } from './statements';
import { itemsOf, type Value } from './values';

type Guess = Pick<Import, 'from' | 'imported'>;

const strings = (value: Value) => [value].flat().filter((item) => typeof item === 'string');

/** `if name == "Old": from .core import _Old; warn(...); return _Old` */
function fromBranches(module: Module, getter: Definition): Statement[] {
  return getter.body.flatMap((returned) => {
    const test = returned.context.condition.at(-1) ?? '';
    const operand = /^\w+ (?:==|in) (.*)/.exec(test)?.[1];
    if (returned.type !== 'return' || !operand) return [];
    const table = module.bindings.get(operand)?.at(-1);
    const names = strings(
      module.owner.valueOf(table?.type === 'assign' ? `list(${table.value})` : operand, () => undefined),
    );
    const prefix = /f["'](\w*)\{/.exec(returned.name)?.[1] ?? '_';
    const branch = getter.body.filter(({ context }) => context.condition.at(-1) === test);
    const lazy = { deprecated: warningIn(branch) };
    const imports = getter.body.filter(isImport);
    const [head = '', ...path] = returned.name.split('.');
    const local = imports.find(({ name }) => name === head) ?? { from: module.name, imported: head };
    return names.flatMap((name) => {
      // Where the value is computed, as by `globals()[f"_{name}"]` or `getattr(core, name)`, it is nearby.
      const places: Guess[] = isDottedName(returned.name)
        ? [{ from: local.from, imported: [local.imported ?? [], path].flat().join('.') }]
        : [
            ...(returned.name.startsWith('getattr(') ? [] : [{ from: module.name, imported: prefix + name }]),
            ...imports.flatMap(({ from, imported }) => [
              { from, imported: imported ? `${imported}.${name}` : name },
              { from, imported: name },
            ]),
          ];
      const { context, line } = getter;
      return places.map((place): Import => ({ type: 'import', context, name, line, lazy, ...place }));
    });
  });
}

const isImport = (statement: Statement): statement is Import => statement.type === 'import';

/** Tables say `"mod"`, `".mod"`, `"pkg.mod:Name"`, `"pkg.mod.Name"`, `("mod", "Name")` or `(pkg, ".mod")`. */
function guesses(name: string, place: string[]): Guess[] {
  return place.flatMap((path, index) => {
    const [, parent, last] = /^(.+)[.:](\w+)$/.exec(path) ?? [];
    const readings = [
      { from: path, imported: place[index + 1] ?? name },
      { from: path, imported: name },
      ...(parent ? [{ from: parent, imported: last }] : []),
    ];
    const relative = readings.map((guess) => ({ ...guess, from: `.${guess.from}` }));
    return path.startsWith('.') ? readings : [...readings, ...relative];
  });
}

/** Entries go from a name to its place, or from a submodule to its names. */
function fromTable(module: Module, table: Statement, entries: Map<string, Value>): Import[] {
  const lazy = { deprecated: /deprecat/i.test(table.name) ? '' : undefined };
  const { context, line } = table;
  return [...entries].flatMap(([key, value]) => {
    const isModule = [key, `${module.name}.${key.replace(/^\./, '')}`].some((name) =>
      module.owner.files.has(name),
    );
    const pairs: [string, string[]][] = [[key, strings(value)]];
    if (isModule && Array.isArray(value))
      pairs.push(...strings(itemsOf(value)).map((name): [string, string[]] => [name, [key]]));
    return pairs.flatMap(([name, place]) =>
      guesses(name, place).map((guess): Import => ({ type: 'import', context, name, line, lazy, ...guess })),
    );
  });
}

/** These are guesses: one counts only where it leads to a declaration. */
export function lazyImports(module: Module): Statement[] {
  const getters = module.bindings.get('__getattr__') ?? [];
  const replacesItself = module.bindings.has('_import_structure');
  if (getters.length === 0 && !replacesItself) return [];
  const tables = module.statements.flatMap((table) => {
    if (table.type !== 'assign') return [];
    // As in `__getattr__, __dir__, __all__ = lazy.attach(__name__, submod_attrs={…})`.
    const code =
      table.name === '__getattr__' ? /\{[^]*\}/.exec(table.partOf ?? table.value ?? '')?.[0] : table.value;
    const isUsed =
      replacesItself ||
      getters.some((getter) => getter.type !== 'def' || getter.mentions?.includes(table.name));
    const entries = isUsed && code?.startsWith('{') && module.owner.valueOf(code, () => undefined);
    return entries instanceof Map ? fromTable(module, table, entries) : [];
  });
  return [
    ...getters.flatMap((getter) => (getter.type === 'def' ? fromBranches(module, getter) : [])),
    ...tables,
  ];
}
