// The types that syntax alone gives away, for code without annotations.
import type { Node, TSType } from 'oxc-parser';
import { dotted, returnedValues, unwrapped, type Callable } from './syntax';

const named = (typeName: Node | string, typeArguments?: { params: TSType[] } | null) =>
  ({
    type: 'TSTypeReference',
    typeName: typeof typeName === 'string' ? { type: 'Identifier', name: typeName } : typeName,
    typeArguments,
  }) as TSType;

const keyword = (name: string) => ({ type: `TS${name[0]?.toUpperCase()}${name.slice(1)}Keyword` }) as TSType;

export function inferredType(expression: Node): TSType | undefined {
  const node = unwrapped(expression);
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return node.typeAnnotation;
    case 'Literal':
      return 'regex' in node ? named('RegExp') : keyword(node.value === null ? 'null' : typeof node.value);
    case 'TemplateLiteral':
      return keyword('string');
    case 'NewExpression':
      return dotted(node.callee) ? named(node.callee, node.typeArguments) : undefined;
    case 'JSXElement':
    case 'JSXFragment':
      return named('JSX.Element');
    case 'ThisExpression':
      return { type: 'TSThisType' } as TSType;
    case 'UnaryExpression':
      if (node.operator === '!') return keyword('boolean');
      return node.operator === '-' && node.argument.type === 'Literal'
        ? inferredType(node.argument)
        : undefined;
    case 'BinaryExpression':
      return /^([=!]==?|[<>]=?|in|instanceof)$/.test(node.operator) ? keyword('boolean') : undefined;
    default:
      return undefined;
  }
}

const identity = (type: TSType) => (type.type === 'TSTypeReference' ? dotted(type.typeName) : type.type);

/** As annotated, or else the one type that every `return` plainly has. */
export function returnTypeOf({ returnType, body, async, generator }: Callable): TSType | undefined {
  if (returnType || !body || generator) return returnType?.typeAnnotation;
  const types = returnedValues(body).map((value) => (value ? inferredType(value) : keyword('void')));
  const [first = types.length === 0 && !endsInThrow(body) ? keyword('void') : undefined] = types;
  const agree = first && types.every((type) => type && identity(type) === identity(first));
  if (!agree) return undefined;
  return async ? named('Promise', { params: [first] }) : first;
}

/** A body that only throws stands in for one that returns something. */
const endsInThrow = (body: Node) =>
  body.type === 'BlockStatement' && body.body.at(-1)?.type === 'ThrowStatement';
