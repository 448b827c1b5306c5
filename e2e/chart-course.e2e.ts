import { readFiles, writeFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { inTerminal, keys } from '@skf/testing/pseudo-terminal';

const compass = 'forge-memory/compass.md';
const page = 'tmp/check-bearing/alignment.html';
const using = (module) => `import { red } from '${module}';\nred();\n`;

/** Half way from chalk to ansis. */
function migrating(files = {}, nx?) {
  const sources = (numbers, module) =>
    Object.fromEntries(numbers.map((n) => [`packages/cli/f${n}.ts`, using(module)]));
  const workspace = nxWorkspace(
    {
      'nx.json': { analytics: false, defaultBase: 'main', plugins: ['skf/plugin'] },
      'packages/cli/package.json': { name: 'cli' },
      ...sources([1, 2, 3, 4], 'chalk'),
      ...files,
    },
    nx,
  );
  workspace.commit(sources([1], 'ansis'), 'Use ansis <b>here</b>');
  workspace.commit(sources([2], 'ansis'), 'Use ansis there');
  return workspace;
}

it('goes from no compass to a judged change and its picture', async () => {
  const { root, git, commit, nx, skf } = migrating();
  const proposed = await nx(['g', 'skf:chart-course']);
  expect(proposed.output).toContain('Move from chalk to ansis  [migration-chalk]');
  expect(git('status', '--short')).toBe('');

  await nx([
    'g',
    'skf:chart-course',
    '--accept',
    'migration-chalk',
    '--format',
    'json',
    '--out',
    'tmp/course.json',
  ]);
  expect(JSON.parse(readFiles(root)['tmp/course.json']).added).toMatchObject([{ id: 'D001' }]);
  const name = '<img src=x onerror=alert(1)>, & "no" eval';
  await nx([
    'g',
    'skf:chart-course',
    '--name',
    name,
    '--closes',
    'code:eval($A, $B)',
    '--scope',
    '**/*.{ts,js}',
  ]);
  expect(readFiles(root)[compass]).toContain('"eval($A, $B)"');
  commit({}, 'Chart a course');

  writeFiles(root, { 'packages/cli/f5.ts': `${using('chalk')}eval('</table>', 1);\n` });
  const checked = await skf(['check-bearing', '--format', 'html', '--history', '3']);
  expect(checked.stdout).toContain('verdict = DRIFT');
  const html = readFiles(root)[page];
  expect(html).toContain('<strong>3</strong> remaining <b>−1 from 4</b>');
  expect(html).toContain('f5.ts:2');
  expect(html).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(html).not.toMatch(/<(img|script)|<b>here|'<\/table>|https?:|(src|href)="(?!#|data:)/);

  await nx(['run', 'skf-workspace:check-bearing', '--history', '1']);
  expect(readFiles(root)['tmp/check-bearing/skf-workspace/alignment.html']).toContain(
    '<strong>3</strong> remaining <b>+1 from 2</b>',
  );
});

it('asks a person in a terminal, and keeps what they wrote', async () => {
  const written = `# Ours\r\n\r\n---compass-data---\r\ndirections:\r\n  - id: D001 # first\r\n    name: Quiet output\r\n    priority: low\r\n    signals: { patterns: [console.log] }\r\n`;
  const { root, nxBin, git } = migrating({ [compass]: `${written}---end-compass-data---\r\n` }, 23);

  const cancelled = inTerminal(nxBin, ['g', 'skf:chart-course'], { cwd: root });
  await cancelled.answer('More of text:console.log is', keys.interrupt);
  expect((await cancelled.finished).output).toContain('Nothing was written');
  expect(git('status', '--short')).toBe('');

  const terminal = inTerminal(nxBin, ['g', 'skf:chart-course'], { cwd: root });
  await terminal.answer('More of text:console.log is', keys.down + keys.down + keys.enter);
  await terminal.answer('Add these rules to D001?', keys.enter);
  await terminal.answer('Add this direction?', keys.down + keys.down + keys.enter);
  await terminal.answer('Name?', ` soon${keys.enter}`);
  await terminal.answer('away:', `, kleur${keys.enter}`);
  for (const question of ['toward:', 'closes:', 'keep:', 'scope:', 'Add this direction?'])
    await terminal.answer(question, keys.enter);
  await terminal.answer('Priority?', keys.up + keys.enter);
  await terminal.answer('Add a direction of your own?', keys.enter);
  expect((await terminal.finished).status).toBe(0);

  const document = readFiles(root)[compass];
  expect(document.replace(/generated: .*\r\n/, '').startsWith(written)).toBe(true);
  expect(document).toContain('| D001 | **Quiet output** | low |  | away: `text console.log`');
  expect(document).toMatch(
    /D002 \| \*\*Move from chalk to ansis soon\*\* \| high .*`import chalk`, `import kleur`/,
  );
});
