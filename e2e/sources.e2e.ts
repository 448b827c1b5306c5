import { readFiles, tempFolder } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { loopback } from '@skf/testing/loopback';
import { installFolder } from '@skf/testing/packed-plugin';
import { run, userEnv } from '@skf/testing/programs';
import { publicServices, status } from '@skf/testing/registries';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const bin = join(installFolder(24), 'node_modules/.bin/skf');

let services;
beforeEach(async () => (services = await publicServices()));
afterEach(() => services.close());

const quickSkill = (cwd, args, env = {}) =>
  run(bin, ['quick-skill', ...args], { cwd, env: { ...services.env, ...env } });

const exportsIn = (root, skill) =>
  JSON.parse(readFiles(root)[`skills/${skill}/provenance-map.json`]).entries.map(
    (entry) => entry.export_name,
  );

test.each([
  ['npm', () => services.npm.publish({ name: 'demo', version: '1.0.0' })],
  ['PyPI', () => services.pypi.publish('demo', '1.0.0', { 'demo/__init__.py': 'def answer(): ...\n' })],
  ['crates.io', () => services.crates.publish('demo', '1.0.0')],
])('a bare name that %s knows becomes a skill, and the same one offline', async (service, publish) => {
  publish();
  const root = tempFolder();
  const online = await quickSkill(root, ['demo']);
  expect(online).toMatchObject({
    status: 0,
    output: expect.stringContaining(`demo was found on ${service}`),
  });
  expect(exportsIn(root, 'demo')).toEqual(['answer']);
  const written = readFiles(root);
  services.close();
  expect((await quickSkill(root, ['demo', '--offline'])).status).toBe(0);
  expect(readFiles(root)).toEqual(written);
});

test('a monorepo lists its packages, and the chosen one is recorded with its commit', async () => {
  const repository = gitRepository();
  const commit = repository.commit({
    'a/package.json': { name: 'a', main: 'index.js' },
    'b/package.json': { name: 'b', main: 'index.js' },
    'b/index.js': 'exports.answer = 42;\n',
  });
  const [root, url] = [tempFolder(), `git+file://${repository.root}`];
  expect(await quickSkill(root, [url])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--scope b'),
  });
  expect((await quickSkill(root, [url, '--scope', 'b'])).status).toBe(0);
  expect(exportsIn(root, 'b')).toEqual(['answer']);
  expect(JSON.parse(readFiles(root)['skills/b/metadata.json']).source_commit).toBe(commit);
});

test('runs that share a cache all succeed, even after one was killed in a download', async () => {
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`lib/${at}.js`, '']));
  const path = services.npm.publish(
    { name: 'demo', version: '1.0.0' },
    { ...files, 'index.js': 'exports.answer = 42;\n' },
  );
  const archive = services.npm.pages.get(path);
  const killed = spawn(bin, ['quick-skill', 'demo'], {
    cwd: tempFolder(),
    env: userEnv(services.env),
    stdio: 'ignore',
  });
  services.npm.pages.set(path, (_, response) =>
    response.write(archive.subarray(0, 100), () => killed.kill('SIGKILL')),
  );
  expect((await once(killed, 'exit'))[1]).toBe('SIGKILL');
  services.npm.pages.set(path, archive);
  const roots = [tempFolder(), tempFolder(), tempFolder()];
  await Promise.all(roots.map((root) => quickSkill(root, ['demo'])));
  expect(roots.map((root) => exportsIn(root, 'demo'))).toEqual([['answer'], ['answer'], ['answer']]);
});

test.each([
  ['fails', status(503), 'answered HTTP 503'],
  ['hangs', () => undefined, 'did not answer within 2 s'],
])('a registry that %s ends the command with a message and no skill', async (_, page, message) => {
  services.npm.pages.set('/demo', page);
  const root = tempFolder();
  const ran = await quickSkill(root, ['demo'], { SKF_NETWORK_TIMEOUT: '2' });
  expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(ran.stderr).toContain('Looking up demo…');
  expect(ran.output).not.toMatch(/^\s+at /m);
  expect([existsSync(join(root, 'skills')), services.pypi.asked()]).toEqual([false, []]);
});

test('the proxy variables are honoured', async () => {
  const proxy = await loopback(status(403));
  services.crates.publish('demo', '1.0.0');
  expect((await quickSkill(tempFolder(), ['crates:demo'], { http_proxy: proxy.url })).stderr).toContain(
    'HTTP 403',
  );
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${services.crates.url}/de/mo/demo`]);
  expect(
    (await quickSkill(tempFolder(), ['crates:demo'], { http_proxy: proxy.url, no_proxy: '127.0.0.1' }))
      .status,
  ).toBe(0);
  proxy.close();
});
