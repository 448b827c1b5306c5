import { compassFile, compassOf, compassRepository } from '@skf/testing/compass';
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { skfBin, run as runProgram } from '@skf/testing/programs';
import { run } from '../command';

const directions = [{ rules: { away: [{ text: 'OLD' }] } }];
const filesIn = ({ impacts }) => impacts[0].evidence.map(({ file }) => file);

/** main, then develop, then change; main has moved on, and the working tree is dirty. */
function branches() {
  const repository = compassRepository(run, directions);
  const { git, commit, root } = repository;
  git('checkout', 'main');
  commit({ 'on-main': 'OLD' });
  git('checkout', '-b', 'develop', 'change');
  commit({ 'on-develop': 'OLD' });
  git('checkout', '-B', 'change');
  commit({ 'on-change': 'OLD' });
  writeFiles(root, { staged: 'OLD', untracked: 'OLD' });
  git('add', 'staged');
  return repository;
}

describe('what is compared', () => {
  const { check, git, root } = branches();
  afterEach(() => ['NX_BASE', 'CI'].forEach((name) => Reflect.deleteProperty(process.env, name)));
  const clone = (...options) => {
    const folder = tempFolder();
    git('clone', ...options, `file://${root}`, folder);
    return folder;
  };

  test.each([
    [{}, ['on-change', 'on-develop', 'staged', 'untracked']],
    [{ target: 'HEAD' }, ['staged', 'untracked']],
    [{ target: 'change' }, ['on-change']],
    [{ target: 'develop' }, ['on-develop']],
    [{ target: 'change', base: 'main' }, ['on-change', 'on-develop']],
    [{ since: 'main' }, ['on-change', 'on-develop']],
    [{ base: 'develop', head: 'main' }, ['on-main']],
  ])('%j', async (options, files) => expect(filesIn(await check(options))).toEqual(files));

  test('NX_BASE names the base', async () => {
    process.env.NX_BASE = 'develop';
    expect(filesIn(await check())).toEqual(['on-change', 'staged', 'untracked']);
  });

  test("origin's branch serves where there is no local one", async () => {
    expect(filesIn(await check({}, clone()))).toEqual(['on-change', 'on-develop']);
  });

  test('a push to main in CI is compared with its parent', async () => {
    process.env.CI = 'true';
    const report = await check({}, clone('--branch=main'));
    expect([filesIn(report), report.warnings]).toEqual([
      ['on-main'],
      [expect.stringContaining('first parent')],
    ]);
  });

  test.each([
    ['the base', ['--depth=1']],
    ['the merge base', ['--depth=1', '--no-single-branch']],
    ['the parent', ['--depth=1', '--branch=main']],
  ])('a shallow clone without %s is told what to fetch', async (_, options) => {
    process.env.CI = 'true';
    const folder = clone(...options);
    const { status, stderr } = await check({}, folder);
    expect(status).toBe(2);
    git(
      '-C',
      folder,
      ...stderr
        .match(/git (fetch .*)/)[1]
        .replaceAll('"', '')
        .split(' '),
    );
    expect((await check({}, folder)).verdict).toBe('DRIFT');
  });

  test.each(['target', 'base', 'head', 'since'])(
    'a %s that starts with a dash is no option',
    async (name) => {
      const { status, stderr } = await check({ [name]: `--output=${join(root, 'written')}` });
      expect([status, existsSync(join(root, 'written'))]).toEqual([2, false]);
      expect(stderr).toContain('git knows no branch');
    },
  );

  test('two ways to name the change are refused', async () => {
    expect((await check({ target: 'change', since: 'main' })).stderr).toContain('each say what to compare');
  });
});

test('a git that dies during the diff is an ERROR, not an empty change', async () => {
  const { root: cwd } = branches();
  const script = `#!/bin/sh\n[ "$1" = diff ] && kill -9 $$\nPATH='${process.env.PATH}' exec git "$@"\n`;
  const bin = tempFolder({ git: script });
  chmodSync(join(bin, 'git'), 0o755);
  const ran = await runProgram(process.execPath, [skfBin, 'check-bearing'], { cwd, env: { PATH: bin } });
  expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining('git failed') });
});

test('merging the base into the change adds nothing to it', async () => {
  const { git, check } = branches();
  git('stash', '--include-untracked');
  git('merge', 'main', '--no-edit');
  expect(filesIn(await check())).toEqual(['on-change', 'on-develop']);
});

test('a workspace below the root of its repository sees only itself', async () => {
  const { root, commit, check } = compassRepository(run, [], {
    'web/nx.json': {},
    [`web/${compassFile}`]: compassOf(directions),
  });
  commit({ outside: 'OLD', 'web/src/inside': 'OLD' });
  expect(filesIn(await check({}, join(root, 'web/src')))).toEqual(['src/inside']);
  expect((await check({ format: 'github' }, join(root, 'web'))).stdout).toContain('file=web/src/inside,');
});

describe('a pull request', () => {
  const origin = branches();
  origin.git('update-ref', 'refs/pull/7/head', 'change');
  const cwd = tempFolder();
  origin.git('clone', '--branch=main', '--single-branch', origin.root, cwd);
  // Stands in for gh, which would call GitHub.
  const check = async (target, ghScript) => {
    const bin = tempFolder({ gh: `#!/bin/sh\n${ghScript}\n` });
    chmodSync(join(bin, 'gh'), 0o755);
    const env = { PATH: bin + delimiter + process.env.PATH };
    return JSON.parse(
      (await runProgram(process.execPath, [skfBin, 'check-bearing', target, '--format=json'], { cwd, env }))
        .stdout,
    );
  };
  const view = `echo '{"baseRefName":"develop","title":"Add colour","body":"","labels":[{"name":"ui"}]}'`;
  const repository = origin.root.split('/').slice(-2).join('/');

  test.each(['#7', '7', `https://127.0.0.1/${repository}/pull/7/files`])(
    '%s is fetched and compared with its own base',
    async (target) => {
      expect(filesIn(await check(target, view))).toEqual(['on-change']);
      expect(readFileSync(join(cwd, 'tmp/check-bearing/alignment.md'), 'utf8')).toContain(
        '- Title: Add colour\n- Labels: ui',
      );
    },
  );

  test('without gh it is compared with the default base, and says so', async () => {
    const report = await check('#7', 'exit 1');
    expect([filesIn(report), report.warnings]).toEqual([
      ['on-change', 'on-develop'],
      [expect.stringContaining('gh could not')],
    ]);
  });

  test('an unknown one is an error', async () =>
    expect((await check('#8', view)).error).toContain('Cannot fetch pull request #8'));

  test('a merged one is compared with the base as it was', async () => {
    origin.git('stash', '--include-untracked');
    origin.git('checkout', 'develop');
    origin.git('merge', '--no-ff', '--no-edit', 'change');
    expect(filesIn(await check('#7', view))).toEqual(['on-change']);
  });
});
