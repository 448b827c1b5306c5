import { tarball } from '@skf/testing/archives';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { npmRegistry, usePublicServices } from '@skf/testing/registries';
import { resolve } from '../fixtures/resolve';
import { workspaceDependencies } from '../workspace-dependencies';

const services = usePublicServices();

const rowsOf = async (workspaceRoot) =>
  (await workspaceDependencies({ workspaceRoot })).map(({ target, projects }) =>
    `${target} ${projects}`.trim(),
  );

const publishAll = (registry, ...names) =>
  names.forEach((name) =>
    ['1.0.0', '2.0.0', '2.5.0'].forEach((version) => registry.publish({ name, version })),
  );

/** As Bun writes it, with a comma after every entry. */
const lockText = (workspaces, packages) =>
  `{\n  "lockfileVersion": 1,\n  "workspaces": ${JSON.stringify(workspaces)},\n  "packages": {\n${Object.entries(
    packages,
  )
    .map(([path, entry]) => `    "${path}": ${JSON.stringify(entry)},\n`)
    .join('\n')}  }\n}\n`;

test.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('bun.lock with %s gives each project its version and source', async (_, saved) => {
  const own = await npmRegistry();
  publishAll(own, '@acme/tool');
  publishAll(services.npm, 'demo', 'inner');
  const repository = gitRepository();
  const commit = repository.commit({ 'package.json': { name: 'forked', version: '0.1.0' } });
  repository.commit({ 'package.json': { name: 'forked', version: '0.2.0' } });
  const { dist } = own.pages.get('/@acme/tool').versions['1.0.0'];
  const forked = `git+file://${repository.root}`;
  const lock = lockText(
    { '': {}, 'libs/a': { name: 'a' }, 'libs/b': { name: '@x/b' } },
    {
      '@acme/tool': ['@acme/tool@1.0.0', dist.tarball, {}, dist.integrity],
      '@x/b': ['@x/b@workspace:libs/b'],
      demo: ['demo@1.0.0', '', {}, ''],
      forked: [`forked@${forked}#${commit}`, {}, commit],
      inner: ['inner@1.0.0', '', {}, ''],
      old: ['demo@1.0.0', '', {}, ''],
      packed: ['packed@packed.tgz', {}],
      '@x/b/demo': ['demo@2.0.0', '', {}, ''],
      '@x/b/demo/inner': ['inner@2.0.0', '', {}, ''],
    },
  );
  const root = tempFolder({
    'package.json': {
      workspaces: ['libs/*'],
      dependencies: { old: 'npm:demo@*', forked, packed: 'file:packed.tgz', '@acme/tool': '*' },
    },
    'packed.tgz': tarball('package', { 'package.json': { name: 'packed', version: '3.0.0' } }),
    'libs/a/package.json': { name: 'a', dependencies: { demo: '*', '@x/b': '*' } },
    'libs/b/package.json': { name: '@x/b', dependencies: { demo: '^2' } },
    'package-lock.json': { packages: { 'node_modules/demo': { version: '0.1.0' } } },
    'bun.lock': saved(lock),
  });
  expect(await rowsOf(root)).toEqual([
    'npm:@acme/tool@1.0.0',
    'npm:demo@1.0.0 a',
    'npm:demo@2.0.0 @x/b',
    'npm:forked',
    'npm:old@1.0.0',
    'npm:packed',
  ]);
  const demo = await resolve('demo', root, { project: '@x/b' });
  expect([demo.version, (await demo.dependency('inner')).version]).toEqual(['2.0.0', '2.0.0']);
  expect((await resolve('inner', root)).version).toBe('1.0.0');
  expect((await resolve('packed', root)).version).toBe('3.0.0');
  expect(await resolve('forked', root)).toMatchObject({ commit, version: '0.1.0' });
  expect(await resolve('@acme/tool', root)).toMatchObject({ version: '1.0.0', isPublic: false });
  expect(services.npm.asked().join()).not.toContain('acme');
});

