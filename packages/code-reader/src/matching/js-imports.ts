import type { Node, Program } from 'oxc-parser';
import { loaders, mentions } from './js-module-calls';
import { referencesTo } from './js-references';
import { keyOf, memberOf, nameOf, walkTo, type Visit } from './js-walk';
import type { Import, LineFinder } from './source-file';

interface Binding {
  from: Import;
  name: string;
}

const wrappers = /^(Await|TSAs|TSNonNull|TSSatisfies|Chain)Expression$/;

/** Every import in a program, with the uses of what it binds. */
export function importsIn(program: Program, text: string, lineAt: LineFinder): Import[] {
  const imports: Import[] = [];
  const bindings = new Map<Node, Binding>();

  const found = (source: Node) => {
    const entry: Import = { module: specifierOf(source), line: lineAt(source.start), names: [], uses: [] };
    imports.push(entry);
    return entry;
  };
  const take = (from: Import, name: string) => {
    from.names.push(name);
    return { from, name };
  };
  const use = ({ from, name }: Binding, at: Node, member?: string) =>
    from.uses.push({ line: lineAt(at.start), name, ...(member && { member }) });

  /** A `require` or an `import()`: either assigned to names, or used where it stands. */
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
    if (target?.type === 'Identifier') bindings.set(target, take(from, name));
    else if (target?.type === 'ObjectPattern') {
      for (const entry of target.properties) {
        const value = entry.type === 'Property' ? entry.value : entry.argument;
        const local = value.type === 'AssignmentPattern' ? value.left : value;
        const binding = take(from, name === '*' ? (keyOf(entry) ?? name) : name);
        if (local.type === 'Identifier') bindings.set(local, binding);
      }
    } else if (name !== '*' || holder?.type !== 'ExpressionStatement') use(take(from, name), call.node);
  }

  walkTo(/\b(?:import|require|from|jest|vi)\b/g, text, program, (visit) => {
    const { node } = visit;
    if (node.type === 'ImportDeclaration') {
      const from = found(node.source);
      for (const entry of node.specifiers) {
        const whole = entry.type === 'ImportDefaultSpecifier' ? 'default' : '*';
        bindings.set(entry.local, take(from, 'imported' in entry ? nameOf(entry.imported) : whole));
      }
    } else if (node.type === 'ExportAllDeclaration') use(take(found(node.source), '*'), node);
    else if (node.type === 'ExportNamedDeclaration' && node.source) {
      const from = found(node.source);
      for (const entry of node.specifiers) use(take(from, nameOf(entry.local)), entry);
    } else if (node.type === 'TSImportType') {
      let first = node.qualifier;
      while (first?.type === 'TSQualifiedName') first = first.left;
      use(take(found(node.source), first ? nameOf(first) : '*'), node);
    } else if (node.type === 'ImportExpression') load(node.source, visit);
    else if (node.type === 'TSExternalModuleReference') load(node.expression, visit);
    else if (node.type === 'CallExpression' && node.arguments[0]) {
      const callee = calleeName(node.callee);
      if (loaders.includes(callee)) load(node.arguments[0], visit);
      else if (mentions.includes(callee)) use(take(found(node.arguments[0]), '*'), node);
    }
    return true;
  });
  for (const [declaration, reference] of referencesTo([...bindings.keys()], text, program)) {
    const binding = bindings.get(declaration);
    if (binding) use(binding, reference.node, memberOf(reference));
  }
  return imports.filter(({ module }) => module !== '*');
}

/** `a` or `a.b`. */
function calleeName(callee: Node): string {
  if (callee.type !== 'MemberExpression') return nameOf(callee);
  const { object } = callee;
  const owner =
    object.type === 'MetaProperty' ? `${object.meta.name}.${object.property.name}` : nameOf(object);
  return `${owner}.${keyOf(callee)}`;
}

function specifierOf(node: Node): string {
  if (node.type === 'Literal') return String(node.value);
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join('*');
  return node.type === 'BinaryExpression' ? specifierOf(node.left) + specifierOf(node.right) : '*';
}
