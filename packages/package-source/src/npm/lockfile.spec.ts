import { tarball } from '@skf/testing/archives';
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { checkout, mustRun } from '@skf/testing/programs';
import { npmRegistry, usePublicServices } from '@skf/testing/registries';
import fc from 'fast-check';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { resolve } from '../fixtures/resolve';
import { workspaceDependencies } from '../workspace-dependencies';
import { parseLockText } from './lock-text';

const services = usePublicServices();

const rowsOf = async (workspaceRoot) =>
  (await workspaceDependencies({ workspaceRoot })).map(({ target, projects, runtime }) =>
    `${target} ${projects}${runtime ? '' : ' (development)'}`.trim(),
  );

async function expectRowsToResolve(root) {
  for (const { target, name, version, projects } of await workspaceDependencies({ workspaceRoot: root }))
    expect(await resolve(target, root, { project: projects[0] })).toMatchObject({
      name,
      version,
      pinned: undefined,
    });
}

const managers = {
  npm: {
    sibling: '*',
    range: '^2',
    command: ['npm', 'install', '--package-lock-only', '--no-audit', '--no-update-notifier'],
  },
  pnpm: {
    sibling: 'workspace:*',
    range: 'catalog:',
    command: [join(checkout, 'node_modules/.bin/pnpm'), 'install', '--lockfile-only'],
  },
};

