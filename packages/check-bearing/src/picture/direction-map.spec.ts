import fc from 'fast-check';
import { boxHeight, mapOf } from './direction-map';

const ids = ['constructor', '__proto__', ...'ABCDEFGHIJ'];
const some = fc.subarray(ids, { maxLength: 2 });

it('places each direction once, inside its island and clear of the others, whatever the links', () => {
  const links = fc.record({ dependencies: some, enables: some, conflicts: some });
  fc.assert(
    fc.property(fc.array(links, { minLength: 1, maxLength: ids.length }), (linked) => {
      const directions = linked.map((direction, index) => ({ ...direction, id: ids[index] }));
      const { islands, alone } = mapOf(directions);
      const placed = [...alone, ...islands.flatMap(({ boxes }) => boxes.map(({ id }) => id))];
      expect(placed.sort()).toEqual(directions.map(({ id }) => id).sort());
      for (const { boxes, boxWidth, width, height, lines } of islands) {
        for (const { x, y } of boxes) {
          expect(x >= 0 && y >= 0 && x + boxWidth <= width + 1 && y + boxHeight <= height + 1).toBe(true);
          expect(
            boxes.filter((other) => Math.abs(other.x - x) < boxWidth && Math.abs(other.y - y) < boxHeight),
          ).toHaveLength(1);
        }
        for (const { path } of lines) expect(path).toMatch(/^M[\d C]+$/);
      }
    }),
    { seed: 8, numRuns: 40 },
  );
});

it('lists a group with too many links, and says so', () => {
  const star = Array.from({ length: 402 }, (_, n) => ({
    id: `D${n}`,
    dependencies: n ? ['D0'] : [],
    enables: [],
    conflicts: [],
  }));
  expect(mapOf(star)).toMatchObject({ islands: [], undrawnLinks: 401, alone: { length: 402 } });
});
