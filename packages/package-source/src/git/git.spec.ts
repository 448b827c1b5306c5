import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { loopback } from '@skf/testing/loopback';
import { site, status, usePublicServices } from '@skf/testing/registries';
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { resolve } from '../fixtures/resolve';
import { parseAddress } from './address';

const services = usePublicServices();

const library = (name, version = '1.0.0', more = {}) => ({ name, version, main: 'index.js', ...more });

/** A local repository that git reaches under GitHub's addresses. git may use no other transport. */
function onGitHub(name, settings = '') {
  const host = tempFolder();
  writeFiles(host, { [`acme/${name}/.keep`]: '' });
  const aliases = [
    'https://github.com/',
    'https://me:hush@github.com/',
    'git@github.com:',
    'ssh://git@github.com/',
  ];
  writeFiles(services.home, {
    gitconfig: `[url "file://${host}/"]\n${aliases.map((url) => `insteadOf = ${url}\n`).join('')}${settings}`,
  });
  Object.assign(process.env, {
    GIT_CONFIG_GLOBAL: join(services.home, 'gitconfig'),
    GIT_ALLOW_PROTOCOL: 'file',
  });
  symlinkSync(name, join(host, `acme/${name}.git`));
  return gitRepository(join(host, 'acme', name));
}

