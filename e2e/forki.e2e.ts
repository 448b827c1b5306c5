import { readFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { inTerminal, keys } from '@skf/testing/pseudo-terminal';

const harnish = { '.harnish/assets/.gitkeep': '' };
const forki = ['g', 'skf:forki', 'Colours: chalk vs ansis'];

const cells = ['Decision', 'Execution', 'Validation', 'Recovery'].flatMap((role) => [
  `${role} under A`,
  `${role} under B`,
]);
const opening = [
  ['Are these the two options?', 'confirm'],
  ['Is that the real question?', 'confirm'],
];
const weighing = [
  ...cells.map((cell, index) => [cell, index % 2 ? 'Ben' : 'Ana']),
  ['ring true?', 'skip'],
  ['Is that what matters?', 'speed vs safety'],
];
const verdict = [
  ...opening,
  ...weighing,
  ['Which one?', 'B'],
  ['structural reason', 'One library everywhere'],
  ['at stake?', 'skip'],
];

async function converse({ root, nxBin }, exchanges) {
  const terminal = inTerminal(nxBin, forki, { cwd: root });
  for (const [question, reply] of exchanges)
    await terminal.answer(question, reply === keys.interrupt ? reply : reply + keys.enter);
  return terminal.finished;
}

it('makes a decision that check-bearing enforces and a later run reuses', async () => {
  const workspace = nxWorkspace({ ...harnish, 'packages/cli/package.json': { name: 'cli' } });
  const decided = await converse(workspace, [
    ...verdict,
    ['Record this decision?', 'y'],
    ['Add it to the compass', 'y'],
    ['What shows "ansis"', 'confirm'],
    ['What shows "chalk"', 'confirm'],
    ['How much does it matter?', 'high'],
  ]);
  expect(decided.status).toBe(0);
  expect(decided.output).toMatch(
    /Decision +│ Ana +│ Ben[^]*Execution +│ \? +│ \?[^]*Recovery +│ Ana +│ Ben[^]*\*\*Option B\*\* — One library[^]*direction: D001/,
  );

  const base = workspace.commit();
  workspace.commit({ 'packages/cli/index.ts': "import chalk from 'chalk';\nchalk.red('x');\n" });
  const checked = await workspace.skf(['check-bearing', '--base', base, '--fail-on', 'regression']);
  expect(checked.status).toBe(1);
  expect(checked.stdout).toContain('DRIFT');
  expect(checked.stdout).toMatch(/\.harnish\/assets\/decision-[\d-]+\.jsonl/);

  const reused = await converse(workspace, [['Trust the past choice', 'trust']]);
  expect(reused.output).toMatch(/forki Decision \(reused\)[^]*Title: Colours: ansis over chalk/);
  expect(workspace.git('status', '--porcelain')).toBe('');
});

it('goes on after a pause, and then leaves nothing of it', async () => {
  const workspace = nxWorkspace(harnish);
  const silence = [
    ['Which one?', ''],
    ['does not go on', ''],
  ];
  expect((await converse(workspace, [...opening, ...weighing, ...silence])).output).toContain('same topic');
  const resumed = await converse(workspace, [...verdict.slice(-3), ['Record this decision?', 'n']]);
  expect(resumed.output).toMatch(/\| Recovery \| Ana \| Ben \|[^]*\*\*Option B\*\*/);
  expect(Object.keys(readFiles(workspace.root))).not.toContainEqual(expect.stringContaining('forki-'));
});

const stuck = [...weighing, ['Which one?', 'stuck']];

it.each([
  ['an opt-out', [...verdict, ['Record this decision?', 'n']], 0, /skipped \(user opt-out\)/],
  [
    'two back-jumps',
    [...opening, ...stuck, ...stuck, ...stuck],
    0,
    /attempt 3\/3[^]*could not converge after 2 back-jumps/,
  ],
  [
    'Ctrl-C',
    [...verdict, ['Record this decision?', 'y'], ['Add it to the compass', keys.interrupt]],
    1,
    /Nothing was written/,
  ],
])('writes nothing after %s', async (_, exchanges, status, output) => {
  const workspace = nxWorkspace(harnish);
  expect(await converse(workspace, exchanges)).toEqual({ status, output: expect.stringMatching(output) });
  expect(workspace.git('status', '--porcelain')).toBe('');
});

it('prints the first question where there is no terminal', async () => {
  const { root, nx } = nxWorkspace(harnish);
  const before = readFiles(root);
  expect(await nx(forki)).toMatchObject({
    status: 1,
    output: expect.stringMatching(/A: chalk\nB: ansis[^]*--answers FILE/),
  });
  expect(readFiles(root)).toEqual(before);
});
