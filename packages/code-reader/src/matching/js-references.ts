import type { Node, Program } from 'oxc-parser';
import { nameOf, walkTo, type Visit } from './js-walk';

const functions =
  /^Program|^(Arrow)?Function|^TS(Declare|EmptyBody)?Function|Signature(Declaration)?$|^TSConstructorType/;
const blocks =
  /^(BlockStatement|For|CatchClause|SwitchStatement|StaticBlock|TSModuleBlock|Class(Decl|Expr)|TSInterfaceDecl|TSTypeAlias|TSMappedType)/;

/** Each reference to one of these declared identifiers. A local of the same name hides the declaration. */
export function referencesTo(
  declared: Node[],
  text: string,
  program: Program,
): [declaration: Node, reference: Visit][] {
  const names = new Set(declared.map(nameOf));
  if (names.size === 0) return [];
  const scopes = new Map<Node, Map<string, Node>>();
  const references: Visit[] = [];
  const wanted = new Set(declared);
  const words = new RegExp(`(?<![\\w$])(?:${[...names].join('|').replaceAll('$', '\\$')})(?![\\w$])`, 'g');
  walkTo(words, text, program, (visit) => {
    const { node } = visit;
    if ((node.type === 'Identifier' || node.type === 'JSXIdentifier') && names.has(node.name)) {
      const home = declaringScope(visit);
      const locals = home && (scopes.get(home) ?? new Map<string, Node>());
      if (!locals && isReference(visit)) references.push(visit);
      else if (locals && (wanted.has(node) || !locals.has(node.name)))
        scopes.set(home, locals.set(node.name, node));
    }
    return node.type !== 'JSXClosingElement' && !(node.type === 'ExportNamedDeclaration' && node.source);
  });
  return references.flatMap((reference): [Node, Visit][] => {
    let declaration: Node | undefined;
    for (let outer = reference.parent; outer && !declaration; outer = outer.parent)
      declaration = scopes.get(outer.node)?.get(nameOf(reference.node));
    return declaration && wanted.has(declaration) ? [[declaration, reference]] : [];
  });
}

function scopeAround(visit: Visit, onlyFunctions = false): Node | undefined {
  let outer = visit.parent;
  while (outer && !functions.test(outer.node.type) && (onlyFunctions || !blocks.test(outer.node.type)))
    outer = outer.parent;
  return outer?.node;
}

const inPattern = ({ key, parent }: Visit) =>
  key === 'value'
    ? parent?.parent?.node.type === 'ObjectPattern'
    : /^(properties|elements|left|argument|parameter)$/.test(key) &&
      /Pattern$|^RestElement|^TSParameterProperty/.test(parent?.node.type ?? '');

/** The scope in which this identifier declares its name, if it declares one. */
function declaringScope(identifier: Visit): Node | undefined {
  let at = identifier;
  while (at.parent && inPattern(at)) at = at.parent;
  const holder = at.parent;
  if (!holder) return undefined;
  const { type } = holder.node;
  if (type === 'TSTypeParameter') return at.key === 'name' ? scopeAround(at) : undefined;
  if (/^param(s|eters)?$/.test(at.key) && !type.endsWith('Instantiation')) return scopeAround(at);
  if (at.key === 'local' && type.startsWith('Import')) return scopeAround(at);
  if (at.key !== 'id' || type === 'TSEnumMember') return undefined;
  if (type.endsWith('Expression')) return holder.node;
  const declaration = holder.parent?.node;
  return scopeAround(holder, declaration?.type === 'VariableDeclaration' && declaration.kind === 'var');
}

function isReference({ node, key, parent }: Visit): boolean {
  const holder = parent?.node;
  if (!holder || /^(label|imported|exported|qualifier|id|meta|parameterName)$/.test(key)) return false;
  if (key === 'key' || key === 'property') return 'computed' in holder && holder.computed;
  if (holder.type === 'TSQualifiedName') return key === 'left';
  // <button> is an element of the page, whatever is imported under that name.
  if (node.type === 'JSXIdentifier')
    return key === 'object' || (holder.type === 'JSXOpeningElement' && !/^[a-z]/.test(node.name));
  return true;
}
