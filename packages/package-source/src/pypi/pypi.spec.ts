import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { pythonIndex, usePublicServices } from '@skf/testing/registries';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve } from '../fixtures/resolve';
import { workspaceDependencies } from '../workspace-dependencies';

const services = usePublicServices();

const publish = (index, name, versions, release?) =>
  versions.map((version) =>
    index.publish(name, version, { [`${name.replace('-', '_')}/__init__.py`]: '' }, release),
  );
const hashOf = (index, path) => `sha256:${createHash('sha256').update(index.pages.get(path)).digest('hex')}`;

async function rowsOf(root) {
  const rows = await workspaceDependencies({ workspaceRoot: root });
  for (const { target, name, version, projects } of rows)
    expect(await resolve(target, root, { project: projects[0] })).toMatchObject({
      name,
      version,
      pinned: undefined,
    });
  return rows.map(({ target, runtime }) => target + (runtime ? '' : ' (development)'));
}

test('a wheel gives its import names, README and repository', async () => {
  const headers = [
    'Project-URL: Funding, https://github.com/sponsors/someone',
    'Project-URL: Source Code, https://github.com/yaml/pyyaml/tree/main',
    'Classifier: License :: OSI Approved :: MIT License',
    'Requires-Dist: inner (>=1,<2)',
    'Requires-Dist: pytest; extra == "test"',
  ];
  const files = {
    '_yaml/__init__.py': '',
    'yaml/__init__.py': '',
    'yaml/a/b.py': '',
    'tests/__init__.py': '',
  };
  services.pypi.publish('PyYAML', '6.0', files, { headers, readme: 'Title\n=====' });
  publish(services.pypi, 'inner', ['1.0', '1.1', '2.0']);
  const source = await resolve('pypi:PyYAML==6.0.0');
  expect(source).toMatchObject({
    target: 'pypi:pyyaml',
    importNames: ['yaml', '_yaml'],
    repository: 'https://github.com/yaml/pyyaml',
    license: 'MIT License',
    readme: { format: 'rst', text: 'Title\n=====\n' },
    dependencies: [{ name: 'inner', range: '>=1,<2' }],
  });
  expect(readFiles(source.root)).toHaveProperty(['yaml/a/b.py']);
  expect((await source.dependency('inner')).version).toBe('1.1');
  expect(await source.dependency('typing')).toBeUndefined();
  expect(services.pypi.asked().join()).not.toContain('typing');
});

test('an sdist is read without running setup.py, and only where there is no wheel', async () => {
  const files = { 'setup.py': 'raise SystemExit', 'src/demo/__init__.py': '', 'tests/test_a.py': '' };
  services.pypi.publish('demo', '1.0', files, { format: 'sdist' });
  const source = await resolve('pypi:demo');
  expect([source.importNames, Object.keys(readFiles(source.root))]).toEqual([['demo'], ['demo/__init__.py']]);
  const own = await pythonIndex();
  const [wheel] = publish(own, 'demo', ['1.0']);
  own.publish('demo', '1.0', files, { format: 'sdist' });
  process.env.UV_DEFAULT_INDEX = `${own.url}/simple`;
  await resolve('pypi:demo');
  expect(own.asked()).toEqual(['/simple/demo/', wheel]);
});

test('yanked releases and pre-releases are used only when named', async () => {
  publish(services.pypi, 'demo', ['1.9', '1.10', '2.0rc1']);
  publish(services.pypi, 'demo', ['1.11'], { yanked: 'Breaks &amp; burns' });
  expect((await resolve('pypi:demo')).version).toBe('1.10');
  expect((await resolve('pypi:demo>=1.10')).version).toBe('1.10');
  for (const wanted of ['next', '^1', '>=3'])
    await expect(resolve(`pypi:demo@${wanted}`)).rejects.toThrow('no usable version');
  expect((await resolve('pypi:demo@2.0rc1')).version).toBe('2.0rc1');
  expect((await resolve('pypi:demo@1.11')).notes).toEqual([
    expect.stringContaining('was yanked by its publisher: Breaks'),
  ]);
});

