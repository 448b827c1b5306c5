import { javaScriptPackage } from '@skf/testing/javascript-package';
import fc from 'fast-check';
import { join } from 'node:path';
import ts from 'typescript';
import { readJavaScriptApi } from './read-api';

async function exportsOf(files, others?) {
  const { modules } = await readJavaScriptApi(javaScriptPackage(files, others));
  return Object.fromEntries(modules[0].exports.map(({ name, declaration }) => [name, declaration]));
}
const signatures = (exports) =>
  Object.fromEntries(Object.entries(exports).map(([name, d]) => [name, d.signatures.join('; ')]));

test('re-exports lead to the declaration, and a nameless one is cited where it is named', async () => {
  const exports = await exportsOf({
    'index.d.ts':
      "export * from './a.js';\nexport * as all from './a';\nexport type { T as U } from './b';\nexport { default as parse } from './b';",
    'a.d.ts': "export * from './index';\n\nexport function a(): void;\nexport default 1;",
    'b.d.ts': 'export interface T {}\nexport default function (text: string): T;',
  });
  expect(Object.keys(exports).sort()).toEqual(['U', 'a', 'all', 'parse']);
  expect(exports.a).toMatchObject({ file: 'a.d.ts', line: 3 });
  expect(exports.U).toMatchObject({ name: 'T', file: 'b.d.ts', line: 1 });
  expect(exports.parse).toMatchObject({
    signatures: ['function parse(text: string): T'],
    file: 'index.d.ts',
    line: 4,
  });
  expect(exports.all.exports.find(({ name }) => name === 'a').declaration).toBe(exports.a);
});

test('export = gives the value, its namespace and its properties, augmentations included', async () => {
  const exports = await exportsOf({
    'index.d.ts':
      '/// <reference path="more.d.ts" />\nexport = _;\ndeclare const _: _.Static;\ndeclare namespace _ { interface Static extends Base {} }\ninterface Base { VERSION: string }',
    'more.d.ts':
      "import _ = require('./index');\ndeclare module './index' {\n  type List<T> = T[];\n  interface Static { chunk<T>(list: List<T>): T[][] }\n}",
  });
  expect(Object.keys(exports).sort()).toEqual(['List', 'Static', 'VERSION', 'chunk', 'default']);
  expect(exports.chunk).toMatchObject({
    signatures: ['function chunk<T>(list: List<T>): T[][]'],
    file: 'more.d.ts',
    line: 4,
  });
  expect(exports.chunk.uses).toEqual([exports.List]);
});

test("a constant typed by the interface of its own name has that interface's properties", async () => {
  const exports = await exportsOf({
    'index.d.ts':
      'interface Zip { new (): this; file(name: string): Zip }\ndeclare var Zip: Zip;\nexport = Zip;',
  });
  expect(Object.keys(exports)).toEqual(['default', 'file']);
});

test('a dependency is read with its augmentations, and a dead end is blamed on the right import', async () => {
  const base = {
    'index.d.ts': '/// <reference path="more.d.ts" />\nexport {};',
    'more.d.ts': "export {};\ndeclare module './index' { function add(a: 1): 2; }",
  };
  const files = {
    'index.d.ts': "export { add, lost } from './inner';",
    'inner.d.ts': "export { add } from 'base';\nexport { lost } from 'absent';",
  };
  const { modules, gaps } = await readJavaScriptApi(javaScriptPackage(files, { base }));
  expect(modules[0].exports[0].declaration.signatures).toEqual(['function add(a: 1): 2']);
  expect(gaps).toEqual([{ file: 'inner.d.ts', reason: expect.stringContaining("'absent'") }]);
});

test("a star from Node.js is read from Node's types, where the package depends on them", async () => {
  const files = { 'index.d.ts': "export * from 'fs';" };
  const others = { '@types/node': { 'index.d.ts': "declare module 'fs' { function open(): void; }" } };
  expect(await exportsOf(files, others)).toEqual({});
  const manifest = { dependencies: { '@types/node': '*' } };
  expect((await exportsOf({ ...files, 'package.json': manifest }, others)).open.package).toBe('@types/node');
});

test('another package is entered for re-exports, bases and results, but not for mentions, peers or built-ins', async () => {
  const folder = javaScriptPackage(
    {
      'package.json': { dependencies: { core: '1', noise: '1' }, peerDependencies: { host: '1' } },
      'index.d.ts': `
        import { App } from 'core'; import { Noise } from 'noise'; import { Host } from 'host';
        export { helper } from 'tools/deep';
        export { EventEmitter } from 'node:events';
        export function create(noise: Noise): Promise<App | undefined>;
        export class Plugin extends Host {}`,
    },
    {
      core: { 'index.d.ts': 'export interface App { listen(): void }' },
      tools: { 'deep.d.ts': 'export function helper(): void;' },
    },
  );
  const { modules, gaps } = await readJavaScriptApi(folder);
  const [helper, , create] = modules[0].exports.map(({ declaration }) => declaration);
  expect(helper).toMatchObject({ package: 'tools', file: 'deep.d.ts' });
  expect(create.returns).toMatchObject({ package: 'core', members: [{ name: 'listen' }] });
  expect(folder.asked).toEqual(['tools', 'core']);
  expect(gaps).toEqual([]);
});

