import { readCommandLine } from './command-line';

const read = (line) => readCommandLine(['node', 'nx', ...line.split(' ')], 'check-bearing');

test.each([
  ['affected -t lint,check-bearing', true],
  ['run-many --targets=check-bearing -p a b', true],
  ['run app:check-bearing:ci --base main --fail-on drift', true],
  ['check-bearing app', true],
  ['run app:build', false],
  ['run app:check-bearing-later', false],
  ['run app:check-bearing feature/x', false],
  ['run app:check-bearing --since=v1', false],
  ['run app:check-bearing --outDir reports', false],
  ['run app:check-bearing --format html', false],
])('nx %s can be hashed: %s', (line, expected) => expect(read(line).isHashable).toBe(expected));

test.each([
  ['affected -t check-bearing --head=a', true],
  ['affected -t check-bearing --base a', false],
  ['affected -t check-bearing --uncommitted', false],
  ['run-many -t check-bearing', false],
])('nx %s chooses projects by the default base: %s', (line, expected) =>
  expect(read(line).usesDefaultBase).toBe(expected),
);

test('reads the refs in either spelling', () => {
  expect(read('affected -t build --base=a --base b --head=c').refs).toEqual({ base: 'b', head: 'c' });
  expect(read('affected -t build').refs).toEqual({});
});
