import { compassFile, compassOf } from '@skf/testing/compass';
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { linkPackedPlugin, nxWorkspace } from '@skf/testing/nx-workspace';
import { run } from '@skf/testing/programs';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const directions = [{ name: 'No fs', rules: { closes: [{ import: 'fs' }, { dependsOn: 'tag:node' }] } }];
const usesFs = "import fs from 'fs';\nfs.readFileSync('a');\n";
const nxJson = (more = {}) => ({ analytics: false, defaultBase: 'main', plugins: ['skf/plugin'], ...more });
const project = (name, ...tags) => ({ [`packages/${name}/package.json`]: { name, nx: { tags } } });

const workspaceOn = (nx, files = {}) =>
  nxWorkspace(
    {
      // Nx 24 shares a cache between clones, which it knows by their first commit.
      'id.txt': randomUUID(),
      'nx.json': nxJson(),
      [compassFile]: compassOf(directions),
      ...project('app'),
      ...project('lib'),
      'packages/app/fixtures/package.json': {},
      'packages/lib/disk.ts': usesFs,
      '.gitignore': 'node_modules\n.nx\n',
      ...files,
    },
    nx,
  );

/** Each project's outcome: `ran`, `cached` or `failed`. */
function outcomes({ output }) {
  const failed = output.split('Failed tasks:')[1] ?? '';
  const tasks = output.matchAll(/nx run ([\w-]+):check-bearing(.*)/g);
  return Object.fromEntries(
    Array.from(tasks, ([, name, rest]) => [
      name,
      failed.includes(`${name}:`) ? 'failed' : /cache/.test(rest) ? 'cached' : 'ran',
    ]),
  );
}
const all = (outcome) => ({ app: outcome, lib: outcome, 'skf-workspace': outcome });
const everyProject = ['run-many', '-t', 'check-bearing', '--output-style=static'];
const affected = ['affected', '-t', 'check-bearing', '--output-style=static'];

describe.each([
  [24, 'true'],
  [24, 'false'],
  [23, 'true'],
  [23, 'false'],
])('on Nx %i with NX_DAEMON=%s', (version, NX_DAEMON) => {
  const workspace = workspaceOn(version);
  const { root, git, commit } = workspace;
  afterAll(() => NX_DAEMON === 'true' && workspace.nx(['daemon', '--stop']));
  const check = async (args = everyProject, env = {}) =>
    outcomes(await workspace.nx(args, { NX_DAEMON, ...env }));

  test('a result is replayed until something that it depends on changes', async () => {
    const first = git('rev-parse', 'HEAD');
    const second = commit({ 'packages/app/disk.ts': usesFs });
    git('checkout', '-b', 'change');
    commit({ 'packages/app/a.ts': 'export const a = 1;\n' });
    expect(await check()).toEqual(all('ran'));

    writeFiles(root, { 'packages/lib/b.ts': 'export const b = 1;\n' });
    expect(await check()).toEqual({ app: 'cached', lib: 'ran', 'skf-workspace': 'ran' });

    const fromFirst = { app: 'failed', lib: 'ran', 'skf-workspace': 'failed' };
    expect(await check([...affected, `--base=${first}`])).toEqual(fromFirst);
    expect(await check(everyProject, { NX_BASE: first })).toEqual({ ...fromFirst, lib: 'cached' });
    git('branch', '--force', 'main', first);
    expect(await check()).toEqual({ ...fromFirst, lib: 'cached' });

    git('branch', '--force', 'main', second);
    commit();
    expect(await check()).toEqual(all('cached'));
  });
});

