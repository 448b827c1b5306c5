import { utcDate } from '../dates';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import { fileError } from '../errors';
import type { Addition } from './append';
import { type Decision } from './decision';
import { decisionLines } from './lines';
import { isoDate } from './written-date';

/** From the workspace root. harnish's own variable moves it. */
export const harnishFolder = (root: string) =>
  relative(root, resolve(root, process.env['ASSET_BASE_DIR'] || '.harnish')).replaceAll('\\', '/');

export const hasHarnish = (root: string) => existsSync(resolve(root, harnishFolder(root)));

const singleStore = 'harnish-assets.jsonl';

function recordFiles(root: string): string[] {
  const folder = harnishFolder(root);
  const assets = posix.join(folder, 'assets');
  try {
    const daily = existsSync(resolve(root, assets)) ? readdirSync(resolve(root, assets)).sort() : [];
    const names = ['harnish-rag.jsonl', ...daily.map((name) => `assets/${name}`), singleStore];
    return names.filter((name) => name.endsWith('.jsonl')).map((name) => posix.join(folder, name));
  } catch (error) {
    throw fileError('read', assets, error);
  }
}

/** Every decision record, in the order of writing. One at a time, so that a search holds few. */
export function* readHarnish(root: string, warnings: string[]): Generator<Decision> {
  for (const file of recordFiles(root)) {
    let line = 0;
    for (const text of decisionLines(root, file, warnings)) {
      line++;
      if (!text.trim()) continue;
      const record = parseRecord(text);
      const isDecision = asText(record?.['type']).toLowerCase() === 'decision';
      if (!record || (isDecision && !asText(record['title'])))
        warnings.push(`${file}:${line}: skipped, as it is not a JSON record with a title.`);
      else if (isDecision && record['compressed'] !== true) yield toDecision(record, file, line);
    }
  }
}

function parseRecord(line: string): Record<string, unknown> | undefined {
  try {
    return line.trimStart().startsWith('{') ? (JSON.parse(line) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

const asText = (value: unknown) => (typeof value === 'string' ? value.trim() : '');

function toDecision(record: Record<string, unknown>, file: string, line: number): Decision {
  const { title, body, tags, date, slug } = record;
  return {
    title: asText(title),
    body: asText(body),
    tags: (Array.isArray(tags) ? tags : asText(tags).split(',')).map(asText).filter(Boolean),
    date: isoDate(asText(date)) ?? '',
    slug: asText(slug),
    file,
    line,
  };
}

export interface NewRecord {
  title: string;
  body: string;
  context: string;
  tags: string[];
}

/** A decision record. `slug()` is final once the record has been appended. */
export function harnishRecord(root: string, record: NewRecord, now = new Date()) {
  const date = utcDate(now);
  const folder = harnishFolder(root);
  const usesSingleStore = existsSync(resolve(root, folder, singleStore));
  const wanted = slugOf(record.title);
  let slug = wanted;
  const addition: Addition = {
    path: posix.join(folder, usesSingleStore ? singleStore : `assets/decision-${date}.jsonl`),
    linesAfter(text) {
      const taken = new Set(Array.from(text.matchAll(/"slug": *"([^"\n]*)"/g), ([, used]) => used));
      for (let n = 2; taken.has(slug); n++) slug = `${wanted}-${n}`;
      const fields = { type: 'decision', slug, ...record, date, scope: 'generic', session: 'manual' };
      const access = { last_accessed_at: now.toISOString().replace(/\.\d+/, ''), access_count: 0 };
      return `${JSON.stringify({ ...fields, confidence: 'medium', schema_version: '0.0.2', ...access })}\n`;
    },
  };
  return { ...addition, slug: () => slug };
}

const slugOf = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 60) || createHash('md5').update(title).digest('hex').slice(0, 12);
