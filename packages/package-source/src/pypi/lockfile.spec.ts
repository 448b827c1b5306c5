import { readFiles, tempFolder } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { pythonIndex, usePublicServices } from '@skf/testing/registries';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { resolve } from '../fixtures/resolve';
import { workspaceDependencies } from '../workspace-dependencies';

const services = usePublicServices();

/** Publishes 1.0 and 2.0, and gives the file of 1.0. */
function publish(index, name, headers: string[] = []) {
  const [path] = ['1.0', '2.0'].map((version) =>
    index.publish(name, version, { 'code.py': '' }, { headers }),
  );
  return { url: index.url + path, hex: createHash('sha256').update(index.pages.get(path)).digest('hex') };
}

/** A public package with a dependency, a private one, one from git and one from a folder. */
async function packages() {
  const own = await pythonIndex({ simpleOnly: true });
  const repository = gitRepository();
  const project = (name, version) => `[project]\nname = "${name}"\nversion = "${version}"`;
  const commit = repository.commit({ 'py/pyproject.toml': project('forked', '1.0'), 'py/forked.py': '' });
  repository.commit({ 'py/pyproject.toml': project('forked', '2.0') });
  publish(services.pypi, 'inner');
  publish(services.pypi, 'secret');
  return {
    own,
    commit,
    git: `file://${repository.root}`,
    demo: publish(services.pypi, 'My.Demo', ['Requires-Dist: inner']),
    secret: publish(own, 'secret'),
    files: { 'lib/pyproject.toml': project('local', '1.0'), 'lib/local.py': '' },
  };
}

const pyproject =
  '[project]\nname = "app"\ndependencies = ["My.Demo[fast]", "secret"]\n[dependency-groups]\ndev = ["forked", "local"]\n';

const pdm =
  (fileOf) =>
  ({ own, git, commit, demo, secret }) => ({
    'pyproject.toml': `${pyproject}[[tool.pdm.source]]
name = "house"
url = "${own.url}/simple"
include_packages = ["sec*"]
exclude_packages = ["*"]`,
    'pdm.toml': '[pypi.house]\nusername = "me"\npassword = "hu/sh"',
    'pdm.lock': `[metadata]
lock_version = "4.5.0"

[[package]]
name = "forked"
version = "1.0"
subdirectory = "py"
git = "${git}"
ref = "main"
revision = "${commit}"

[[package]]
name = "inner"
version = "1.0"

[[package]]
name = "local"
version = "1.0"
path = "./lib"

[[package]]
name = "my-demo"
version = "1.0"
extras = ["fast"]
dependencies = ["inner"]
files = [{file = "my_demo-1.0-py3-none-any.whl", hash = "sha256:${demo.hex}"}]

[[package]]
name = "secret"
version = "1.0"
files = [
    {${fileOf(secret)}, hash = "sha256:${secret.hex}"},
]
`,
  });

const pipenv = ({ own, git, commit, demo, secret }) => {
  process.env.HOUSE_PASSWORD = 'hu/sh';
  const sources = [
    { name: 'pypi', url: 'https://pypi.org/simple' },
    { name: 'house', url: `${own.url.replace('//', '//me:${HOUSE_PASSWORD}@')}/simple` },
  ];
  const lock = {
    _meta: { 'pipfile-spec': 6, sources },
    default: {
      inner: { version: '==1.0' },
      'my.demo': { hashes: [`sha256:${demo.hex}`], index: 'pypi', version: '==1.0' },
      secret: { hashes: [`sha256:${secret.hex}`], index: 'house', version: '==1.0' },
    },
    develop: { inner: { version: '==2.0' }, local: { editable: true, path: './lib' } },
    docs: { forked: { git, ref: commit, subdirectory: 'py' } },
  };
  return {
    Pipfile: `${sources.map(({ name, url }) => `[[source]]\nname = "${name}"\nurl = "${url}"\n`).join('')}
[packages]
"My.Demo" = { version = ">=1", extras = ["fast"] }
secret = { version = "*", index = "house" }
[dev-packages]
local = { path = "./lib", editable = true }
[docs]
forked = { git = "${git}", ref = "main", subdirectory = "py" }
[requires]
python_version = "3.12"`,
    'Pipfile.lock': JSON.stringify(lock, null, 4),
  };
};

const pylock =
  (indexOf) =>
  ({ own, git, commit, demo, secret }) => ({
    'pyproject.toml': pyproject,
    'requirements.txt': `--extra-index-url ${own.url.replace('//', '//me:hu%2Fsh@')}/simple`,
    'pylock.toml': `lock-version = "1.0"

[[packages]]
name = "inner"
version = "1.0"
index = "https://pypi.org/simple"

[[packages]]
name = "my-demo"
version = "1.0"
wheels = [{ url = "https://files.pythonhosted.org/packages/my_demo-1.0-py3-none-any.whl", hashes = { sha256 = "${demo.hex}" } }]

[[packages]]
name = "secret"
version = "1.0"
${indexOf(own)}

[[packages.wheels]]
name = "secret-1.0-py3-none-any.whl"
url = "${secret.url}"

[packages.wheels.hashes]
sha256 = "${secret.hex}"
blake2b = "00"
`,
    'pylock.dev.toml': `lock-version = "1.0"
packages = [
  { name = "forked", vcs = { type = "git", url = "${git}", commit-id = "${commit}", subdirectory = "py" } },
  { name = "inner", version = "2.0" },
  { name = "local", directory = { path = "lib" } },
]`,
  });

