import { compassFile, compassOf, compassRepository } from '@skf/testing/compass';
import { tempFolder } from '@skf/testing/folders';
import { join } from 'node:path';
import { run } from './command';

const noFs = { rules: { closes: [{ import: 'fs' }] } };
const offence = { 'src/a.ts': "import 'fs';" };
const nxJson = (options) => ({ 'nx.json': { plugins: [{ plugin: 'skf/plugin', options }] } });
const harmless = compassOf([{ rules: { closes: [{ import: 'other' }] } }]);

test.each([
  ['deleting the compass', { [compassFile]: null }, 'deletes the compass'],
  [
    'removing the direction',
    { [compassFile]: compassOf([{ ...noFs, id: 'X', priority: 'low' }]) },
    'removes D1',
  ],
  ['weakening the rule', { [compassFile]: harmless }, 'changes the rules of D1'],
  [
    'lowering the priority',
    { [compassFile]: compassOf([{ ...noFs, priority: 'low' }]) },
    'changes the priority of D1',
  ],
  ['loosening the gate', nxJson({ failOn: 'never' }), 'sets failOn to "never"'],
  [
    'naming another compass',
    { ...nxJson({ compass: 'other.md' }), 'other.md': harmless },
    'moves the compass',
  ],
  ['calling the code a skills folder', { '_bmad/skf/config.yaml': 'skills_output_folder: src' }, ''],
  ['becoming the default base', { 'nx.json': { defaultBase: 'change' } }, 'sets defaultBase'],
  ['marking the code as binary', { '.gitattributes': '*.ts binary' }, ''],
])('a change does not pass itself by %s', async (_, files, edit) => {
  const { commit, check } = compassRepository(run, [noFs]);
  commit({ ...offence, ...files });
  for (const options of [{}, { head: 'HEAD' }]) {
    const report = await check(options);
    expect(report).toMatchObject({ status: 1, verdict: 'CONFLICT' });
    expect(report.warnings.join()).toContain(edit);
  }
});

test('a change does not hide its first commits behind defaultBase', async () => {
  const { commit, check } = compassRepository(run, [noFs]);
  const first = commit(offence);
  for (const defaultBase of ['HEAD~1', first]) {
    commit({ 'nx.json': { defaultBase } });
    expect(await check()).toMatchObject({ status: 1, verdict: 'CONFLICT' });
  }
});

test('a source file is matched even when the change calls it the compass', async () => {
  const { change } = compassRepository(run, [noFs]);
  const report = await change({
    'src/a.ts': `import 'fs';\n/*\n${compassOf([noFs])}*/`,
    'nx.json': { plugins: [{ plugin: 'skf/plugin', options: { compass: 'src/a.ts' } }] },
  });
  expect(report).toMatchObject({ status: 1, verdict: 'CONFLICT' });
});

test('a skills or report folder hides no code', async () => {
  const { change } = compassRepository(run, [noFs]);
  const report = await change({ ...offence, 'skills/a.ts': "import 'fs';" }, { outDir: 'src' });
  expect(report.impacts[0].evidence.map(({ file }) => file)).toEqual(['skills/a.ts', 'src/a.ts']);
});

test('directions that the change adds apply at once, and outweigh no other', async () => {
  const drifting = { rules: { away: [{ import: 'fs' }] } };
  const { change } = compassRepository(run, [drifting], nxJson({ failOn: 'drift' }));
  const praise = { rules: { toward: [{ import: 'fs' }] } };
  expect(await change({ ...offence, [compassFile]: compassOf([drifting, praise]) })).toMatchObject({
    status: 1,
    verdict: 'ALIGNED',
    rationale: 'The change drifts from D1; advances D2.',
  });
});

test('accepted excuses the change that adds it, with its cascades, and no later one', async () => {
  const dependent = { dependencies: ['D1'] };
  const { commit, check, change } = compassRepository(run, [noFs, dependent]);
  const merged = commit({
    ...offence,
    [compassFile]: compassOf([{ ...noFs, accepted: [{ reason: 'Edge is off' }] }, dependent]),
  });
  const accepted = await check({ failOn: 'regression', format: 'text' });
  expect(accepted.status).toBe(0);
  expect(accepted.stdout).toMatch(/Verdict: CONFLICT[^]*Accepted: Edge is off/);
  expect(await change({ 'b.ts': "import 'fs';" }, { base: merged })).toMatchObject({
    status: 1,
    cascade_closures: ['D2'],
  });
});

test("the head's compass serves when the base's is invalid", async () => {
  const { change } = compassRepository(run, [{ priority: 'urgent' }]);
  const report = await change({ ...offence, [compassFile]: compassOf([noFs]) });
  expect(report).toMatchObject({
    status: 1,
    warnings: [expect.stringContaining("The base's compass is invalid")],
  });
});

test('an untracked or outside compass is used as it is, for any head', async () => {
  const { commit, change, check } = compassRepository(run, [], { [compassFile]: null });
  commit(offence);
  const outside = join(tempFolder({ 'c.md': compassOf([noFs]) }), 'c.md');
  expect(await check({ compass: outside })).toMatchObject({ status: 1, compass_path: outside });
  expect(await change({ [compassFile]: compassOf([noFs]) }, { head: 'HEAD' })).toMatchObject({ status: 1 });
});

test.each([
  [{}, { compass: 'none.md' }, 'There is no compass at none.md'],
  [{ [compassFile]: '' }, {}, 'compass.md:1: the file is empty'],
  [
    { [compassFile]: compassOf([{ rules: { away: [{ code: 'f(', language: 'ts' }] } }]) },
    {},
    'compass.md:7: The pattern "f("',
  ],
  [nxJson({ failOn: 'often' }), {}, 'nx.json: failOn'],
])('what cannot be read is an ERROR under any gate, case %#', async (files, options, message) => {
  const report = await compassRepository(run, [noFs]).change(files, { ...options, failOn: 'never' });
  expect(report).toMatchObject({ status: 2, verdict: 'ERROR', stderr: expect.stringContaining(message) });
});

test.each([
  [30, []],
  [31, ['Compass is 31 days old. Consider running chart-course to refresh.']],
  [91, ['STALE COMPASS: 91 days old. Results may not reflect current architecture.']],
])('a compass of %i days', async (days, warnings) => {
  const { change } = compassRepository(run, [], {
    [compassFile]: compassOf([noFs], new Date(Date.now() - days * 86_400_000)),
  });
  expect((await change({ 'a.ts': '' })).warnings).toEqual(warnings);
});
