import { readFiles, tempFolder } from '@skf/testing/folders';
import { npmRegistry, usePublicServices } from '@skf/testing/registries';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { resolve } from '../fixtures/resolve';

const services = usePublicServices();

const publish = (name, versions, more = {}) =>
  versions.forEach((version) => services.npm.publish({ name, version, ...more }));

test('ranges and tags are resolved as npm resolves them', async () => {
  publish('demo', ['1.0.0', '1.2.0', '3.0.0-beta.1', '2.0.0']);
  services.npm.pages.get('/demo')['dist-tags'].next = '3.0.0-beta.1';
  const versions = await Promise.all(
    ['1', '~1.0', '>=1', 'next', 'v1.2.0'].map(async (wanted) => (await resolve(`demo@${wanted}`)).version),
  );
  expect(versions).toEqual(['1.2.0', '1.0.0', '2.0.0', '3.0.0-beta.1', '1.2.0']);
  await expect(resolve('demo@absent')).rejects.toThrow('no usable version');
});

test.each([
  ['.npmrc', (url) => `@acme:registry=${url}\n${url.slice(5)}/:_authToken=\${ACME_TOKEN}`],
  [
    '.yarnrc.yml',
    (url) => `npmScopes:\n  acme:\n    npmRegistryServer: ${url}\n    npmAuthToken: "\${ACME_TOKEN}"`,
  ],
])("a scope's registry and token come from %s, and the token is not stored", async (file, settings) => {
  const own = await npmRegistry();
  own.publish({ name: '@acme/ui', version: '1.0.0' });
  process.env.ACME_TOKEN = 'hush';
  const source = await resolve('@acme/ui', tempFolder({ [file]: settings(own.url) }));
  expect(source.isPublic).toBe(false);
  expect(own.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer hush', 'Bearer hush']);
  expect(JSON.stringify([source, readFiles(services.home)])).not.toContain('hush');
  expect(await source.dependency('@types/acme__ui')).toBeUndefined();
  expect(services.npm.asked()).toEqual([]);
});

test.each([
  ['.yarnrc', (url) => `"@acme:registry" "${url}"`],
  ['pnpm-workspace.yaml', (url) => `registries:\n  '@acme': ${url}`],
])("a scope's registry comes from %s", async (file, settings) => {
  const own = await npmRegistry();
  own.publish({ name: '@acme/ui', version: '1.0.0' });
  expect((await resolve('@acme/ui', tempFolder({ [file]: settings(own.url) }))).version).toBe('1.0.0');
});

test('a wrong answer about a pinned version is not kept', async () => {
  const root = tempFolder({ 'package.json': { dependencies: { demo: '1.0.0' } } });
  publish('demo', ['1.0.0']);
  services.npm.pages.get('/demo').versions['1.0.0'].dist.integrity = 'sha512-AAAA';
  await expect(resolve('demo', root)).rejects.toThrow('fails its checksum');
  publish('demo', ['1.0.0']);
  await resolve('demo', root);
  services.npm.close();
  expect((await resolve('demo', root)).version).toBe('1.0.0');
});

test("npm's proxy setting is used", async () => {
  const proxy = await npmRegistry();
  proxy.pages.set(`${services.npm.url}/demo`, (_, response) => response.writeHead(403).end());
  await expect(resolve('demo', tempFolder({ '.npmrc': `proxy=${proxy.url}` }))).rejects.toThrow('HTTP 403');
  expect(services.npm.asked()).toEqual([]);
});

test("a dependency is found in pnpm's layout, with the types that its project chose", async () => {
  const store = (name, version) =>
    `node_modules/.pnpm/${name.replace('/', '+')}@${version}/node_modules/${name}`;
  const packages = [
    ['web', '1.0.0'],
    ['inner', '2.0.0'],
    ['@types/web', '1.1.0'],
    ['@types/web', '9.0.0'],
  ];
  const root = tempFolder({
    'pnpm-workspace.yaml': 'packages: [apps/*]',
    'apps/a/package.json': { name: 'a', dependencies: { web: '^1' } },
    ...Object.fromEntries(
      packages.map(([name, version]) => [`${store(name, version)}/package.json`, { name, version }]),
    ),
  });
  const link = (path, to) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(join(root, to), join(root, path));
  };
  link('apps/a/node_modules/web', store('web', '1.0.0'));
  link('apps/a/node_modules/@types/web', store('@types/web', '1.1.0'));
  link('node_modules/.pnpm/node_modules/@types/web', store('@types/web', '9.0.0'));
  link(`${store('web', '1.0.0')}/../inner`, store('inner', '2.0.0'));
  const source = await resolve('web', root, { offline: true });
  expect(source.origin).toBe('installed');
  expect((await source.dependency('inner')).version).toBe('2.0.0');
  expect((await source.dependency('@types/web')).version).toBe('1.1.0');
});

