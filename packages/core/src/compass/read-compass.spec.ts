import Ajv from 'ajv';
import { parse } from 'yaml';
import publishedSchema from '../../compass.schema.json';
import { compassSchema, directionSchema, matcherSchema, rulesSchema, signalsSchema } from './compass-schema';
import { parseCompass } from './read-compass';
import { scopeTest } from './scope';
import { parseSettings } from './settings';

const yaml = `version: 1
generated: "2027-01-02T10:00:00Z"
directions:
  - id: D001
    name: Leave chalk behind
    priority: high
    rules:
      scope: ["packages/**"]
      away: [{ import: chalk }]
  - id: D002
    name: Run at the edge
    priority: low
    dependencies: [D001]
    signals: { files: [packages/cli/], patterns: [chalk], modules: [logging] }
`;
const documentOf = (data) => `# Compass\n---compass-data---\n${data}---end-compass-data---\n`;
const read = (document) => parseCompass(document, 'compass.md');

test('gives each direction and matcher its line', () => {
  expect(read(documentOf(yaml)).directions).toMatchObject([
    { id: 'D001', line: 6, rules: { away: [{ kind: 'import', value: 'chalk', line: 11 }] } },
    { id: 'D002', line: 12, rules: undefined, signals: { modules: ['logging'] } },
  ]);
});

test.each([
  ['CRLF', documentOf(yaml).replaceAll('\n', '\r\n')],
  ['a fence outside', `\`\`\`yaml\n${documentOf(yaml)}\`\`\`\n`],
  ['a fence inside', documentOf(`\`\`\`yaml\n${yaml}\`\`\`\n`)],
  ['the markers named in prose', `Edit the \`---compass-data---\` block.\n${documentOf(yaml)}`],
  ['trailing spaces', documentOf(yaml).replaceAll('\n', '  \n')],
  ['no-break spaces', documentOf(yaml).replaceAll(' ', '\u00a0')],
  ['capitals', documentOf(yaml.replace('high', 'High'))],
  ['a list of one without brackets', documentOf(yaml.replace('[D001]', 'D001'))],
  ['a date in words', documentOf(yaml.replace(/"2027.*"/, '2 January 2027 10:00'))],
  ['a date with a zone', documentOf(yaml.replace(/"2027.*"/, '2027-01-02 11:00+01:00'))],
])('reads the same with %s', (_, document) => {
  const withoutLines = (compass) => JSON.stringify(compass).replace(/"line":\d+/g, '');
  expect(withoutLines(read(document))).toBe(withoutLines(read(documentOf(yaml))));
});

test.each([
  ['[D001]', '[D009]', 'compass.md:15: No direction has the id D009'],
  [
    'priority: high',
    'priority: high\n    dependencies: [D002]',
    ':9: The dependencies form a cycle: D001 -> D002 -> D001',
  ],
  ['id: D002', 'id: D001', ':12: The id D001 is used twice'],
  ['rules:', 'rule:', ':9: Unknown key "rule". Did you mean "rules"?'],
  ['away:', 'awya:', ':11: Unknown key "awya". Did you mean "away"?'],
  ['      away:', '    away:', ':11: "away" belongs under a direction\'s rules'],
  ['import:', 'improt:', ':11: Unknown key "improt". Did you mean "import"?'],
  ['priority: high', 'priorty: high', ':8: Unknown key "priorty". Did you mean "priority"?'],
  ['priority: high', 'priority: urgent', ':8: directions.0.priority: Use one of high, medium'],
  ['packages/**', 'packages/{a,b', ':10: The glob "packages/{a,b" has a bracket without its partner'],
  ['packages/**', 'packages/[a', ':10: The glob'],
  ['packages/**', '../other', ':10: The glob "../other" leaves the workspace'],
  ['import: chalk', 'code: f()', ':11: A code pattern needs its language'],
  ['import: chalk', 'import: a, text: b', ':11: Give each matcher exactly one'],
  ['{ import: chalk }', 'chalk', ':11: directions.0.rules.away.0: Expected keys, as in { import: chalk }'],
  ['2027-01-02T10:00:00Z', '01/02/2027', ':4: Write the date "01/02/2027" as YYYY-MM-DD'],
  ['version: 1', 'version: 2', ':3: version: This skf reads version 1'],
])('refuses %s written as %s', (from, to, message) => {
  expect(() => read(documentOf(yaml.replace(from, to)))).toThrow(message);
});

test.each([
  ['', 'the file is empty'],
  ['# Notes', 'no data block'],
  [`---compass-data---\n${yaml}`, 'never ends'],
  [documentOf(yaml).repeat(2), 'a second data block'],
])('refuses a document without one whole block', (document, message) =>
  expect(() => read(document)).toThrow(message),
);

test("passes over a key of the team's own with a warning", () => {
  expect(read(documentOf(`${yaml}    owner: platform\n`)).warnings).toEqual([
    'compass.md:17: skf does not read the key "owner".',
  ]);
});

test('the published schema has the keys that the reader has, and tells good from bad', () => {
  const { direction, rules, matcher, signals } = publishedSchema.definitions;
  expect(
    [publishedSchema, direction, rules, matcher, signals].map(({ properties }) => Object.keys(properties)),
  ).toEqual(
    [compassSchema, directionSchema, rulesSchema, matcherSchema, signalsSchema].map(({ entries }) =>
      Object.keys(entries),
    ),
  );
  const isValid = new Ajv({ strict: false }).compile(publishedSchema);
  const texts = [
    yaml,
    yaml.replace('away', 'awya'),
    yaml.replace('import: chalk', 'code: f()'),
    yaml.replace('low', 'urgent'),
  ];
  expect(texts.map((text) => isValid(parse(text)))).toEqual([true, false, false, false]);
});

test.each([
  [[], 'a/b.ts', true],
  [['packages/cli'], 'packages/cli/src/a.ts', true],
  [['./packages/cli/'], 'packages/cli/.env', true],
  [['packages\\cli'], 'packages/cli/a.ts', true],
  [['packages/cli'], 'packages/client/a.ts', false],
  [['packages/*/src'], 'packages/a/src/b/c.ts', true],
  [['packages/**', '!**/*.md'], 'packages/a/README.md', false],
  [['!**/*.md'], 'a.ts', true],
  [['**/*.js'], 'next.js/a.ts', false],
  [['**'], 'a/b\nc.ts', true],
  [['src/**/*.ts'], 'src/é ü/b\nc.ts', true],
  [['app/(shop)/[id]/**'], 'app/(shop)/[id]/page.tsx', true],
  [['tag:type:*', '!project:old'], 'any', true],
  [['tag:type:*', '!project:ui'], 'any', false],
])('the scope %j on %j', (scope, path, expected) => {
  expect(scopeTest(scope)(path, { name: 'ui', tags: ['type:ui'] })).toBe(expected);
});

test('settings come from the plugin entry of nx.json, comments and all', () => {
  const nxJson = (options) =>
    `{ // ours\n"plugins": ["other", { "plugin": "skf/plugin", "options": ${options} },] }`;
  expect(parseSettings(nxJson('{ "failOn": "drift" }'))).toMatchObject({
    failOn: 'drift',
    compass: 'forge-memory/compass.md',
  });
  expect(() => parseSettings(nxJson('{ "failon": "drift" }'))).toThrow('failon: Unknown option');
});
