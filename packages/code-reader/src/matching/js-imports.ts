import { visitorKeys, type Node, type Program } from 'oxc-parser';
import type { Import, LineFinder } from './source-file';

/** What a local name stands for. Null for anything that was not imported, which hides an outer import. */
type Binding = { from: Import; name: string } | null;

interface Scope {
  names: Map<string, Binding>;
  outer?: Scope;
  /** Whether `var` stops here. */
  isFunction: boolean;
}

interface Visit {
  node: Node;
  parent?: Visit;
  key: string;
  scope: Scope;
}

const functions =
  /^(Arrow)?Function|^TS(Declare|EmptyBody)?Function|Signature(Declaration)?$|^TSConstructorType/;
const blocks =
  /^(BlockStatement|For|CatchClause|SwitchStatement|StaticBlock|TSModuleBlock|Class(Decl|Expr)|TSInterfaceDecl|TSTypeAlias|TSMappedType)/;
const wrappers = /^(Await|TSAs|TSNonNull|TSSatisfies|Chain)Expression$/;
const nameOf = (node: Node) =>
  'name' in node ? String(node.name) : 'value' in node ? String(node.value) : '';

/** The fixed name after a dot or before a colon. */
export function keyOf(node: Node): string | undefined {
  const key =
    'property' in node ? node.property : 'key' in node ? node.key : 'right' in node ? node.right : null;
  const isComputed = 'computed' in node && node.computed;
  return key && (key.type === 'Literal' || !isComputed) ? nameOf(key) : undefined;
}

/** Every import in a program, with the uses of what it binds. A local that hides an import is no use of it. */
export function importsIn(program: Program, lineAt: LineFinder): Import[] {
  const imports: Import[] = [];
  const references: Visit[] = [];
  /** The identifiers that a `require` or an `import()` is assigned to. */
  const loadedInto = new Map<Node, Binding>();

  const found = (source: Node) => {
    const entry: Import = { module: specifierOf(source), line: lineAt(source.start), names: [], uses: [] };
    imports.push(entry);
    return entry;
  };
  const take = (from: Import, name: string) => {
    from.names.push(name);
    return { from, name };
  };
  const use = ({ from, name }: NonNullable<Binding>, at: Node, member?: string) =>
    from.uses.push({ line: lineAt(at.start), name, ...(member && { member }) });

  function load(source: Node, call: Visit): void {
    const from = found(source);
    let at = call;
    let name = '*';
    while (at.parent) {
      const member = name === '*' ? memberOf(at) : undefined;
      if (!member && !wrappers.test(at.parent.node.type)) break;
      name = member ?? name;
      at = at.parent;
    }
    const holder = at.parent?.node;
    const target =
      holder?.type === 'VariableDeclarator' || holder?.type === 'TSImportEqualsDeclaration'
        ? holder.id
        : undefined;
    if (target?.type === 'Identifier') loadedInto.set(target, take(from, name));
    else if (target?.type === 'ObjectPattern') {
      for (const entry of target.properties) {
        const local = entry.type === 'Property' ? entry.value : entry.argument;
        loadedInto.set(
          local.type === 'AssignmentPattern' ? local.left : local,
          take(from, name === '*' ? (keyOf(entry) ?? name) : name),
        );
      }
    } else if (name !== '*' || holder?.type !== 'ExpressionStatement') use(take(from, name), call.node);
  }

  /** Returns whether the node's children need a visit. */
  function read(visit: Visit): boolean {
    const { node, scope } = visit;
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        references.push(visit);
        return true;
      case 'ImportDeclaration': {
        const from = found(node.source);
        for (const entry of node.specifiers) {
          const whole = entry.type === 'ImportDefaultSpecifier' ? 'default' : '*';
          scope.names.set(entry.local.name, take(from, 'imported' in entry ? nameOf(entry.imported) : whole));
        }
        return false;
      }
      case 'ExportAllDeclaration':
        use(take(found(node.source), '*'), node);
        return false;
      case 'ExportNamedDeclaration': {
        if (!node.source) return true;
        const from = found(node.source);
        for (const entry of node.specifiers) use(take(from, nameOf(entry.local)), entry);
        return false;
      }
      case 'TSImportType': {
        let first = node.qualifier;
        while (first?.type === 'TSQualifiedName') first = first.left;
        use(take(found(node.source), first ? nameOf(first) : '*'), node);
        return true;
      }
      case 'ImportExpression':
        load(node.source, visit);
        return true;
      case 'TSExternalModuleReference':
        load(node.expression, visit);
        return false;
      case 'CallExpression':
        if (node.callee.type === 'Identifier' && node.callee.name === 'require' && node.arguments[0])
          load(node.arguments[0], visit);
        return true;
      default:
        return node.type !== 'JSXClosingElement';
    }
  }

  walk(program, read);
  const uses = references.filter((visit) => {
    const home = declaringScope(visit);
    const name = nameOf(visit.node);
    if (home && !home.names.get(name)) home.names.set(name, loadedInto.get(visit.node) ?? null);
    return !home && isReference(visit);
  });
  for (const visit of uses) {
    const name = nameOf(visit.node);
    let scope: Scope | undefined = visit.scope;
    while (scope && !scope.names.has(name)) scope = scope.outer;
    const binding = scope?.names.get(name);
    if (binding) use(binding, visit.node, memberOf(visit));
  }
  return imports.filter(({ module }) => module !== '*');
}

