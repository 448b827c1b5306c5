import { tempFolder, writeFiles } from '@skf/testing/folders';
import { usePublicServices } from '@skf/testing/registries';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { resolve } from './fixtures/resolve';
import { findProjects } from './projects';

const services = usePublicServices();

const library = (name, more = {}) => ({ name, version: '1.0.0', main: 'index.js', ...more });

test('projects are found as Nx finds them', async () => {
  const root = tempFolder({
    '.gitignore': 'dist\n',
    'package.json': { name: 'top', workspaces: ['./packages/*/', '!packages/old'] },
    'packages/a/package.json': library('@acme/a'),
    'packages/b/package.json': library('@acme/b', { nx: { name: 'b' } }),
    'packages/b/e2e/project.json': '{ // checks b\n "name": "b-e2e", }',
    'packages/old/package.json': library('old'),
    'libs/ui/project.json': {},
    'examples/zod/package.json': library('zod'),
    'dist/libs/ui/project.json': { name: 'built' },
    'sandbox/nx.json': {},
    'sandbox/app/project.json': { name: 'of-another-workspace' },
    'template/Cargo.toml': 'name = {{name}}',
    'py/api/pyproject.toml': '[project]\nname = "api"',
    'rust/core/Cargo.toml': '[package]\nname = "engine"',
  });
  expect(await findProjects(root)).toEqual({
    '@acme/a': 'packages/a',
    b: 'packages/b',
    'b-e2e': 'packages/b/e2e',
    ui: 'libs/ui',
    api: 'py/api',
    engine: 'rust/core',
  });
});

test('a project wins over a dependency of the same name, unless a prefix is given', async () => {
  const root = tempFolder({
    'nx.json': {},
    'libs/debug/project.json': { name: 'debug' },
    'libs/debug/package.json': library('@acme/debug'),
    'node_modules/debug/package.json': library('debug'),
  });
  expect(await resolve('debug', root)).toMatchObject({
    origin: 'project',
    name: '@acme/debug',
    target: 'debug',
  });
  expect(await resolve('@acme/debug', root)).toMatchObject({ origin: 'project', target: 'debug' });
  expect(await resolve('npm:debug', root)).toMatchObject({ origin: 'installed', isPublic: false });
  await expect(resolve('debug@2', root)).rejects.toThrow('is a project of this workspace');
  await expect(resolve('debug', root, { project: 'absent' })).rejects.toThrow('no project named absent');
});

test('a project without a manifest goes by its path alias, and finds its siblings by theirs', async () => {
  const paths = { '@acme/ui': ['libs/ui/src/index.ts'], '@acme/util': ['./libs/util/src/index.ts'] };
  const root = tempFolder({
    'tsconfig.base.json': `// Shared\n${JSON.stringify({ compilerOptions: { paths } })}`,
    'libs/ui/src/index.ts': '',
    'libs/util/src/index.ts': '',
  });
  const source = await resolve('ui', root, { projects: { ui: 'libs/ui', util: 'libs/util' } });
  expect(source).toMatchObject({ name: '@acme/ui', ecosystem: 'npm', target: 'ui' });
  expect(await source.dependency('@acme/util')).toMatchObject({
    root: join(root, 'libs/util'),
    origin: 'project',
  });
});

test('a folder is relative to the current one, and its target to the root', async () => {
  const root = tempFolder({
    'third/x/package.json': `\ufeff${JSON.stringify(library('x', { repository: 'git+https://me:token@github.com/acme/x.git', license: { type: 'MIT' }, description: null }))}`,
    'third/x/Readme.MD': '# x',
  });
  for (const target of ['./x', 'x', '..\\third\\x', join(root, 'third/x')]) {
    expect(await resolve(target, root, { cwd: join(root, 'third') })).toMatchObject({
      target: './third/x',
      origin: 'folder',
      license: 'MIT',
      repository: 'https://github.com/acme/x',
      readme: { file: 'Readme.MD', text: '# x', format: 'markdown' },
    });
  }
  await expect(resolve('./absent', root)).rejects.toThrow('There is no folder');
  expect(services.npm.asked()).toEqual([]);
});

test('a folder of several packages lists them, and resolves again with the same scope', async () => {
  const root = tempFolder({
    'mono/a/package.json': library('a'),
    'mono/b/package.json': library('b'),
    'mono/b/src/x.js': '',
  });
  await expect(resolve('./mono', root)).rejects.toThrow('  --scope a  (a)\n  --scope b  (b)');
  for (const folder of ['b', 'b/src']) {
    const { target } = await resolve('./mono', root, { folder });
    expect([target, (await resolve(target, root, { folder })).name]).toEqual(['./mono/b', 'b']);
  }
});

test('a source in another language keeps its name and README, whatever tooling it has', async () => {
  const root = tempFolder({
    'cobra/go.mod': 'module cobra',
    'cobra/README.md': '# Cobra',
    'cobra/package.json': { private: true },
    'cobra/web/package.json': library('web'),
  });
  expect(await resolve('./cobra', root)).toMatchObject({
    name: 'cobra',
    ecosystem: undefined,
    readme: { text: '# Cobra' },
  });
});

test('a README or manifest that links out of the package is not read', async () => {
  const root = tempFolder({
    'secret.md': 'secret',
    'secret.json': library('secret'),
    'x/index.js': '',
    'y/docs/a.md': 'own',
  });
  symlinkSync('../secret.md', join(root, 'x/README.md'));
  symlinkSync('../secret.json', join(root, 'x/package.json'));
  symlinkSync('docs/a.md', join(root, 'y/README.md'));
  expect(await resolve('./x', root)).toMatchObject({ name: 'x', readme: undefined, ecosystem: 'npm' });
  expect((await resolve('./y', root)).readme.text).toBe('own');
});

test('a broken manifest is named', async () => {
  await expect(resolve('./x', tempFolder({ 'x/package.json': '{,' }))).rejects.toThrow(
    /Cannot parse .*package.json/,
  );
});

test('a change of the same size, made at once, is seen', async () => {
  const root = tempFolder();
  for (const version of ['1.0.0', '1.0.1', '1.0.2']) {
    writeFiles(root, { 'node_modules/x/package.json': library('x', { version }) });
    expect((await resolve('x', root)).version).toBe(version);
  }
});
