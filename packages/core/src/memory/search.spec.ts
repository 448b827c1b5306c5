import { readFiles, tempFolder } from '@skf/testing/folders';
import { append } from './append';
import { harnishRecord } from './harnish';
import { searchDecisions } from './search';

const record = (title, date, more = {}) =>
  JSON.stringify({ type: 'decision', title, date, tags: [], ...more });
const titles = ({ decisions }) => decisions.map(({ title }) => title);

const root = tempFolder({
  'forge-memory/decisions.md':
    '## 2026-03-01 Logging: winston\nIt has transports.\n## 2026-01-01 Queues\nNo logging here.\n',
  '.harnish/harnish-rag.jsonl': record('Old caches', '2025-01-01'),
  '.harnish/assets/decision-2026-06-01.jsonl': `\ufeff${record('pino first', '2026-06-01', { tags: ['Logging'] })}\r\n\r\n{"type":"deci\r\n[1]\r\n${record('pino again', '2026-06-01', { tags: 'a, logging' })}\r\n`,
  '.harnish/harnish-assets.jsonl': [
    record('Logging failure', '2027-01-01', { type: 'failure' }),
    record('Logging summary', '2027-01-01', { compressed: true }),
    record('', '2027-01-01'),
    record('One repository policy', '2026-02-01', { body: '### Roles\n| Validation | CI | CI |' }),
    record('데이터베이스를 선택', '2026-02-02'),
  ].join('\n'),
});

it('searches every source, newest first, and reports each damaged line', () => {
  const found = searchDecisions(root, 'Should we change our LOGGING?');
  expect(titles(found)).toEqual(['pino again', 'pino first', 'Logging: winston', 'Queues']);
  expect(found.warnings.map((warning) => warning.split(': ')[0])).toEqual([
    '.harnish/assets/decision-2026-06-01.jsonl:3',
    '.harnish/assets/decision-2026-06-01.jsonl:4',
    '.harnish/harnish-assets.jsonl:3',
  ]);
});

it.each([
  ['cache', ['Old caches']],
  ['queue', ['Queues']],
  ['policies', ['One repository policy']],
  ['repo', []],
  ['which should we use', []],
  ['validation of roles', []],
  ['(c++ [', []],
  ['데이터베이스', ['데이터베이스를 선택']],
])('matches whole words and plurals: %s', (query, expected) => {
  expect(titles(searchDecisions(root, query))).toEqual(expected);
});

it('keeps the best matches within the limit, and can leave bodies out', () => {
  expect(titles(searchDecisions(root, 'winston logging', { limit: 1 }))).toEqual(['Logging: winston']);
  expect(titles(searchDecisions(root, 'transports', { titlesOnly: true }))).toEqual([]);
});

const draft = { title: 'Pino, over "winston"!', body: 'a\nb', context: 'c', tags: ['pino'] };
const day = new Date('2027-01-02T10:00:00.123Z');

it('writes the harnish fields, after a damaged last line that it leaves as it is', async () => {
  const file = '.harnish/harnish-assets.jsonl';
  const folder = tempFolder({ [file]: '{"torn' });
  await append(folder, harnishRecord(folder, draft, day));
  const [torn, line] = readFiles(folder)[file].split('\n');
  expect(torn).toBe('{"torn');
  expect(JSON.parse(line)).toEqual({
    ...draft,
    type: 'decision',
    slug: 'pino-over-winston',
    date: '2027-01-02',
    scope: 'generic',
    session: 'manual',
    confidence: 'medium',
    schema_version: '0.0.2',
    last_accessed_at: '2027-01-02T10:00:00Z',
    access_count: 0,
  });
});

it('gives concurrent records a slug each, and a hash to a title without Latin letters', async () => {
  const folder = tempFolder();
  const drafts = [draft, draft, draft, { ...draft, title: '선택' }];
  await Promise.all(drafts.map((each) => append(folder, harnishRecord(folder, each, day))));
  expect(Object.keys(readFiles(folder))).toEqual(['.harnish/assets/decision-2027-01-02.jsonl']);
  expect(searchDecisions(folder, 'pino').decisions.map(({ slug }) => slug)).toEqual(
    expect.arrayContaining([
      'pino-over-winston',
      'pino-over-winston-2',
      'pino-over-winston-3',
      expect.stringMatching(/^[\da-f]{12}$/),
    ]),
  );
});