test('every form of URL reaches the same commit', async () => {
  const repository = onGitHub('demo');
  const commit = repository.commit({ 'package.json': library('demo'), 'src/a.js': '' });
  repository.git('tag', '--annotate', '--message=One', 'v1.0.0');
  repository.git('update-ref', 'refs/pull/7/head', commit);
  repository.commit({ 'package.json': library('demo', '2.0.0') });
  const web = 'https://github.com/acme/demo';
  const targets = [
    ...[
      web,
      `git+${web}.git`,
      'https://www.github.com/acme/demo/',
      'github.com/acme/demo',
      'github:acme/demo',
    ].map((url) => `${url}#v1.0.0`),
    ...[
      'git://github.com/acme/demo.git',
      'git@github.com:acme/demo.git',
      'git+ssh://git@github.com/acme/demo.git',
    ].map((url) => `${url}#v1.0.0`),
    ...['#1.0.0', '#semver:^1', `#${commit}`, `#${commit.slice(0, 8)}`, '.git@v1.0.0'].map(
      (end) => web + end,
    ),
    ...[
      'tree/v1.0.0',
      'blob/v1.0.0/src/a.js#L1',
      'releases/tag/v1.0.0',
      `commit/${commit}`,
      'pull/7/files',
    ].map((page) => `${web}/${page}`),
    'https://me:hush@github.com/acme/demo#v1.0.0',
  ];
  for (const typed of targets) {
    const source = await resolve(typed);
    expect([typed, source]).toMatchObject([
      typed,
      { version: '1.0.0', commit, repository: web, origin: 'git' },
    ]);
    expect((await resolve(source.target)).commit).toBe(commit);
    expect(source.target).not.toContain('hush');
  }
  expect(JSON.stringify(readFiles(process.env.SKF_CACHE_DIR))).not.toContain('hush');
  expect((await resolve(`${web}?tab=readme#readme`)).version).toBe('2.0.0');
  await expect(resolve(`${web}#v3.0.0`)).rejects.toThrow(/no branch or tag v3.0.0[^]*#v1.0.0/);
  await expect(resolve(`${web}#${'0'.repeat(8)}`)).rejects.toThrow('has no commit');
});

test.each([
  [
    'https://gitlab.com/group/sub/demo/-/tree/main/a',
    { url: 'https://gitlab.com/group/sub/demo', refAndPath: 'main/a' },
  ],
  ['https://gitlab.com/group/src/demo.git', { url: 'https://gitlab.com/group/src/demo.git' }],
  ['https://gitlab.com/group/sub/src/demo.git', { url: 'https://gitlab.com/group/sub/src/demo.git' }],
  [
    'git+https://host.test/a.git@v1#egg=a&subdirectory=py',
    { url: 'https://host.test/a.git', ref: 'v1', folder: 'py' },
  ],
  ['git@host.test:a/b.git#@acme/ui@1.0.0+2', { url: 'git@host.test:a/b.git', ref: '@acme/ui@1.0.0+2' }],
  ['ssh://git@host.test:2222/a/b', { url: 'ssh://git@host.test:2222/a/b' }],
  ['git+file:///srv/a@b/demo#main', { url: 'file:///srv/a@b/demo', ref: 'main' }],
])('%s is taken apart', (typed, address) => expect(parseAddress(typed)).toEqual(address));

describe('a monorepo', () => {
  const web = 'https://github.com/acme/mono';
  let repository;
  let commit;
  beforeEach(() => {
    repository = onGitHub('mono');
    commit = repository.commit({
      'package.json': { private: true, workspaces: ['packages/*'] },
      'packages/ui/package.json': library('@acme/ui', '5.0.0', { dependencies: { core: 'workspace:*' } }),
      'packages/ui/src/a (1).js': '',
      'packages/core/package.json': library('core'),
      'examples/app/package.json': library('app'),
      'python/pyproject.toml': '[project]\nname = "acme"',
      'python/acme/__init__.py': '',
    });
  });

  test('lists its packages, and takes a hint', async () => {
    await expect(resolve(web)).rejects.toThrow(
      'holds 3 packages.\nChoose one:\n  --scope python  (acme)\n  --scope packages/core  (core)\n  --scope packages/ui  (@acme/ui)',
    );
    expect((await resolve(web, undefined, { ecosystem: 'pypi' })).name).toBe('acme');
    for (const folder of ['packages/ui', 'ui', 'packages/ui/src']) {
      const { target } = await resolve(web, undefined, { folder });
      expect([target, (await resolve(target, undefined, { folder })).name]).toEqual([
        `${web}#path:packages/ui`,
        '@acme/ui',
      ]);
    }
    await expect(resolve(`${web}/tree/main/absent`)).rejects.toThrow('has no folder absent');
    await expect(resolve(`${web}#path:../..`)).rejects.toThrow('has no folder');
  });

  test('is read at a ref with slashes, and links to its lines', async () => {
    repository.git('tag', 'release');
    repository.git('branch', 'release/5.x');
    const source = await resolve(`${web}/tree/release/5.x/packages/ui`);
    expect(source.target).toBe(`${web}#release/5.x&path:packages/ui`);
    expect(source.linkTo('src/a (1).js', 3)).toBe(`${web}/blob/${commit}/packages/ui/src/a%20%281%29.js#L3`);
    expect(await source.dependency('core')).toMatchObject({ commit, version: '1.0.0' });
  });

  test.each(['@acme/ui@5.0.0', 'ui/v5.0.0', 'ui-v5.0.0'])(
    'gives the package that the tag %s names',
    async (tag) => {
      repository.git('tag', tag);
      for (const target of [`${web}#${tag}`, `${web}/tree/${encodeURIComponent(tag)}`, `${web}#5.0.0`])
        expect((await resolve(target)).name).toBe('@acme/ui');
    },
  );
});

test('a repository is public only where GitHub says so', async () => {
  onGitHub('demo').commit({ 'main.go': '', 'README.md': '# Demo' });
  expect(await resolve('github:acme/demo')).toMatchObject({
    isPublic: false,
    name: 'demo',
    ecosystem: undefined,
  });
  services.github.pages.set('/repos/acme/demo', { private: false });
  expect((await resolve('github:acme/demo')).isPublic).toBe(true);
});

test('a dependency that npm locked with ssh is also tried over https', async () => {
  const commit = onGitHub('demo').commit({ 'package.json': library('demo') });
  writeFiles(services.home, {
    gitconfig: readFiles(services.home).gitconfig.replace(/insteadOf = ssh.*/, ''),
  });
  const entry = { version: '1.0.0', resolved: `git+ssh://git@github.com/acme/demo.git#${commit}` };
  const root = tempFolder({ 'package-lock.json': { packages: { 'node_modules/demo': entry } } });
  expect(await resolve('demo', root)).toMatchObject({ commit, isPublic: false });
  expect(services.github.asked()).toEqual([]);
});

test('the cache serves offline, and a moved branch is seen online', async () => {
  const repository = onGitHub('demo');
  const first = repository.commit({ 'package.json': library('demo') });
  await expect(resolve('github:acme/demo', undefined, { offline: true })).rejects.toThrow(
    "not in skf's cache",
  );
  await resolve('github:acme/demo');
  const second = repository.commit();
  expect((await resolve('github:acme/demo', undefined, { offline: true })).commit).toBe(first);
  expect((await resolve('github:acme/demo')).commit).toBe(second);
});

test('no hook, filter or submodule runs, and no link leads out', async () => {
  const tools = tempFolder();
  const marker = join(tools, 'ran');
  for (const hook of ['post-checkout', 'post-index-change', 'reference-transaction', 'smudge']) {
    writeFiles(tools, { [hook]: `#!/bin/sh\ntouch ${marker}\ncat\n` });
    chmodSync(join(tools, hook), 0o755);
  }
  const repository = onGitHub(
    'demo',
    `[core]\nhooksPath = ${tools}\nautocrlf = true\n[filter "own"]\nsmudge = ${tools}/smudge\n[submodule]\nrecurse = true`,
  );
  symlinkSync(join(tools, 'smudge'), join(repository.root, 'README.md'));
  symlinkSync('index.js', join(repository.root, 'alias.js'));
  const first = repository.commit({
    '.gitattributes': '* filter=own eol=crlf',
    'index.js': 'a\nb\n',
    '.gitmodules': '[submodule "sub"]\npath = sub\nurl = ./',
  });
  repository.git('update-index', '--add', '--cacheinfo', `160000,${first},sub`);
  repository.git('commit', '--message=Submodule');
  rmSync(marker);
  process.env.GIT_INDEX_FILE = join(tools, 'index');
  const source = await resolve('github:acme/demo');
  expect(readFiles(source.root)).toMatchObject({ 'index.js': 'a\nb\n', 'alias.js': 'a\nb\n' });
  expect(
    [
      marker,
      process.env.GIT_INDEX_FILE,
      join(source.root, 'README.md'),
      join(source.root, 'sub/index.js'),
    ].filter(existsSync),
  ).toEqual([]);
});

test("over http, the user's credential helper is asked, and is not handed a typed password", async () => {
  const repository = gitRepository();
  const commit = repository.commit({ 'package.json': library('demo') });
  repository.git('update-server-info');
  const server = await loopback((request, response) => {
    const file = join(repository.root, '.git', request.url.replace(/^\/demo.git|\?.*/g, ''));
    if (request.headers.authorization !== `Basic ${btoa('me:hush')}`)
      response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    else if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  const [store, withLogin] = [join(services.home, 'logins'), server.url.replace('//', '//me:hush@')];
  onGitHub('unused', `[credential]\nhelper = store --file=${store}`);
  process.env.GIT_ALLOW_PROTOCOL = 'http';
  expect((await resolve(`${withLogin}/demo.git`)).commit).toBe(commit);
  expect(existsSync(store)).toBe(false);
  writeFiles(services.home, { logins: `${withLogin}\n` });
  expect((await resolve(`${server.url}/demo.git#main`)).commit).toBe(commit);
  server.close();
});

test.each([
  ['asks for a login', status(401, { 'www-authenticate': 'Basic' })],
  ['fails', status(500)],
  ['hangs', () => undefined],
])('a server that %s gives an error without the credentials', async (_, page) => {
  const server = await site();
  server.pages.set('/demo.git/info/refs', page);
  process.env.SKF_NETWORK_TIMEOUT = '1';
  const error = await resolve(`${server.url.replace('//', '//hush@')}/demo.git`).catch((thrown) => thrown);
  server.close();
  expect(error.message).toContain(`git could not read ${server.url}/demo.git`);
  expect(error.message).not.toContain('hush');
});