test('a simple index may answer in JSON, and a file without a checksum is said to be unverified', async () => {
  const [path] = publish(services.pypi, 'demo', ['1.0']);
  const own = await pythonIndex();
  const file = {
    filename: 'demo-1.0-py3-none-any.whl',
    url: services.pypi.url + path,
    hashes: {},
    yanked: false,
  };
  own.pages.set('/simple/demo/', { files: [file, { filename: null, url: null }] });
  process.env.PIP_INDEX_URL = `${own.url.replace('//', '//me:hush@')}/simple`;
  expect((await resolve('pypi:demo')).notes).toEqual(['demo 1.0 has no published checksum to verify.']);
  expect(services.pypi.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

describe('an environment', () => {
  const installation = (site) => ({
    [`${site}/yaml/__init__.py`]: '',
    [`${site}/PyYAML-6.0.dist-info/METADATA`]: 'Name: PyYAML\r\nVersion: 6.0\r\n',
    [`${site}/PyYAML-6.0.dist-info/RECORD`]: 'yaml/__init__.py,,\r\n../../bin/tool.py,,\r\n',
    [`${site}/cloud_storage-2.0.dist-info/RECORD`]:
      'vendor/cloud/storage/__init__.py,,\nvendor/cloud/storage/blob.py,,',
    [`${site}/old.egg-info/PKG-INFO`]: 'Name: old\nVersion: 0.1\n',
    [`${site}/old.egg-info/top_level.txt`]: 'legacy\n',
  });

  test.each([
    ['.venv/lib/python3.12/site-packages', undefined],
    ['env/Lib/site-packages', 'VIRTUAL_ENV'],
    ['env/lib/python3.13/site-packages', 'CONDA_PREFIX'],
  ])('at %s is read', async (site, variable) => {
    const root = tempFolder(installation(site));
    if (variable) process.env[variable] = join(root, 'env');
    expect(await resolve('pyyaml', root)).toMatchObject({
      origin: 'installed',
      root: join(root, site),
      importNames: ['yaml'],
      version: '6.0',
    });
    expect((await resolve('cloud-storage', root)).importNames).toEqual(['vendor.cloud.storage']);
    const old = await resolve('old', root);
    expect([old.version, old.importNames, (await old.dependency('yaml')).version]).toEqual([
      '0.1',
      ['legacy'],
      '6.0',
    ]);
    expect((await resolve(`./${site}/yaml`, root)).version).toBe('6.0');
  });

  test('gives the folder of an editable installation', async () => {
    const edited = tempFolder({
      'pyproject.toml': '[project]\nname = "demo"\nversion = "2.0"',
      'demo.py': '',
    });
    const origin = { url: pathToFileURL(edited).href, dir_info: { editable: true } };
    const root = tempFolder({
      '.venv/lib/python3.12/site-packages/demo-1.0.dist-info/direct_url.json': origin,
    });
    expect(await resolve('demo', root)).toMatchObject({
      root: edited,
      version: '2.0',
      importNames: ['demo'],
    });
  });
});

test.each([
  [
    'src layout',
    {
      'pyproject.toml': '[project]\nname = "my-lib"',
      'src/my_lib/__init__.py': '__version__ = "1.0"',
      'noxfile.py': '',
    },
    'src',
  ],
  [
    'flat layout',
    {
      'setup.py': 'NAME = "my-lib"\nsetup(name=NAME, version="1.0")',
      'my_lib/__init__.py': '',
      'release.py': '',
      'tests/__init__.py': '',
    },
    '',
  ],
  [
    'setup.cfg',
    {
      'setup.cfg': '[metadata]\r\nname = my-lib\r\nversion = 1.0\r\n[options]\r\npackage_dir =\r\n  =code',
      'code/my_lib/__init__.py': '',
    },
    'code',
  ],
  [
    'maturin',
    {
      'pyproject.toml': '[project]\nname = "my-lib"\nversion = "1.0"\n[tool.maturin]\npython-source = "py"',
      'py/my_lib/__init__.py': '',
      'Cargo.toml': '[package]\nname = "x"\n[lib]',
      'package.json': { private: true },
    },
    'py',
  ],
])('a project with %s is read from its root or its import package', async (_, files, folder) => {
  const project = tempFolder(files);
  for (const target of [project, join(project, folder, 'my_lib')])
    expect(await resolve(target)).toMatchObject({
      name: 'my-lib',
      ecosystem: 'pypi',
      version: '1.0',
      root: join(project, folder),
      importNames: ['my_lib'],
    });
});

test('uv.lock gives versions, the private index and its login', async () => {
  const own = await pythonIndex({ simpleOnly: true });
  const [wheel] = publish(own, 'secret', ['1.0', '1.5']);
  publish(services.pypi, 'demo', ['1.0', '2.0', '3.0']);
  Object.assign(process.env, { UV_INDEX_IN_HOUSE_USERNAME: 'me', UV_INDEX_IN_HOUSE_PASSWORD: 'hush' });
  const fromPypi = (version) =>
    `[[package]]\nname = "demo"\nversion = "${version}"\nsource = { registry = "https://pypi.org/simple" }`;
  const root = tempFolder({
    'pyproject.toml': `[tool.uv.workspace]\nmembers = ["*"]\n[[tool.uv.index]]\nname = "in-house"\nurl = "${own.url}/simple"\nexplicit = true`,
    'api/pyproject.toml':
      '[project]\nname = "api"\ndependencies = ["Secret[all]>=1", "models"]\n[dependency-groups]\ndev = ["demo"]',
    'models/pyproject.toml': '[project]\nname = "models"',
    'uv.lock': `[[package]]
name = "api"
source = { editable = "api" }
dev-dependencies = { dev = [{ name = "demo", version = "1.0" }] }
[[package]]
name = "models"
source = { editable = "models" }
${fromPypi('1.0')}
${fromPypi('2.0')}
[[package]]
name = "secret"
version = "1.0"
source = { registry = "${own.url}/simple" }
wheels = [{ url = "${own.url}${wheel}", hash = "${hashOf(own, wheel)}" }]`,
  });
  expect(await rowsOf(root)).toEqual(['pypi:demo@1.0 (development)', 'pypi:secret@1.0']);
  expect(await resolve('pypi:secret@1.5', root)).toMatchObject({ version: '1.5', isPublic: false });
  expect(new Set(own.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Basic ${btoa('me:hush')}`]),
  );
  expect(services.pypi.asked().join()).not.toContain('secret');
  expect(JSON.stringify(readFiles(services.home))).not.toContain('hush');
});

test("poetry.lock gives versions and checksums, and without it Poetry's ranges hold", async () => {
  const [wheel] = publish(services.pypi, 'demo', ['0.2.1', '0.2.5', '0.3.0']);
  const project = {
    'pyproject.toml':
      '[tool.poetry]\nname = "app"\n[tool.poetry.dependencies]\npython = "^3.9"\ndemo = "^0.2"',
  };
  const locked = (hash) =>
    tempFolder({
      ...project,
      'poetry.lock': `[[package]]\nname = "demo"\nversion = "0.2.1"\nfiles = [{ hash = "${hash}" }, { hash = "sha256:00" }]`,
    });
  expect((await resolve('demo', tempFolder(project))).version).toBe('0.2.5');
  expect(await rowsOf(locked(hashOf(services.pypi, wheel)))).toEqual(['pypi:demo@0.2.1']);
  await expect(resolve('demo', locked('sha256:11'))).rejects.toThrow('fails its checksum');
});

test('requirements files give pins, includes, constraints and the index', async () => {
  const own = await pythonIndex({ simpleOnly: true });
  const [wheel] = publish(own, 'my-lib', ['1.0', '2.0']);
  for (const name of ['loose', 'tool']) publish(own, name, ['1.0', '2.0']);
  const root = tempFolder({
    'requirements.txt': `\ufeff# Production\r\n-i ${own.url}/simple\r\n-c limits.txt\r\n\r\nMy_Lib == 1.0 ; os_name != "x" \\\r\n  --hash=${hashOf(own, wheel)}\r\nloose  # any\r\n`,
    'limits.txt': 'loose==1.0\nunused==1.0',
    'requirements-dev.txt': '-r requirements.txt\n-e .\ntool==2.0',
  });
  expect(await rowsOf(root)).toEqual(['pypi:loose@1.0', 'pypi:my-lib@1.0', 'pypi:tool@2.0 (development)']);
  expect(services.pypi.asked()).toEqual([]);
});

test('a compiled requirements file pins, and its input says what is direct', async () => {
  publish(services.pypi, 'demo', ['1.0', '2.0']);
  const root = tempFolder({
    'requirements.in': 'demo',
    'requirements.txt': 'demo==1.0\n    # via -r requirements.in\ninner==3.0\n    # via demo',
  });
  expect(await rowsOf(root)).toEqual(['pypi:demo@1.0']);
});

test.each([
  ['requirements.txt', Buffer.from('\ufeffdemo==1.0', 'utf16le'), 'saved as UTF-16'],
  ['pyproject.toml', '[project]\nname = demo', 'pyproject.toml:2: '],
  ['uv.lock', '[[package]]\nname = "demo"\n<<<<<<< HEAD', 'the entry for demo is not valid TOML'],
])('a %s that cannot be read is named', async (file, content, message) => {
  await expect(rowsOf(tempFolder({ 'requirements.txt': 'demo', [file]: content }))).rejects.toThrow(message);
});

test("pip.conf's extra index is asked before PyPI, with the login in .netrc", async () => {
  const own = await pythonIndex({ simpleOnly: true });
  publish(own, 'secret', ['1.0'], { headers: ['Project-URL: no label'] });
  publish(services.pypi, 'secret', ['9.0']);
  publish(services.pypi, 'demo', ['1.0']);
  writeFiles(services.home, {
    'pip.conf': `[global]\nextra-index-url:\n    ${own.url}/absent\n    ${own.url}/simple\n`,
    netrc: 'machine other.test login a password b\nmachine 127.0.0.1\n  login me\n  password hush\n',
  });
  // An index of the user's own must not come into this test.
  process.env.PIP_INDEX_URL = 'https://pypi.org/simple';
  process.env.PIP_CONFIG_FILE = join(services.home, 'pip.conf');
  expect(await resolve('pypi:secret')).toMatchObject({ version: '1.0', isPublic: false });
  expect(own.requests.at(-1).headers.authorization).toBe(`Basic ${btoa('me:hush')}`);
  expect((await resolve('pypi:demo')).isPublic).toBe(true);
});