/** In source order, and without recursion, as generated code can chain thousands of operators. */
function walk(program: Program, enter: (visit: Visit) => boolean): void {
  const pending: Visit[] = [{ node: program, key: '', scope: { names: new Map(), isFunction: true } }];
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    if (!enter(visit)) continue;
    const { node } = visit;
    const isFunction = functions.test(node.type);
    const scope =
      isFunction || blocks.test(node.type)
        ? { names: new Map(), outer: visit.scope, isFunction }
        : visit.scope;
    for (const key of visitorKeys[node.type]?.toReversed() ?? []) {
      const value = (node as unknown as Record<string, Node | (Node | null)[] | null>)[key];
      for (const child of Array.isArray(value) ? value.toReversed() : [value]) {
        if (child) pending.push({ node: child, parent: visit, key, scope });
      }
    }
  }
}

/** The scope in which this identifier declares its name, if it declares one. */
function declaringScope(identifier: Visit): Scope | undefined {
  let at = identifier;
  const inPattern = ({ key, parent }: Visit) =>
    key === 'value'
      ? parent?.parent?.node.type === 'ObjectPattern'
      : /^(properties|elements|left|argument|parameter)$/.test(key) &&
        /Pattern$|^RestElement|^TSParameterProperty/.test(parent?.node.type ?? '');
  while (at.parent && inPattern(at)) at = at.parent;
  const holder = at.parent;
  if (!holder) return undefined;
  if (holder.node.type === 'TSTypeParameter') return at.key === 'name' ? at.scope : undefined;
  if (/^param(s|eters)?$/.test(at.key)) return at.scope;
  if (at.key !== 'id' || holder.node.type === 'TSEnumMember') return undefined;
  if (holder.node.type.endsWith('Expression')) return at.scope;
  let { scope } = holder;
  const declaration = holder.parent?.node;
  const isVar = declaration?.type === 'VariableDeclaration' && declaration.kind === 'var';
  while (isVar && !scope.isFunction && scope.outer) scope = scope.outer;
  return scope;
}

function isReference({ node, key, parent }: Visit): boolean {
  const holder = parent?.node;
  if (!holder || /^(label|exported|qualifier|id|meta|parameterName)$/.test(key)) return false;
  if (key === 'key' || key === 'property') return 'computed' in holder && holder.computed;
  if (holder.type === 'TSQualifiedName') return key === 'left';
  // <button> is an element of the page, whatever is imported under that name.
  if (node.type === 'JSXIdentifier')
    return key === 'object' || (holder.type === 'JSXOpeningElement' && !/^[a-z]/.test(node.name));
  return true;
}

const memberOf = ({ key, parent }: Visit) =>
  parent && (key === 'object' || (key === 'left' && parent.node.type === 'TSQualifiedName'))
    ? keyOf(parent.node)
    : undefined;

function specifierOf(node: Node): string {
  if (node.type === 'Literal') return String(node.value);
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join('*');
  return node.type === 'BinaryExpression' ? specifierOf(node.left) + specifierOf(node.right) : '*';
}
