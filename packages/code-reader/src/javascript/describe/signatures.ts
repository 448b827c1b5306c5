// The kind of a thing, and one line of code for each of its declarations.
import type { Class, Node } from 'oxc-parser';
import type { Kind } from '../../api';
import { withoutBundlerSuffix, type Entity, type Part } from '../bind/entity';
import { commentOf } from './doc-comment';
import { isConstructor } from '../link/members';
import { isClass, shapeOf } from '../link/shape';
import { dotted, type Callable } from '../bind/syntax';
import { literalText, propertyName } from './literals';
import type { TypePrinter } from './type-printer';
import { decoratorsOf, sketch, valueText } from './value-sketch';

/** Of merged declarations, the earliest here names the whole. */
const precedence: Kind[] = ['class', 'function', 'enum', 'variable', 'interface', 'type', 'namespace'];

const kindsByNode: Partial<Record<Node['type'], Kind>> = {
  TSInterfaceDeclaration: 'interface',
  TSTypeAliasDeclaration: 'type',
  TSEnumDeclaration: 'enum',
  TSModuleDeclaration: 'namespace',
  TSEnumMember: 'variant',
  TSCallSignatureDeclaration: 'call',
  TSFunctionType: 'call',
  TSConstructSignatureDeclaration: 'constructor',
};

const accessorOf = ({ node }: Part) =>
  'kind' in node && (node.kind === 'get' || node.kind === 'set') ? node.kind : undefined;

function kindOfPart(part: Part, isMember?: boolean): Kind {
  const { node } = part;
  const isCallable = shapeOf(part).callable && !accessorOf(part);
  if (node.type === 'MethodDefinition' && node.kind === 'constructor') return 'constructor';
  if (!isMember && isClass(part)) return 'class';
  return (
    kindsByNode[node.type] ??
    (isMember ? (isCallable ? 'method' : 'property') : isCallable ? 'function' : 'variable')
  );
}

export function kindOf(entity: Entity): Kind {
  if (!entity.isMember && isConstructor(entity)) return 'class';
  const kinds = entity.parts.map((part) => kindOfPart(part, entity.isMember));
  return (kinds.length > 1 && precedence.find((kind) => kinds.includes(kind))) || (kinds[0] ?? 'variable');
}

/** The parts that callers see: an implementation is hidden behind its overloads. */
export function visibleParts({ parts }: Entity): Part[] {
  if (parts.length === 1) return parts;
  const isOverload = (part: Part) => !!shapeOf(part).callable && !shapeOf(part).callable?.body;
  return parts.some(isOverload) ? parts.filter((part) => !shapeOf(part).callable?.body) : parts;
}

/** The places that declare a thing, starting with one that gives it its kind. */
export function leadingParts(entity: Entity): Part[] {
  const { parts, alias, isMember } = entity;
  if (parts.length <= 1) return parts.length === 0 && alias ? [alias.part] : parts;
  const kind = kindOf(entity);
  const leads = (part: Part) => kindOfPart(part, isMember) === kind;
  const visible = visibleParts(entity);
  // The doc comment may be on an implementation that is hidden.
  return [
    ...new Set([
      ...visible.filter(leads),
      ...visible,
      ...parts.filter((part) => !visible.includes(part) && !visible.some(commentOf)),
    ]),
  ];
}

/** `callable` is given where the part only names a function that is declared elsewhere. */
export function signatureOf(
  entity: Entity,
  part: Part,
  print: TypePrinter,
  callable = shapeOf(part).callable,
): string {
  if (entity.isMember) return memberSignature(entity.name, part, print, callable);
  const name = withoutBundlerSuffix(entity.name);
  const { node } = part;
  const shape = shapeOf(part);
  switch (node.type) {
    case 'TSInterfaceDeclaration': {
      const head = `interface ${name}${print.generics(node.typeParameters)}`;
      return (
        head +
        heritage(
          'extends',
          node.extends.map((base) => print.named(base.expression, base.typeArguments)),
        )
      );
    }
    case 'TSTypeAliasDeclaration':
      return `type ${name}${print.generics(node.typeParameters)} = ${print.outline(node.typeAnnotation)}`;
    case 'TSEnumDeclaration':
      return `${node.const ? 'const ' : ''}enum ${name}`;
    case 'TSModuleDeclaration':
      return `namespace ${name}`;
  }
  if (shape.class) return classSignature(name, shape.class, print);
  if (callable && accessorOf(part))
    return `const ${name}${callable.returnType ? `: ${print.type(callable.returnType.typeAnnotation)}` : ''}`;
  if (callable)
    return `${asyncWord(callable)}function${callable.generator ? '*' : ''} ${name}${print.call(callable, ': ', part.scope.file.isTyped || !isConstructor(entity))}`;
  return `${part.keyword ?? 'const'} ${name}${valueText(part, print, true)}`;
}

/** An annotated result already says that it is a promise. */
const asyncWord = (callable: Callable) => (callable.async && !callable.returnType ? 'async ' : '');

const heritage = (word: string, names: string[]) => (names.length > 0 ? ` ${word} ${names.join(', ')}` : '');

function classSignature(name: string, node: Class, print: TypePrinter): string {
  const { superClass, superTypeArguments } = node;
  const head = `${node.abstract ? 'abstract ' : ''}class ${name}${print.generics(node.typeParameters)}`;
  const base =
    superClass &&
    (dotted(superClass) ? print.named(superClass, superTypeArguments, true) : sketch(superClass, print));
  const interfaces = (node.implements ?? []).map((type) => print.named(type.expression, type.typeArguments));
  return (
    decoratorsOf(node.decorators) +
    head +
    heritage('extends', base ? [base] : []) +
    heritage('implements', interfaces)
  );
}

function memberSignature(name: string, part: Part, print: TypePrinter, callable?: Callable): string {
  const { node } = part;
  const kind = kindOfPart(part, true);
  if (node.type === 'TSEnumMember') {
    const value = node.initializer && literalText(node.initializer);
    return propertyName(name) + (value ? ` = ${value}` : '');
  }
  if (node.type === 'TSIndexSignature' || node.type === 'TSConstructSignatureDeclaration' || kind === 'call')
    return print.member(node);
  if (callable && kind === 'constructor') return `constructor${print.call(callable, ': ', false)}`;
  const has = (flag: string, holder: object = node) => (holder as Record<string, unknown>)[flag] === true;
  const accessor = accessorOf(part);
  const modifiers =
    decoratorsOf('decorators' in node ? node.decorators : []) +
    ('accessibility' in node && node.accessibility === 'protected' ? 'protected ' : '') +
    (part.isStatic ? 'static ' : '') +
    (node.type.startsWith('TSAbstract') ? 'abstract ' : '');
  const label =
    propertyName(name) +
    (has('optional', node.type === 'TSParameterProperty' ? node.parameter : node) ? '?' : '');
  if (!callable)
    return modifiers + (has('readonly') ? 'readonly ' : '') + label + valueText(part, print, false);
  const prefix = accessor ? `${accessor} ` : asyncWord(callable) + (callable.generator ? '*' : '');
  return modifiers + prefix + label + print.call(callable, ': ', accessor !== 'set');
}
