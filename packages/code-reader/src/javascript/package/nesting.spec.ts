import { javaScriptPackage } from '@skf/testing/javascript-package';
import { readJavaScriptApi } from '../read-api';
import { nestsTooDeep } from './nesting';

it.each(['a + ', 'f(a, b) + ', '"a, b;" +\n', 'a ? b : ', 'a = ', 'a => ', 'a().', '!', 'new ', 'a || '])(
  'a chain of %j is a gap, and the rest is read',
  async (term) => {
    const { modules, gaps } = await readJavaScriptApi(
      javaScriptPackage({
        'index.js': "export * from './chain.js';\nexport const kept = 1;",
        'chain.js': `export const lost = ${term.repeat(100_000)}a;`,
      }),
    );
    expect(modules[0].exports.map(({ name }) => name)).toEqual(['kept']);
    expect(gaps).toContainEqual({ file: 'chain.js', reason: expect.stringContaining('chains thousands') });
  },
);

it('refuses a long else-if, with or without braces', () => {
  expect(nestsTooDeep('if (a) { b(); } else '.repeat(5000))).toBe(true);
  expect(nestsTooDeep('if (a)\n  b();\nelse '.repeat(5000))).toBe(true);
});

it.each([
  ['statements without semicolons', 'exports.a = b.c()\n'.repeat(20_000)],
  ['a long list', `[${'a + b, '.repeat(20_000)}]`],
  ['a large union', `type Icon = ${"'a' | ".repeat(15_000)}'b';`],
  ['operators in a comment', `/* ${'a? '.repeat(20_000)} */`],
])('lets %s through', (_, text) => expect(nestsTooDeep(text)).toBe(false));
