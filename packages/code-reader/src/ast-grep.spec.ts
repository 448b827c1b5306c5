import { loadAstGrep } from './ast-grep';

test.each([
  ['python', 'def go(): pass', 'function_definition'],
  ['rust', 'fn go() {}', 'function_item'],
  ['TypeScript', 'function go() {}', 'function_declaration'],
])('parses %s', async (language, code, kind) => {
  const { parse } = await loadAstGrep();
  expect(parse(language, code).root().child(0)?.kind()).toBe(kind);
});
