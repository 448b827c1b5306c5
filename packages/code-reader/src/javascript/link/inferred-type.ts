// The types that syntax alone gives away, for code without annotations.
import type { Node, TSType } from 'oxc-parser';
import {
  dotted,
  isFunction,
  nameOf,
  propertiesOf,
  returnedValues,
  unwrapped,
  type Callable,
} from '../bind/syntax';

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

/** An object's keys are worth showing even where their types are unknown. */
function objectType(object: Node, params: Node[]): TSType | undefined {
  const properties = propertiesOf(object);
  if (object.type !== 'ObjectExpression' || properties.length !== object.properties.length) return undefined;
  const members = properties.map(({ property: { key, computed, value, kind } }) => {
    if (isFunction(value) && kind === 'init')
      return { ...value, type: 'TSMethodSignature', kind: 'method', key, computed };
    const typeAnnotation = typeOfResult(value, params);
    return {
      type: 'TSPropertySignature',
      key,
      computed,
      typeAnnotation: typeAnnotation && { typeAnnotation },
    };
  });
  return { type: 'TSTypeLiteral', members } as TSType;
}

function typeOfResult(expression: Node, params: Node[]): TSType | undefined {
  const value = unwrapped(expression);
  const parameter = params.find((node) => node.type === 'Identifier' && node.name === dotted(value));
  // Inside the body, a parameter's union may have been narrowed.
  const declared =
    parameter?.type === 'Identifier' && !parameter.optional
      ? parameter.typeAnnotation?.typeAnnotation
      : undefined;
  return /TypeReference|(String|Number|Boolean)Keyword/.test(declared?.type ?? '')
    ? declared
    : (inferredType(value) ?? objectType(value, params));
}

const identity = (type: TSType): string =>
  type.type === 'TSTypeReference'
    ? dotted(type.typeName)
    : type.type === 'TSTypeLiteral'
      ? type.members
          .map((member) =>
            'key' in member
              ? `${nameOf(member.key)} ${'typeAnnotation' in member && member.typeAnnotation && identity(member.typeAnnotation.typeAnnotation)}`
              : '',
          )
          .join()
      : type.type;

/** As annotated, or else the one type that every `return` plainly has. */
export function returnTypeOf({ returnType, params, body, async, generator }: Callable): TSType | undefined {
  if (returnType || !body || generator) return returnType?.typeAnnotation;
  const values = returnedValues(body);
  const types = values.map((value) => (value ? typeOfResult(value, params) : keyword('void')));
  const [first = types.length === 0 && !endsInThrow(body) ? keyword('void') : undefined] = types;
  const agree = first && types.every((type) => type && identity(type) === identity(first));
  if (!agree || (values.some(Boolean) && !alwaysReturns(body))) return undefined;
  return async ? namedType('Promise', { params: [first] }) : first;
}

/** Code that can run off its end also gives undefined. */
function alwaysReturns(node: Node | null | undefined): boolean {
  if (node?.type === 'BlockStatement') return node.body.some(alwaysReturns);
  if (node?.type === 'IfStatement') return alwaysReturns(node.consequent) && alwaysReturns(node.alternate);
  if (node?.type === 'TryStatement')
    return alwaysReturns(node.block) && (!node.handler || alwaysReturns(node.handler.body));
  return (
    !!node && (/^(Return|Throw)Statement$/.test(node.type) || !/Statement$|Declaration$/.test(node.type))
  );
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
