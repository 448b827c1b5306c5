// Prints types from their trees, so that layout, comments and quotes never show.
import type { BindingPattern, Node, TSMappedType, TSType, TSTypeParameter } from 'oxc-parser';
import { withoutBundlerSuffix, type Scope } from '../bind/entity';
import { importedName, keyText, literalText, patternText } from './literals';
import { inferredType, returnTypeOf } from '../link/inferred-type';
import { dotted, type Callable } from '../bind/syntax';

// How tightly each kind of type binds. One that binds less tightly than its place needs gets parentheses.
const [loose, union, intersection, operator, postfix] = [0, 1, 2, 3, 4];
const binding: Partial<Record<Node['type'], number>> = {
  TSFunctionType: loose,
  TSConstructorType: loose,
  TSConditionalType: loose,
  TSUnionType: union,
  TSIntersectionType: intersection,
  TSTypeOperator: operator,
  TSInferType: operator,
  TSTypeQuery: operator,
};

const modifier = (sign: TSMappedType['readonly'] | false, text: string) =>
  !sign ? '' : sign === '-' ? `-${text}` : text;

export class TypePrinter {
  /** The name of each type or value that was printed. */
  readonly mentions: { node: Node; isValue: boolean }[] = [];
  /** The type parameters that were printed, whose names mean nothing outside. */
  readonly typeParameters: string[] = [];

  constructor(private readonly scope: Scope) {}

  type(node: Node, least = loose): string {
    const text = this.bare(node);
    return least > loose && (binding[node.type] ?? postfix) < least ? `(${text})` : text;
  }

  /** `A & { … }`: for a type whose members are listed on their own. */
  outline(node: TSType): string {
    if (node.type === 'TSIntersectionType')
      return node.types
        .map((type) => (type.type === 'TSTypeLiteral' ? this.outline(type) : this.type(type, intersection)))
        .join(' & ');
    return node.type === 'TSTypeLiteral' && node.members.length > 0 ? '{ … }' : this.type(node);
  }

  /** A reference with its type arguments. */
  named(node: Node, typeArguments?: { params: TSType[] } | null, isValue = false): string {
    this.mentions.push({ node, isValue });
    const name =
      node.type === 'TSImportType' ? importedName(node.source.value, node.qualifier) : dotted(node);
    return (
      (name.includes('$') ? this.unnumbered(name) : name) +
      (typeArguments ? `<${this.list(typeArguments.params, ', ')}>` : '')
    );
  }

  generics(declared: { params: TSTypeParameter[] } | null | undefined): string {
    return declared
      ? `<${declared.params.map((parameter) => this.typeParameter(parameter)).join(', ')}>`
      : '';
  }

  /** `<T>(a: T): R`, or with `arrow` between the parameters and the result. */
  call(callable: Callable, arrow = ': ', hasResult = true): string {
    const head = `${this.generics(callable.typeParameters)}(${callable.params.map((node) => this.parameter(node)).join(', ')})`;
    const result = hasResult ? returnTypeOf(callable) : undefined;
    return result ? head + arrow + this.type(result) : head;
  }

  member(node: Node): string {
    switch (node.type) {
      case 'TSCallSignatureDeclaration':
      case 'TSFunctionType':
        return this.call(node);
      case 'TSConstructSignatureDeclaration':
        return `new ${this.call(node)}`;
      case 'TSIndexSignature':
        return `${node.readonly ? 'readonly ' : ''}[${this.parameter(node.parameters[0] as Node)}]${this.annotation(node)}`;
      case 'TSMethodSignature':
        return (
          (node.kind === 'method' ? '' : `${node.kind} `) +
          keyText(node) +
          (node.optional ? '?' : '') +
          this.call(node)
        );
      case 'TSPropertySignature':
        return (
          (node.readonly ? 'readonly ' : '') +
          keyText(node) +
          (node.optional ? '?' : '') +
          this.annotation(node)
        );
      default:
        return '…';
    }
  }

  /** A name that a bundler numbered, as it was imported or declared. */
  private unnumbered(name: string): string {
    const [first = '', ...rest] = name.split('.');
    const plain = withoutBundlerSuffix(first);
    const imported = plain === first ? undefined : this.scope.locals.get(first)?.alias?.target.path[0];
    return [imported?.includes(plain) ? imported : plain, ...rest].join('.');
  }

  private list = (nodes: Node[], separator: string, least = loose) =>
    nodes.map((node) => this.type(node, least)).join(separator);

  private annotation = ({ typeAnnotation }: { typeAnnotation?: { typeAnnotation: TSType } | null }) =>
    typeAnnotation ? `: ${this.type(typeAnnotation.typeAnnotation)}` : '';

