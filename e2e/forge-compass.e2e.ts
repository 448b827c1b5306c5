import { readFiles, writeFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { checkout, mustRun } from '@skf/testing/programs';
import { inTerminal } from '@skf/testing/pseudo-terminal';
import { join } from 'node:path';

const preferences = 'forge-memory/preferences.md';
const onPowerBi = { [preferences]: '| BUILD_PATH | G |\r\n' };
const canvas = ['g', 'skf:forge-compass', 'I need a canvas app with an agent.'];

it('warns without a terminal, and switches only on a yes in one', async () => {
  const { root, nx, nxBin } = nxWorkspace(onPowerBi);
  const warned = await nx([...canvas, '--format', 'json', '--out', 'tmp/context.json']);
  expect(warned).toMatchObject({ status: 0, stdout: expect.stringContaining('Are you switching paths?') });
  expect(JSON.parse(readFiles(root)['tmp/context.json'])).toMatchObject({
    BUILD_PATH: 'D',
    confidence: 'High',
    stored_path: 'G',
  });
  expect(readFiles(root)).toMatchObject(onPowerBi);

  const terminal = inTerminal(nxBin, canvas, { cwd: root });
  await terminal.answer('Are you switching paths?', 'y');
  expect((await terminal.finished).status).toBe(0);
  expect(readFiles(root)[preferences]).toBe('| BUILD_PATH | D |\r\n| PATH_NAME | Canvas App Agent |\r\n');
});

it('loses no words to runs at the same time, or to missing quotes', async () => {
  const { root, nx } = nxWorkspace();
  const said = ['We use pnpm, not yarn.', 'Tabs: never.'];
  const [unquoted] = await Promise.all(
    [['use', 'pnpm'], ...said.map((words) => [words])].map((words) => nx(['g', 'skf:remember', ...words])),
  );
  expect(unquoted).toMatchObject({
    status: 1,
    output: expect.stringContaining('in quotes: nx g skf:remember'),
  });
  const lines = readFiles(root)['forge-memory/decisions.md'].split('\n');
  expect(lines.filter((line) => line && !line.startsWith('## ')).sort()).toEqual(
    ['# Decisions', ...said].sort(),
  );
});

it.each([
  ['forge-compass', 'a', 'canvas', 'app'],
  ['forki', 'pino', 'vs', 'winston'],
  ['remember', '1.10'],
])('says how to quote the text of %s', async (generator, ...words) => {
  expect(await nxWorkspace().nx(['g', `skf:${generator}`, ...words])).toMatchObject({
    status: 1,
    output: expect.stringContaining(`in quotes: nx g skf:${generator} "`),
  });
});

it('exports the gate, with types', async () => {
  const { root } = nxWorkspace();
  writeFiles(root, {
    'caller.cts': `import { forgeCompass } from 'skf/forge-compass';
      forgeCompass({ root: '.' }, 'a no-code connector').then((context) => console.log(context.PATH_NAME));
      // @ts-expect-error: the description is required
      export const wrong = () => forgeCompass('.');`,
  });
  await mustRun(
    join(checkout, 'node_modules/.bin/tsc'),
    ['--strict', '--module', 'node16', '--skipDefaultLibCheck', 'caller.cts'],
    { cwd: root },
  );
  expect((await mustRun('node', ['caller.cjs'], { cwd: root })).stdout).toMatch(
    /^⚠️ Path B requires .*\nStudio \+ Connector\n$/,
  );
});
