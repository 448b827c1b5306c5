import { compassFile, compassOf, compassRepository } from '@skf/testing/compass';
import { tempFolder } from '@skf/testing/folders';
import { run } from '../command';

const noFs = [{ rules: { closes: [{ import: 'fs' }] } }];
const offence = { 'src/a.ts': "import 'fs';" };
const based = (defaultBase) => ({ 'nx.json': { defaultBase } });
const failed = { status: 1, verdict: 'CONFLICT' };

describe.each([
  ['main', ['change', 'v1']],
  ['master', ['first-half']],
  ['trunk', ['change', 'HEAD~1', 'absent']],
])('where the trunk is %s', (trunk, claimedBases) => {
  const repository = () => {
    const made = compassRepository(run, noFs, based(trunk));
    made.git('branch', '--move', 'main', trunk);
    return made;
  };

  test.each(claimedBases)('a change does not pass by making %s the default base', async (defaultBase) => {
    const { git, commit, check } = repository();
    commit(offence);
    git('branch', 'first-half');
    git('tag', 'v1');
    commit(based(defaultBase));
    for (const options of [{}, { head: 'HEAD' }, { target: 'change' }]) {
      const report = await check(options);
      expect(report).toMatchObject(failed);
      expect(report.warnings.join()).toContain(`sets defaultBase to "${defaultBase}"`);
    }
  });

  test('nor by affected.defaultBase, left uncommitted', async () => {
    const { commit, change } = repository();
    commit(offence);
    expect(await change({ 'nx.json': { affected: { defaultBase: 'change' } } })).toMatchObject(failed);
  });

  test('nor in a clone of its branch alone', async () => {
    const { root, git, commit, check } = repository();
    commit({ ...offence, ...based('change') });
    const clone = tempFolder();
    git('clone', '--single-branch', `file://${root}`, clone);
    expect(await check({}, clone)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`"${trunk}"`),
    });
  });

  test('a default base is followed once the trunk names it', async () => {
    const { git, commit, change } = repository();
    git('checkout', trunk);
    commit(based('develop'));
    git('checkout', '-b', 'develop');
    commit(offence);
    git('checkout', '-B', 'change');
    expect(await change({ 'b.ts': '' })).toMatchObject({ status: 0, warnings: [] });
  });

  test('a change may repair a default base that is gone', async () => {
    const { git, commit, change } = repository();
    git('checkout', trunk);
    commit(based('gone'));
    git('checkout', '-B', 'change');
    expect(await change({ ...offence, ...based(trunk) })).toMatchObject(failed);
  });
});

test('a change does not go back to a branch with an older compass', async () => {
  const { git, commit, change } = compassRepository(
    run,
    [{ rules: { away: [{ text: 'OLD' }] } }],
    based('develop'),
  );
  commit({ [compassFile]: compassOf(noFs) });
  git('branch', 'develop');
  expect(await change({ ...offence, ...based('main'), [compassFile]: null })).toMatchObject(failed);
});

test("origin's default branch is the trunk, unless origin is a folder", async () => {
  const { root, git, commit, check } = compassRepository(run, noFs, based('main'));
  commit({ ...offence, ...based('change') });
  const clone = tempFolder();
  git('clone', root, clone);
  expect(await check({}, clone)).toMatchObject(failed);
  git('-C', clone, 'remote', 'set-url', 'origin', 'https://127.0.0.1/team/app');
  expect(await check({}, clone)).toMatchObject({ status: 0, warnings: [] });
});
