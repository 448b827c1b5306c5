import { tarball, zip } from '@skf/testing/archives';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { status, usePublicServices } from '@skf/testing/registries';
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unpackArchive } from './archive';
import { resolve } from './fixtures/resolve';

const services = usePublicServices();

const cachedFiles = () => Object.keys(readFiles(services.home)).filter((path) => !path.includes('/answers/'));

const registries = {
  npm: (version) => services.npm.publish({ name: 'demo', version }),
  pypi: (version) => services.pypi.publish('demo', version, { 'demo.py': 'answer = 42\n' }),
  crates: (version) => services.crates.publish('demo', version),
};

describe.each(Object.entries(registries))('from %s', (ecosystem, publish) => {
  const target = `${ecosystem}:demo`;
  const replaceListings = (page) => {
    const { pages } = services[ecosystem];
    for (const [path, old] of pages) if (!Buffer.isBuffer(old)) pages.set(path, page);
  };

  test('the newest version is verified, cached, and then served offline', async () => {
    ['1.0.0', '1.1.0'].forEach(publish);
    const source = await resolve(target);
    expect(source).toMatchObject({
      ecosystem,
      target,
      version: '1.1.0',
      origin: 'registry',
      isPublic: true,
      notes: [],
    });
    expect(source.integrity).toMatch(/^sha(256|512)-/);
    services[ecosystem].requests.length = 0;
    for (const again of [target, `${target}@1.1.0`])
      expect((await resolve(again, undefined, { offline: true })).root).toBe(source.root);
    await expect(resolve(`${target}@1.0.0`, undefined, { offline: true })).rejects.toThrow(
      "not in skf's cache",
    );
    expect(services[ecosystem].asked()).toEqual([]);
  });

  test('a later release is seen at once, and a named version is pinned', async () => {
    publish('1.0.0');
    await resolve(target);
    publish('2.0.0');
    expect((await resolve(target)).version).toBe('2.0.0');
    expect(await resolve(`${target}@1.0.0`)).toMatchObject({ version: '1.0.0', pinned: true, target });
  });

  test('an unknown name or version is an error', async () => {
    publish('1.0.0');
    await expect(resolve(`${ecosystem}:absent`)).rejects.toThrow('absent was not found');
    await expect(resolve('demo@9.9.9')).rejects.toThrow(
      /no usable version of demo that matches 9.9.9[^]*1\.0\.0/,
    );
  });

  test.each([
    ['altered', (bytes) => Buffer.concat([bytes, Buffer.from('!')]), 'fails its checksum'],
    ['truncated', (bytes) => bytes.subarray(0, 40), 'fails its checksum'],
    ['missing', () => status(404), 'is missing'],
    ['refused', () => status(403), 'HTTP 403'],
  ])('an archive that is %s leaves nothing in the cache', async (_, spoil, message) => {
    const path = publish('1.0.0');
    const { pages } = services[ecosystem];
    const good = pages.get(path);
    pages.set(path, spoil(good));
    await expect(resolve(target)).rejects.toThrow(message);
    expect(cachedFiles()).toEqual([]);
    pages.set(path, good);
    expect((await resolve(target)).version).toBe('1.0.0');
  });

  test.each([
    ['429', status(429, { 'retry-after': '120' }), 'try again in 120 s'],
    ['500', status(500), 'HTTP 500'],
    ['a hang', () => undefined, 'did not answer within'],
    ['nonsense', 'Please log in', "not in the registry's format"],
    ['null', Buffer.from('null'), /not in the registry's format|no usable version/],
    [
      'null fields',
      { name: null, versions: null, 'dist-tags': null, info: {}, urls: null, vers: null },
      /no usable version/,
    ],
  ])('%s is an error, and a bare name does not move on', async (_, page, message) => {
    if (message === 'did not answer within') process.env.SKF_NETWORK_TIMEOUT = '2';
    registries.crates('3.0.0');
    publish('1.0.0');
    replaceListings(page);
    await expect(resolve('demo')).rejects.toThrow(message);
    expect(services.github.asked()).toEqual([]);
  });

  test('concurrent resolutions download once', async () => {
    const path = publish('1.0.0');
    const sources = await Promise.all([1, 2, 3, 4].map(() => resolve(target)));
    expect(new Set(sources.map(({ root }) => root)).size).toBe(1);
    expect(services[ecosystem].asked().filter((asked) => asked === path)).toHaveLength(1);
  });
});

describe('an archive with a good checksum', () => {
  const manifest = { name: 'demo', version: '1.0.0' };
  const holding = (entry) => tarball('package', { 'package.json': manifest }, [entry]);

  test.each([
    ['a path that climbs out', holding({ path: 'package/../../escaped' }), 'leads out of its folder'],
    ['an absolute path', holding({ path: '/escaped' }), 'leads out of its folder'],
    ['a zip path that climbs out', zip({ '..\\escaped': 'x' }), 'leads out of its folder'],
    ['a symbolic link', holding({ path: 'package/a', type: 'SymbolicLink', linkpath: '../b' }), 'is a link'],
    [
      'a hard link',
      holding({ path: 'package/a', type: 'Link', linkpath: 'package/package.json' }),
      'is a link',
    ],
    ['a huge file', holding({ path: 'package/a', size: 2 ** 31 }), 'limit of 1024 MB'],
    ['a file cut short', holding({ path: 'package/a', size: 9000 }), 'was refused'],
    ['a cut stream', tarball('package', { 'package.json': manifest }).subarray(0, 90), 'was refused'],
    ['no archive at all', Buffer.from('<html>'.repeat(200)), 'was refused'],
  ])('is refused for %s', async (_, archive, message) => {
    services.npm.publish(manifest, {}, archive);
    await expect(resolve('demo')).rejects.toThrow(message);
    expect(cachedFiles()).toEqual([]);
  });

  test.each([{ name: 'other' }, { version: '2.0.0' }])('is refused for holding %j', async (wrong) => {
    services.npm.publish(manifest, {}, tarball('package', { 'package.json': { ...manifest, ...wrong } }));
    await expect(resolve('demo')).rejects.toThrow('The archive given for demo@1.0.0 holds');
  });
});

test('no entry of an archive lands outside its folder', async () => {
  const steps = fc.array(fc.constantFrom('..', '.', 'a', 'b', '', '.. ', 'C:'), {
    minLength: 1,
    maxLength: 5,
  });
  const paths = fc
    .tuple(steps, fc.constantFrom('/', '\\'))
    .map(([parts, slash]) => `${parts.join(slash)}${slash}f`);
  const parent = tempFolder();
  const property = fc.asyncProperty(paths, fc.boolean(), async (path, isZip) => {
    const archive = isZip ? zip({ [path]: 'x' }) : tarball('top', { ok: 'x' }, [{ path }]);
    await unpackArchive(archive, join(parent, 'a/b/c/d/e/out'), 'demo').catch((error) =>
      expect(error.nextStep).toBeDefined(),
    );
    expect(Object.keys(readFiles(parent)).filter((file) => !file.startsWith('a/b/c/d/e/out/'))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a damaged answer in the cache is asked for again', async () => {
  registries.npm('1.0.0');
  await resolve('demo@1.0.0');
  const answers = join(services.home, 'cache/sources-1/answers');
  writeFiles(answers, Object.fromEntries(readdirSync(answers).map((name) => [name, '{"ans'])));
  expect((await resolve('demo@1.0.0')).version).toBe('1.0.0');
});

test('a cache that cannot be written is named', async () => {
  registries.npm('1.0.0');
  writeFiles(services.home, { cache: 'a file' });
  await expect(resolve('demo')).rejects.toThrow(/Cannot write .*cache/);
});
