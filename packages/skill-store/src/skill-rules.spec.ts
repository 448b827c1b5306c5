import fc from 'fast-check';
import { parse } from 'yaml';
import { frontmatter, isSkillName, skillName, skillProblems } from './skill-rules';

const anyText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 90 }),
  fc.constantFrom('null', '1e3', '007', 'a: b --- c', 'x'.repeat(2000)),
);

it('makes a valid name and frontmatter of any text', () => {
  fc.assert(
    fc.property(anyText, anyText, (text, suffix) => {
      const name = skillName(text, suffix);
      expect(isSkillName(name)).toBe(true);
      const fields = parse(frontmatter(name, `About ${text}`).split('---')[1]);
      expect(fields).toEqual({ name, description: expect.stringMatching(/^About/) });
      expect([...fields.description].length).toBeLessThanOrEqual(1024);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(skillName('@Scope/Café_au.lait')).toBe('scope-cafe-au-lait');
});

it('reports a page that is too long', () => {
  expect(skillProblems('a', frontmatter('a', 'b'))).toEqual([]);
  expect(
    skillProblems(
      'A',
      `${frontmatter('a', 'b')}${'many words on a line of their own, at length\n'.repeat(600)}`,
    ),
  ).toHaveLength(3);
});
