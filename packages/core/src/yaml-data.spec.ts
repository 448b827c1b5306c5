import { tempFolder } from '@skf/testing/folders';
import { nodeScript } from '@skf/testing/node-script';
import { run } from '@skf/testing/programs';
import fc from 'fast-check';
import * as v from 'valibot';
import { parse } from 'yaml';
import { SkfError } from './errors';
import { parseYaml } from './yaml-data';

const read = (text, options = {}) => parseYaml(text, v.unknown(), { file: 'f', ...options });

it.each(['\n', '\r\n', '\r'])('ends a line at %j', (end) => {
  const { data, lineOf } = read(['---', 'a: 1', 'b:', '  c: 2', '---', ''].join(end));
  expect([data, lineOf(['b', 'c'])]).toEqual([{ a: 1, b: { c: 2 } }, 4]);
});

it('can leave values as they were typed', () => {
  expect(read('a: [3.10, 007, True, null]', { asText: true }).data).toEqual({
    a: ['3.10', '007', 'True', null],
  });
});

it.each([
  ['a:\n  b: 1\n  b: 2', 'f:3: Map keys must be unique'],
  ['```yaml\na: 1\n```', 'f:1: This Markdown fence'],
  ['a: 1\nb:\u00a02', 'f:2: This line has a no-break space'],
  ['a: 1\n---\nb: 2', 'f:2: A second document'],
  [`\na: ${'['.repeat(200)}`, 'f:2: Nested deeper than the limit'],
  ['a: 1\nb: *.ts', 'f:2: The alias *.ts has no anchor above it. If it is text, quote it'],
  ['a: &a [*a]', 'f:1: The alias *a lies inside its own anchor'],
  [Buffer.from('a: 1', 'utf16le').toString(), 'save it as UTF-8'],
])('names the cause (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

it('gives what the library gives, or a clear error', () => {
  const pieces = [
    'a',
    'b',
    ': ',
    '\n',
    '  ',
    '- ',
    '[',
    ']',
    '{',
    '}',
    ',',
    '&x ',
    '*x',
    '"',
    '|',
    '#',
    '? ',
    '1',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
      const text = parts.join('');
      let expected;
      try {
        expected = parse(text, { logLevel: 'error' }) ?? {};
        // Data that holds itself is refused too.
        JSON.stringify(expected);
      } catch {
        return expect(() => read(text)).toThrow(SkfError);
      }
      expect(read(text).data).toEqual(expected);
    }),
    { seed: 6, numRuns: 1000 },
  );
});

const times = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join('');

it('lets one anchor serve many places', () => {
  const { data } = read(`base: &base { a: [1] }\nall:\n${times(2000, (n) => `- { <<: *base, n: ${n} }\n`)}`);
  expect(data.all[1999]).toEqual({ a: [1], n: 1999 });
});

describe('with a heap of 200 MB', () => {
  const script = nodeScript(
    __dirname,
    `
    import { readFileSync } from 'node:fs';
    import * as v from 'valibot';
    import { parseYaml } from './yaml-data';
    try {
      const schema = v.object({ numbers: v.optional(v.array(v.array(v.union([v.number(), v.null()])))) });
      const { lineOf } = parseYaml(readFileSync('f', 'utf8'), schema, { file: 'f' });
      console.log('read, with last at', lineOf(['last']));
    } catch (error) {
      console.log(error.problem);
    }`,
  );
  const rows = (count, item) => `- [${item.repeat(9000)}]\n`.repeat(count);
  const doubling = (n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }\n`;

  it.each([
    ['a long flow sequence', `a: [${'a,'.repeat(400_000)}]`, 'f:1: More than the limit of 10,000 entries'],
    ['many keys', times(90_000, (n) => `k${n}: 1\n`), 'More than the limit of 10,000 entries'],
    ['many lists', `a:\n${rows(100, 'a,')}`, 'More than the limit of 400,000 keys, values'],
    ['many lines', '\n'.repeat(4_000_000), 'More than the limit of 200,000 lines'],
    ['many stray brackets', ']'.repeat(800_000), 'f:1: Unexpected flow-seq-end'],
    ['many bad escapes', `a: "${'\\q'.repeat(400_000)}"`, 'f:1: Invalid escape sequence'],
    ['many wrong values', `numbers:\n${rows(16, 'a,')}`, 'f:2: numbers.0.0: Invalid type'],
    ['doubling aliases', `a0: &a0 { k: 1 }\n${times(40, doubling)}`, 'limit of 200,000 values'],
    [
      'aliases of a long text',
      `a: &a ${'x'.repeat(500_000)}\nb:\n${rows(1, '*a,')}`,
      'limit of 200,000 values',
    ],
    ['many unknown tags', `a:\n${rows(12, '!a b,')}last: 1`, 'read, with last at 14'],
    ['aliases in an anchor', `a: &a []\nb: &b\n${rows(9, '*a,')}last: *b`, 'read, with last at 12'],
  ])('%s', async (_, text, outcome) => {
    const cwd = tempFolder({ f: text });
    const { output } = await run(process.execPath, ['--max-old-space-size=200', script], { cwd });
    expect(output).toContain(outcome);
  });
});
