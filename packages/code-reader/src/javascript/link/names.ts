// Follows names through scopes, imports and re-exports to the things they stand for.
import { isBuiltin } from 'node:module';
import { bindStatements } from '../bind/bind-module';
import { emptyContents, innerScope, type Entity, type Reference, type Scope } from '../bind/entity';
import type { Augmentation, ModuleGraph, Reach } from './module-graph';
import { nameOf } from '../bind/syntax';
import { Values } from './values';

type Table = Map<string, Entity>;

const longestChain = 200;

const isModule = (entity: Entity) => 'scope' in entity;

export class Names {
  readonly values = new Values(this);
  private readonly tables = new Map<Entity, Table>();
  private readonly renamed = new Map<Entity, Table>();
  private isAugmenting = false;
  private readonly resolving = new Set<Entity>();
  /** The module behind each `import * as name` and `export * as name` that has been resolved. */
  private readonly namespaces = new Map<Entity, Entity>();

  constructor(private readonly graph: ModuleGraph) {}

  /** The declared thing behind any number of aliases. */
  resolve(entity: Entity | undefined, reach: Reach): Entity | undefined {
    if (!entity?.alias || entity.parts.length > 0) return entity;
    const { target } = entity.alias;
    const found = this.once(entity, () => this.follow(target, reach));
    if (!found) return undefined;
    const isRenamed =
      entity.alias.part.node.type === 'ExportSpecifier' && ![found.name, 'default'].includes(entity.name);
    const module = isModule(found) ? found : isRenamed && this.namespaces.get(found);
    if (!module) return this.asNamedBy(entity, found);
    this.namespaces.set(entity, module);
    return entity;
  }

  follow({ scope, from, path }: Reference, reach: Reach, asType = false): Entity | undefined {
    let entity =
      from === undefined
        ? this.resolve(this.lookUp(scope, path[0] ?? '', asType), reach)
        : this.graph.imported(from, scope.file, reach);
    // Loading a module may have brought additions to it.
    if (from !== undefined) this.augment();
    for (let index = from === undefined ? 1 : 0; entity && index < path.length; index++)
      entity = this.resolve(this.inside(entity, path[index] as string, reach), reach);
    const whole = entity?.contents?.whole;
    return whole ? this.resolve(whole, reach) : entity;
  }

  isNamespace = (entity: Entity) => this.namespaces.has(entity) || entity.contents !== undefined;

  /** Every name that a module or namespace exports, not yet resolved. */
  exportsOf(entity: Entity): Table {
    const module = this.namespaces.get(entity) ?? entity;
    const known = this.tables.get(module) ?? this.collect(module);
    this.tables.set(module, known);
    return known;
  }

  /** Merges each waiting `declare module` block into the module that it names. */
  augment(): void {
    const waiting = this.graph.augmentations;
    if (waiting.length === 0 || this.isAugmenting) return;
    this.isAugmenting = true;
    try {
      for (let block; (block = waiting[0]); waiting.shift()) this.merge(block);
    } finally {
      this.isAugmenting = false;
    }
  }

  /** The last alias of a chain that leads nowhere. */
  deadEnd(start: Entity): Entity {
    const chain = new Set([start]);
    for (const { alias } of chain) {
      if (alias?.target.path.length !== 1) break;
      const {
        scope,
        from,
        path: [name = ''],
      } = alias.target;
      const module = from === undefined ? undefined : this.graph.imported(from, scope.file, 'none');
      const next = from === undefined ? scope.locals.get(name) : module && this.exported(module, name);
      if (next) chain.add(next);
    }
    return [...chain].at(-1) as Entity;
  }

