import { tempFolder, writeFiles } from '@skf/testing/folders';
import { javaScriptPackage } from '@skf/testing/javascript-package';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readJavaScriptApi } from './read-api';

const namesByModule = (api) =>
  Object.fromEntries(api.modules.map(({ name, exports }) => [name, exports.map((e) => e.name)]));
const read = (files, others?) => readJavaScriptApi(javaScriptPackage(files, others));
const project = (root, name = 'lib') =>
  readJavaScriptApi({ name, root, origin: 'project', dependency: async () => undefined });
const declares = (name) => `export declare const ${name}: 1;`;

test('exports: conditions, wildcards, null blocks and assets', async () => {
  const api = await read({
    'package.json': {
      exports: {
        './old': { require: { types: './old.d.cts', default: './old.cjs' } },
        '.': { source: './src/index.ts', browser: './web.js', import: './out/main.mjs' },
        './locale/*': { types: './out/locale/*.d.ts', default: './out/locale/*.js' },
        './locale/draft/*': null,
        './style.css': './style.css',
        './package.json': './package.json',
        './*': './*',
      },
    },
    'src/index.ts': 'export const fromSource = 1;',
    'web.js': 'export const web = 1;',
    'out/main.mjs': 'export const untyped = 1;',
    'out/main.d.mts': declares('main'),
    'old.d.cts': declares('old'),
    'out/locale/de.js': '',
    'out/locale/de.d.ts': declares('de'),
    'out/locale/draft/xx.js': 'export const xx = 1;',
  });
  expect(Object.entries(namesByModule(api))).toEqual([
    ['lib', ['main']],
    ['lib/old', ['old']],
    ['lib/locale/de', ['de']],
  ]);
  expect(api.gaps).toEqual([]);
});

test('a wildcard is spelled as the file that runs', async () => {
  const api = await read({
    'package.json': { exports: { './*': { types: './esm/*.d.ts', import: './esm/*' } } },
    'esm/server.js': '',
    'esm/server.d.ts': declares('serve'),
  });
  expect(namesByModule(api)).toEqual({ 'lib/server.js': ['serve'] });
});

test('typesVersions redirects the main entry and adds subpaths, for a current compiler', async () => {
  const api = await read({
    'package.json': {
      types: 'index.d.ts',
      typesVersions: { '<4': { '*': ['old/*'] }, '>=4': { extra: ['new/extra.d.ts'], '*': ['new/*'] } },
    },
    'index.d.ts': declares('plain'),
    'old/index.d.ts': declares('old'),
    'new/index.d.ts': declares('current'),
    'new/extra.d.ts': declares('extra'),
  });
  expect(namesByModule(api)).toEqual({ lib: ['current'], 'lib/extra': ['extra'] });
});

test('an untyped package is read from its @types, and a typed one asks for nothing', async () => {
  const others = { '@types/lib': { 'index.d.ts': 'export function run(times: number): void;' } };
  const api = await read({ 'index.js': 'exports.run = (times) => {};' }, others);
  expect(api.modules[0].exports[0].declaration).toMatchObject({
    signatures: ['function run(times: number): void'],
    package: '@types/lib',
    file: 'index.d.ts',
  });
  const typed = javaScriptPackage({ 'index.d.ts': declares('own') }, others);
  await readJavaScriptApi(typed);
  expect(typed.asked).toEqual([]);
});

test('declare module blocks are entry points', async () => {
  const api = await read({
    'index.d.ts':
      "declare module 'lib' { export const a: 1; const hidden: 1; export {}; }\ndeclare module 'lib/store' { function get(): 1; }",
  });
  expect(namesByModule(api)).toEqual({ lib: ['a'], 'lib/store': ['get'] });
});

