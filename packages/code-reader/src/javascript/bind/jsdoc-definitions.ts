// A JavaScript module exports the types that its comments define.
import type { Comment, Node, ParamPattern } from 'oxc-parser';
import { declare } from './bind-module';
import { tagsOf, type Tag } from '../describe/doc-comment';
import { partAt, type Scope } from './entity';
import {
  annotated,
  annotation,
  definesType,
  identifier,
  parametersIn,
  parseType,
  property,
  tagsNamed,
  typedTag,
  typeParametersIn,
} from '../link/jsdoc-types';

const isDefinition = ({ name }: Tag) => name === 'typedef' || name === 'callback';

/** Binds each `@typedef` and `@callback` that stands between the file's statements. */
export function bindTypeDefinitions(scope: Scope): void {
  const { comments, statements } = scope.file;
  let next = 0;
  for (const comment of comments.filter(definesType)) {
    while ((statements[next]?.end ?? Infinity) <= comment.start) next++;
    if ((statements[next]?.start ?? Infinity) < comment.start) continue;
    const tags = tagsOf(comment);
    const starts = tags.flatMap((tag, index) => (isDefinition(tag) ? [index] : []));
    const locate = nameLocator(comment);
    starts.forEach((start, index) =>
      bindDefinition(scope, tags.slice(index === 0 ? 0 : start, starts[index + 1]), locate),
    );
  }
}

/** Finds the name of each tag in turn, as a position in the file. */
function nameLocator({ value, start }: Comment) {
  let position = 0;
  return (tag: string, name: string) => {
    position = value.indexOf(`@${tag}`, position) + 1;
    const offset = value
      .slice(position)
      .search(new RegExp(`(?<=[\\s[}])${name.replaceAll('$', '\\$&')}(?![\\w$])`));
    return start + '/*'.length + position + offset;
  };
}

function bindDefinition(scope: Scope, tags: Tag[], locate: (tag: string, name: string) => number): void {
  const tag = tags.find(isDefinition) as Tag;
  const { name, type = parseType('unknown') } = typedTag(tag);
  if (!name || name.includes('.')) return;
  const id = identifier(name, locate(tag.name, name));
  const members = tagsNamed(tags, /^prop(erty)?$/)
    .filter((member) => !member.name.includes('.'))
    .map((member) => property(member, locate('prop', member.name)));
  const typeAnnotation =
    tag.name === 'callback'
      ? callbackType(tags)
      : members.length > 0
        ? { type: 'TSTypeLiteral', members }
        : type;
  const node = {
    type: 'TSTypeAliasDeclaration',
    id,
    typeParameters: typeParametersIn(tags),
    typeAnnotation,
    start: id.start,
  };
  declare(scope, name, true).parts.push(partAt(scope, node as Node));
}

const callbackType = (tags: Tag[]) => ({
  type: 'TSFunctionType',
  params: parametersIn(tags).map((parameter) =>
    annotated(identifier(parameter.name) as ParamPattern, parameter),
  ),
  returnType: annotation(tagsNamed(tags, /^returns?$/)[0]?.type ?? parseType('void')),
});