  private merge({ scope: outer, specifier, statements }: Augmentation): void {
    const target = this.follow({ scope: outer, from: specifier, path: [] }, 'bundled');
    if (!target) return;
    const scope = innerScope(outer, (target.contents ??= emptyContents()));
    for (const statement of statements) {
      const node = (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement;
      const name = 'id' in node && node.id ? nameOf(node.id) : undefined;
      const existing = name && this.resolve(this.exported(target, name), 'none');
      if (existing) scope.locals.set(name, existing);
    }
    bindStatements(scope, statements, true);
    this.tables.clear();
  }

  /** A nameless default, or a value that CommonJS exports under a new name, is cited where it gets the name. */
  private asNamedBy({ name, alias }: Entity, target: Entity): Entity {
    if (!alias || name === target.name || name === 'default' || name === '' || target.parts.length === 0)
      return target;
    const { node, nameAt } = alias.part;
    const isAssigned = /Expression$/.test(node.type) || (node.type === 'Identifier' && node.start !== nameAt);
    if (target.name !== 'default' && !isAssigned) return target;
    const names = this.renamed.get(target) ?? new Map<string, Entity>();
    const named = names.get(name) ?? { ...target, name, namedAt: alias.part };
    this.renamed.set(target, names.set(name, named));
    return named;
  }

  /** Guards a step against a cycle of aliases, and a chain that would overflow the stack. */
  private once<T>(entity: Entity, step: () => T): T | undefined {
    if (this.resolving.has(entity) || this.resolving.size > longestChain) return undefined;
    this.resolving.add(entity);
    try {
      return step();
    } finally {
      this.resolving.delete(entity);
    }
  }

  private lookUp(start: Scope, name: string, asType: boolean): Entity | undefined {
    // A value in an inner scope does not hide a type of the same name.
    const fits = (entity?: Entity) =>
      entity &&
      (!asType || entity.alias || entity.parts.some(({ node }) => !/Variable|Function/.test(node.type)));
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const local = scope.locals.get(name);
      if (fits(local) || (local && !start.file.isTyped)) return local;
      const merged = scope.parent && scope.contents.exports.get(name);
      if (merged?.parts.length && fits(merged)) return merged;
    }
    return this.graph.packageOf(start.file).globals.exports.get(name);
  }

  private exported(entity: Entity, name: string): Entity | undefined {
    const { contents } = entity;
    const own = contents?.exports.get(name);
    return own ?? (contents?.whole || contents?.stars.length ? this.exportsOf(entity).get(name) : undefined);
  }

  private inside(outer: Entity, name: string, reach: Reach): Entity | undefined {
    const entity = this.namespaces.get(outer) ?? outer;
    // Importing the default of a module that has none gives the module itself.
    if (isModule(entity)) return this.exported(entity, name) ?? (name === 'default' ? entity : undefined);
    const found =
      this.exported(entity, name) ??
      this.once(entity, () => this.values.propertiesOf(entity, reach).get(name));
    return found ?? (name === 'default' ? entity : undefined);
  }

  private collect(module: Entity): Table {
    const table: Table = new Map();
    const seen = new Set<Entity>();
    const pending = [module];
    for (let entity; (entity = pending.pop());) {
      if (seen.has(entity)) continue;
      seen.add(entity);
      const isStarred = entity !== module;
      const add = (exports: Table) =>
        exports.forEach(
          (inner, name) => table.has(name) || (isStarred && name === 'default') || table.set(name, inner),
        );
      const { exports, stars, whole } = entity.contents ?? emptyContents();
      add(exports);
      const value = whole && this.resolve(whole, 'any');
      const inner = value && this.namespaces.get(value);
      if (inner) {
        const innerDefault = this.exported(inner, 'default');
        if (innerDefault) add(new Map([['default', innerDefault]]));
        pending.push(inner);
      } else if (whole) add(new Map([['default', whole]]));
      if (value && !inner) pending.push(value);
      if (isStarred && !isModule(entity))
        add(this.once(entity, () => this.values.propertiesOf(entity, 'any')) ?? new Map());
      pending.push(...stars.flatMap((star) => this.starred(star) ?? []).reverse());
    }
    return table;
  }

  private starred(star: Reference): Entity | undefined {
    const found = this.follow(star, 'any') ?? this.graph.builtIn(star.from ?? '', star.scope.file);
    const { files, name } = star.scope.file;
    const source = star.from ?? star.path.join('.');
    const cause = isBuiltin(source) ? 'is built into Node.js' : 'could not be read';
    if (!found) files.addGap(name, `Re-exports everything from '${source}', which ${cause}.`);
    return found && (this.namespaces.get(found) ?? found);
  }
}
