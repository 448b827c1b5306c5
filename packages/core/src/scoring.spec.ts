import fc from 'fast-check';
import { priorities } from './compass/compass';
import { failsGate, impactScores, score } from './scoring';

const directions = (...rows) =>
  rows.map(([impact, priority = 'medium', dependencies = []], index) => ({
    id: `D${index + 1}`,
    impact,
    priority,
    dependencies,
  }));
const neutral = (count) => Array(count).fill(['NEUTRAL']);

test('weights each impact by its priority', () => {
  const scored = score(
    directions(['ADVANCES', 'high'], ['DRIFT', 'low'], ['SUPPORTS', 'exploratory'], ['CLOSES']),
  );
  expect(scored.alignmentScore).toBe((6 - 1 + 0.5 - 4) / 13);
  expect(scored.pathOpenness).toBe(0.75);
});

test.each([
  ['nothing moves', neutral(3), 'ALIGNED'],
  ['the score is just negative', [['DRIFT', 'exploratory'], ...neutral(9)], 'DRIFT'],
  ['one in ten closes and the score holds', [['CLOSES'], ['ADVANCES'], ...neutral(8)], 'ALIGNED'],
  ['one in nine closes', [['CLOSES'], ['ADVANCES'], ...neutral(7)], 'DRIFT'],
  ['a high priority closes', [['CLOSES', 'high'], ...Array(20).fill(['ADVANCES'])], 'CONFLICT'],
  [
    'a closure reaches a high priority',
    [
      ['CLOSES', 'low'],
      ['NEUTRAL', 'low', ['D1']],
      ['NEUTRAL', 'high', ['D2']],
    ],
    'CONFLICT',
  ],
])('the verdict when %s', (_, rows, verdict) => expect(score(directions(...rows)).verdict).toBe(verdict));

test('two drifting dependencies are a risk until a judge confirms it', () => {
  const rows = directions(
    ['DRIFT'],
    ['DRIFT'],
    ['NEUTRAL', 'high', ['D1', 'D2']],
    ['NEUTRAL', 'high', ['D1']],
  );
  expect(score(rows)).toMatchObject({
    verdict: 'DRIFT',
    cascadeRisks: [{ id: 'D3', causedBy: ['D1', 'D2'] }],
  });
  expect(score(rows, ['D3', 'D4'])).toMatchObject({
    verdict: 'CONFLICT',
    criticalClosures: ['D3'],
    cascadeRisks: [],
  });
});

const gates = ['conflict', 'drift', 'regression', 'never'];
const failing = (rows, accepted = []) => gates.filter((gate) => failsGate(gate, rows, accepted));

test('each gate fails on more than the one before', () => {
  expect(failing(directions(['CLOSES', 'high']))).toEqual(['conflict', 'drift', 'regression']);
  expect(failing(directions(['DRIFT']))).toEqual(['drift', 'regression']);
  expect(failing(directions(['DRIFT'], ['ADVANCES']))).toEqual(['regression']);
});

test('accepting a closure excuses its cascades and no other direction', () => {
  const rows = directions(['CLOSES'], ['NEUTRAL', 'high', ['D1']], ['DRIFT']);
  expect(failing(rows.slice(0, 2), ['D1'])).toEqual([]);
  expect(failing(rows, ['D1'])).toEqual(['drift', 'regression']);
});

test('scores stay in range, whatever the order of directions', () => {
  const row = fc.tuple(
    fc.constantFrom(...Object.keys(impactScores)),
    fc.constantFrom(...priorities),
    fc.array(fc.nat(), { maxLength: 3 }),
  );
  const compass = fc
    .array(row, { minLength: 1, maxLength: 20 })
    .map((rows) =>
      directions(
        ...rows.map(([impact, priority, needs], index) => [
          impact,
          priority,
          index ? needs.map((n) => `D${(n % index) + 1}`) : [],
        ]),
      ),
    );
  const shuffled = compass.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  const essence = (rows) => {
    const { verdict, alignmentScore, pathOpenness, criticalClosures } = score(rows);
    return {
      verdict,
      alignmentScore,
      pathOpenness,
      critical: criticalClosures.sort(),
      failing: failing(rows),
    };
  };
  fc.assert(
    fc.property(shuffled, ([rows, reordered]) => {
      const { alignmentScore, pathOpenness } = score(rows);
      expect(Math.abs(alignmentScore)).toBeLessThanOrEqual(1);
      expect(Math.abs(pathOpenness - 0.5)).toBeLessThanOrEqual(0.5);
      expect(essence(reordered)).toEqual(essence(rows));
    }),
    { seed: 7 },
  );
});