describe('a workspace library', () => {
  const manifest = {
    exports: {
      '.': { types: './dist/index.d.ts', default: './dist/index.js' },
      './parts/*': './dist/parts/*.js',
    },
  };
  const source = {
    'src/index.ts': 'export const fresh = 1;',
    'src/parts/a.ts': 'export const a = 1;',
    'src/parts/a.spec.ts': 'export const test = 1;',
  };

  test.each([
    ['unbuilt', {}],
    ['with a stale build', { 'dist/index.d.ts': declares('stale'), 'dist/parts/gone.js': '' }],
  ])('%s is read from source', async (_, built) => {
    const api = await project(tempFolder({ 'package.json': manifest, ...source, ...built }));
    expect(namesByModule(api)).toEqual({ lib: ['fresh'], 'lib/parts/a': ['a'] });
  });

  test('names its source with a condition of its own', async () => {
    const exports = { '@org/source': './code/main.ts', default: './dist/index.js' };
    const api = await project(
      tempFolder({ 'package.json': { exports }, 'code/main.ts': 'export const a = 1;' }),
    );
    expect(namesByModule(api)).toEqual({ lib: ['a'] });
  });

  test('without a manifest is found by its alias, and may use aliases', async () => {
    const root = tempFolder({
      'tsconfig.base.json': {
        compilerOptions: {
          baseUrl: '.',
          paths: {
            '@org/ui': ['libs/ui/src/public.ts'],
            '@org/ui/testing': ['libs/ui/testing/src/index.ts'],
            '~ui/*': ['libs/ui/src/*'],
          },
        },
      },
      'libs/ui/tsconfig.json': { extends: '../../tsconfig.base.json' },
      'libs/ui/src/public.ts': "export * from '~ui/button';",
      'libs/ui/testing/src/index.ts': 'export const fake = 1;',
      'libs/ui/src/button.tsx': 'export const Button = () => <button />;',
    });
    const api = await project(join(root, 'libs/ui'), '@org/ui');
    expect(namesByModule(api)).toEqual({ '@org/ui': ['Button'], '@org/ui/testing': ['fake'] });
    expect(api.modules[0].exports[0].declaration.signatures).toEqual(['function Button(): JSX.Element']);
  });

  test('is found by its build target', async () => {
    const targets = { build: { options: { main: 'libs/a/src/entry.ts' } } };
    const api = await project(
      tempFolder({ 'project.json': { targets }, 'src/entry.ts': 'export const a = 1;' }),
    );
    expect(namesByModule(api)).toEqual({ lib: ['a'] });
  });
});

test('no path or link leads out of the package', async () => {
  const outer = tempFolder({ 'private/a.d.ts': declares('outside') });
  const root = join(outer, 'lib');
  writeFiles(root, {
    'package.json': {
      exports: {
        '.': './index.d.ts',
        './up': '../private/a.d.ts',
        './all/*': './linked/*.d.ts',
        './any/*': '../private/*.d.ts',
      },
    },
    'index.d.ts': `/// <reference path="../private/a.d.ts" />\nexport * from '../private/a';\nexport * from './linked/a';\n${declares('inside')}`,
  });
  symlinkSync(join(outer, 'private'), join(root, 'linked'), 'junction');
  const api = await project(root);
  expect(namesByModule(api)).toEqual({ lib: ['inside'] });
  expect(api.gaps.map(({ reason }) => reason).join()).toMatch(
    /'\.\.\/private\/a'.*'\.\/linked\/a'.*'lib\/up'/,
  );
});

test('what cannot be read is a gap, and the rest is kept', async () => {
  const api = await readJavaScriptApi({
    ...javaScriptPackage({
      'index.d.ts': `export * from './broken';\nexport * from './deep';\nexport { far } from 'down';\n${declares('good')}`,
      'broken.d.ts': '\nexport interface {{{',
      'deep.d.ts': `export type Deep = ${'Array<'.repeat(50_000)}1${'>'.repeat(50_000)}`,
    }),
    dependency: () => Promise.reject(new Error('The registry answered 503.')),
  });
  expect(namesByModule(api)).toEqual({ lib: ['far', 'good'] });
  expect(api.gaps).toEqual(
    expect.arrayContaining([
      { file: 'broken.d.ts', reason: expect.stringMatching(/does not parse.*line 2/) },
      { file: 'deep.d.ts', reason: expect.stringContaining('1000 levels') },
      { file: 'package.json', reason: 'down could not be fetched: The registry answered 503.' },
    ]),
  );
});

test('a question about a few names reads only their modules', async () => {
  const folder = javaScriptPackage({
    'package.json': { exports: { '.': './broken.d.ts', './*': './*.d.ts' } },
    'broken.d.ts': '{{{',
    'ops.d.ts': '/** @deprecated Use b. */\nexport class A { m(): void }\nexport const b: 1;',
  });
  const api = await readJavaScriptApi(folder, new Map([['lib/ops', new Set(['A'])]]));
  expect(api.gaps).toEqual([]);
  expect(api.modules[0].exports).toEqual([
    {
      name: 'A',
      declaration: {
        name: 'A',
        kind: 'class',
        signatures: ['class A'],
        file: 'ops.d.ts',
        line: 2,
        deprecated: 'Use b.',
      },
    },
  ]);
});
