import { identify, labelled } from '../../reference/labels';
import {
  allPassages,
  GuideFault,
  statements,
  toInteger,
  type Citation,
  type GuideSnapshot,
} from '../../reference/snapshot';

const meanings = {
  'use-case': /use case|slug/i,
  'asset-type': /asset|where .*used/i,
  description: /request|main prompt/i,
  'input-images': /input|role/i,
  scene: /scene|backdrop|environment/i,
  subject: /subject/i,
  style: /style|medium|illustration/i,
  camera: /composition|framing|placement/i,
  lighting: /light|mood/i,
  palette: /palette|colou?r/i,
  materials: /material|texture|surface/i,
  text: /\btext\b/i,
  avoid: /^avoid|negative/i,
  constraints: /constraint|must keep/i,
};

export interface Slug {
  slug: string;
  explanation: string;
  edits: boolean;
  cite: Citation;
}

const missing = (pages: GuideSnapshot[], what: string) =>
  new GuideFault(`${pages[0]?.record.url} has no ${what}`);

export function readLabels(pages: GuideSnapshot[]) {
  const fence = allPassages(pages).find(
    ({ type, cite }) => type === 'code' && /prompt schema/i.test(cite.heading),
  );
  const lines = fence?.text
    .split('\n')
    .flatMap((line, index) => labelled(line, { ...fence.cite, line: fence.line + 1 + index }));
  const labels = identify(lines ?? [], meanings);
  if (!labels.some(({ id }) => id === 'description'))
    throw missing(pages, 'labels under "Shared prompt schema"');
  return labels;
}

export function readTaxonomy(pages: GuideSnapshot[]): Slug[] {
  let edits = false;
  const slugs = allPassages(pages).flatMap(({ plain, section, cite }) => {
    if (!/taxonomy/i.test(section)) return [];
    const [, slug, explanation] = /^([a-z][a-z\d-]+)(?: [—–-]|:) (.+)/.exec(plain) ?? [];
    if (/^(edit|generate):?$/i.test(plain)) edits = /edit/i.test(plain);
    return slug && explanation ? [{ slug, explanation, edits, cite }] : [];
  });
  if (slugs.length === 0) throw missing(pages, 'slugs under "Use-case taxonomy"');
  return slugs;
}

export interface SizeLimits {
  edge: number;
  step: number;
  ratio: number;
  pixels: [least: number, most: number];
  cite?: Citation;
}

/** The skill states its size limits on two pages. Where they differ, the stricter holds. */
function readSizeLimits(pages: GuideSnapshot[]): SizeLimits {
  const numbers = (said: RegExp, group = 0) => {
    const found = statements(pages, said).map(({ groups }) => toInteger(groups[group]));
    if (found.length === 0) throw missing(pages, 'complete size limits');
    return found;
  };
  const edge = /(?:max\w*|longest) edge\D{0,50}(\d[\d,]*\d)/i;
  const pixels = /total pixels\D{0,30}(\d[\d,]*\d)\D{1,30}(\d[\d,]*\d)/i;
  const excludesEdge =
    statements(pages, /(?:max\w*|longest) edge[^\d=]{0,50}(?:less than|<) ?\d/i).length > 0;
  return {
    edge: Math.min(...numbers(edge)) - Number(excludesEdge),
    step: Math.max(1, ...numbers(/multiples? of (\d+)/i)),
    ratio: Math.min(...numbers(/ratio\D{0,30}(\d+(?:\.\d+)?):1\b/i)),
    pixels: [Math.max(...numbers(pixels)), Math.min(...numbers(pixels, 1))],
    cite: statements(pages, edge)[0]?.cite,
  };
}

export type ImageCapabilities = ReturnType<typeof readCapabilities>;

/** What only the API page says comes from the fallback where that page is absent, and is cited as such. */
export function readCapabilities(pages: GuideSnapshot[], fallback: GuideSnapshot[]) {
  const fact = (said: RegExp) => {
    const [found] = statements(pages, said).concat(statements(fallback, said));
    return { text: found?.groups[0] ?? '', cite: found?.cite };
  };
  const rows = statements([...pages, ...fallback], /^(gpt-image[\w.-]*) \| ([^|]*)\|(.*)/);
  return {
    size: readSizeLimits(pages),
    models: rows.map(({ groups: [name = '', qualities = '', rest = ''], cite }) => ({
      name,
      qualities: qualities.match(/\w+/g) ?? [],
      /** Empty where any size within the limits will do. */
      sizes: [...(rest.match(/\d+x\d+/g) ?? [])],
      cite,
    })),
    defaultModel: fact(/defaults to (gpt-image[\w.-]*\w)/),
    opaqueModel: fact(/(gpt-image[\w.-]*) does not (?:\w+ )?support[^.;]{0,30}transparent/),
    transparentModel: fact(/not support.{0,30}transparent.{0,40}?(gpt-image[\w.-]*\w)/),
    count: fact(/^n: \D{0,40}1[-–](\d+)/),
    formats: fact(/^output_format: (.+)/),
  };
}