test('a tarball in bun.lock is the one that was declared', async () => {
  const url = services.npm.url + services.npm.publish({ name: 'demo', version: '1.0.0' });
  services.npm.publish({ name: 'demo', version: '2.0.0' });
  const root = tempFolder({
    'package.json': { workspaces: ['a'] },
    'a/package.json': { name: 'a', dependencies: { demo: url, packed: 'file:./packed.tgz' } },
    'a/packed.tgz': tarball('package', { 'package.json': { name: 'packed', version: '3.0.0' } }),
    'bun.lock': lockText(
      { a: { name: 'a' } },
      { demo: [`demo@${url}`, {}], packed: ['packed@./packed.tgz', {}] },
    ),
  });
  expect((await resolve('demo', root)).version).toBe('1.0.0');
  expect((await resolve('packed', root)).version).toBe('3.0.0');
});

test("bun.lock's checksum outranks the registry's", async () => {
  publishAll(services.npm, 'demo');
  const root = tempFolder({ 'bun.lock': lockText({}, { demo: ['demo@1.0.0', '', {}, 'sha512-AAAA'] }) });
  await expect(resolve('demo', root)).rejects.toThrow('fails its checksum');
});

test('a merge conflict in bun.lock is named', async () => {
  const root = tempFolder({ 'bun.lock': '{\n<<<<<<< HEAD\n}' });
  await expect(resolve('npm:demo', root)).rejects.toThrow('bun.lock:2: it is not valid JSON');
});

test('nothing is fetched in place of a version in bun.lockb', async () => {
  publishAll(services.npm, 'demo', 'exact', 'other');
  const root = tempFolder({
    'package.json': { dependencies: { demo: '^2', exact: '1.0.0' } },
    'bun.lockb': Buffer.from('#!/usr/bin/env bun\nbun-lockfile-format-v0\n\x02\0\0\0'),
  });
  const install = (version) =>
    writeFiles(root, { 'node_modules/demo/package.json': { name: 'demo', version } });
  const advice = /bun\.lockb, a binary file.*\n.*--save-text-lockfile/;
  expect(await rowsOf(root)).toEqual(['npm:demo', 'npm:exact@1.0.0']);
  await expect(resolve('demo', root)).rejects.toThrow(advice);
  expect(services.npm.asked()).toEqual([]);
  for (const target of ['exact', 'demo@1.0.0', 'other@1'])
    expect((await resolve(target, root)).version).toBe('1.0.0');
  install('1.0.0');
  await expect(resolve('demo', root)).rejects.toThrow(advice);
  install('2.0.0');
  expect(await rowsOf(root)).toContain('npm:demo@2.0.0');
  expect(await resolve('demo', root)).toMatchObject({ version: '2.0.0', origin: 'installed' });
});

test("bunfig.toml gives registries and logins, and package.json Bun's catalogs", async () => {
  const [main, scoped] = [await npmRegistry(), await npmRegistry()];
  publishAll(main, 'demo');
  publishAll(scoped, '@acme/tool');
  process.env.SECRET = 'hu/sh';
  const root = tempFolder({
    'package.json': { workspaces: { catalog: { demo: '^1' } }, dependencies: { demo: 'catalog:' } },
    'bunfig.toml': `[install]
registry = "${main.url.replace('//', '//me:$SECRET@')}"
[install.scopes]
acme = { url = "${scoped.url}", token = "$SECRET" }`,
  });
  expect(await resolve('demo', root)).toMatchObject({ version: '1.0.0', isPublic: false });
  expect((await resolve('@acme/tool', root)).version).toBe('2.5.0');
  expect([main, scoped].map(({ requests }) => requests.at(-1).headers.authorization)).toEqual([
    `Basic ${btoa('me:hu/sh')}`,
    'Bearer hu/sh',
  ]);
  expect(services.npm.asked()).toEqual([]);
  expect(JSON.stringify(readFiles(services.home))).not.toMatch(/hu(\/|%2F)sh/);
});
