import { readFiles, tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { append, previewAddition } from './append';
import { decisionLog, logEntry, readDecisionLog } from './decision-log';

const day = new Date('2027-01-02T23:30:00Z');
const parseDecisionLog = (text) => readDecisionLog(tempFolder({ [decisionLog]: text }));
const read = (text) => parseDecisionLog(text).decisions.map(({ date, title, body }) => [date, title, body]);

it.each([
  '## 2027-01-13 Use pnpm',
  '## [2027-01-13] [Use pnpm]',
  '## [2027-01-13] Use pnpm',
  '### 2027-01-13: Use pnpm',
  '### 2027-01-13 — Use pnpm',
  '## 2027/1/13 - Use pnpm',
  '## **2027-01-13** Use pnpm  ',
  '## 2027-01-13T09:30:00Z Use pnpm',
  '## 13 January 2027: Use pnpm',
  '## Jan 13th, 2027: Use pnpm',
  '## 13.01.2027 Use pnpm',
  '## 1/13/2027 Use pnpm',
  '## Use pnpm (2027-01-13)',
])('reads %s', (heading) => {
  expect(read(`# Log\r\n\r\n${heading}\r\n**Why:** speed\r\n\r\n`)).toEqual([
    ['2027-01-13', 'Use pnpm', '**Why:** speed'],
  ]);
});

it('reads table rows in any column order, and keeps subsections with their entry', () => {
  const text = `## 2027-01-01 One\n### Why\nspeed\n## Older\n\n| Decision | **date** | Rationale |\n|:--|--|--|\n| a \\| b | 2026-05-06 | cheap |\n| | | |\n| Two | | |\n\n| Name | Date |\n|--|--|\n| x | 2026-01-01 |\n`;
  expect(read(text)).toEqual([
    ['2027-01-01', 'One', '### Why\nspeed'],
    ['2026-05-06', 'a | b', 'cheap'],
    ['', 'Two', ''],
  ]);
});

it('passes over samples in fences and comments, but not past one that is never closed', () => {
  const text = '<!--\n## 2020-01-01 x\n-->\n~~~\n## 2020-01-02 y\n~~~\n```\n## 2027-01-01 Real\n';
  expect(parseDecisionLog(text)).toMatchObject({
    decisions: [{ title: 'Real', line: 8 }],
    warnings: [`${decisionLog}:7: this \`\`\` is never closed.`],
  });
});

it.each(['01/02/2027', '2027-02-30'])('does not guess at %s', (date) => {
  expect(parseDecisionLog(`\n## ${date} Use pnpm`)).toMatchObject({
    decisions: [{ title: 'Use pnpm', date: '' }],
    warnings: [expect.stringContaining(`:2: "${date}" is no clear date`)],
  });
});

it('starts a log, with plain words left plain', async () => {
  const root = tempFolder();
  await append(root, logEntry('We use `pnpm`, never yarn, in every package of ours.', day));
  expect(readFiles(root)[decisionLog]).toBe(
    '# Decisions\n\n## 2027-01-02 We use \\`pnpm\\`, never yarn, in every package\nWe use `pnpm`, never yarn, in every package of ours.\n',
  );
});

it('gives any words back exactly, as one decision', () => {
  const pieces = fc.constantFrom(
    '\n',
    '## 2020-01-01 x',
    '```',
    '<!--',
    '| Date | Decision |',
    '~~~',
    '!`ls`',
  );
  const words = fc
    .array(fc.oneof(pieces, fc.string()))
    .map((parts) => parts.join('').trim())
    .filter(Boolean);
  fc.assert(
    fc.property(words, (text) => {
      const log = logEntry(text, day).linesAfter('') + logEntry('last', day).linesAfter('x');
      expect(parseDecisionLog(log)).toMatchObject({
        decisions: [{ date: '2027-01-02', body: text }, { body: 'last' }],
        warnings: [],
      });
    }),
    { seed: 6, numRuns: 200 },
  );
});

it('appends after any bytes, in their line ends', async () => {
  const before = Buffer.concat([Buffer.from('\ufeff# Ours\r\ncaf'), Buffer.from([0xe9])]);
  const root = tempFolder({ [decisionLog]: before });
  await append(root, logEntry('x', day));
  expect(readFileSync(join(root, decisionLog))).toEqual(
    Buffer.concat([before, Buffer.from('\r\n\r\n## 2027-01-02 x\r\nx\r\n')]),
  );
});

it('neither reads nor extends a UTF-16 log', () => {
  const root = tempFolder({ [decisionLog]: Buffer.from('\ufeff## 2027-01-01 x', 'utf16le') });
  expect(readDecisionLog(root).warnings).toEqual([expect.stringContaining('save it as UTF-8')]);
  expect(() => previewAddition(root, logEntry('x'))).toThrow('not UTF-8');
});

it('refuses more lines than the limit', () => {
  expect(() => read('\n'.repeat(1_000_000))).toThrow('more than the limit of 1000000 lines');
});
