import { readFiles, tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { editCompass, planCompassEdit, saveCompassEdit } from './edit-compass';
import { matcherFlag, parseMatchers } from './matcher-flag';
import { parseCompass } from './read-compass';

const file = 'compass.md';
const edited = (document, edit) => editCompass(document, file, edit).change.content;
const around = (yaml) => `# Ours\n\nWhy.\n\n---compass-data---\n${yaml}---end-compass-data---\n\nAfter.\n`;
const chalk = { name: 'Leave chalk', priority: 'high', rules: { away: parseMatchers('chalk') } };
const one = (rest) => `directions:\n  - id: D007\n    name: Old\n    priority: low\n${rest}`;

/** Whether every character of `before` is in `after`, in order. */
function keeps(before, after) {
  let at = 0;
  return [...before].every((character) => (at = after.indexOf(character, at) + 1) > 0);
}

it('creates a compass that reads back, with a catalogue and a graph, and that a refresh leaves alone', () => {
  const document = edited(undefined, { directions: [chalk, chalk], focus: 'Edge' });
  expect(parseCompass(document, file)).toMatchObject({
    focus: 'Edge',
    generated: expect.any(String),
    directions: [{ id: 'D001', rules: { away: [{ kind: 'import', value: 'chalk' }] } }, { id: 'D002' }],
  });
  expect(document).toContain('| D002 | **Leave chalk** | high |  | away: `import chalk` |');
  expect(document).toContain('d1("D001 Leave chalk"):::high');
  expect(edited(document, {})).toBe(document);
});

it.each([
  ['a block list', one('    # about Old\n# about the focus\nfocus:   "x"   # mine\n')],
  ['a list at the margin', 'directions:\n- id: D007 # why\n  name: Old\n  priority: low\n'],
  ['a text block last', one('    description: |\n      two\n      lines\n\n')],
  ['a blank value last', one('    rules:\n')],
  ['a flow list', 'directions: [{ id: D007, name: Old, priority: low }, ] # mine\n'],
  ['JSON', '{ "directions": [{ "id": "D007", "name": "Old", "priority": "low", "rules": {} }] }\n'],
  ['an indented block', one('').replace(/^(?=.)/gm, '   ')],
  ['rules in flow style', one('    rules: { away: [{ text: a }], toward: } # mine\n')],
  ['one matcher for a list', one('    rules:\n      scope: libs\n      away:\n        text: a # mine\n')],
  ['blank rules', one('    rules:\n      away: # none yet\n      scope:\n        - libs\n')],
])('adds a direction and rules to %s and keeps every byte', (_, yaml) => {
  for (const document of [around(yaml), `\ufeff${around(yaml).replaceAll('\n', '\r\n')}`]) {
    const rules = { scope: ['apps/**'], away: parseMatchers('x#A+B'), toward: parseMatchers('y') };
    const after = edited(document, {
      directions: [chalk],
      rules: [{ id: 'D007', rules }],
      reviewed: new Date(0),
    });
    const { directions, generated } = parseCompass(after, file);
    expect(generated).toBe('1970-01-01T00:00:00Z');
    expect(directions.map(({ id }) => id)).toEqual(['D007', 'D008']);
    expect(directions[0].rules.away.at(-1)).toMatchObject({ value: 'x', names: ['A', 'B'] });
    expect(directions[0].rules.scope.at(-1)).toBe('apps/**');
    expect(keeps(document.replace('{}', ''), after)).toBe(true);
    expect(/(?<!\r)\n/.test(after)).toBe(!document.includes('\r'));
    expect(edited(after, { rules: [{ id: 'D007', rules }] })).toBe(after);
  }
});

it.each(['', 'version: 1\n', 'directions:\n', 'directions: [] # mine\nfocus: x\n', '# mine\n'])(
  'starts the list in %j',
  (yaml) => {
    const after = edited(around(yaml), { directions: [chalk], reviewed: new Date(0) });
    expect(parseCompass(after, file).directions).toMatchObject([{ id: 'D001', name: 'Leave chalk' }]);
    expect(after.includes('# mine')).toBe(yaml.includes('# mine'));
  },
);

it('keeps any name as text, in the data, the table and the graph', () => {
  const pieces = [
    '---end-compass-data---',
    '<!-- /skf:catalogue -->',
    '```',
    '\n',
    '"',
    '|',
    ': ',
    ' #',
    '<b>',
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (words) => {
      const rules = { away: [{ kind: 'text', value: `x${words}` }] };
      const after = edited(undefined, {
        directions: [{ ...chalk, name: `x${words}`, description: `x${words}`, rules }],
      });
      expect(parseCompass(after, file).directions).toMatchObject([{ description: `x${words}`, rules }]);
      expect(after).toMatch(/^ {2}d1\("[^"<`|]*"\):::high$/m);
      expect(edited(after, {})).toBe(after);
    }),
    { seed: 8, numRuns: 150 },
  );
});

it('draws each link once', () => {
  const yaml = `directions:
  - { id: A, name: a, priority: low, enables: [B, C], conflicts: [C] }
  - { id: B, name: b, priority: low, dependencies: [A] }
  - { id: C, name: c, priority: low, conflicts: [A] }\n`;
  expect(edited(around(yaml), {})).toContain('\n  d1 --> d2\n  d1 -.-> d3\n  d1 x--x d3\n  classDef');
});

it('runs a long chain downward, in a graph of its own', () => {
  const chain = [1, 2, 3, 4, 5, 6, 7].map(
    (n) => `  - { id: C${n}, name: c, priority: low, enables: [${n < 7 ? `C${n + 1}` : ''}] }\n`,
  );
  const document = edited(around(one(chain.join(''))), {});
  expect(document.match(/^flowchart .*\n.*/gm)).toEqual([
    'flowchart TB\n  d1("C1 c"):::low',
    'flowchart LR\n  d1("D007 Old"):::low',
  ]);
});

it.each([
  [around(one('')), { rules: [{ id: 'D9', rules: {} }] }, 'has no direction D9.\nIts ids are D007.'],
  [undefined, {}, 'There is no compass'],
  [`<!-- skf:catalogue -->\n${around('')}`, {}, 'compass.md:1: the markers'],
  [`<!-- skf:catalogue -->\n${around('')}<!-- /skf:catalogue -->\n`, {}, 'the markers'],
  [undefined, { directions: [{ ...chalk, rules: { away: parseMatchers('path:a/{b') } }] }, /^The glob/],
  [
    around(one('    rules: &r { away: [{ text: a }] }\n  - { id: B, name: b, priority: low, rules: *r }\n')),
    { rules: [{ id: 'D007', rules: chalk.rules }] },
    'anchor or alias',
  ],
])('refuses an edit that would do harm (%#)', (document, edit, message) => {
  expect(() => edited(document, edit)).toThrow(message);
});

it('does not rewrite text in another encoding', () => {
  const root = tempFolder({ [file]: Buffer.from(`caf\u00e9\n${around('')}`, 'latin1') });
  expect(() => planCompassEdit(root, file, {})).toThrow('not UTF-8');
});

it('gives concurrent edits an id each', async () => {
  const root = tempFolder();
  const saved = await Promise.all([1, 2, 3].map(() => saveCompassEdit(root, file, { directions: [chalk] })));
  expect(saved.flatMap(({ ids }) => ids).sort()).toEqual(['D001', 'D002', 'D003']);
  expect(parseCompass(readFiles(root)[file], file).directions).toHaveLength(3);
});

it('reads typed matchers, and spells them back', () => {
  const typed =
    'node:fs, @a/core#In+Out,tag:type:ui,Depends-On: api, path:**/*.{js,jsx},code:python:f($A, 1),text:a\\,b';
  const matchers = parseMatchers(typed);
  expect(matchers).toEqual([
    { kind: 'import', value: 'node:fs' },
    { kind: 'import', value: '@a/core', names: ['In', 'Out'] },
    { kind: 'dependsOn', value: 'tag:type:ui' },
    { kind: 'dependsOn', value: 'api' },
    { kind: 'path', value: '**/*.{js,jsx}' },
    { kind: 'code', value: 'f($A, 1)', language: 'python' },
    { kind: 'text', value: 'a,b' },
  ]);
  expect(parseMatchers(matchers.map(matcherFlag).join())).toEqual(matchers);
  for (const wrong of ['txt:a', 'the old logger', 'text:'])
    expect(() => parseMatchers(wrong)).toThrow('not a matcher');
});
