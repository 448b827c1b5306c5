// Small questions about a node that binding, inference and printing share.
import type {
  ArrowFunctionExpression,
  Function as FunctionNode,
  FunctionBody,
  CallExpression,
  Node,
  ParamPattern,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
} from 'oxc-parser';
import type { Reference, Scope } from './entity';

/** Whatever has parameters: a function, a method or call signature, a function type. */
export interface Callable {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
  async?: boolean;
  generator?: boolean;
  body?: Node | null;
}

export type FunctionValue = (FunctionNode & { body: FunctionBody }) | ArrowFunctionExpression;

export const isFunction = (node: Node | null | undefined): node is FunctionValue =>
  node?.type === 'FunctionExpression' || node?.type === 'ArrowFunctionExpression';

export const stringOf = (node: Node | null | undefined) =>
  node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;

/** The name that an identifier or a literal spells. */
export const nameOf = (node: Node) =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : undefined;

export const keyOf = (key: Node, computed: boolean) => (computed ? stringOf(key) : nameOf(key));

/** The value inside wrappers that leave it as it is. */
export function unwrapped(node: Node): Node {
  for (;;) {
    if (node.type === 'AssignmentExpression' && node.operator === '=') node = node.right;
    else if (node.type === 'SequenceExpression') node = node.expressions.at(-1) as Node;
    else if (node.type === 'TSSatisfiesExpression' || node.type === 'TSNonNullExpression')
      node = node.expression;
    else if (node.type === 'TSAsExpression' && isConstAssertion(node.typeAnnotation)) node = node.expression;
    else if (node.type === 'CallExpression' && dotted(node.callee) === 'Object.freeze' && node.arguments[0])
      node = node.arguments[0];
    else return node;
  }
}

const isConstAssertion = (type: Node) => type.type === 'TSTypeReference' && nameOf(type.typeName) === 'const';

/** `a.b.c` as the node at its root and the names after that. */
export function chainOf(node: Node): { root: Node; path: string[] } {
  const path: string[] = [];
  for (;;) {
    const key = node.type === 'MemberExpression' ? keyOf(node.property, node.computed) : undefined;
    if (node.type === 'MemberExpression' && key !== undefined) {
      path.push(key);
      node = node.object;
    } else if (node.type === 'TSQualifiedName') {
      path.push(node.right.name);
      node = node.left;
    } else return { root: node, path: path.reverse() };
  }
}

/** `a.b.c` as text, or '' for anything else. */
export function dotted(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  const { root, path } = chainOf(node);
  const first = root.type === 'Identifier' ? root.name : root.type === 'ThisExpression' ? 'this' : '';
  return first && [first, ...path].join('.');
}

/** The last name of what is called: `__exportStar` for `(0, tslib.__exportStar)(…)`. */
export function calledName({ callee }: CallExpression): string {
  const { root, path } = chainOf(unwrapped(callee));
  return path.at(-1) ?? nameOf(root) ?? '';
}

const interopHelper = /^_*(import(Default|Star)|interop|toESM)/i;

/** What a name, a property chain, a `require()` or an import type refers to. */
export function referenceOf(node: Node, scope: Scope): Reference | undefined {
  const { root, path } = chainOf(node);
  if (root.type === 'Identifier') return { scope, path: [root.name, ...path] };
  if (root.type === 'TSExternalModuleReference') return { scope, from: root.expression.value, path };
  if (root.type === 'TSImportType') {
    const qualifier = root.qualifier ? dotted(root.qualifier).split('.') : [];
    return { scope, from: root.source.value, path: qualifier };
  }
  if (root.type !== 'CallExpression' || !root.arguments[0]) return undefined;
  const from = dotted(root.callee) === 'require' ? stringOf(root.arguments[0]) : undefined;
  if (from !== undefined) return { scope, from, path };
  const inner = interopHelper.test(calledName(root)) ? referenceOf(root.arguments[0], scope) : undefined;
  return inner && { ...inner, path: [...inner.path, ...path] };
}

/** The statements that run as part of this one, without entering functions. */
export function nestedStatements(node: Node): Node[] {
  switch (node.type) {
    case 'BlockStatement':
      return node.body;
    case 'IfStatement':
      return node.alternate ? [node.consequent, node.alternate] : [node.consequent];
    case 'TryStatement':
      return [node.block, node.handler?.body, node.finalizer].filter((block) => !!block);
    case 'SwitchStatement':
      return node.cases.flatMap((branch) => branch.consequent);
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'LabeledStatement':
      return [node.body];
    default:
      return [];
  }
}

/** What each `return` of a function body gives; null for a bare one. */
export function returnedValues(body: Node): (Node | null)[] {
  const within = (node: Node): (Node | null)[] =>
    node.type === 'ReturnStatement' ? [node.argument] : nestedStatements(node).flatMap(within);
  return body.type === 'BlockStatement' ? within(body) : [body];
}

/** What `() => value` or `function () { return value }` gives. */
export const gottenBy = (getter: Node | undefined) =>
  isFunction(getter) ? (returnedValues(getter.body)[0] ?? undefined) : undefined;

/** The properties of an object literal that have a fixed name. */
export const propertiesOf = (object: Node | undefined) =>
  (object?.type === 'ObjectExpression' ? object.properties : []).flatMap((property) => {
    const name = property.type === 'Property' ? keyOf(property.key, property.computed) : undefined;
    return property.type === 'Property' && name !== undefined ? [{ name, property }] : [];
  });
