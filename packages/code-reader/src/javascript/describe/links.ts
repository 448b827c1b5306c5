// A thing's signatures, and the other things that they lead to.
import type { Node } from 'oxc-parser';
import type { Kind } from '../../api';
import { withoutBundlerSuffix, type Entity, type Part } from '../bind/entity';
import { resultNameOf, returnTypeOf } from '../link/inferred-type';
import { membersOf } from '../link/members';
import type { Reach } from '../link/module-graph';
import type { Names } from '../link/names';
import { isClass, isTypeParameter, shapeOf } from '../link/shape';
import { kindOf, signatureOf, visibleParts } from './signatures';
import { referenceOf } from '../bind/syntax';
import { quoted } from './literals';
import { TypePrinter } from './type-printer';
import type { Base } from '../link/values';

export interface Links {
  kind: Kind;
  signatures: string[];
  members: Entity[];
  bases: Entity[];
  uses: Entity[];
  returns?: Entity;
  /** The function that this is another name for. */
  original?: Entity;
}

export function linksOf(entity: Entity, names: Names, reach: Reach): Links {
  if (entity.parts.length === 0) return aliasLinks(entity, names.isNamespace(entity));
  const parts = visibleParts(entity);
  const kind = kindOf(entity);
  // Where a constant shares its name with a type, the members are the type's.
  const typeParts = parts.filter((part) => isClass(part) || part.node.type === 'TSInterfaceDeclaration');
  const bases = names.values.basesOf(entity, typeParts.length > 0 ? typeParts : parts, reach);
  const original =
    kind === 'variable' || kind === 'property' ? originalOf(entity, bases, names, reach) : undefined;
  const links: Links = { kind, signatures: [], members: membersOf(entity), bases: [], uses: [], original };
  if (original) links.kind = entity.isMember ? 'method' : 'function';
  else inherit(links, bases, names, reach);

  for (const source of original ? visibleParts(original).filter((part) => shapeOf(part).callable) : parts) {
    const print = new TypePrinter(source.scope);
    const { callable, type } = shapeOf(source);
    links.signatures.push(signatureOf(entity, original ? (parts[0] as Part) : source, print, callable));
    const follow = (node: Node | undefined, reach: Reach, asType: boolean) => {
      const reference = node && referenceOf(node, source.scope);
      const isDeclared =
        reference &&
        !print.typeParameters.includes(reference.path[0] ?? '') &&
        !isTypeParameter(reference, source.owner);
      return isDeclared ? names.follow(reference, reach, asType) : undefined;
    };
    for (const { node, isValue } of print.mentions) {
      const used = follow(node, 'none', !isValue);
      if (used) links.uses.push(used);
    }
    const called = type?.type === 'TSFunctionType' || type?.type === 'TSConstructorType' ? type : callable;
    if (called) links.returns ??= follow(resultNameOf(returnTypeOf(called)), reach, true);
  }
  return links;
}

/** A union or a computed type has none to pass on. */
const givesMembers = (base: Entity, names: Names, reach: Reach) =>
  !/^(type|variable|variant|enum)$/.test(kindOf(base)) ||
  names.isNamespace(base) ||
  (kindOf(base) !== 'enum' && membersOf(base).length > 0) ||
  names.values.basesOf(base, base.parts, reach).length > 0;

/** What a factory builds is local to it, and no user can name it. So its members count as the value's own. */
function inherit(links: Links, bases: Base[], names: Names, reach: Reach): void {
  const pending = new Set(bases.map(({ entity }) => entity));
  for (const base of pending) {
    const scope = base.parts[0]?.scope;
    if (!scope?.isFunctionBody) {
      if (givesMembers(base, names, reach)) links.bases.push(base);
    } else {
      const taken = new Set(links.members.map(({ name }) => name));
      links.members = [...links.members, ...membersOf(base).filter(({ name }) => !taken.has(name))];
      for (const inner of names.values.basesOf(base, base.parts, reach)) pending.add(inner.entity);
    }
  }
}

/** The function behind `const a = b` or `a: typeof b`, through any number of such steps. */
function originalOf(entity: Entity, bases: Base[], names: Names, reach: Reach): Entity | undefined {
  const seen = new Set<Entity>();
  for (let [base] = bases; base?.isValue && bases.length === 1 && !seen.has(entity); [base] = bases) {
    const [part, ...others] = entity.parts;
    const { type, value } = part ? shapeOf(part) : {};
    if (others.length > 0 || type?.type === 'TSIntersectionType' || value?.type === 'ObjectExpression') break;
    seen.add(entity);
    entity = base.entity;
    const kind = kindOf(entity);
    if (kind === 'function') return entity;
    if (kind !== 'variable') break;
    bases = names.values.basesOf(entity, entity.parts, reach);
  }
  return undefined;
}

/** A module under a name, or a name for something that could not be followed. */
function aliasLinks(entity: Entity, isNamespace: boolean): Links {
  const signature = isNamespace
    ? `namespace ${withoutBundlerSuffix(entity.name)}`
    : unresolvedSignature(entity);
  return {
    kind: isNamespace ? 'namespace' : 'variable',
    signatures: [signature],
    members: [],
    bases: [],
    uses: [],
  };
}

function unresolvedSignature({ name, alias }: Entity): string {
  const { from, path = [] } = alias?.target ?? {};
  if (from !== undefined)
    return from.startsWith('.') ? name : `${name} = ${[`import(${quoted(from)})`, ...path].join('.')}`;
  // An export list may name a type, while an assignment surely gives a value.
  if (alias?.part.node.type === 'ExportSpecifier') return name;
  return [name, 'undefined'].includes(path.join()) ? `const ${name}` : `const ${name} = ${path.join('.')}`;
}
