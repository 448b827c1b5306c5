import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { crateRegistry, usePublicServices } from '@skf/testing/registries';
import { join } from 'node:path';
import { resolve } from '../fixtures/resolve';
import { workspaceDependencies } from '../workspace-dependencies';

const services = usePublicServices();

const cratesIo = 'registry+https://github.com/rust-lang/crates.io-index';
const manifest = (name, version, rest = '') => `[package]\nname = "${name}"\nversion = "${version}"\n${rest}`;
const locked = (name, version, source, dependencies = []) =>
  `[[package]]\nname = "${name}"\nversion = "${version}"\n${source && `source = "${source}"`}\ndependencies = ${JSON.stringify(dependencies)}\n`;

test('a crate is found in either spelling, past yanked versions and pre-releases', async () => {
  const files = { 'src/lib.rs': '', '.cargo_vcs_info.json': { git: { sha1: 'abc123' } } };
  for (const version of ['1.10.0', '1.9.0', '2.0.0-rc.1'])
    services.crates.publish('serde_json', version, files);
  services.crates.publish('serde_json', '1.11.0', files, { yanked: true });
  expect(await resolve('crates:serde-json')).toMatchObject({
    name: 'serde_json',
    version: '1.10.0',
    commit: 'abc123',
  });
  expect((await resolve('crates:serde_json@1.9')).version).toBe('1.9.0');
  expect((await resolve('crates:serde_json@1.11.0')).notes).toEqual([expect.stringContaining('yanked')]);
  for (const { headers } of services.crates.requests) expect(headers['user-agent']).toMatch(/^skf /);
});

test('a Cargo workspace gives inherited fields, renames, siblings and locked versions', async () => {
  for (const version of ['0.7.0', '0.8.1', '0.8.5'])
    services.crates.publish('rand', version, undefined, { manifest: '[dependencies]\nrand_core = "0.6"' });
  for (const version of ['0.6.0', '0.6.4']) services.crates.publish('rand_core', version);
  const root = tempFolder({
    'README.md': '# Shared',
    'Cargo.toml':
      '[workspace]\npackage = { version = "0.3.0", readme = "README.md" }\ndependencies = { rand = "0.8", my-util = { path = "util" } }',
    'app/Cargo.toml': `[package]\nname = "app"\nversion.workspace = true\nreadme.workspace = true
[dependencies]\nrand.workspace = true\nmy-util.workspace = true
[target.'cfg(unix)'.dev-dependencies]\nold_rand = { package = "rand", version = "0.7" }`,
    'util/Cargo.toml': manifest('my-util', '0.1.0'),
    'Cargo.lock': [
      locked('app', '0.3.0', '', ['my-util', 'rand 0.7.0', 'rand 0.8.1']),
      locked('my-util', '0.1.0', ''),
      locked('rand', '0.7.0', cratesIo),
      locked('rand', '0.8.1', cratesIo, ['rand_core']),
      locked('rand_core', '0.6.0', cratesIo),
    ].join(''),
  });
  const rows = await workspaceDependencies({ workspaceRoot: root });
  expect(rows.map(({ target, runtime }) => [target, runtime])).toEqual([
    ['crates:rand@0.7.0', false],
    ['crates:rand@0.8.1', true],
  ]);
  for (const { target, version } of rows)
    expect(await resolve(target, root)).toMatchObject({ version, usedBy: ['app'] });
  const app = await resolve('app', root);
  expect(app).toMatchObject({ version: '0.3.0', readme: { text: '# Shared' } });
  expect((await app.dependency('my_util')).root).toBe(join(root, 'util'));
  expect(await app.dependency('old-rand')).toMatchObject({ name: 'rand', version: '0.7.0' });
  expect((await (await app.dependency('rand')).dependency('rand-core')).version).toBe('0.6.0');
});

