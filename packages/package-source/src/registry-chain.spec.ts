import { tempFolder } from '@skf/testing/folders';
import { npmRegistry, pythonIndex, status, usePublicServices } from '@skf/testing/registries';
import { resolve } from './fixtures/resolve';

const services = usePublicServices();

const askedBeyondNpm = () =>
  [services.pypi, services.crates, services.github].flatMap((server) => server.asked());

test('a bare name goes to npm, then PyPI, then crates.io, and says which answered', async () => {
  services.crates.publish('demo', '3.0.0');
  expect((await resolve('demo')).notes).toEqual([
    'demo was found on crates.io. For another registry, name npm:demo or pypi:demo.',
  ]);
  services.pypi.publish('demo', '2.0.0', { 'demo.py': '' });
  expect((await resolve('demo')).target).toBe('pypi:demo');
  services.npm.publish({ name: 'demo', version: '1.0.0' });
  expect((await resolve('demo')).target).toBe('npm:demo');
  expect((await resolve('demo', undefined, { ecosystem: 'crates' })).version).toBe('3.0.0');
});

test('offline, a bare name moves on only past a registry that has already said no', async () => {
  services.pypi.publish('demo', '2.0.0', { 'demo.py': '' });
  await resolve('pypi:demo');
  await expect(resolve('demo', undefined, { offline: true })).rejects.toThrow("not in skf's cache");
  await resolve('demo');
  expect((await resolve('demo', undefined, { offline: true })).target).toBe('pypi:demo');
});

test('GitHub proposes repositories, and none is picked', async () => {
  const items = [
    { html_url: 'https://github.com/acme/demo', description: 'Line one\nline two' },
    { html_url: null },
  ];
  services.github.pages.set('/search/repositories', { items });
  await expect(resolve('demo')).rejects.toThrow(
    /nor on npm, PyPI or crates.io.\n.*pass its URL:\n {2}https:\/\/github.com\/acme\/demo Line one line two$/,
  );
  services.github.pages.set('/search/repositories', status(403));
  await expect(resolve('demo')).rejects.toThrow('pass its git URL or folder');
});

test('a scoped name never leaves npm', async () => {
  await expect(resolve('@acme/secret')).rejects.toThrow('nor on npm.');
  expect(askedBeyondNpm()).toEqual([]);
});

test("a name that the user's own npm registry lacks goes on only with a prefix", async () => {
  const own = await npmRegistry();
  const root = tempFolder({ '.npmrc': `registry=${own.url}` });
  services.pypi.publish('secret', '1.0', { 'secret.py': '' });
  await expect(resolve('secret', root)).rejects.toThrow('name pypi:secret or crates:secret');
  expect([...services.npm.asked(), ...askedBeyondNpm()]).toEqual([]);
  expect((await resolve('pypi:secret', root)).version).toBe('1.0');
});

test("a name that the user's own Python index lacks goes no further", async () => {
  process.env.PIP_INDEX_URL = `${(await pythonIndex()).url}/simple`;
  await expect(resolve('secret')).rejects.toThrow('sent nowhere else');
  expect(askedBeyondNpm()).toEqual([]);
});

test('a mirror can be set in config.yaml, and must be a URL', async () => {
  delete process.env.SKF_PYPI_URL;
  services.pypi.publish('demo', '1.0', { 'demo.py': '' });
  const settings = (url) => tempFolder({ '_bmad/skf/config.yaml': `pypi_url: ${url}` });
  expect((await resolve('pypi:demo', settings(`${services.pypi.url}/`))).version).toBe('1.0');
  await expect(resolve('pypi:demo', settings('mirror'), { offline: true })).rejects.toThrow(
    'pypi_url in _bmad/skf/config.yaml is not',
  );
});

test.each([
  '',
  '  ',
  'a b',
  'owner/repo',
  'demo@git+file:///x',
  'demo@../x',
  'npm:',
  'pypi:@a/b',
  'ftp://x/y',
])('"%s" is refused before any request', async (target) => {
  await expect(resolve(target)).rejects.toThrow('is not a package name');
  expect([...services.npm.asked(), ...askedBeyondNpm()]).toEqual([]);
});
