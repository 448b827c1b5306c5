import { dayMs } from '@skf/core/dates';
import { withLock } from '@skf/core/file-lock';
import { tarball } from '@skf/testing/archives';
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { usePublicServices } from '@skf/testing/registries';
import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { evictUnused } from './cache-eviction';
import { resolve } from './fixtures/resolve';

const services = usePublicServices();
const cache = (...path) => join(services.home, 'cache/sources-1', ...path);
const offline = (target, root = tempFolder()) => resolve(target, root, { offline: true });

function download(name) {
  services.npm.publish({ name, version: '1.0.0' });
  return resolve(`npm:${name}`);
}

function letDaysPass(days) {
  for (const path of readdirSync(cache(), { recursive: true }).map((name) => cache(name))) {
    const then = new Date(statSync(path).mtimeMs - days * dayMs);
    utimesSync(path, then, then);
  }
}

test('a download evicts what has not been used for 90 days, and the drafts of killed runs', async () => {
  const unused = await download('unused');
  await download('used');
  writeFiles(cache(), { 'drafts/draft-killed/index.js': '' });
  letDaysPass(89);
  await offline('npm:used');
  await download('second');
  expect(existsSync(unused.root)).toBe(true);
  letDaysPass(2);
  await download('third');
  expect(['packages', 'drafts'].map((kind) => readdirSync(cache(kind)).length)).toEqual([3, 0]);
  expect((await offline('npm:used')).version).toBe('1.0.0');
  await expect(offline('npm:unused')).rejects.toThrow("not in skf's cache");
  expect((await resolve('npm:unused')).root).toBe(unused.root);
});

test('nothing is evicted offline', async () => {
  const { root } = await download('unused');
  letDaysPass(100);
  const workspace = tempFolder({
    'package.json': { dependencies: { packed: 'file:packed.tgz' } },
    'packed.tgz': tarball('package', { 'package.json': { name: 'packed', version: '1.0.0' } }),
  });
  await offline('packed', workspace);
  expect(existsSync(root)).toBe(true);
});

test('an entry that another run is taking into use stays', async () => {
  const { root } = await download('demo');
  letDaysPass(100);
  let eviction;
  await withLock(root, async () => {
    eviction = evictUnused(cache());
    await new Promise(setImmediate);
    utimesSync(root, new Date(), new Date());
  });
  await eviction;
  expect([existsSync(root), readdirSync(cache('answers'))]).toEqual([true, []]);
});
