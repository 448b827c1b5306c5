import { javaScriptPackage } from '@skf/testing/javascript-package';
import fc from 'fast-check';
import { readJavaScriptApi } from './read-api';

async function exportsOf(code, file = 'index.ts') {
  const { modules } = await readJavaScriptApi(javaScriptPackage({ [file]: code }));
  return Object.fromEntries(modules[0].exports.map(({ name, declaration }) => [name, declaration]));
}
const memberLines = ({ members }) => members.flatMap(({ signatures }) => signatures);

const types = [
  "(A | 'b')[] | (keyof A)[] | readonly [first: 1, rest?: -2n]",
  '((a: A, ...b: B[]) => a is B) & (new () => A)',
  'T extends (infer U extends string)[] ? `a${U}` : never',
  '{ -readonly [K in keyof T as Lowercase<K>]-?: T[K] }',
  "Box<{ readonly 'a-b'?: 1; m<const U = 1>(this: U): asserts this; [key: string]: unknown; get g(): 1 }>",
  "typeof import('x').y | import('x').Z<1> | (typeof a.b)[number]",
];

test('a type prints the same under any spacing, comments, quotes and line ends', async () => {
  const filler = fc.constantFrom(' ', '  ', '\t', ' /* a */ ', '/** b */');
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...types),
      fc.infiniteStream(filler),
      fc.boolean(),
      async (type, fillers, isOtherStyle) => {
        const spaced = type.replace(/ /g, () => fillers.next().value);
        const styled = isOtherStyle
          ? `\ufeff// é\r\nexport type A<T> =\r\n  (${spaced.replaceAll("'", '"').replace(/([,;])/g, '$1\r\n')})`
          : `\nexport type A<T> = ${spaced};`;
        expect((await exportsOf(styled)).A).toMatchObject({ signatures: [`type A<T> = ${type}`], line: 2 });
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});

test('paths and the numbers of bundlers do not show', async () => {
  const { f } = await exportsOf(
    "interface Options$1 {}\nexport function f(a: Options$1): import('./deep/x').X;",
    'index.d.ts',
  );
  expect(f.signatures).toEqual(['function f(a: Options): X']);
  expect(f.uses[0].name).toBe('Options');
});

test('overloads hide their implementation, and are deprecated only together', async () => {
  const { f, g } = await exportsOf(`
    /** @deprecated Pass text. */
    export function f(a: number): 1;
    /** Reads. */
    export function f(a: string): 2;
    export function f(a: any) { return secret; }
    /** @deprecated */ export function g(): 1;
    /** @deprecated */ export function g(a: 1): 1;`);
  expect(f).toMatchObject({
    signatures: ['function f(a: number): 1', 'function f(a: string): 2'],
    summary: 'Reads.',
  });
  expect([f.deprecated, g.deprecated]).toEqual([undefined, '']);
});

test('a class lists its own public members and leads to the rest', async () => {
  const { Shop } = await exportsOf(`
    interface Item {}
    class Base { inherited() {} }
    export abstract class Shop<Item> extends Base {
      constructor(readonly name: string, private key: string, size = 3) { super(); }
      static async open() { return new Shop(); }
      get first(): Item { return this.#items[0]; }
      protected abstract price(item: Item): number;
      protected helper() {}
      /** @internal */ reset() {}
      #items = [];
    }`);
  expect(memberLines(Shop)).toEqual([
    'constructor(name: string, key: string, size = 3)',
    'readonly name: string',
    'static async open(): Promise<Shop>',
    'get first(): Item',
    'protected abstract price(item: Item): number',
  ]);
  expect(memberLines(Shop.bases[0])).toEqual(['inherited(): void']);
  expect(Shop.members.flatMap(({ uses = [] }) => uses)).toEqual([]);
});

