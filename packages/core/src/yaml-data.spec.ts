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
      } catch {
        return expect(() => read(text)).toThrow(SkfError);
      }
      expect(read(text).data).toEqual(expected);
    }),
    { seed: 6, numRuns: 1000 },
  );
});
