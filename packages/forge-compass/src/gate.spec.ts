import { preferencesFile } from '@skf/core/memory/preferences';
import { pathWith } from '@skf/testing/fake-programs';
import { readFiles, tempFolder } from '@skf/testing/folders';
import { forgeCompass } from './index';

const onPowerBi = { [preferencesFile]: 'BUILD_PATH: G\nPATH_NAME: Power BI\n' };
const canvas = 'I need a canvas app with an agent.';
const pcf = 'I want to build a TypeScript PCF component for my model-driven app.';

async function gate(description, files = {}, options = {}) {
  const root = tempFolder(files);
  const printed = [];
  const context = await forgeCompass({ root }, description, {
    interactive: false,
    print: (text) => printed.push(text),
    ...options,
  });
  return { ...context, printed, files: readFiles(root) };
}

const realPath = process.env.PATH;
afterEach(() => (process.env.PATH = realPath));

it('passes a first run in silence, and remembers its path', async () => {
  expect(await gate("I'm building a customer support tool.")).toMatchObject({
    BUILD_PATH: 'J',
    PATH_NAME: 'Developer Project',
    EXTENSION_REQUIRED: false,
    printed: [],
    files: { [preferencesFile]: '# Preferences\n\nBUILD_PATH: J\nPATH_NAME: Developer Project\n' },
  });
});

it('warns once of a contradiction, does not block, and leaves memory alone until it is confirmed', async () => {
  const { printed, files, BUILD_PATH } = await gate(canvas, onPowerBi);
  expect(printed).toEqual([
    '⚠️ Your memory shows you were on Power BI (Path G). Your current answers suggest Canvas App Agent (Path D). Are you switching paths? (yes / no, stay on Power BI)',
  ]);
  expect([BUILD_PATH, files]).toEqual(['D', onPowerBi]);
});

it('switches or stays when told', async () => {
  expect(await gate(canvas, onPowerBi, { onContradiction: 'switch' })).toMatchObject({
    BUILD_PATH: 'D',
    files: { [preferencesFile]: 'BUILD_PATH: D\nPATH_NAME: Canvas App Agent\n' },
  });
  expect(await gate(pcf, onPowerBi, { onContradiction: 'stay' })).toMatchObject({
    BUILD_PATH: 'G',
    printed: [],
    files: onPowerBi,
  });
});

it.each(['A Power BI report', 'something nice', 'A TypeScript React component'])(
  'neither asks, warns nor writes when %j agrees or is Low',
  async (description) => {
    const result = await gate(description, onPowerBi, { interactive: true });
    expect([result.printed, result.files]).toEqual([[], onPowerBi]);
  },
);

it.each([
  [{}, 'pac'],
  [{ node: 'echo v14.21.3', pac: 'exit 1' }, 'Node.js ≥16 (found 14.21.3), pac (`pac help` fails)'],
  [{ pac: 'echo Version: 1.50.1' }, undefined],
])('on path F, runs the tools and names what is missing (%#)', async (scripts, missing) => {
  process.env.PATH = pathWith(scripts);
  expect(await gate(pcf)).toMatchObject({
    BUILD_PATH: 'F',
    PATH_NAME: 'PCF Code Component',
    EXTENSION_REQUIRED: true,
    printed: missing
      ? [`⚠️ Path F (PCF Code Component) requires Node.js ≥16 and the pac CLI. Missing here: ${missing}.`]
      : [],
  });
});

it('prints a contradiction and a flag as one block', async () => {
  expect((await gate('a no-code connector', onPowerBi)).printed).toEqual([
    expect.stringMatching(/^⚠️ Your memory.*\n⚠️ Path B requires a working REST API endpoint.*$/),
  ]);
});

it.each([
  [
    'a Power BI report',
    'A TypeScript CLI for a GitHub repo',
    'Power BI but your description sounds more like Developer Project (Path J)',
  ],
  ['g', 'a Power Pages site', 'Power BI but your description sounds more like Power Pages (Path I)'],
  ['Path G', 'A TypeScript CLI that prints a report', undefined],
  ['G', 'an approval flow', undefined],
  ['G', 'something nice', undefined],
  ['power-bi', 'a Power BI report', undefined],
])('questions the stated path %j only on a clear mismatch with %j', async (path, description, doubt) => {
  expect(await gate(description, {}, { path })).toMatchObject({
    BUILD_PATH: 'G',
    printed: doubt ? [`Just checking: you mentioned ${doubt}. Want to continue with Power BI?`] : [],
  });
});

it('lists the paths for one it does not know', async () => {
  await expect(gate('x', {}, { path: 'Z' })).rejects.toThrow('Choose from: A (Copilot Studio Agent)');
});

it.each([
  [{ [preferencesFile]: 'BUILD_PATH: ???x y' }, 'must be one letter'],
  [{ [`${preferencesFile}/x`]: '' }, 'it is a folder'],
  [{ 'forge-memory': 'a file' }, 'The path was not remembered'],
])('warns of broken memory, keeps it, and goes on (%#)', async (files, cause) => {
  const result = await gate(canvas, files);
  expect(result).toMatchObject({ BUILD_PATH: 'D', warnings: [expect.stringContaining(cause)] });
  expect(result.files).toEqual(files);
});

it('logs the words after "forge remember:", and does not read them as signals', async () => {
  const { files, printed, BUILD_PATH } = await gate('A canvas app. Forge remember: Power Pages was too dear');
  expect([BUILD_PATH, printed]).toEqual(['D', ['Got it — logging that.']]);
  expect(files['forge-memory/decisions.md']).toMatch(/^## \d{4}-\d\d-\d\d .*\nPower Pages was too dear\n/m);
  expect(Object.keys((await gate('forge remember: x')).files)).toEqual(['forge-memory/decisions.md']);
});