describe('on Nx 24', () => {
  const workspace = workspaceOn(24, { '.nxignore': 'hidden.ts\n', 'packages/app/hidden.ts': '' });
  const { root, git, commit, nx } = workspace;
  const warm = { NX_DAEMON: 'true' };
  const check = async (args = everyProject, env = {}) => outcomes(await nx(args, { ...warm, ...env }));
  git('checkout', '-b', 'change');
  const start = commit({ 'packages/app/a.ts': "import { b } from 'lib';\nb();\n" });
  beforeAll(() => check());
  afterEach(() => [git('reset', '--hard', start), git('clean', '-fd')]);
  afterAll(() => nx(['daemon', '--stop']));

  test('a compass edit reruns every task, yet affects no other project', async () => {
    writeFiles(root, { [compassFile]: compassOf([...directions, { rules: { away: [{ text: 'OLD' }] } }]) });
    expect(await check(affected)).toEqual({ app: 'ran', 'skf-workspace': 'ran' });
  });

  test('another head reruns', async () => {
    const head = commit({ 'packages/app/disk.ts': usesFs });
    git('reset', '--hard', start);
    expect(await check([...affected, '--base', 'main', '--head', head])).toEqual({
      app: 'failed',
      'skf-workspace': 'failed',
    });
  });

  test("a project's new tag reruns its importer", async () => {
    writeFiles(root, project('lib', 'ui'));
    expect((await check()).app).toBe('ran');
  });

  test('a tracked file that Nx ignores reruns', async () => {
    writeFiles(root, { 'packages/app/hidden.ts': usesFs });
    expect(await check()).toEqual({ app: 'failed', lib: 'cached', 'skf-workspace': 'failed' });
  });

  test('a move between projects fails neither, until it turns out to be a copy', async () => {
    writeFiles(root, { 'packages/lib/disk.ts': null, 'packages/app/moved.ts': usesFs });
    expect(await check()).toEqual(all('ran'));
    writeFiles(root, { 'packages/lib/disk.ts': usesFs });
    expect((await check()).app).toBe('failed');
  });

  test('deleting the compass and loosening every setting passes nothing', async () => {
    const loose = { options: { failOn: 'never' } };
    const settings = nxJson({
      plugins: [{ plugin: 'skf/plugin', ...loose }],
      targetDefaults: { 'check-bearing': loose },
    });
    writeFiles(root, { 'forge-memory': null, 'nx.json': settings, 'packages/app/disk.ts': usesFs });
    expect(await check()).toEqual({ app: 'failed', lib: 'ran', 'skf-workspace': 'failed' });
  });

  test('a change that makes itself the default base passes nothing', async () => {
    commit({ 'packages/app/disk.ts': usesFs });
    git('branch', '--force', 'first-half');
    commit({ 'nx.json': nxJson({ defaultBase: 'first-half' }) });
    expect(await check()).toEqual({ app: 'failed', lib: 'ran', 'skf-workspace': 'failed' });

    // Nx finds nothing affected, and would run no task.
    const plugins = [{ plugin: 'skf/plugin', options: { compass: 'none.md' } }];
    commit({ 'nx.json': nxJson({ defaultBase: 'change', plugins }) });
    for (const more of [[], ['--skip-nx-cache']]) {
      expect(await nx([...affected, ...more], warm)).toMatchObject({
        status: 1,
        output: expect.stringContaining('sets defaultBase to "change"'),
      });
    }
    expect((await check([...affected, '--base=main'])).app).toBe('failed');
  });

  test.each([
    ['.env', 'NX_BASE=HEAD', affected, 'true'],
    ['.env.local', 'export NX_HEAD=main', everyProject, 'false'],
    [
      'packages/app/.env.check-bearing',
      'NX_BASE=HEAD',
      ['run', 'app:check-bearing', '--batch=false', '--skip-nx-cache'],
      'false',
    ],
  ])('a change does not pick what is compared in %s', async (file, line, args, NX_DAEMON) => {
    commit({ 'packages/app/disk.ts': usesFs, [file]: line });
    expect(await nx(args, { NX_DAEMON })).toMatchObject({
      status: 1,
      output: expect.stringContaining(`${file} is tracked and sets NX_`),
    });
  });

  test.each([{ base: 'HEAD' }, { head: 'main' }, { since: 'HEAD' }, { target: 'HEAD' }])(
    'nor by giving the target the option %j',
    async (options) => {
      const targetDefaults = { 'check-bearing': { cache: false, options } };
      commit({ 'packages/app/disk.ts': usesFs, 'nx.json': nxJson({ targetDefaults }) });
      expect(await check()).toEqual({ app: 'failed', lib: 'ran', 'skf-workspace': 'failed' });
    },
  );

  test('a file in no project is judged by skf-workspace alone', async () => {
    git('reset', '--hard', 'main');
    writeFiles(root, { 'scripts/disk.ts': usesFs });
    expect(await check(affected)).toEqual({ 'skf-workspace': 'failed' });
  });

  test('a target reached through dependsOn is never replayed', async () => {
    writeFiles(root, {
      'packages/app/project.json': { targets: { ci: { executor: 'nx:noop', dependsOn: ['check-bearing'] } } },
    });
    const args = ['run', 'app:ci', '--output-style=static'];
    expect([await check(args), await check(args)]).toEqual([{ app: 'ran' }, { app: 'ran' }]);
  });
});

