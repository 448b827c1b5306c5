import type { Comment } from 'oxc-parser';
import type { Doc } from '../../api';
import type { Part } from '../bind/entity';
import { isDocComment, type SourceFile } from '../package/source-file';

export interface Tag {
  /** Empty for the text before the first tag. */
  name: string;
  text: string;
}

export const commentOf = ({ scope, docAt }: Part) => scope.file.docBefore(docAt);

const withoutStars = ({ value }: Comment) => value.slice(1).replace(/\n[ \t]*\* ?/g, '\n');

/** A doc comment's sections. An `@` in fenced code, such as a decorator, starts none. */
export function tagsOf(comment: Comment): Tag[] {
  let tag = { name: '', text: '' };
  const tags = [tag];
  let isFenced = false;
  for (const line of withoutStars(comment).split('\n')) {
    const start = isFenced ? null : /^\s*@([a-z][\w-]*)(?:\s|$|(?=[{:]))/.exec(line);
    if (start) tags.push((tag = { name: start[1] as string, text: line.slice(start[0].length) }));
    else tag.text += `\n${line}`;
    if (line.includes('```') && line.split('```').length % 2 === 0) isFenced = !isFenced;
  }
  return tags;
}

const linkTag = /\{@(?:link(?:code|plain)?|apilink)\s+([^\s|}]+)[\s|]*([^{}]*)\}/g;

const longestSummary = 2000;

function firstParagraph(text?: string): string {
  if (!text) return '';
  const body = text
    .trim()
    .slice(0, longestSummary)
    .replace(/^(#+ .*\n\s*)+/, '');
  const end = body.search(/\n[ \t]*(\n|```)|^```/);
  return (end < 0 ? body : body.slice(0, end))
    .replace(
      linkTag,
      (_, target: string, label: string) =>
        label.trim() || (target.includes('://') ? target : `\`${target}\``),
    )
    .replace(/<\/?(p|b|i|em|strong|br|a|ul|li|note|important)(\s[^<>]*)?\/?>/g, '')
    .replace(/<\/?code>/g, '`')
    .replace(/\s+/g, ' ')
    .trim();
}

function dedented(code: string): string {
  const lines = code.split('\n');
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines
    .map((line) => line.slice(indent).trimEnd())
    .join('\n')
    .trim();
}

function examplesIn({ name, text }: Tag): string[] {
  if (!text.includes('```'))
    return name === 'example' ? [dedented(text.replace(/<caption>.{0,500}<\/caption>/, ''))] : [];
  return text.split('```').flatMap((block, index) => {
    const language =
      index % 2 === 1 ? /^[ \t]*([cm]?[jt]sx?|javascript|typescript)?(?:[ \t].*)?\n/i.exec(block) : null;
    return language && (language[1] || name === 'example') ? [dedented(block.slice(language[0].length))] : [];
  });
}

export function docOf(comment: Comment | undefined): Doc {
  const doc: Doc = {};
  if (!comment) return doc;
  // Most comments are a sentence, and there are thousands of them.
  const tags = comment.value.includes('@') ? tagsOf(comment) : [{ name: '', text: withoutStars(comment) }];
  const text = (name: string) => tags.find((tag) => tag.name === name)?.text;
  for (const name of ['summary', '', 'description', 'desc', 'classdesc', 'public', 'remarks']) {
    const summary = firstParagraph(text(name));
    if (summary) {
      doc.summary = summary;
      break;
    }
  }
  const examples = tags.flatMap(examplesIn).filter(Boolean);
  if (examples.length > 0) doc.examples = examples;
  // People also write the tag at the end of a one-line comment.
  const deprecated = text('deprecated') ?? /\s@deprecated\b(.*)/.exec(text('') ?? '')?.[1];
  if (deprecated !== undefined) doc.deprecated = firstParagraph(deprecated).replace(/^[-:] ?/, '');
  return doc;
}

const aboutFile =
  /@(packageDocumentation|fileoverview|file|license|copyright|typedef|callback)\b|^\*[\s*]*(!|Copyright\b)/;

/** A part's own doc, which a licence header or a type definition above it is not. */
export function docOfPart(part: Part): Doc {
  const comment = commentOf(part);
  return docOf(comment && aboutFile.test(comment.value) ? undefined : comment);
}

/** The doc of merged declarations, the leading one first. A function is deprecated only when every overload is. */
export function docOfParts(parts: Part[], isOverload: (part: Part) => boolean): Doc {
  const docs = parts.map(docOfPart);
  const [lead = {}] = docs;
  if (docs.length === 1) return lead;
  const isDeprecated =
    lead.deprecated !== undefined &&
    parts.every((part, index) => !isOverload(part) || docs[index]?.deprecated !== undefined);
  const current = isDeprecated ? docs : docs.filter((doc) => doc.deprecated === undefined);
  const summary = [...current, ...docs].find((doc) => doc.summary)?.summary;
  const examples = [...new Set(current.flatMap((doc) => doc.examples ?? []))];
  return {
    ...(summary && { summary }),
    ...(examples.length > 0 && { examples }),
    ...(isDeprecated && { deprecated: lead.deprecated }),
  };
}

export function docOfFile(file: SourceFile): Doc {
  const comment = file.comments
    .slice(0, 3)
    .find((first) => isDocComment(first) && /@(packageDocumentation|module)\b/.test(first.value));
  // Some write the description under the tag.
  return docOf(
    comment && { ...comment, value: comment.value.replace(/@(packageDocumentation|module)\b.*/, '') },
  );
}

export const isHidden = (part: Part) =>
  /(^|[\s*])@(internal|private|ignore|hidden|api private)\b/.test(commentOf(part)?.value ?? '');
