import fc from 'fast-check';
import { sectionBody, sectionBytes, withSection } from './managed-section';

const edit = (text, body) => withSection(Buffer.from(text), body, 'AGENTS.md').toString();

it('changes no byte outside its markers, in any encoding', () => {
  const bytes = fc.uint8Array({ min: 1, maxLength: 40 }).map((data) => Buffer.from(data));
  fc.assert(
    fc.property(bytes, bytes, (before, after) => {
      const around = (section) => Buffer.concat([before, Buffer.from(`\n${section}`), after]);
      const updated = withSection(
        around('<!-- SKF:BEGIN updated:2020-01-01 -->\nold\n<!-- SKF:END -->'),
        'new → é',
        'AGENTS.md',
      );
      expect(updated.subarray(0, before.length)).toEqual(before);
      expect(updated.subarray(updated.length - after.length)).toEqual(after);
      expect(updated.toString()).toContain('new → é');
      expect(updated.toString()).not.toContain('old');
    }),
    { seed: 1 },
  );
});

it.each(['# Rules\n', '\ufeff# Rules\r\nMore\r\n', ''])(
  'appends to %j and takes the section back out',
  (text) => {
    const added = edit(text, 'one\ntwo');
    expect(added.startsWith(text)).toBe(true);
    expect(added).toContain(text.includes('\r') ? 'one\r\ntwo' : 'one\ntwo');
    expect(edit(added, undefined)).toBe(text);
  },
);

it('keeps the date while the list is the same', () => {
  const text = '<!-- SKF:BEGIN updated:2020-01-01 -->\nsame\n<!-- SKF:END -->\n';
  expect(edit(text, 'same')).toBe(text);
});

it.each([
  '<!-- SKF:BEGIN -->\ntext',
  '<!-- SKF:END -->\n<!-- SKF:BEGIN -->',
  '<!-- SKF:BEGIN -->\n<!-- SKF:END -->\n<!-- SKF:BEGIN -->\n<!-- SKF:END -->',
  '<!-- SKF:BEGIN\n<!-- SKF:END -->',
])('refuses broken markers: %j', (text) => {
  expect(() => edit(text, 'body')).toThrow(/AGENTS.md has broken markers: SKF:\w+ on line 1/);
});

it.each([1, 100, 2000])('stays within its size with %i skills', (count) => {
  const snippets = Array.from({ length: count }, (_, n) => ({
    name: `library-${n}`,
    text: `library-${n}: first, second, third, fourth, fifth\n  → skills/library-${n}/SKILL.md\n`,
  }));
  const section = edit('', sectionBody(snippets, 'skills'));
  expect(Buffer.byteLength(section)).toBeLessThanOrEqual(sectionBytes);
  expect(section).toContain(`|${count} skills|`);
  expect(section.includes('library-0')).toBe(count <= 100);
});
