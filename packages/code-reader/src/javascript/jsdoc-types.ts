// Reads JSDoc types into the nodes that TypeScript syntax would have given.
import { parseSync, type Comment, type Node, type ParamPattern, type TSType } from 'oxc-parser';
import { declare } from './bind-module';
import { commentOf, tagsOf, type Tag } from './doc-comment';
import { partAt, type Part, type Scope } from './entity';
import { isDocComment } from './source-file';
import type { Callable } from './syntax';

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

const parsed = new Map<string, TSType | undefined>();

function parseType(text: string): TSType | undefined {
  if (!parsed.has(text)) {
    const code = closureSpellings
      .reduce((type, [spelling, replacement]) => type.replace(spelling, replacement), text)
      .replace(/\b(String|Number|Boolean)\b/g, (name) => name.toLowerCase());
    const [alias] = parseSync('type.ts', `type T = ${code}`, { preserveParens: false }).program.body;
    parsed.set(text, alias?.type === 'TSTypeAliasDeclaration' ? alias.typeAnnotation : undefined);
  }
  return parsed.get(text);
}

/** `{type} name`, `{type=} name`, `{...type} name` or `{type} [name=default]`. */
function typedTag({ text }: Tag): TypedTag {
  const body = text.trim();
  let end = 0;
  for (let depth = 0; body[0] === '{' && end < body.length && (end === 0 || depth > 0); end++)
    depth += body[end] === '{' ? 1 : body[end] === '}' ? -1 : 0;
  const written = body.slice(1, Math.max(end - 1, 0)).trim();
  const [, bracket, name = ''] = /^\s*(\[)?(?:\.\.\.)?([\w$.]+)/.exec(body.slice(end)) ?? [];
  const type = written.startsWith('...') ? `(${written.slice(3)})[]` : written.replace(/=$/, '');
  return { type: type ? parseType(type) : undefined, name, isOptional: !!bracket || written.endsWith('=') };
}

const tagsNamed = (tags: Tag[], names: RegExp) => tags.filter(({ name }) => names.test(name)).map(typedTag);

const annotation = (type?: TSType) => type && { type: 'TSTypeAnnotation', typeAnnotation: type };

const identifier = (name: string, start = 0) => ({ type: 'Identifier', name, start });

const property = ({ name, type, isOptional }: TypedTag, start = 0) => ({
  type: 'TSPropertySignature',
  key: identifier(name, start),
  computed: false,
  optional: isOptional,
  typeAnnotation: annotation(type),
  start,
});

/** The `@param`s, with `options.name` folded into the type of `options`. */
function parametersIn(tags: Tag[]): TypedTag[] {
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

function typeParametersIn(tags: Tag[]) {
  const params = tagsNamed(tags, /^template$/).map(({ name, type }) => ({
    name: identifier(name),
    constraint: type,
  }));
  return params.length > 0 ? { params } : undefined;
}

function annotated(node: ParamPattern, tag: TypedTag | undefined): object {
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
  const params = callable.params.map((node, index) => {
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

const definesType = (comment: Comment) =>
  isDocComment(comment) && /@(typedef|callback)\b/.test(comment.value);

/** A module exports each `@typedef` and `@callback` between its statements. */
export function bindTypeDefinitions(scope: Scope): void {
  const { comments, statements } = scope.file;
  let next = 0;
  for (const comment of comments.filter(definesType)) {
    while ((statements[next]?.end ?? Infinity) <= comment.start) next++;
    if ((statements[next]?.start ?? Infinity) < comment.start) continue;
    const tags = tagsOf(comment);
    const starts = tags.flatMap(({ name }, index) => (/^(typedef|callback)$/.test(name) ? [index] : []));
    let position = 0;
    const positionOf = (name: string, tag: string) => {
      const tagAt = comment.value.indexOf(`@${tag}`, position);
      const typeEnd = comment.value
        .slice(tagAt)
        .search(new RegExp(`[\\s[}]${name.replace(/[$.]/g, '\\$&')}(?![\\w$])`));
      position = tagAt + 1;
      return comment.start + 2 + tagAt + typeEnd + 1;
    };
    starts.forEach((start, index) => {
      const own = tags.slice(index === 0 ? 0 : start, starts[index + 1]);
      const tag = tags[start] as Tag;
      const { name, type } = typedTag(tag);
      if (!name || name.includes('.')) return;
      const id = identifier(name, positionOf(name, tag.name));
      const members = tagsNamed(own, /^prop(erty)?$/)
        .filter((member) => !member.name.includes('.'))
        .map((member) => property(member, positionOf(member.name, 'prop')));
      const params = parametersIn(own).map((parameter) =>
        annotated(identifier(parameter.name) as ParamPattern, parameter),
      );
      const returnType = annotation(tagsNamed(own, /^returns?$/)[0]?.type ?? parseType('void'));
      // Positions in a parsed type are not the file's, so its members stay in the signature.
      const written =
        type?.type === 'TSTypeLiteral' || type?.type === 'TSIntersectionType'
          ? { type: 'TSJSDocNonNullableType', typeAnnotation: type }
          : type;
      const typeAnnotation =
        tag.name === 'callback'
          ? { type: 'TSFunctionType', params, returnType }
          : members.length > 0
            ? { type: 'TSTypeLiteral', members }
            : (written ?? parseType('unknown'));
      const node = {
        type: 'TSTypeAliasDeclaration',
        id,
        typeParameters: typeParametersIn(own),
        typeAnnotation,
        start: id.start,
      } as Node;
      declare(scope, name, true).parts.push(partAt(scope, node));
    });
  }
}
