import { identify, labelled } from '../../reference/labels';
import {
  allPassages,
  GuideFault,
  statements,
  toInteger,
  unmarked,
  type Citation,
  type GuideSnapshot,
  type Passage,
} from '../../reference/snapshot';

/** Far more than any real guide lists. It bounds the work on one that is not. */
const mostEntries = 300;

const meanings = {
  subject: /subject/i,
  camera: /camera|lens/i,
  lighting: /light/i,
  style: /style|medium|photograph/i,
};

export interface VideoModel {
  name: string;
  /** What the CLI calls it, where a page says. */
  id?: string;
  /** Each is empty where no page states it. */
  seconds: number[];
  ratios: string[];
  resolutions: string[];
  cite: Citation;
}

/** The same for "Google Veo 3.1" and `veo3_1`, and for "Kling 3" and "Kling 3.0". */
export const modelKey = (name: string) =>
  name
    .toLowerCase()
    .replace(/^google |\bpro$|\(video\)|(?<=\d)[._]0/g, '')
    .replace(/[^a-z\d]/g, '');

/** The first list whose bold labels name a subject and at least two other parts of a prompt. */
export function readParts(pages: GuideSnapshot[]) {
  const bullets = allPassages(pages).flatMap(({ type, text, plain, cite }) =>
    type === 'paragraph' && text.startsWith('**') ? labelled(plain, cite) : [],
  );
  for (const heading of new Set(bullets.slice(0, mostEntries).map(({ cite }) => cite.heading))) {
    const parts = identify(
      bullets.filter(({ cite }) => cite.heading === heading),
      meanings,
    );
    const known = parts.filter(({ id }) => id in meanings);
    if (known.length >= 3 && known.some(({ id }) => id === 'subject')) return parts;
  }
  throw new GuideFault(`${pages[0]?.record.url} does not list the parts of a prompt`);
}

function secondsIn(text: string): number[] {
  const [, from, to] = /duration (\d{1,3})s? ?(?:[–-]|to) ?(\d{1,3})/i.exec(text) ?? [];
  if (from && to)
    return Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => Number(from) + index);
  return (/duration ([^.;]*)/i.exec(text)?.[1]?.match(/\d+/g) ?? []).map(Number);
}

function modelIn(passage: Passage): VideoModel[] {
  const isRow = passage.type === 'row' && !passage.header && /video models/i.test(passage.section);
  const name = isRow ? unmarked(passage.cells[0] ?? '') : /^\*\*([^*:]+)\*\*/.exec(passage.text)?.[1];
  const text = passage.plain;
  const seconds = secondsIn(text);
  const ratios = text.match(/\b\d{1,2}:\d{1,2}\b|\bauto\b/g) ?? [];
  const isLimits =
    passage.type === 'paragraph' && ratios.length > 0 && (seconds.length > 0 || /video/i.test(name ?? ''));
  if (!name || !(isRow || isLimits)) return [];
  const resolutions =
    /(?:resolution|caps at) [^.;]*/i
      .exec(text)?.[0]
      .toLowerCase()
      .match(/\d+[pk]\b/g) ?? [];
  return [
    {
      name,
      id: /^\*\*[^*]+\*\* \(`(\w+)`\)/.exec(passage.text)?.[1],
      seconds,
      ratios,
      resolutions,
      cite: passage.cite,
    },
  ];
}

export type VideoCapabilities = ReturnType<typeof readCapabilities>;

export function readCapabilities(pages: GuideSnapshot[], fallback: GuideSnapshot[]) {
  const entries = [pages, fallback].flatMap((each) =>
    allPassages(each).flatMap(modelIn).slice(0, mostEntries),
  );
  // A model's limits come from the first page that states them, and are cited there.
  const models = [...new Set(entries.map(({ name }) => modelKey(name)))].flatMap((key) => {
    const same = entries.filter(({ name }) => modelKey(name) === key);
    const best = same.find(({ ratios }) => ratios.length > 0) ?? same[0];
    return best ? [{ ...best, id: same.find(({ id }) => id)?.id }] : [];
  });
  const [tokens] = statements(pages, /(?:under|most|than) (?:about |roughly )?~?([\d,]+) tokens/i);
  const positives = statements(pages, /instead of ["“]no (.+?)["”] (?:→|->) ["“](.+?)["”]/i);
  return {
    models,
    defaultModel: statements([...pages, ...fallback], /^Video: (\w+)/)[0]?.groups[0] ?? '',
    tokens: tokens ? toInteger(tokens.groups[0]) : Infinity,
    positives: positives.map(({ groups: [unwanted = '', positive = ''], cite }) => ({
      unwanted,
      positive,
      cite,
    })),
  };
}