test('object types and enums keep short signatures', async () => {
  const { Props, Level } = await exportsOf(
    "interface Base { id: 1 }\nexport type Props = Partial<Base> & { size?: number };\nexport enum Level { Low, High = 'high' }",
  );
  expect([Props.signatures, memberLines(Props), Props.bases[0].name]).toEqual([
    ['type Props = Partial<Base> & { … }'],
    ['size?: number'],
    'Base',
  ]);
  expect([Level.signatures, memberLines(Level)]).toEqual([['enum Level'], ['Low', "High = 'high'"]]);
});

test('a callable constant leads to real call signatures', async () => {
  const { git, alias, send } = await exportsOf(
    `interface Git {}
     interface Factory { (folder: string): Git }
     type Send = (body: string) => Git;
     /** Makes one. */ declare function make(size: number): Git;
     export const git: Factory, alias: typeof make, send: Send;
     export {};`,
    'index.d.ts',
  );
  expect([memberLines(git.bases[0]), git.returns.name]).toEqual([['(folder: string): Git'], 'Git']);
  expect([memberLines(send.bases[0]), send.returns.name]).toEqual([['(body: string): Git'], 'Git']);
  expect(alias).toMatchObject({
    kind: 'function',
    signatures: ['function alias(size: number): Git'],
    summary: 'Makes one.',
  });
});

test.each([
  ["export const a = 'cart' as const;", "const a = 'cart'"],
  ['export let a = new Map<string, 1>();', 'let a: Map<string, 1>'],
  [
    'export const a = async ({ id }: P, retry = {}) => { await go(); };',
    'async function a({ id }: P, retry?): Promise<void>',
  ],
  ['export function a(x: S) { if (x) return 1; }', 'function a(x: S)'],
  [
    'export function a(x: S) { return { x, items, add(n: number) { go(); } }; }',
    'function a(x: S): { x: S; items; add(n: number): void }',
  ],
  [
    "export const a = z.object({ id: z.string().describe('Some words') });",
    'const a = z.object({ id: z.string().describe(…) })',
  ],
  ['export const a = memo((props: P) => { go(); });', 'const a = memo((props: P) => …)'],
  [
    "@Component({ selector: 'x-a', template: 'b' })\nexport class a {}",
    "@Component({ selector: 'x-a' }) class a",
  ],
])('source without annotations shows what syntax gives: %s', async (code, signature) => {
  expect((await exportsOf(code)).a.signatures).toEqual([signature]);
});

test('a value has the members that a factory or an assignment gives it', async () => {
  const { store, Menu } = await exportsOf(`
    function make(clear) { function get(key: string): 1 { return 1; } return { get, clear }; }
    function clear(all: true) {}
    export const store = make();
    export function Menu() {}
    Menu.Item = (props: P) => {};`);
  expect(memberLines(store)).toEqual(['get(key: string): 1', 'clear']);
  expect(memberLines(Menu)).toEqual(['static Item(props: P): void']);
});

test('docs give a summary, examples and deprecations, but no licence header', async () => {
  const { modules } = await readJavaScriptApi(
    javaScriptPackage({
      'index.d.ts': `
        /** @license MIT Someone */
        export const plain: 1;
        /**
         * @name add
         * @summary Adds days, as {@link addWeeks} adds
         * weeks.
         * @description Longer.
         * @example
         * add(1)
         *   .then(go)
         * @example Decorated
         * \`\`\`ts
         * @add()
         * class A {}
         * \`\`\`
         */
        // lint-disable
        export function add(): void;
        export { /** @deprecated Use {@link add | the new name}. */ add as plus };`,
    }),
  );
  const [plain, add, plus] = modules[0].exports;
  expect(plain.declaration.summary).toBeUndefined();
  expect(add.declaration).toMatchObject({
    summary: 'Adds days, as `addWeeks` adds weeks.',
    examples: ['add(1)\n  .then(go)', '@add()\nclass A {}'],
  });
  expect([add.declaration.deprecated, plus.deprecated]).toEqual([undefined, 'Use the new name.']);
});
