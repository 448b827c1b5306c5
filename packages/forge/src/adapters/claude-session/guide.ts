import { allPassages, GuideFault, type GuideSnapshot } from '../../reference/snapshot';

const modelName = /\b(opus|sonnet|haiku|fable|mythos)(?:[ _-]?(\d{1,2})(?:[.-](\d)\b)?(?!\d))?/i;

export interface Model {
  family: string;
  /** Such as "4.8". Empty where only the family was named. */
  version: string;
}

/** The first model that the text names, in any usual spelling: "Opus 4.8", claude-opus-4-8, claude-3-5-sonnet. */
export function modelIn(text: string): Model | undefined {
  const [, family, major, minor] =
    modelName.exec(text.replace(/(\d(?:[.-]\d)?)[ -](opus|sonnet|haiku)\b(?![ -]?\d\b)/i, '$2-$1')) ?? [];
  return family
    ? { family: family.toLowerCase(), version: [major, minor !== '0' && minor].filter(Boolean).join('.') }
    : undefined;
}

export const displayName = ({ family, version }: Model) =>
  `Claude ${family.charAt(0).toUpperCase()}${family.slice(1)} ${version}`.trim();

export const pageName = ({ family, version }: Model) =>
  `prompting-claude-${family}-${version.replace('.', '-')}.md`;

/** The model that a page is about. Its title decides, so a page under another's name is never taken for it. */
export function subjectOf({ text, record }: GuideSnapshot): Model | undefined {
  const title = /^(?:title:|#) +(.+)/m.exec(text)?.[1];
  return modelIn(title ?? /prompting-claude-[^/\\]*$/.exec(record.url)?.[0] ?? '');
}

export const pageFor = (model: Model, pages: GuideSnapshot[]) =>
  pages.find((page) => displayName(subjectOf(page) ?? { family: '', version: '' }) === displayName(model));

export type Layout = ReturnType<typeof readGeneralPage>;

/** What the general page says for all models: the tags for documents, and the sentence of identity. */
export function readGeneralPage(page: GuideSnapshot) {
  const passages = allPassages([page]);
  const sample = /<(\w+)>\s*<(\w+)(?: index="\d")?>\s*<(\w+)>[^<]*<\/\3>\s*<(\w+)>/;
  const layout = passages.find(({ text }) => /<document|<source>/.test(text) && sample.test(text));
  const mention = passages.find(({ text }) => text.includes('<document_content>'));
  const cite = (layout ?? mention)?.cite;
  if (!cite) throw new GuideFault(`${page.record.url} does not show how to tag documents`);
  const [, list = 'documents', item = 'document', source = 'source', content = 'document_content'] =
    sample.exec(layout?.text ?? '') ?? [];
  const identity = passages.find(
    (passage) =>
      passage.type === 'code' &&
      /identity|self-knowledge/i.test(`${passage.info} ${passage.cite.heading}`) &&
      modelIn(passage.text),
  );
  const models = [...page.text.matchAll(/\bClaude [A-Z]\w+ \d[\d.]*/g)].flatMap(
    ([name]) => modelIn(name) ?? [],
  );
  return { tags: { list, item, source, content }, cite, identity, models };
}
