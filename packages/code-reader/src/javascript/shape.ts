// One view of the many nodes that can declare something.
import type { Class, Node, TSType } from 'oxc-parser';
import type { Part } from './entity';
import { inferredType } from './inferred-type';
import { jsDocType, withJsDocTypes } from './jsdoc-types';
import { isFunction, unwrapped, type Callable } from './syntax';

export interface Shape {
  callable?: Callable;
  class?: Class;
  /** As annotated, or as far as the value's syntax tells. */
  type?: TSType;
  value?: Node;
}

const shapes = new WeakMap<Part, Shape>();

export function shapeOf(part: Part): Shape {
  let shape = shapes.get(part);
  if (!shape) shapes.set(part, (shape = readShape(part)));
  return shape;
}

export const isClass = (part: Part) => shapeOf(part).class !== undefined;

function readShape(part: Part): Shape {
  const { node } = part;
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'TSMethodSignature':
    case 'TSCallSignatureDeclaration':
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
    default:
      return valueShape(part, undefined, node.start === part.nameAt ? undefined : node);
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