describe.each([
  ['pdm.lock', pdm(() => 'file = "secret-1.0-py3-none-any.whl"')],
  ['pdm.lock with addresses', pdm(({ url }) => `url = "${url}"`)],
  ['Pipfile.lock', pipenv],
  ['pylock.toml', pylock(({ url }) => `index = "${url}/simple"`)],
  ['pylock.toml without an index', pylock(() => '')],
])('%s', (_, filesFor) => {
  test.each([
    ['LF', (text) => text],
    ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ])('with %s gives versions, sources and logins', async (_, saved) => {
    const made = await packages();
    const files = Object.entries(filesFor(made)).map(([path, text]) => [path, saved(text)]);
    const root = tempFolder({ ...made.files, ...Object.fromEntries(files) });
    const rows = await workspaceDependencies({ workspaceRoot: root });
    expect(rows.map(({ name, version, runtime }) => [name, runtime && version])).toEqual([
      ['forked', false],
      ['my-demo', '1.0'],
      ['secret', '1.0'],
    ]);
    const demo = await resolve('my_demo', root);
    expect([demo.version, demo.isPublic, (await demo.dependency('inner')).version]).toEqual([
      '1.0',
      true,
      '1.0',
    ]);
    expect(await resolve('forked', root)).toMatchObject({ version: '1.0', commit: made.commit });
    expect((await resolve('pypi:local', root)).root).toBe(join(root, 'lib'));
    expect(await resolve('secret', root)).toMatchObject({ version: '1.0', isPublic: false });
    expect(await resolve('pypi:secret@2.0', root)).toMatchObject({ version: '2.0', isPublic: false });
    expect(new Set(made.own.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Basic ${btoa('me:hu/sh')}`]),
    );
    expect(services.pypi.asked().join()).not.toContain('secret');
    expect(made.own.asked().join()).not.toContain('demo');
    expect(JSON.stringify(readFiles(services.home))).not.toMatch(/hu(\/|%2F)sh/);
  });

  test("has a checksum that outranks the index's", async () => {
    const made = await packages();
    made.secret.hex = '11';
    await expect(resolve('secret', tempFolder(filesFor(made)))).rejects.toThrow('fails its checksum');
  });

  test('never looks for a private package in PyPI', async () => {
    const made = await packages();
    made.own.pages.clear();
    await expect(resolve('secret', tempFolder(filesFor(made)))).rejects.toThrow(/no such package|is missing/);
    expect(services.pypi.asked()).toEqual([]);
  });
});

test('a Pipfile without a lockfile gives ranges and its index', async () => {
  const own = await pythonIndex({ simpleOnly: true });
  publish(own, 'demo');
  const root = tempFolder({
    Pipfile: `[[source]]\nname = "pypi"\nurl = "${own.url}/simple"\n[packages]\ndemo = "~=1.0"`,
  });
  expect(await resolve('demo', root)).toMatchObject({ version: '1.0', isPublic: false });
});

test('pylock.toml may name a wheel on disk', async () => {
  const { url, hex } = publish(services.pypi, 'demo');
  const root = tempFolder({
    'wheels/demo.whl': services.pypi.pages.get(new URL(url).pathname),
    'pylock.toml': `lock-version = "1.0"\n[[packages]]\nname = "demo"\nwheels = [{ path = "wheels/demo.whl", hashes = { sha256 = "${hex}" } }]`,
  });
  expect((await resolve('demo', root, { offline: true })).version).toBe('1.0');
});

test.each([
  ['pylock.toml', 'lock-version = "2.0"', 'its lock-version is 2.0, and skf reads 1.x'],
  ['pylock.toml', 'lock-version = "1.0"\n<<<<<<< HEAD', 'pylock.toml:2: '],
  ['pylock.toml', 'lock-version = "1.0"\n[[packages]]\nname = "demo"\nvcs.type = "hg"', 'only from git'],
  ['Pipfile.lock', '{\n<<<<<<< HEAD', 'Pipfile.lock: '],
  ['pdm.lock', '[[package]]\nname = "demo"\n<<<<<<< HEAD', 'the entry for demo is not valid TOML'],
])('a %s that cannot be followed is named', async (file, content, message) => {
  await expect(resolve('pypi:demo', tempFolder({ [file]: content }))).rejects.toThrow(message);
  expect(services.pypi.asked()).toEqual([]);
});