test.each(Object.entries(managers))(
  'the lockfile that %s writes gives exact versions',
  async (_, { sibling, range, command }) => {
    const own = await npmRegistry();
    own.publish({ name: 'inner', version: '1.0.0' });
    own.publish({
      name: '@acme/tool',
      version: '1.0.0',
      deprecated: "It's over: use\nversion: 2",
      peerDependencies: { demo: '*' },
    });
    for (const version of ['1.0.0', '2.0.0'])
      own.publish({ name: 'demo', version, dependencies: { inner: '^1' } });
    const repository = gitRepository();
    const marker = join(repository.root, 'ran');
    const commit = repository.commit({ 'package.json': { name: 'forked', version: '0.1.0' } });
    const root = tempFolder({
      '.npmrc': `registry=${own.url}\nignore-scripts=true\nupdate-notifier=false`,
      'pnpm-workspace.yaml': 'packages: [packages/*]\ncatalog: { demo: ^2 }',
      'packed.tgz': tarball('package', {
        'package.json': { name: 'packed', version: '3.0.0', scripts: { prepare: `touch ${marker}` } },
      }),
      'package.json': {
        workspaces: ['packages/*'],
        dependencies: {
          old: 'npm:demo@1',
          forked: `git+file://${repository.root}`,
          packed: 'file:packed.tgz',
        },
      },
      'packages/a/package.json': { name: 'a', version: '1.0.0', dependencies: { demo: '^1', b: sibling } },
      'packages/b/package.json': {
        name: 'b',
        version: '1.0.0',
        dependencies: { demo: range },
        devDependencies: { '@acme/tool': '*' },
      },
    });
    await mustRun(command[0], command.slice(1), { cwd: root, env: { ...services.env, HOME: services.home } });

    own.publish({ name: 'inner', version: '1.5.0' });
    own.publish({ name: 'demo', version: '2.5.0' });
    repository.commit({ 'package.json': { name: 'forked', version: '0.2.0' } });
    writeFiles(root, { 'node_modules/demo/package.json': { name: 'demo', version: '0.9.0' } });
    expect(await rowsOf(root)).toEqual([
      'npm:@acme/tool@1.0.0 b (development)',
      'npm:demo@1.0.0 a',
      'npm:demo@2.0.0 b',
      'npm:forked@0.1.0',
      'npm:old@1.0.0',
      'npm:packed@3.0.0',
    ]);
    const [tool] = await workspaceDependencies({ workspaceRoot: root });
    expect(tool.deprecated).toMatch(/^It's over: use\sversion: 2$/);
    await expectRowsToResolve(root);
    writeFiles(root, { node_modules: null });
    const demo = await resolve('demo', root, { cwd: join(root, 'packages/b') });
    expect(demo).toMatchObject({
      version: '2.0.0',
      usedBy: ['b'],
      notes: [expect.stringContaining('name demo@1.0.0')],
    });
    expect((await demo.dependency('inner')).version).toBe('1.0.0');
    expect((await resolve('inner', root)).version).toBe('1.0.0');
    expect(await resolve('forked', root)).toMatchObject({ commit, target: 'npm:forked' });
    expect([existsSync(marker), services.npm.asked()]).toEqual([false, []]);

    const lockfile = ['pnpm-lock.yaml', 'package-lock.json'].find((name) => existsSync(join(root, name)));
    const rows = await rowsOf(root);
    writeFiles(root, {
      [lockfile]: `\ufeff${readFileSync(join(root, lockfile), 'utf8').replaceAll('\n', '\r\n')}`,
    });
    expect(await rowsOf(root)).toEqual(rows);
  },
);

describe('yarn', () => {
  const manifests = (range) => ({
    'package.json': {
      workspaces: ['a', 'b'],
      dependencies: { old: 'npm:demo@^1', forced: '^1' },
      resolutions: { forced: '2.0.0' },
    },
    'a/package.json': { name: 'a', dependencies: { demo: range, b: '*' } },
    'b/package.json': { name: 'b', peerDependencies: { demo: '*' }, devDependencies: { demo: '^1.0.0' } },
  });
  const expected = ['npm:demo@1.0.0 b', 'npm:demo@2.0.0 a', 'npm:forced@2.0.0', 'npm:old@1.0.0'];
  const publishAll = (registry) =>
    ['demo', 'forced'].forEach((name) =>
      ['1.0.0', '2.0.0', '2.1.0'].forEach((version) => registry.publish({ name, version })),
    );

  test('1 gives the registry that it recorded, for other versions too', async () => {
    const own = await npmRegistry();
    publishAll(own);
    const entry = (keys, name, version) =>
      `${keys}:\n  version "${version}"\n  resolved "${own.url}/${name}/-/${name}-${version}.tgz"\n  integrity ${own.pages.get(`/${name}`).versions[version].dist.integrity}\n`;
    const entries = [
      entry('demo@^1.0.0, "old@npm:demo@^1"', 'demo', '1.0.0'),
      entry('"demo@>= 2"', 'demo', '2.0.0'),
      entry('forced@2.0.0, forced@^1', 'forced', '2.0.0'),
    ];
    const root = tempFolder({
      ...manifests('>= 2'),
      'yarn.lock': `# yarn lockfile v1\n\n${entries.join('\n')}`,
    });
    expect(await rowsOf(root)).toEqual(expected);
    await expectRowsToResolve(root);
    expect((await resolve('npm:demo@2.1.0', root)).pinned).toBe(true);
    expect(services.npm.asked()).toEqual([]);
  });

  test("4 works without node_modules, as under Plug'n'Play", async () => {
    publishAll(services.npm);
    const entry = (resolution, version) => ({ version, resolution, languageName: 'node' });
    const lock = {
      __metadata: { version: 8 },
      'b@npm:*, b@workspace:b': entry('b@workspace:b', '0.0.0-use.local'),
      'demo@npm:^1.0.0, old@npm:demo@^1': entry('demo@npm:1.0.0', '1.0.0'),
      'demo@npm:^2': entry('demo@npm:2.0.0', '2.0.0'),
      'forced@patch:forced@npm%3A2.0.0#~/a.patch': entry(
        'forced@patch:forced@npm%3A2.0.0#~/a.patch::version=2.0.0&hash=1',
        '2.0.0',
      ),
    };
    const files = manifests('catalog:');
    files['package.json'].resolutions = { 'forced@npm:^1': 'patch:forced@npm%3A2.0.0#~/a.patch' };
    const root = tempFolder({
      ...files,
      '.yarnrc.yml': 'catalog:\n  demo: ^2',
      'yarn.lock': stringify(lock),
    });
    expect(await rowsOf(root)).toEqual(expected);
    await expectRowsToResolve(root);
  });
});

test.each([
  ['package-lock.json', { lockfileVersion: 1, dependencies: { old: { version: 'npm:demo@1.0.0' } } }],
  [
    'pnpm-lock.yaml',
    'lockfileVersion: 5.4\ndependencies:\n  old: /demo/1.0.0_peer@1.0.0\npackages:\n  /demo/1.0.0_peer@1.0.0:\n    dev: false',
  ],
  [
    'pnpm-lock.yaml',
    "lockfileVersion: '6.0'\ndependencies:\n  old:\n    version: /demo@1.0.0\npackages:\n  /demo@1.0.0:\n    resolution:\n      {\n        type: registry,\n      }",
  ],
])('an older %s is read', async (file, text) => {
  services.npm.publish({ name: 'demo', version: '1.0.0' });
  const root = tempFolder({ 'package.json': { dependencies: { old: 'npm:demo@^1' } }, [file]: text });
  expect(await rowsOf(root)).toEqual(['npm:old@1.0.0']);
  await expectRowsToResolve(root);
});

test("a lockfile's checksum outranks the registry's", async () => {
  services.npm.publish({ name: 'demo', version: '1.0.0' });
  const packages = { 'node_modules/demo': { version: '1.0.0', integrity: 'sha512-AAAA' } };
  await expect(resolve('demo', tempFolder({ 'package-lock.json': { packages } }))).rejects.toThrow(
    'fails its checksum',
  );
});

test("a lockfile in a project counts, unless the root's has taken the project over", async () => {
  const locking = (version, more = {}) => ({ packages: { 'node_modules/demo': { version }, ...more } });
  const project = (name) => ({
    [`${name}/project.json`]: {},
    [`${name}/package.json`]: { dependencies: { demo: '*' } },
    [`${name}/package-lock.json`]: locking('1.0.0'),
  });
  const root = tempFolder({
    'nx.json': {},
    ...project('a'),
    ...project('b'),
    'package-lock.json': locking('2.0.0', { b: {} }),
  });
  expect(await rowsOf(root)).toEqual(['npm:demo@1.0.0 a', 'npm:demo@2.0.0 b']);
});

test('without a lockfile, the installed version counts', async () => {
  const root = tempFolder({
    'package.json': { dependencies: { demo: '^1', absent: '^1' } },
    'node_modules/demo/package.json': { name: 'demo', version: '1.4.0' },
  });
  expect(await rowsOf(root)).toEqual(['npm:absent', 'npm:demo@1.4.0']);
});

test('a merge conflict in a lockfile is named', async () => {
  const root = tempFolder({
    'package.json': { dependencies: { a: '1' } },
    'yarn.lock': '<<<<<<< HEAD\n=======\n>>>>>>> main\n',
  });
  await expect(rowsOf(root)).rejects.toThrow('unresolved merge conflict');
});

test('nested maps are read as a YAML library wrote them', () => {
  const word = fc.stringMatching(/^[a-z@^\d][a-z\d@/.:^()>= -]{0,14}[a-z\d)]$/);
  const map = (value) => fc.dictionary(word, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
  const property = fc.property(map(fc.oneof(word, map(fc.oneof(word, map(word))))), (data) => {
    expect(parseLockText(stringify(data, { lineWidth: 0 }))).toEqual(data);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
