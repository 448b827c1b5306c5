import fc from 'fast-check';
import { satisfies } from 'semver';
import { matches } from './versions';

test('the shortcuts agree with semver', async () => {
  const part = fc.constantFrom(0, 1, 2, 10);
  const version = fc
    .tuple(part, part, part, fc.constantFrom('', '', '-rc.1', '+5'))
    .map(([a, b, c, end]) => `${a}.${b}.${c}${end}`);
  const property = fc.asyncProperty(
    version,
    fc.constantFrom('', '=', '^', '^', '~'),
    version,
    async (own, sign, least) => {
      expect(await matches(own, sign + least)).toBe(satisfies(own, sign + least));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