test('a deprecated version says so', async () => {
  publish('demo', ['1.0.0'], { deprecated: 'Use other' });
  expect((await resolve('npm:demo')).notes).toEqual(['demo@1.0.0 is deprecated: Use other']);
});

test('types match the major version, and come nearest the minor', async () => {
  publish('web', ['3.0.0', '4.2.0', '5.0.0', '6.0.0']);
  publish('@types/web', ['4.1.7', '4.3.0', '5.1.0', '7.0.0']);
  const typesOf = async (version) =>
    (await (await resolve(`web@${version}`)).dependency('@types/web'))?.version;
  expect(await Promise.all(['4.2.0', '5.0.0', '6.0.0'].map(typesOf))).toEqual(['4.1.7', '5.1.0', undefined]);
});

test('a fetched dependency stays the same on a rerun, and one that fails becomes a note', async () => {
  publish('web', ['1.0.0'], { dependencies: { inner: '^1', broken: '^2' }, devDependencies: { tool: '*' } });
  publish('inner', ['1.1.0', '2.0.0']);
  publish('broken', ['1.0.0']);
  expect((await (await resolve('web')).dependency('inner')).version).toBe('1.1.0');
  publish('inner', ['1.2.0']);
  const source = await resolve('npm:web');
  expect((await source.dependency('inner')).version).toBe('1.1.0');
  expect([await source.dependency('broken'), await source.dependency('tool')]).toEqual([
    undefined,
    undefined,
  ]);
  expect(source.notes).toEqual([expect.stringContaining('broken could not be read for web')]);
});

test("a fetched manifest cannot name this machine's folders", async () => {
  const secret = tempFolder({ 'package.json': { name: 'secret' } });
  publish('web', ['1.0.0'], { dependencies: { secret: `file:${secret}`, viaGit: `git+file://${secret}` } });
  const source = await resolve('npm:web');
  expect([await source.dependency('secret'), await source.dependency('viaGit'), source.notes]).toEqual([
    undefined,
    undefined,
    [],
  ]);
});

test('a path dependency is never looked up in a registry, nor are its types', async () => {
  const root = tempFolder({
    'package.json': { dependencies: { secret: 'file:secret-1.0.0.tgz' } },
    'node_modules/secret/package.json': { name: 'secret', version: '1.0.0' },
  });
  await expect(resolve('npm:secret@2.0.0', root)).rejects.toThrow('not looked up in a registry');
  expect(await (await resolve('secret', root)).dependency('@types/secret')).toBeUndefined();
  expect(services.npm.asked()).toEqual([]);
});

test("the other versions and the types of an alias are the aliased package's", async () => {
  publish('demo', ['1.0.0', '2.0.0']);
  const root = tempFolder({ 'package.json': { dependencies: { old: 'npm:demo@^1' } } });
  expect(await resolve('old', root)).toMatchObject({ name: 'old', version: '1.0.0', target: 'npm:old' });
  publish('@types/demo', ['1.0.3']);
  publish('@types/old', ['1.0.9']);
  expect((await (await resolve('old', root)).dependency('@types/old')).version).toBe('1.0.3');
  expect(await resolve('npm:old@2.0.0', root)).toMatchObject({
    name: 'old',
    version: '2.0.0',
    pinned: true,
    isOtherVersion: true,
  });
});