test("Cargo's own downloads need no network, once they are whole", async () => {
  const root = tempFolder({
    'Cargo.toml': manifest('app', '0.1.0', '[dependencies]\ndemo = "1"'),
    'Cargo.lock': locked('app', '0.1.0', '', ['demo']) + locked('demo', '1.2.0', cratesIo),
  });
  const folder = join(process.env.CARGO_HOME, 'registry/src/index.crates.io-1949cf8c6b5b557f/demo-1.2.0');
  writeFiles(folder, { 'Cargo.toml': manifest('demo', '1.2.0') });
  await expect(resolve('demo', root, { offline: true })).rejects.toThrow("not in skf's cache");
  writeFiles(folder, { '.cargo-ok': '{"v":1}' });
  expect(await resolve('demo', root)).toMatchObject({ origin: 'installed', root: folder });
  expect(services.crates.asked()).toEqual([]);
});

test('vendored crates replace crates.io', async () => {
  const root = tempFolder({
    '.cargo/config.toml':
      '[source.crates-io]\nreplace-with = "vendored"\n[source.vendored]\ndirectory = "vendor"',
    'vendor/demo/Cargo.toml': manifest('demo', '2.0.0', '[dependencies]\ninner = "1"'),
    'vendor/inner/Cargo.toml': manifest('inner', '2.0.0'),
    'vendor/inner-1.4.0/Cargo.toml': manifest('inner', '1.4.0'),
  });
  for (const target of ['crates:demo', './vendor/demo'])
    expect((await (await resolve(target, root)).dependency('inner')).version).toBe('1.4.0');
  await expect(resolve('crates:absent', root)).rejects.toThrow('registry that is set up here');
  expect(services.crates.asked()).toEqual([]);
});

test('another registry is asked with its token', async () => {
  const own = await crateRegistry();
  own.pages.set('/secret/1.0.0/download', own.pages.get(own.publish('secret', '1.0.0')));
  own.pages.set('/config.json', { dl: own.url, 'auth-required': true });
  writeFiles(process.env.CARGO_HOME, { 'credentials.toml': '[registries.in-house]\ntoken = "hush"' });
  const root = tempFolder({
    '.cargo/config.toml': `[registries.in-house]\nindex = "sparse+${own.url}/"`,
    'Cargo.toml': manifest(
      'app',
      '0.1.0',
      '[dependencies]\nsecret = { version = "1", registry = "in-house" }',
    ),
  });
  expect(await resolve('secret', root)).toMatchObject({ version: '1.0.0', isPublic: false });
  expect(own.requests.map(({ headers }) => headers.authorization)).toEqual(['hush', 'hush', 'hush']);
  expect(JSON.stringify(readFiles(process.env.SKF_CACHE_DIR))).not.toContain('hush');
  expect(services.crates.asked()).toEqual([]);
});

test('a registry whose index is a git repository is read', async () => {
  const own = await crateRegistry();
  own.publish('demo', '1.0.0');
  const index = gitRepository();
  index.commit({ 'config.json': own.pages.get('/config.json'), 'de/mo/demo': own.pages.get('/de/mo/demo') });
  const config = `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "file://${index.root}"`;
  expect((await resolve('crates:demo', tempFolder({ '.cargo/config.toml': config }))).version).toBe('1.0.0');
});

test('a git dependency is its crate at the locked commit', async () => {
  const repository = gitRepository();
  const commit = repository.commit({
    'Cargo.toml': '[workspace]',
    'a/Cargo.toml': manifest('demo', '1.0.0', '[dependencies]\ninner = { path = "../b" }'),
    'b/Cargo.toml': manifest('inner', '1.0.0'),
  });
  repository.commit({ 'a/Cargo.toml': manifest('demo', '1.1.0') });
  const url = `file://${repository.root}`;
  const root = tempFolder({
    'Cargo.toml': manifest('app', '0.1.0', `[dependencies]\ndemo = { git = "${url}", branch = "main" }`),
    'Cargo.lock':
      locked('app', '0.1.0', '', ['demo']) + locked('demo', '1.0.0', `git+${url}?branch=main#${commit}`),
  });
  const source = await resolve('demo', root);
  expect(source).toMatchObject({ version: '1.0.0', commit, origin: 'git' });
  expect(await source.dependency('inner')).toMatchObject({ name: 'inner', commit });
});