test('any web of stars, lists and cycles gives the names that the TypeScript checker gives', async () => {
  const file = fc.integer({ min: 0, max: 3 });
  const name = fc.constantFrom('a', 'b', 'c', 'd');
  const statement = fc.oneof(
    file.map((to) => `export * from './f${to}';`),
    fc.tuple(name, file).map(([as, to]) => `export * as ns_${as} from './f${to}';`),
    fc.tuple(name, name, file).map(([from, as, to]) => `export { ${from} as re_${as} } from './f${to}';`),
    name.map((declared) => `export interface ${declared} {}`),
    name.map((declared) => `declare function ${declared}(): void;`),
    fc.constantFrom('export {};', 'export default function (): void;'),
  );
  const files = fc.array(fc.uniqueArray(statement, { maxLength: 5 }), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(files, async (bodies) => {
      const texts = bodies.map((body, index) => [`f${index}.d.ts`, ["import './f0';", ...body].join('\n')]);
      const folder = javaScriptPackage({
        'package.json': { types: 'f0.d.ts' },
        ...Object.fromEntries(texts),
      });
      const program = ts.createProgram([join(folder.root, 'f0.d.ts')], { noLib: true, types: [] });
      const checker = program.getTypeChecker();
      const truth = checker.getExportsOfModule(
        checker.getSymbolAtLocation(program.getSourceFile(join(folder.root, 'f0.d.ts'))),
      );
      const { modules } = await readJavaScriptApi(folder);
      expect(modules[0].exports.map((e) => e.name).sort()).toEqual(truth.map((symbol) => symbol.name).sort());
    }),
    { seed: 7, numRuns: 60 },
  );
});

describe('CommonJS', () => {
  const other = { 'other.js': 'exports.b = function (y) { return y; };' };
  const a = 'function a(x) { return x; }';

  test.each([
    ['assignments', `${a} exports.a = a; module.exports.b = require('./other').b;`],
    ['an object', `${a} module.exports = { a, ...require('./other') };`],
    ['Object.assign', `${a} Object.assign(module.exports, { a }, require('./other'));`],
    [
      'a name for the exports',
      `var api = exports = module.exports = {}; api.a = function (x) { return x; }; api.b = require('./other').b;`,
    ],
    [
      'tsc',
      `Object.defineProperty(exports, '__esModule', { value: true }); exports.a = void 0; ${a} exports.a = a; (0, tslib_1.__exportStar)(require('./other'), exports);`,
    ],
    [
      'Babel',
      `var _o = _interopRequireWildcard(require('./other')); ${a} Object.defineProperty(exports, 'a', { get: function () { return a; } }); Object.keys(_o).forEach(function (k) { exports[k] = _o[k]; });`,
    ],
    [
      'esbuild',
      `var all = {}; __export(all, { a: () => a }); module.exports = __toCommonJS(all); __reExport(all, require('./other'), module.exports); ${a} 0 && (module.exports = { a, hint });`,
    ],
    ['SWC', `_export(exports, { get a() { return a; } }); _export_star(require('./other'), exports); ${a}`],
    [
      'UMD',
      `(function (g, f) { typeof exports === 'object' ? f(exports) : f((g.lib = {})); })(this, function (e) { ${a} e.a = a; e.b = require('./other').b; });`,
    ],
    [
      'a UMD factory',
      `(function (f) { module.exports = f(); })(function () { ${a} return { a: a, b: require('./other').b }; });`,
    ],
  ])('%s', async (_, code) => {
    expect(signatures(await exportsOf({ 'index.js': code, ...other }))).toEqual({
      a: 'function a(x)',
      b: 'function b(y)',
    });
  });

  test('a function keeps its properties through a file that passes it on', async () => {
    const exports = await exportsOf({
      'index.js': "module.exports = require('./app');",
      'app.js':
        'exports = module.exports = create;\nfunction create() { return 1; }\nexports.json = function () {};\ncreate.version = 2;',
    });
    expect(signatures(exports)).toEqual({
      default: 'function create(): number',
      json: 'function json(): void',
      version: 'const version = 2',
    });
  });

  test('a factory gives what it builds', async () => {
    const exports = await exportsOf({
      'index.js': "module.exports = require('./make')({});",
      'make.js':
        'module.exports = function (env) { function log(text) {} log.enable = enable; function enable(names) {} return log; };',
    });
    expect(signatures(exports).enable).toBe('function enable(names): void');
  });

  test('prototypes make a class, with JSDoc for types', async () => {
    const { Queue, Options } = await exportsOf({
      'index.js': `
        /**
         * @typedef {Object} Options
         * @property {number} [limit] At most this many.
         */
        /** @param {Options=} options */
        function Queue(options) { this.size = 0; this._items = []; }
        function Base() {}
        require('util').inherits(Queue, Base);
        /**
         * @template T
         * @param {Array.<T>} items
         * @param {Object} [how]
         * @param {Boolean} how.first
         * @returns {?Queue}
         */
        Queue.prototype.push = function (items, how) {};
        Queue.from = (...items) => new Queue();
        module.exports = { Queue };`,
    });
    expect(Queue).toMatchObject({
      kind: 'class',
      signatures: ['function Queue(options?: Options)'],
      bases: [{ name: 'Base' }],
    });
    expect(Queue.members.flatMap((member) => member.signatures)).toEqual([
      'push<T>(items: Array<T>, how?: { first: boolean }): Queue | null',
      'static from(...items): Queue',
      'size',
    ]);
    expect(Options).toMatchObject({ line: 3, members: [{ signatures: ['limit?: number'], line: 4 }] });
  });
});

test('an AMD module exports what its factory puts on exports', async () => {
  const exports = await exportsOf({
    'index.js': "define(['./b', 'exports'], function (b, out) {\n  function go(far) {}\n  out.go = go;\n});",
  });
  expect(signatures(exports)).toEqual({ go: 'function go(far): void' });
});
