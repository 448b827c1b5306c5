// Constants and names in one spelling, whichever quotes the source used.
import type { Node } from 'oxc-parser';
import { dotted, keyOf } from '../bind/syntax';
import { withoutBundlerSuffix } from '../bind/entity';

export const quoted = (text: string) =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => (found === '\\"' ? '"' : found === "'" ? "\\'" : found))}'`;

export const propertyName = (name: string) =>
  /^([\p{ID_Start}$_][\p{ID_Continue}$]*|\d+|\[.+\])$/u.test(name) ? name : quoted(name);

/** A constant value as code, or undefined for any other expression. */
export function literalText(node: Node): string | undefined {
  if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal')
    return `-${literalText(node.argument)}`;
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0)
    return quoted(node.quasis[0]?.value.cooked ?? '');
  if (node.type !== 'Literal' || 'regex' in node) return undefined;
  return typeof node.value === 'string'
    ? quoted(node.value)
    : 'bigint' in node
      ? `${node.bigint}n`
      : String(node.value);
}

/** A path inside the package is left out: it changes whenever files move. */
export function importedName(source: string, qualifier: Node | null): string {
  const isOwn = /^[.#]/.test(source);
  if (!qualifier) return `import(${quoted(isOwn ? '…' : source)})`;
  return isOwn ? dotted(qualifier) : `import(${quoted(source)}).${dotted(qualifier)}`;
}

export function keyText(node: { key: Node; computed: boolean }): string {
  const name = keyOf(node.key, node.computed);
  return name === undefined ? `[${dotted(node.key) || '…'}]` : propertyName(name);
}

export function patternText(node: Node | null): string {
  switch (node?.type) {
    case 'Identifier':
      return withoutBundlerSuffix(node.name);
    case 'RestElement':
      return `...${patternText(node.argument)}`;
    case 'AssignmentPattern':
      return patternText(node.left);
    case 'ArrayPattern':
      return `[${node.elements.map(patternText).join(', ')}]`;
    case 'ObjectPattern': {
      const names = node.properties.map((property) =>
        property.type === 'Property' ? keyText(property) : patternText(property),
      );
      return names.length > 0 ? `{ ${names.join(', ')} }` : '{}';
    }
    default:
      return '';
  }
}
