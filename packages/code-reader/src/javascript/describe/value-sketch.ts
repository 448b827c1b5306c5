// Source without annotations is shown by what its syntax gives, and never by a body.
import type { Decorator, Node } from 'oxc-parser';
import type { Part } from '../bind/entity';
import { keyText, literalText } from './literals';
import { shapeOf } from '../link/shape';
import { dotted, isFunction, propertiesOf, unwrapped } from '../bind/syntax';
import type { TypePrinter } from './type-printer';

const longestConstant = 80;

/** What follows a variable's or property's name: its type, or failing that a sketch of its value. */
export function valueText(part: Part, print: TypePrinter, listsMembers: boolean): string {
  const { type, value, class: declared } = shapeOf(part);
  const isInferred = type?.start === undefined;
  const constant = value && isInferred && !part.keyword ? literalText(value) : undefined;
  if (constant && constant.length <= longestConstant) return ` = ${constant}`;
  if (type) return `: ${listsMembers ? print.outline(type) : print.type(type)}`;
  // An object's properties are listed as its members.
  const text = declared
    ? 'class'
    : value
      ? sketch(value, print, value.type === 'ObjectExpression' ? 0 : undefined)
      : '…';
  // `{ size }` would only repeat its name.
  const isShorthand = part.node.type === 'Property' && keyText(part.node) === text;
  return text === '…' || text === 'undefined' || isShorthand ? '' : ` = ${text}`;
}

/**
 * An expression as far as it shows a shape: `z.object({ id: z.string() })`, `memo((props: Props) => …)`.
 * Arguments are shown to the given depth.
 */
export function sketch(expression: Node, print: TypePrinter, depth = 4): string {
  const node = unwrapped(expression);
  const inner = (nodes: (Node | null)[]) =>
    nodes.map((item) => (item && depth > 0 ? sketch(item, print, depth - 1) : '…'));
  if (dotted(node)) return print.named(node, null, true);
  if (isFunction(node)) return node.params.some(isAnnotated) ? `${print.call(node, '', false)} => …` : '…';
  switch (node.type) {
    case 'ObjectExpression': {
      const entries = node.properties.map((property) =>
        property.type === 'Property'
          ? `${keyText(property)}: ${inner([property.value])}`
          : `...${inner([property.argument])}`,
      );
      return entries.length === 0 ? '{}' : `{ ${depth > 0 ? listed(entries) : '…'} }`;
    }
    case 'ArrayExpression':
      return `[${listed(inner(node.elements))}]`;
    case 'CallExpression': {
      const callee = unwrapped(node.callee);
      const head = dotted(callee)
        ? print.named(callee, node.typeArguments, true)
        : isFunction(callee)
          ? '…'
          : sketch(callee, print, depth);
      return head === '…' ? head : `${head}(${listed(inner(node.arguments))})`;
    }
    case 'MemberExpression': {
      const head = node.computed ? '…' : sketch(node.object, print, depth);
      return head === '…' ? head : `${head}.${dotted(node.property)}`;
    }
    default:
      // A text with spaces is prose, such as a description, and rewording it changes no API.
      return /^\S{1,40}$/.exec(literalText(node) ?? '')?.[0] ?? '…';
  }
}

const isAnnotated = (parameter: Node) => 'typeAnnotation' in parameter && !!parameter.typeAnnotation;

const mostItems = 30;

const listed = (items: string[]) =>
  [...items.slice(0, mostItems), ...(items.length > mostItems ? ['…'] : [])]
    .filter((item, index, all) => item !== '…' || all[index - 1] !== '…')
    .join(', ');

/** The decorators that say how a template uses an Angular component, directive or pipe. */
export function decoratorsOf(decorators: Decorator[] = []): string {
  return decorators
    .map(({ expression }) => {
      const name = expression.type === 'CallExpression' ? dotted(expression.callee) : '';
      if (expression.type !== 'CallExpression' || !/^(Component|Directive|Pipe|Input|Output)$/.test(name))
        return '';
      const [given] = expression.arguments;
      const fields = propertiesOf(given).flatMap(({ name, property }) =>
        /^(selector|name|alias|required)$/.test(name)
          ? [`${name}: ${literalText(property.value) ?? '…'}`]
          : [],
      );
      return `@${name}(${fields.length > 0 ? `{ ${fields.join(', ')} }` : ((given && literalText(given)) ?? '')}) `;
    })
    .join('');
}
