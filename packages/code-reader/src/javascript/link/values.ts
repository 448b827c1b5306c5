// What a thing inherits from, and so which properties a value has.
import type { Node, TSType } from 'oxc-parser';
import { returnedEntity } from '../bind/bind-script';
import { aliasOf, isTypeOnly, type Entity, type Part } from '../bind/entity';
import { resultNameOf } from './inferred-type';
import { hasStatics, membersOf, operandsOf } from './members';
import type { Reach } from './module-graph';
import type { Names } from './names';
import { isClass, isTypeParameter, shapeOf } from './shape';
import { dotted, referenceOf, unwrapped } from '../bind/syntax';

export interface Base {
  entity: Entity;
  /** It is taken as a value, as after `typeof` or a class's `extends`, and not as a type. */
  isValue: boolean;
}

const keepsMembers = /^(Partial|Required|Readonly|NonNullable)$/;

/** The names in a type that give it members. */
function namesInType(type: TSType | undefined): { node: Node; isValue: boolean }[] {
  return operandsOf(type).flatMap((operand) => {
    if (operand.type === 'TSTypeReference')
      return namesInReference(operand.typeName, operand.typeArguments?.params[0]);
    if (operand.type === 'TSTypeQuery') return [{ node: operand.exprName, isValue: true }];
    return operand.type === 'TSImportType' ? [{ node: operand, isValue: false }] : [];
  });
}

const namesInReference = (node: Node, argument?: TSType) =>
  keepsMembers.test(dotted(node)) ? namesInType(argument) : [{ node, isValue: false }];

/** The expressions that a value takes properties from. */
function sourcesOf(value: Node): Node[] {
  if (value.type === 'ObjectExpression')
    return value.properties.flatMap((property) =>
      property.type === 'SpreadElement' ? [property.argument] : [],
    );
  return value.type === 'CallExpression' && dotted(value.callee) === 'Object.assign'
    ? value.arguments
    : [value];
}

function baseNodesOf(part: Part): { node: Node; isValue: boolean }[] {
  const { node } = part;
  const { class: declared, type, value } = shapeOf(part);
  if (node.type === 'TSInterfaceDeclaration')
    return node.extends.flatMap((base) => namesInReference(base.expression, base.typeArguments?.params[0]));
  if (type) return namesInType(type);
  const source = declared ? declared.superClass : value;
  return source ? sourcesOf(source).map((node) => ({ node: unwrapped(node), isValue: true })) : [];
}

export class Values {
  private readonly results = new Map<Part, Entity | undefined>();
  private readonly standalones = new Map<Entity, Entity>();

  constructor(private readonly names: Names) {}

  /** What the given parts extend, or take their members from. */
  basesOf(entity: Entity, parts: Part[], reach: Reach): Base[] {
    const bases: Base[] = [];
    const add = (base: Entity | undefined, isValue: boolean) =>
      base && (base !== entity || !isValue) && bases.push({ entity: base, isValue });
    for (const reference of entity.assignedBases ?? []) add(this.names.follow(reference, reach), true);
    for (const part of parts) {
      if (part.sameAs) add(this.names.follow(part.sameAs, reach), true);
      for (const { node, isValue } of baseNodesOf(part)) {
        const reference = referenceOf(node, part.scope);
        const result =
          !reference && node.type === 'CallExpression' ? this.resultOf(node.callee, part) : undefined;
        if (result) add(result.entity, result.isValue);
        else if (reference && !isTypeParameter(reference, part))
          add(this.names.follow(reference, reach, !isValue), isValue);
      }
    }
    return bases;
  }

  /** The properties of a value, inherited ones included, as things that can be imported by name. */
  propertiesOf(value: Entity, reach: Reach): Map<string, Entity> {
    const table = new Map<string, Entity>();
    const add = (name: string, entity: Entity) => table.has(name) || table.set(name, entity);
    const holders: Base[] = [{ entity: value, isValue: true }];
    for (const { entity: holder, isValue } of holders) {
      const parts = holder.parts.filter((part) =>
        isValue ? !isTypeOnly(part) : isTypeOnly(part) || isClass(part) || !holder.parts.some(isTypeOnly),
      );
      const wantsStatic = isValue && hasStatics(holder);
      for (const member of membersOf(holder)) {
        const { node, owner, isStatic = false } = member.parts[0] as Part;
        const isNamed =
          !/^[([]|^(constructor|prototype)$/.test(member.name) &&
          node.type !== 'TSConstructSignatureDeclaration';
        if (isNamed && isStatic === wantsStatic && (!owner || parts.includes(owner)))
          add(member.name, this.standalone(member));
      }
      if (holder !== value && isValue)
        for (const [name, inner] of this.names.exportsOf(holder))
          if (!this.names.resolve(inner, reach)?.parts.every(isTypeOnly)) add(name, inner);
      // An instance has the instance members of the classes above it, and a class has their static ones.
      const isInstance = !wantsStatic && parts.some(isClass);
      for (const base of this.basesOf(holder, parts, reach)) {
        const next = { entity: base.entity, isValue: base.isValue && !isInstance };
        if (!holders.some((seen) => seen.entity === next.entity && seen.isValue === next.isValue))
          holders.push(next);
      }
    }
    return table;
  }

  /** What a call to one of the package's functions gives: its declared result, or else what its body returns. */
  private resultOf(callee: Node, caller: Part): Base | undefined {
    const reference = referenceOf(unwrapped(callee), caller.scope);
    const part =
      reference &&
      this.names.follow(reference, 'none')?.parts.find((candidate) => shapeOf(candidate).callable);
    const callable = part && shapeOf(part).callable;
    if (!part || !callable || callable.async || callable.generator) return undefined;
    const name = resultNameOf(callable.returnType?.typeAnnotation, false);
    const declared = name && referenceOf(name, part.scope);
    const type = declared && !isTypeParameter(declared, part) && this.names.follow(declared, 'none', true);
    if (type) return { entity: type, isValue: false };
    if (callable.returnType && part.scope.file.isTyped) return undefined;
    if (!this.results.has(part)) this.results.set(part, returnedEntity(callable, part.scope));
    const entity = this.names.resolve(this.results.get(part), 'none');
    return entity && { entity, isValue: true };
  }

  /** A member as a function or constant of its own. A property that only names something is that thing. */
  private standalone(member: Entity): Entity {
    const { name, parts } = member;
    const part = parts[0] as Part;
    const { value, type } = shapeOf(part);
    const target = value && !type ? referenceOf(value, part.scope) : undefined;
    const entity = this.standalones.get(member) ?? (target ? aliasOf(name, target, part) : { name, parts });
    this.standalones.set(member, entity);
    return entity;
  }
}
