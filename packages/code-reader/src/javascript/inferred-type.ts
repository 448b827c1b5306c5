// The types that syntax alone gives away, for code without annotations.
import type { Node, TSType } from 'oxc-parser';
import { dotted, returnedValues, unwrapped, type Callable } from './syntax';

export const namedType = (typeName: Node | string, typeArguments?: { params: TSType[] } | null) =>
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
      return 'regex' in node
        ? namedType('RegExp')
        : keyword(node.value === null ? 'null' : typeof node.value);
    case 'TemplateLiteral':
      return keyword('string');
    case 'NewExpression':
      return dotted(node.callee) ? namedType(node.callee, node.typeArguments) : undefined;
    case 'JSXElement':
    case 'JSXFragment':
      return namedType('JSX.Element');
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
  return async ? namedType('Promise', { params: [first] }) : first;
}

/** A body that only throws stands in for one that returns something. */
const endsInThrow = (body: Node) =>
  body.type === 'BlockStatement' && body.body.at(-1)?.type === 'ThrowStatement';

/** The name of what a call gives, once it is awaited and known to be there. */
export function resultNameOf(type: TSType | undefined, isAwaited = true): Node | undefined {
  switch (type?.type) {
    case 'TSTypeReference':
      return isAwaited && /^Promise(Like)?$/.test(dotted(type.typeName))
        ? resultNameOf(type.typeArguments?.params[0])
        : type.typeName;
    case 'TSImportType':
      return type;
    case 'TSIntersectionType':
      return type.types.map((operand) => resultNameOf(operand, isAwaited)).find(Boolean);
    case 'TSUnionType': {
      const present = type.types.filter((option) => !/Null|Undefined|Void/.test(option.type));
      return present.length === 1 ? resultNameOf(present[0], isAwaited) : undefined;
    }
    default:
      return undefined;
  }
}
