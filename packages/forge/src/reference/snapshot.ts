import { markdownBlocks, type Block } from '@skf/core/markdown';
import { createHash } from 'node:crypto';

/** The reference cannot ground a draft: it is out of reach, out of date or in a shape that we do not know. */
export class GuideFault extends Error {}

export interface Citation {
  /** `web:URL`, `file:PATH` or `built-in:NAME`. */
  source: string;
  heading: string;
  line: number;
}

/** A block of a guide, and where it stands. A table row's text is its cells. `plain` has no code marks or bold. */
export type Passage = Block & { text: string; plain: string; section: string; cite: Citation };

export interface StalenessRecord {
  url: string;
  retrieved_at: string | null;
  visible_updated_at: string | null;
  version: string | null;
  content_hash: string;
  /** 1 at the adapter's own address, 0.5 at one that the person named, 0 for the built-in fallback. */
  canonicality_score: number;
  /** What shows that the text is current. */
  freshness: string;
}

export interface GuideSnapshot {
  source: string;
  text: string;
  record: StalenessRecord;
  readonly passages: Passage[];
}

export const frontmatter = /^---\n[^]{0,5000}?\n---(?=\n)/;

export const digest = (text: string) => createHash('sha256').update(text).digest('hex');

function passagesOf(text: string, source: string): Passage[] {
  const body = text.replace(frontmatter, (block) => block.replace(/.+/g, ''));
  let heading = '';
  let section = '';
  return markdownBlocks(body).map((block) => {
    if (block.type === 'heading') heading = block.text.slice(0, 200).replace(/[*`]|\b_|_\b/g, '');
    if (block.type === 'heading' && block.level <= 2) section = heading;
    const text = block.type === 'row' ? block.cells.join(' | ') : block.text;
    return { ...block, text, plain: unmarked(text), section, cite: { source, heading, line: block.line } };
  });
}

export function snapshot(source: string, text: string, record: Partial<StalenessRecord>): GuideSnapshot {
  let passages: Passage[] | undefined;
  return {
    source,
    text,
    record: {
      url: source,
      retrieved_at: null,
      visible_updated_at: null,
      version: null,
      content_hash: `sha256:${digest(text)}`,
      canonicality_score: 0,
      freshness: 'not checked',
      ...record,
    },
    get passages() {
      return (passages ??= passagesOf(text, source));
    },
  };
}

export const builtIn = (name: string, text: string) =>
  snapshot(`built-in:${name}`, text.replaceAll('\r\n', '\n'), {});

export const isBuiltIn = ({ source }: { source: string }) => source.startsWith('built-in:');

export const allPassages = (pages: GuideSnapshot[]) => pages.flatMap(({ passages }) => passages);

/** Each place where the pages say something, with the pattern's groups. */
export function statements(pages: GuideSnapshot[], said: RegExp): { groups: string[]; cite: Citation }[] {
  return allPassages(pages).flatMap(({ plain, cite }) => {
    const found = said.exec(plain);
    return found ? [{ groups: found.slice(1), cite }] : [];
  });
}

export const unmarked = (markdown: string) => markdown.slice(0, 4000).replace(/`|\*\*/g, '');

export const toInteger = (digits = '') => Number(digits.replaceAll(',', ''));
