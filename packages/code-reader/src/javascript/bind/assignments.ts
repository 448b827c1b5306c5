// What an assignment in a script means: an export, the whole module, or a member of something local.
import type { Node } from 'oxc-parser';
import { valueEntity } from './bind-module';
import { localIn, partAt, type Entity, type Scope } from './entity';
import { chainOf, dotted, gottenBy, nameOf, propertiesOf, referenceOf, unwrapped } from './syntax';

/** A property with its name's node, and the statement or property that its doc comment precedes. */
export interface Assigned {
  name: string;
  key: Node;
  value: Node;
  statement: Node;
}

/** The properties of an object literal, a getter standing for what it returns. */
export const assignedIn = (object: Node | undefined): Assigned[] =>
  propertiesOf(object)
    .filter(({ property }) => property.kind !== 'set')
    .map(({ name, property }) => ({
      name,
      key: property.key,
      value: property.kind === 'get' ? (gottenBy(property.value) ?? property.key) : property.value,
      statement: property,
    }));

export class Assignments {
  constructor(
    readonly scope: Scope,
    /** The names under which this code knows its exports object; none in an ES module. */
    readonly exportsNames: Set<string>,
  ) {}

  isExports = (node: Node | undefined) => !!node && this.exportsNames.has(dotted(node));

  export({ name, key, value, statement }: Assigned): void {
    const { exports } = this.scope.contents;
    const earlier =
      value.type === 'MemberExpression' &&
      this.isExports(value.object) &&
      exports.get(nameOf(value.property) ?? '');
    if (name !== '__esModule')
      exports.set(name, earlier || valueEntity(this.scope, name, value, statement, key));
  }

  /** Exports each property of an object, or of the module or value that `source` names. */
  exportAll(source: Node): void {
    const reference = referenceOf(source, this.scope);
    if (reference) this.scope.contents.stars.push(reference);
    if (source.type !== 'ObjectExpression') return;
    for (const property of source.properties)
      if (property.type === 'SpreadElement') this.exportAll(property.argument);
    for (const assigned of assignedIn(source)) this.export(assigned);
  }

  /** `object.name = value` */
  setProperty(object: Node, assigned: Assigned): void {
    if (this.isExports(object)) return this.export(assigned);
    const { root, path } = chainOf(object);
    const isStatic = path.at(-1) !== 'prototype';
    const entity = this.holder([nameOf(root), ...(isStatic ? path : path.slice(0, -1))].join('.'));
    if (!entity) return;
    if (assigned.name !== 'prototype') return this.addMember(entity, assigned, isStatic);
    const { value } = assigned;
    for (const member of assignedIn(value)) this.addMember(entity, member, false);
    if (value.type === 'CallExpression' && dotted(value.callee) === 'Object.create')
      this.inherit(object, value.arguments[0]);
  }

  /** `let name;` takes its shape from a later `name = value`. */
  initialise({ name, key, value, statement }: Assigned): void {
    const entity = localIn(this.scope, name);
    const [part] = entity?.parts ?? [];
    if (entity && part?.node.type === 'VariableDeclarator' && !part.node.init && !part.node.id.typeAnnotation)
      entity.parts[0] = partAt(this.scope, value, key, statement);
  }

  inherit(child: Node, parent: Node | undefined): void {
    const entity = this.holder(dotted(child).replace(/\.prototype$/, ''));
    const base = parent && referenceOf(parent, this.scope);
    if (entity && base)
      (entity.assignedBases ??= []).push({ ...base, path: base.path.filter((name) => name !== 'prototype') });
  }

  /** The entity that `name`, `exports.name` or `module.exports` holds, where this file declares it. */
  holder(name: string): Entity | undefined {
    const { exports, whole } = this.scope.contents;
    const dot = name.lastIndexOf('.');
    const isExported = dot >= 0 && this.exportsNames.has(name.slice(0, dot));
    const entity = this.exportsNames.has(name)
      ? whole
      : isExported
        ? exports.get(name.slice(dot + 1))
        : localIn(this.scope, name);
    const target = entity?.alias?.target;
    return target && target.from === undefined ? localIn(target.scope, target.path.join('.')) : entity;
  }

  private addMember(entity: Entity, { name, key, value, statement }: Assigned, isStatic: boolean): void {
    if (name === 'constructor') return;
    const part = { ...partAt(this.scope, unwrapped(value), key, statement), isStatic };
    (entity.assignedMembers ??= []).push({ name, part });
  }
}