test('a second checkout reuses the cache, until the compass turns stale', async () => {
  const workspace = workspaceOn(24);
  workspace.git('checkout', '-b', 'change');
  workspace.commit({ 'packages/app/a.ts': 'export const a = 1;\n' }, 'A private remark');
  const first = await workspace.nx(everyProject);
  const cwd = tempFolder();
  workspace.git('clone', workspace.root, cwd);
  workspace.git('-C', cwd, 'checkout', '-b', 'another-name');
  linkPackedPlugin(cwd);
  // A remote cache carries the same files and records.
  for (const path of globSync(['.nx/cache/**', '.nx/workspace-data/*.db*'], {
    cwd: workspace.root,
    dot: true,
  }))
    cpSync(join(workspace.root, path), join(cwd, path));
  const nx = (env) => run(join(cwd, 'node_modules/.bin/nx'), everyProject, { cwd, env });

  expect([outcomes(first), outcomes(await nx())]).toEqual([all('ran'), all('cached')]);
  const dashboard = readFileSync(join(cwd, 'tmp/check-bearing/app/alignment.md'), 'utf8');
  expect(first.output + dashboard).not.toMatch(
    new RegExp(`${workspace.root}/tmp|private remark|Alignment: change`),
  );

  const clock = join(
    tempFolder({ 'later.js': 'const { now } = Date; Date.now = () => now() + 40 * 864e5;' }),
    'later.js',
  );
  const later = await nx({ NODE_OPTIONS: `--require=${clock}` });
  expect(outcomes(later)).toEqual(all('ran'));
  expect(later.output).toContain('Compass is more than 30 days old');
});

test('a target configured by hand runs uncached, and refuses to be cached without the hook', async () => {
  const target = { executor: 'skf:check-bearing', options: { failOn: 'never' } };
  const targets = { bearing: target, cached: { ...target, cache: true } };
  const { root, nx } = workspaceOn(23, {
    'nx.json': nxJson({ plugins: [] }),
    'packages/app/project.json': { targets },
  });
  writeFiles(root, { 'packages/app/disk.ts': usesFs });
  expect(await nx(['run', 'app:bearing'], { NX_BATCH_MODE: 'false' })).toMatchObject({
    status: 0,
    output: expect.stringContaining('verdict = CONFLICT'),
  });
  expect(await nx(['run', 'app:cached'])).toMatchObject({
    status: 1,
    output: expect.stringContaining('Set "cache": false'),
  });
});

test('a project that only another plugin infers is judged by skf-workspace', async () => {
  const { git, commit, nx } = workspaceOn(24, {
    'nx.json': nxJson({ plugins: ['./services.js', 'skf/plugin'] }),
    'services.js': `exports.createNodes = ['services/*/service.yaml', (files) => files.map((file) =>
      [file, { projects: { [require('path').dirname(file)]: { name: file.split('/')[1] } } }])];`,
    'services/billing/service.yaml': '',
  });
  git('checkout', '-b', 'change');
  commit({ 'services/billing/a.ts': '' });
  const inCi = () => nx([...affected, '--base=main'], { CI: 'true' });
  expect((await nx(['show', 'projects', '--affected'])).stdout).toContain('billing');
  expect((await inCi()).status).toBe(0);

  commit({ 'services/billing/a.ts': usesFs });
  const ran = await inCi();
  expect([ran.status, outcomes(ran)]).toEqual([1, { 'skf-workspace': 'failed' }]);
  expect(ran.output).toContain('services/billing/a.ts:2');
});

test('a workspace that never had a compass is not disturbed, though the bin calls it an error', async () => {
  const { root, nx, skf } = workspaceOn(24, {
    [compassFile]: null,
    'nx.json': nxJson({ defaultBase: 'absent' }),
  });
  const ran = await nx(everyProject);
  expect([ran.status, outcomes(ran), existsSync(join(root, 'tmp'))]).toEqual([0, all('ran'), false]);
  expect(ran.output).toContain('nx g skf:chart-course');
  expect(await skf(['check-bearing'])).toMatchObject({
    status: 2,
    stdout: 'verdict = ERROR\n%%ORDER_UP%%\n',
  });
});