  private typeParameter(node: TSTypeParameter): string {
    this.typeParameters.push(node.name.name);
    const constraint = node.constraint ? ` extends ${this.type(node.constraint)}` : '';
    const fallback = node.default ? ` = ${this.type(node.default)}` : '';
    return (node.const ? 'const ' : '') + withoutBundlerSuffix(node.name.name) + constraint + fallback;
  }

  private parameter(node: Node): string {
    if (node.type === 'TSParameterProperty') return this.parameter(node.parameter);
    if (node.type !== 'AssignmentPattern')
      return (
        patternText(node) + ('optional' in node && node.optional ? '?' : '') + this.annotation(node as object)
      );
    const constant = literalText(node.right);
    const type =
      (node.left as BindingPattern).typeAnnotation?.typeAnnotation ??
      (constant ? undefined : inferredType(node.right));
    const annotation = type ? `: ${this.type(type)}` : '';
    return constant
      ? `${patternText(node.left)}${annotation} = ${constant}`
      : `${patternText(node.left)}?${annotation}`;
  }

  private bare(node: Node): string {
    switch (node.type) {
      case 'TSTypeReference':
        return this.named(node.typeName, node.typeArguments);
      case 'TSImportType':
        return this.named(node, node.typeArguments);
      case 'TSTypeQuery':
        return `typeof ${this.named(node.exprName, node.typeArguments, true)}`;
      case 'TSUnionType':
        return this.list(node.types, ' | ', union);
      case 'TSIntersectionType':
        return this.list(node.types, ' & ', intersection);
      case 'TSArrayType':
        return `${this.type(node.elementType, postfix)}[]`;
      case 'TSIndexedAccessType':
        return `${this.type(node.objectType, postfix)}[${this.type(node.indexType)}]`;
      case 'TSTypeOperator':
        return `${node.operator} ${this.type(node.typeAnnotation, operator)}`;
      case 'TSLiteralType':
        return literalText(node.literal) ?? 'string';
      case 'TSTypeLiteral':
        return node.members.length > 0
          ? `{ ${node.members.map((member) => this.member(member)).join('; ')} }`
          : '{}';
      case 'TSFunctionType':
        return this.call(node, ' => ');
      case 'TSConstructorType':
        return `${node.abstract ? 'abstract ' : ''}new ${this.call(node, ' => ')}`;
      case 'TSTupleType':
        return `[${this.list(node.elementTypes, ', ')}]`;
      case 'TSNamedTupleMember':
        return `${node.label.name}${node.optional ? '?' : ''}: ${this.type(node.elementType)}`;
      case 'TSOptionalType':
        return `${this.type(node.typeAnnotation, postfix)}?`;
      case 'TSRestType':
        return `...${this.type(node.typeAnnotation)}`;
      case 'TSConditionalType':
        return `${this.type(node.checkType, union)} extends ${this.type(node.extendsType, node.extendsType.type === 'TSConditionalType' ? union : loose)} ? ${this.type(node.trueType)} : ${this.type(node.falseType)}`;
      case 'TSInferType':
        return `infer ${this.typeParameter(node.typeParameter)}`;
      case 'TSMappedType': {
        this.typeParameters.push(node.key.name);
        const keys = `${node.key.name} in ${this.type(node.constraint)}${node.nameType ? ` as ${this.type(node.nameType)}` : ''}`;
        const value = node.typeAnnotation ? `: ${this.type(node.typeAnnotation)}` : '';
        return `{ ${modifier(node.readonly, 'readonly ')}[${keys}]${modifier(node.optional, '?')}${value} }`;
      }
      case 'TSTemplateLiteralType': {
        const pieces = node.quasis.map(({ value }, index) => {
          const type = node.types[index];
          return value.raw.replace(/\r?\n/g, '\\n') + (type ? `\${${this.type(type)}}` : '');
        });
        return `\`${pieces.join('')}\``;
      }
      case 'TSTypePredicate': {
        const subject = node.parameterName.type === 'Identifier' ? node.parameterName.name : 'this';
        const claim = node.typeAnnotation ? ` is ${this.type(node.typeAnnotation.typeAnnotation)}` : '';
        return (node.asserts ? 'asserts ' : '') + subject + claim;
      }
      case 'TSJSDocNullableType':
        return `${this.type(node.typeAnnotation, union)} | null`;
      case 'TSJSDocNonNullableType':
        return this.type(node.typeAnnotation);
      case 'TSThisType':
        return 'this';
      default:
        return node.type.endsWith('Keyword') ? node.type.slice(2, -7).toLowerCase() : 'unknown';
    }
  }
}
