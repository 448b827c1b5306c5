// The public members of a thing.
import type { Node, TSType } from 'oxc-parser';

import { partAt, type Entity, type Part } from '../bind/entity';
import { isClass, shapeOf } from './shape';
import { chainOf, dotted, keyOf, nameOf, nestedStatements } from '../bind/syntax';

export const operandsOf = (type?: TSType) =>
  type?.type === 'TSIntersectionType' ? type.types : type ? [type] : [];

function memberNodes(part: Part): Node[] {
  const { node } = part;
  if (node.type === 'TSInterfaceDeclaration') return node.body.body;
  if (node.type === 'TSEnumDeclaration') return node.body.members;
  const { class: declared, type, value } = shapeOf(part);
  if (declared) return declared.body.body.flatMap((member) => [member, ...parameterProperties(member)]);
  if (type)
    return part.owner
      ? []
      : operandsOf(type).flatMap((operand): Node[] =>
          operand.type === 'TSTypeLiteral'
            ? operand.members
            : operand.type === 'TSFunctionType' && part.scope.file.isTyped
              ? [operand]
              : [],
        );
  const objects =
    value?.type === 'CallExpression' && dotted(value.callee) === 'Object.assign' ? value.arguments : [value];
  return objects.flatMap((object) => (object?.type === 'ObjectExpression' ? object.properties : []));
}

const parameterProperties = (member: Node) =>
  member.type === 'MethodDefinition' && member.kind === 'constructor'
    ? member.value.params.filter(({ type }) => type === 'TSParameterProperty')
    : [];

function memberName(node: Node): [name: string | undefined, at: Node] {
  switch (node.type) {
    case 'TSCallSignatureDeclaration':
    case 'TSFunctionType':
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
export function isConstructor({ name, parts, assignedMembers = [], assignedBases }: Entity): boolean {
  if (parts.some(isClass)) return true;
  const script = parts.find((part) => !part.scope.file.isTyped && shapeOf(part).callable);
  if (!script) return false;
  const hasPrototype = !!assignedBases || assignedMembers.some(({ part }) => !part.isStatic);
  return hasPrototype || (/^[A-Z]/.test(name) && constructorProperties(script).length > 0);
}

export const hasStatics = ({ parts }: Entity) =>
  parts.some((part) => isClass(part) || shapeOf(part).callable);

/** An augmentation can add parts later, so the count is part of the key. */
const known = new WeakMap<Entity, { parts: number; members: Entity[] }>();

export function membersOf(entity: Entity): Entity[] {
  // A member's own object type stays in its signature.
  if (entity.isMember && !entity.parts.some((part) => shapeOf(part).value)) return [];
  let cached = known.get(entity);
  if (cached?.parts !== entity.parts.length)
    known.set(entity, (cached = { parts: entity.parts.length, members: readMembers(entity) }));
  return cached.members;
}

/** `{ parse: undefined }` waits for a later assignment. */
const isUnset = ({ node }: Part) => node.type === 'Property' && dotted(node.value) === 'undefined';

function readMembers(entity: Entity): Entity[] {
  const members = new Map<string, Entity>();
  const add = (name: string, part: Part, isOverload: boolean) => {
    const key = part.isStatic ? `static ${name}` : name;
    const member = members.get(key);
    if (!member || member.parts.every(isUnset)) members.set(key, { name, parts: [part], isMember: true });
    else if (isOverload) member.parts.push(part);
  };
  for (const owner of entity.parts) {
    for (const node of memberNodes(owner)) {
      const [name, at] = memberName(node);
      const isStatic = 'static' in node && node.static;
      if (name !== undefined && isPublic(node))
        add(name, { node, scope: owner.scope, nameAt: at.start, docAt: node.start, owner, isStatic }, true);
    }
  }
  for (const { name, part } of entity.assignedMembers ?? [])
    add(name, hasStatics(entity) ? part : { ...part, isStatic: false }, false);
  const scripts = entity.parts.filter(({ scope }) => !scope.file.isTyped);
  if (scripts.length > 0 && isConstructor(entity))
    for (const { name, part } of scripts.flatMap(constructorProperties)) add(name, part, false);
  return [...members.values()];
}
