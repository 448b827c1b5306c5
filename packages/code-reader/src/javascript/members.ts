// The public members of a thing, and the references to what it inherits from.
import type { Node, TSType } from 'oxc-parser';
import { isHidden } from './doc-comment';
import { partAt, type Entity, type Part, type Reference } from './entity';
import { isClass, shapeOf } from './shape';
import { chainOf, dotted, keyOf, nameOf, nestedStatements, referenceOf } from './syntax';

const operands = (type?: TSType) => (type?.type === 'TSIntersectionType' ? type.types : type ? [type] : []);

/** The nodes that declare a part's members. A member's own object type stays in its signature. */
function memberNodes(part: Part, isMember: boolean): Node[] {
  const { node } = part;
  if (node.type === 'TSInterfaceDeclaration') return node.body.body;
  if (node.type === 'TSEnumDeclaration') return node.body.members;
  const { class: declared, type, value } = shapeOf(part);
  if (declared) return declared.body.body.flatMap((member) => [member, ...parameterProperties(member)]);
  if (!type) return value?.type === 'ObjectExpression' ? value.properties : [];
  return isMember
    ? []
    : operands(type).flatMap((operand) => (operand.type === 'TSTypeLiteral' ? operand.members : []));
}

const parameterProperties = (member: Node) =>
  member.type === 'MethodDefinition' && member.kind === 'constructor'
    ? member.value.params.filter(({ type }) => type === 'TSParameterProperty')
    : [];

function memberName(node: Node): [name: string | undefined, at: Node] {
  switch (node.type) {
    case 'TSCallSignatureDeclaration':
      return ['()', node];
    case 'TSConstructSignatureDeclaration':
      return ['new', node];
    case 'TSIndexSignature':
      return [`[${node.parameters[0]?.name}]`, node];
    case 'TSEnumMember':
      return [nameOf(node.id), node.id];
    case 'TSParameterProperty': {
      const id = node.parameter.type === 'AssignmentPattern' ? node.parameter.left : node.parameter;
      return [nameOf(id), id];
    }
  }
  if (!('key' in node) || !('computed' in node)) return [undefined, node];
  const symbol = node.computed && dotted(node.key) ? `[${dotted(node.key)}]` : undefined;
  return [symbol ?? keyOf(node.key, node.computed), node.key];
}

/** A subclass must write the abstract members, so they count even when protected. */
const isPublic = (node: Node) =>
  !('accessibility' in node) ||
  !node.accessibility ||
  node.accessibility === 'public' ||
  node.type.startsWith('TSAbstract');

/** In JavaScript, `this.name = …` in a constructor declares a property. */
function constructorProperties(owner: Part): { name: string; part: Part }[] {
  const { class: declared, callable } = shapeOf(owner);
  const constructor = declared?.body.body.find(
    (node) => node.type === 'MethodDefinition' && node.kind === 'constructor',
  );
  const body = constructor?.type === 'MethodDefinition' ? constructor.value.body : callable?.body;
  return (body ? nestedStatements(body) : []).flatMap((statement) => {
    const node = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (node?.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return [];
    const { root, path } = chainOf(node.left);
    // The value is left out: it names the constructor's parameters, which mean nothing outside it.
    const part = { ...partAt(owner.scope, node.left.property, node.left.property, statement), owner };
    return root.type === 'ThisExpression' && path.length === 1 ? [{ name: path[0] as string, part }] : [];
  });
}

/** A class, or a function that is used as one. */
export const isConstructor = (entity: Entity) =>
  entity.parts.some(isClass) ||
  (entity.parts.some((part) => shapeOf(part).callable) &&
    !!entity.assignedMembers?.some(({ part }) => !part.isStatic));

const known = new WeakMap<Entity, { parts: number; members: Entity[] }>();

export function membersOf(entity: Entity): Entity[] {
  const cached = known.get(entity);
  if (cached?.parts === entity.parts.length) return cached.members;
  const members = new Map<string, Entity>();
  const add = (name: string, part: Part, merges: boolean) => {
    if (isHidden(part) || (name.startsWith('_') && !part.scope.file.isTyped)) return;
    const key = `${part.isStatic ? 'static' : ''} ${name}`;
    const member = members.get(key);
    if (!member) members.set(key, { name, parts: [part], isMember: true });
    else if (merges) member.parts.push(part);
  };
  for (const owner of entity.parts) {
    for (const node of memberNodes(owner, !!entity.isMember)) {
      const [name, at] = memberName(node);
      if (name === undefined || !isPublic(node)) continue;
      add(
        name,
        {
          node,
          scope: owner.scope,
          nameAt: at.start,
          docAt: node.start,
          owner,
          isStatic: 'static' in node && node.static,
        },
        true,
      );
    }
  }
  const hasStatics = entity.parts.some((part) => isClass(part) || shapeOf(part).callable);
  for (const { name, part } of entity.assignedMembers ?? [])
    add(name, hasStatics ? part : { ...part, isStatic: false }, false);
  if (isConstructor(entity))
    for (const owner of entity.parts.filter(({ scope }) => !scope.file.isTyped))
      for (const { name, part } of constructorProperties(owner)) add(name, part, false);
  known.set(entity, { parts: entity.parts.length, members: [...members.values()] });
  return [...members.values()];
}

export interface BaseReference {
  reference: Reference;
  /** It names a value, as after `typeof` or a class's `extends`. */
  isValue: boolean;
}

const keepsMembers = /^(Partial|Required|Readonly|NonNullable)$/;

/** What the given parts extend, or take their members from. */
export function baseReferences(entity: Entity, parts: Part[]): BaseReference[] {
  const found = (entity.assignedBases ?? []).map((reference) => ({ reference, isValue: true }));
  for (const part of parts) {
    const add = (node: Node | null | undefined, isValue: boolean) => {
      const reference = node && referenceOf(node, part.scope);
      if (reference && !isTypeParameter(reference, part)) found.push({ reference, isValue });
    };
    const addNamed = (name: Node, typeArguments?: { params: TSType[] } | null) =>
      keepsMembers.test(dotted(name)) ? addType(typeArguments?.params[0]) : add(name, false);
    const addType = (type?: TSType): void => {
      for (const operand of operands(type)) {
        if (operand.type === 'TSTypeReference') addNamed(operand.typeName, operand.typeArguments);
        else if (operand.type === 'TSImportType') add(operand, false);
        else if (operand.type === 'TSTypeQuery') add(operand.exprName, true);
      }
    };
    const { node, sameAs } = part;
    const { class: declared, type, value } = shapeOf(part);
    if (node.type === 'TSInterfaceDeclaration')
      node.extends.forEach((base) => addNamed(base.expression, base.typeArguments));
    else if (declared) add(declared.superClass, true);
    else if (type) addType(type);
    else if (sameAs) found.push({ reference: sameAs, isValue: true });
    else if (value?.type !== 'ObjectExpression') add(value, true);
    else
      value.properties.forEach(
        (property) => property.type === 'SpreadElement' && add(property.argument, true),
      );
  }
  return found;
}

/** A type parameter hides a declared type of the same name. */
export function isTypeParameter({ from, path }: Reference, part: Part | undefined): boolean {
  for (; part && from === undefined; part = part.owner) {
    const { callable, class: declared } = shapeOf(part);
    const holder =
      callable ?? declared ?? (part.node as { typeParameters?: { params: { name: { name: string } }[] } });
    if (holder.typeParameters?.params.some(({ name }) => name.name === path[0])) return true;
  }
  return false;
}
