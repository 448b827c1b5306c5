// Reads JSDoc types into the nodes that TypeScript syntax would have given.
import { parseSync, type Comment, type ParamPattern, type TSType } from 'oxc-parser';
import { nestsTooDeep } from '../package/nesting';
import { commentOf, tagsOf, type Tag } from '../describe/doc-comment';
import type { Part } from '../bind/entity';
import { namedType } from './inferred-type';
import { isDocComment } from '../package/source-file';
import type { Callable } from '../bind/syntax';

interface TypedTag {
  type?: TSType;
  name: string;
  isOptional: boolean;
}

const closureSpellings: [RegExp, string][] = [
  [/\.</g, '<'],
  [/\*|^\?$/g, 'any'],
  [/\bObject</g, 'Record<'],
  [/\bfunction\s*\([^()]*\)(\s*:\s*[\w.]+)?|\bfunction\b/g, 'Function'],
];

export function parseType(text: string): TSType | undefined {
  const code = closureSpellings
    .reduce((type, [spelling, replacement]) => type.replace(spelling, replacement), text)
    .replace(/\b(String|Number|Boolean)\b/g, (name) => name.toLowerCase());
  if (/^\w+$/.test(code)) return namedType(code);
  if (nestsTooDeep(code)) return undefined;
  const [alias] = parseSync('type.ts', `type T = ${code}`, { preserveParens: false }).program.body;
  const type = alias?.type === 'TSTypeAliasDeclaration' ? alias.typeAnnotation : undefined;
  // Positions in this tree are not the file's, so members must not be cited: the wrapper keeps them in the signature.
  const hasMembers =
    type?.type === 'TSTypeLiteral' || (type?.type === 'TSIntersectionType' && code.includes('{'));
  return hasMembers ? ({ type: 'TSJSDocNonNullableType', typeAnnotation: type, start: 0 } as TSType) : type;
}

/** `{type} name`, `{type=} name`, `{...type} name` or `{type} [name=default]`. */
export function typedTag({ text }: Tag): TypedTag {
  const body = text.trim();
  let end = 0;
  for (let depth = 0; body[0] === '{' && end < body.length && (end === 0 || depth > 0); end++)
    depth += body[end] === '{' ? 1 : body[end] === '}' ? -1 : 0;
  const written = body.slice(1, Math.max(end - 1, 0)).trim();
  const [, bracket, name = ''] = /^\s*(\[)?(?:\.\.\.)?([\w$.]+)/.exec(body.slice(end)) ?? [];
  const type = written.startsWith('...') ? `(${written.slice(3)})[]` : written.replace(/=$/, '');
  return { type: type ? parseType(type) : undefined, name, isOptional: !!bracket || written.endsWith('=') };
}

export const tagsNamed = (tags: Tag[], names: RegExp) =>
  tags.filter(({ name }) => names.test(name)).map(typedTag);

export const annotation = (type?: TSType) => type && { type: 'TSTypeAnnotation', typeAnnotation: type };

export const identifier = (name: string, start = 0) => ({ type: 'Identifier', name, start });

export const property = ({ name, type, isOptional }: TypedTag, start = 0) => ({
  type: 'TSPropertySignature',
  key: identifier(name, start),
  computed: false,
  optional: isOptional,
  typeAnnotation: annotation(type),
  start,
});

/** The `@param`s, with `options.name` folded into the type of `options`. */
export function parametersIn(tags: Tag[]): TypedTag[] {
  const all = tagsNamed(tags, /^(param|arg|argument)$/);
  const direct = all.filter(({ name }) => !name.includes('.'));
  return direct.map((parameter) => {
    const members = all.flatMap((inner) => {
      const [owner, name, deeper] = inner.name.split('.');
      return owner === parameter.name && name && !deeper ? [property({ ...inner, name })] : [];
    });
    return members.length > 0
      ? { ...parameter, type: { type: 'TSTypeLiteral', members } as TSType }
      : parameter;
  });
}

export function typeParametersIn(tags: Tag[]) {
  const params = tagsNamed(tags, /^template$/).map(({ name, type }) => ({
    name: identifier(name),
    constraint: type,
  }));
  return params.length > 0 ? { params } : undefined;
}

export function annotated(node: ParamPattern, tag: TypedTag | undefined): object {
  if (!tag) return node;
  if (node.type === 'AssignmentPattern') return { ...node, left: annotated(node.left, tag) };
  return {
    ...node,
    optional: tag.isOptional && node.type !== 'RestElement',
    typeAnnotation: annotation(tag.type),
  };
}

function tagsOfPart(part: Part): Tag[] {
  const comment = part.scope.file.isTyped ? undefined : commentOf(part);
  return comment && !definesType(comment) ? tagsOf(comment) : [];
}

export const jsDocType = (part: Part) =>
  part.scope.file.isTyped ? undefined : tagsNamed(tagsOfPart(part), /^type$/)[0]?.type;

export function withJsDocTypes(callable: Callable, part: Part): Callable {
  const tags = part.scope.file.isTyped ? [] : tagsOfPart(part);
  if (tags.length === 0) return callable;
  const documented = parametersIn(tags);
  // A function that reads `arguments` has its parameters only in the comment.
  const declared =
    callable.params.length > 0
      ? callable.params
      : documented.filter(({ name }) => name).map(({ name }) => identifier(name) as ParamPattern);
  const params = declared.map((node, index) => {
    const target =
      node.type === 'AssignmentPattern' ? node.left : node.type === 'RestElement' ? node.argument : node;
    return annotated(
      node,
      target.type === 'Identifier' ? documented.find(({ name }) => name === target.name) : documented[index],
    );
  });
  const returnType = annotation(tagsNamed(tags, /^returns?$/)[0]?.type);
  return { ...callable, params, returnType, typeParameters: typeParametersIn(tags) } as Callable;
}

export const definesType = (comment: Comment) =>
  isDocComment(comment) && /@(typedef|callback)\b/.test(comment.value);
