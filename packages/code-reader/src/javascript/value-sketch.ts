// Source without annotations is shown by what its syntax gives, and never by a body.
import type { Decorator, Node } from 'oxc-parser';
import type { Part } from './entity';
import { literalText } from './literals';
import { shapeOf } from './shape';
import { dotted, isFunction, propertiesOf, unwrapped } from './syntax';
import type { TypePrinter } from './type-printer';

const longestConstant = 80;

/** What follows a variable's or property's name: its type, or failing that a sketch of its value. */
export function valueText(part: Part, print: TypePrinter, listsMembers: boolean): string {
  const { type, value, class: declared } = shapeOf(part);
  const isInferred = type?.start === undefined;
  const constant = value && isInferred && !part.keyword ? literalText(value) : undefined;
  if (constant && constant.length <= longestConstant) return ` = ${constant}`;
  if (type) return `: ${listsMembers ? print.outline(type) : print.type(type)}`;
  const text = declared ? 'class' : value ? sketch(value, print) : '…';
  return text === '…' ? '' : ` = ${text}`;
}

/** An expression without its details: `createStore<State>(…)`, `{ … }`. */
export function sketch(expression: Node, print: TypePrinter): string {
  const node = unwrapped(expression);
  if (dotted(node)) return print.named(node, null, true);
  switch (node.type) {
    case 'ObjectExpression':
      return '{ … }';
    case 'ArrayExpression': {
      const text = node.elements.map((element) => (element && literalText(element)) ?? '…').join(', ');
      return text.includes('…') || text.length > 4 * longestConstant ? '[…]' : `[${text}]`;
    }
    case 'CallExpression': {
      const callee = unwrapped(node.callee);
      const head = dotted(callee) ? print.named(callee, node.typeArguments, true) : sketch(callee, print);
      const given = node.arguments.map((argument) => argumentText(argument, print));
      return head === '…'
        ? head
        : `${head}(${given.filter((text, index) => text !== '…' || given[index - 1] !== '…').join(', ')})`;
    }
    case 'MemberExpression': {
      const head = node.computed ? '…' : sketch(node.object, print);
      return head === '…' ? head : `${head}.${dotted(node.property)}`;
    }
    default:
      return '…';
  }
}

/** A wrapped function keeps its parameters, since they are usually those of the result: `memo((props: Props) => …)`. */
function argumentText(node: Node, print: TypePrinter): string {
  if (isFunction(node))
    return node.params.some((parameter) => 'typeAnnotation' in parameter && parameter.typeAnnotation)
      ? `${print.call(node, '', false)} => …`
      : '…';
  return node.type === 'Identifier' && /^[A-Z][a-z]/.test(node.name) ? print.named(node, null, true) : '…';
}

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
