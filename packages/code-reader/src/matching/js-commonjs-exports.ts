import type { Node, Program } from 'oxc-parser';
import { keyOf } from './js-walk';
import type { Export, LineFinder } from './source-file';

const isNamed = (node: Node, name: string) => node.type === 'Identifier' && node.name === name;
const isExports = (node: Node) =>
  isNamed(node, 'exports') ||
  (node.type === 'MemberExpression' && isNamed(node.object, 'module') && keyOf(node) === 'exports');

/** The names in `exports.a = …` and `module.exports = { a }`. */
export function commonJsExports(program: Program, lineAt: LineFinder): Export[] {
  const named = (name: string | undefined, { start }: Node) => (name ? [{ name, line: lineAt(start) }] : []);
  const assigned = (node: Node): Export[] => {
    if (node.type !== 'AssignmentExpression') return [];
    const { left, right } = node;
    if (left.type === 'MemberExpression' && isExports(left.object))
      return [...named(keyOf(left), left), ...assigned(right)];
    if (!isExports(left)) return [];
    if (right.type === 'ObjectExpression')
      return right.properties.flatMap((entry) => named(keyOf(entry), entry));
    const declared = 'id' in right ? right.id : right;
    return declared?.type === 'Identifier' ? named(declared.name, declared) : assigned(right);
  };
  return program.body.flatMap((node) =>
    node.type === 'ExpressionStatement' ? assigned(node.expression) : [],
  );
}
