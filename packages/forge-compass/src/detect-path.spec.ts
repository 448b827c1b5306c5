import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@skf/testing/folders';
import { detectPath } from './detect-path';
import { readSettings } from './settings';

const detected = async (description, config = '') => {
  const { path, confidence } = detectPath(
    description,
    await readSettings(tempFolder({ '_bmad/skf/config.yaml': config })),
  );
  return `${path.letter} ${confidence}`;
};

it.each([
  ['a no-code agent', 'A Medium'],
  ['Low Code AGENTS', 'A Medium'],
  ['a Copilot Studio agent', 'A High'],
  ['a nocode connector', 'B Medium'],
  ['low-code over our APIs', 'B Medium'],
  ['a no-code agent with a connector', 'B High'],
  ['copilot-studio and an API', 'B High'],
  ['an agent', 'C Medium'],
  ['a canvas app with an agent', 'D High'],
  ['Power Automate', 'E High'],
  ['approval flows', 'E Medium'],
  ['a Node.js PCF control', 'F High'],
  ['a TypeScript power component', 'F Medium'],
  ['PowerBI', 'G High'],
  ['a sales report', 'G Medium'],
  ['a semantic model', 'G Medium'],
  ['a report in Teams from a connector', 'G High'],
  ['a SharePoint agent', 'H High'],
  ['SharePoint and Teams', 'H High'],
  ['Power\nPages', 'I High'],
  ['', 'J Low'],
  ['SharePoint for my team', 'J Low'],
  ['a workflow for reporting', 'J Low'],
  ['a canvas app and Power Pages', 'J Low'],
  ['a flow and a report', 'J Low'],
  ['A TypeScript React component', 'J Low'],
  ['a Python agent', 'J Low'],
  ['a game with an agent', 'J Low'],
  ['For our help desk we want to build an agent', 'C Medium'],
  ['a SharePoint list with an approval flow', 'E Medium'],
  ['a Power Automate flow that sends a report', 'E High'],
  ['Power Pages, not a Power BI report', 'I High'],
])('%j is %s', async (description, expected) => {
  expect(await detected(description)).toBe(expected);
});

it('finds no signal inside another', async () => {
  expect(detectPath('a no-code report', await readSettings(tempFolder())).signals).toEqual({
    platform: ['no-code', 'report'],
    developer: [],
  });
});

it('takes paths and signals from the config', async () => {
  const config = `forge_compass:
  products: [Expo]
  developer: zig
  paths:
    - { path: k, name: Mobile, when: [[expo, c++ app], phone] }`;
  expect(await detected('an expo app for phones', config)).toBe('K High');
  expect(await detected('a C++ app for phones', config)).toBe('K Medium');
  expect(await detected('a zig agent', config)).toBe('J Low');
  await expect(detected('x', config.replace('path: k', 'path: KK'))).rejects.toThrow(
    'config.yaml:5: forge_compass.paths.0.path',
  );
});

describe('model-labelled descriptions', () => {
  const rows = readFileSync(join(__dirname, 'fixtures/descriptions.txt'), 'utf8').trim().split('\n');
  // Only a Medium or High path can contradict memory, so the right letter means no false warning.
  it.each(rows.map((row) => [row.slice(2), row[0]]))('%s', async (description, letter) => {
    expect(await detected(description)).toMatch(letter === 'J' ? 'J Low' : new RegExp(`^${letter} [HM]`));
  });
});
