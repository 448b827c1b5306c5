// One view of the many nodes that can declare something.
import type { Node, TSType } from 'oxc-parser';
import type { Part, Reference, Shape } from '../bind/entity';
import { inferredType } from './inferred-type';
import { jsDocType, withJsDocTypes } from './jsdoc-types';
import { isFunction, unwrapped, type Callable } from '../bind/syntax';

export const shapeOf = (part: Part) => (part.shape ??= readShape(part));

export const isClass = (part: Part) => shapeOf(part).class !== undefined;

function readShape(part: Part): Shape {
  const { node } = part;
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'TSMethodSignature':
    case 'TSCallSignatureDeclaration':
    case 'TSFunctionType':
    case 'TSConstructSignatureDeclaration':
      return { callable: withJsDocTypes(node, part) };
    case 'MethodDefinition':
    case 'TSAbstractMethodDefinition':
      return { callable: withJsDocTypes(node.value, part) };
    case 'ClassDeclaration':
      return { class: node };
    case 'TSTypeAliasDeclaration':
      return { type: node.typeAnnotation };
    case 'VariableDeclarator':
      return valueShape(part, node.id.typeAnnotation?.typeAnnotation, node.init);
    case 'TSParameterProperty': {
      const { parameter } = node;
      const [target, value] =
        parameter.type === 'AssignmentPattern' ? [parameter.left, parameter.right] : [parameter];
      return valueShape(part, target.typeAnnotation?.typeAnnotation, value);
    }
    case 'TSPropertySignature':
    case 'TSIndexSignature':
      return valueShape(part, node.typeAnnotation?.typeAnnotation);
    case 'PropertyDefinition':
    case 'TSAbstractPropertyDefinition':
    case 'AccessorProperty':
    case 'TSAbstractAccessorProperty':
      return valueShape(part, node.typeAnnotation?.typeAnnotation, node.value);
    case 'Property':
      return valueShape(part, undefined, node.value);
    case 'TSInterfaceDeclaration':
    case 'TSEnumDeclaration':
    case 'TSEnumMember':
    case 'TSModuleDeclaration':
      return {};
    case 'Identifier':
    case 'Literal':
      // A name stands in for a value that is not known.
      return valueShape(part, undefined, node.start === part.nameAt ? undefined : node);
    default:
      return valueShape(part, undefined, node);
  }
}

function valueShape(part: Part, annotation: TSType | undefined, initial?: Node | null): Shape {
  const value = initial ? unwrapped(initial) : undefined;
  const type = annotation ?? jsDocType(part) ?? (value && inferredType(value));
  if (type?.type === 'TSFunctionType' && part.node.type !== 'TSIndexSignature') return { callable: type };
  if (type) return { type, value };
  if (isFunction(value)) return { callable: withJsDocTypes(value, part) };
  return value?.type === 'ClassExpression' ? { class: value } : { value };
}

/** A type parameter of the part, or of what holds it, hides a declared type of the same name. */
export function isTypeParameter({ from, path }: Reference, part: Part | undefined): boolean {
  for (; part && from === undefined; part = part.owner) {
    const { callable, class: declared } = shapeOf(part);
    const { typeParameters } = callable ?? declared ?? (part.node as Partial<Callable>);
    if (typeParameters?.params.some(({ name }) => name.name === path[0])) return true;
  }
  return false;
}
