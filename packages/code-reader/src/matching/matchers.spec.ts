import { compileMatcher } from './matchers';
import { openFile } from './open-file';
import { importsOf } from './read-source';

/** The line of each match. */
async function lines(written, path, text, { rule = 'away', rivals = [] } = {}) {
  const matcherOf = ({ language, names, ...rest }) => {
    const [[kind, value]] = Object.entries(rest);
    return { kind, value, language, names };
  };
  const find = await compileMatcher(matcherOf(written), {
    rule,
    rivals: rivals.map(matcherOf),
    projectsImported: () => [],
  });
  return find(await openFile(path, text))
    .map(({ line }) => line)
    .sort();
}

describe('import', () => {
  test.each([
    ["import c from 'x';\nc.a();\nc.b(c);", [2, 3, 3]],
    ["import 'x';", [1]],
    ["import { a } from 'x';\nimport type { B } from 'x';", [1]],
    ["import type { T } from 'x/sub';\nlet t: T;", [2]],
    ["import 'x-y'; import 'x.y'; import './x'; // import 'x'\nconst s = \"require('x')\";", []],
    ["export { a, b } from 'x';\nexport * from 'x';", [1, 1, 2]],
    ["const { a, b: c = 1 } = require('x');\na(c);", [2, 2]],
    ["require('x').a();", [1]],
    ["import x = require('x');\nx(); x();", [2, 2]],
    ["async function f() {\nconst m = await import('x');\nm.a(m.b);\n}\nm.c;", [3, 3]],
    ['import(`x/${name}.js`);\nimport(`${name}/x`);\nimport(name);', [1]],
    ["let t: import('x').T;", [1]],
    ["jest.mock('x');\nvi.doMock('x/sub', () => ({}));\nother.mock('x');\njest.fn('x');", [1, 2]],
    ["import { a } from 'x';\njest\n.mock('x');\na();", [2, 4]],
    ["const { a } = jest.requireActual<T>('x');\na(a);", [2, 2]],
    ["const m = await vi.importActual('x');\nm.a(m.b);", [2, 2]],
    ["const p = require.resolve('x/package.json');\nf(p, p);\nimport.meta.resolve('x');", [1, 3]],
    ["require?.('x');", [1]],
    ["module.require('x').a();\nPromise.resolve('x');", [1]],
    [
      "jest.mock('x');\nf(<%= name %>);\nrequire.resolve('x');\nconst a = vi.importActual('x');\na(a);",
      [1, 3, 5, 5],
    ],
    [
      "import { D, T } from 'x';\n@D()\nexport class C<U extends T> { m(a: T = f<T>()) {} }\ntype G<T> = T;",
      [2, 3, 3, 3],
    ],
    [
      "import { a } from 'x';\nfunction f(a) { a; }\n{ const a = 1; a; }\nconst o = { a: 1 }; o.a;\nuse({ a });",
      [5],
    ],
    [
      "import { a } from 'x';\nfunction f() { a; if (b) { var a; } }\ntry {} catch ({ a }) { a; }\n[a] = b;",
      [4],
    ],
    ["import { A, b } from 'x';\n<A b={1}>\n<b /></A>;", [2]],
    ["import { Input } from 'x';\nclass C { @Input() a; constructor(@Input() b) {} }", [2, 2]],
    ["import c from 'x';\nc.a(<%= name %>);\n// c.b\nc.d('c');", [2, 4]],
    [`import c from 'x';\n${'['.repeat(50_000)}c`, [2]],
    [`import c from 'x';\n${'1 + '.repeat(50_000)}c`, [2]],
    [`import c from 'x';\n${'a ? b : '.repeat(50_000)}c`, [2]],
  ])('in TypeScript, case %#', async (text, expected) => {
    expect(await lines({ import: 'x' }, 'a.tsx', text)).toEqual(expected);
  });

  test.each([
    ['a.js', 'x', "const c = require('x');\nif (a) return <p>{c.a}</p>;", [2]],
    ['a.vue', 'x', '<template>c</template>\n<script lang="ts">\nimport c from "x";\nc.a;\n</script>', [4]],
    ['a.ts', '@aws/*', "import '@aws/s3/deep';\nimport '@awsome/s3';", [1]],
    ['a.ts', 'fs', "import 'node:fs/promises';", [1]],
    ['a.ts', 'node:*', "import 'fs';\nimport 'zod';", [1]],
    ['src/a/b.ts', 'src/old', "import '../old/c.js';\nimport '../older';", [1]],
    [
      'package.json',
      'x',
      '{\n"name": "x",\n"dependencies": {\n"x": "1" }, "peerDependencies": { "x": "1" } }',
      [4],
    ],
    ['package.json', 'x', '{ "dependencies": {\n"a": "npm:x@2",\n"b": "npm:x-y", "c": "1" } }', [2]],
    ['package.json', 'x', '{ "dependencies": {\n"x": "npm:x@1",\n"old": "npm:x" } }', [2, 3]],
    ['package.json', 'x', '{ "dependencies": {\n"x": "npm:fork@1" } }', [2]],
    [
      'package.json',
      '@s/x',
      '{ "devDependencies": {\n"a": "npm:@s/x@^2",\n"b": "workspace:@s/x@*" } }',
      [2, 3],
    ],
    ['package.json', 'x', '{ "dependencies": { "a": "workspace:x", "b": "x", "c": 1 } }', []],
    ['Cargo.toml', 'once_cell', '[dependencies]\nlazy = { package = "once-cell", version = "1" }', [2]],
    ['a.py', 'x', 'import x as y\ny.a(y=1)\ndef f(y): y\no.y\n"y"  # y\nf"{y}"', [2, 6]],
    ['a.py', 'a.b', 'from a import b, c\nimport a\nb()\nc()\na.b.d\na.e', [3, 5]],
    ['a.py', 'x', 'import x\ndef f(a: "x.A", b: Literal["x"]):\n  cast("x.B", "x.C")', [2, 3]],
    ['a.py', 'x', 'from x import *\nimportlib.import_module("x.y")\nfrom .x import z\nimport xy', [1, 2]],
    ['pyproject.toml', 'typing_extensions', '[project]\ndependencies = [\n"Typing-Extensions>=4"]', [3]],
    ['requirements-dev.txt', 'x', '# x\n-r other.txt\nx==1.0', [3]],
    [
      'a.rs',
      'x',
      'use x::{A, b::c as d};\nfn f(a: A) { d(); let d = 1;\nprintln!("x::y", x::y()); // x::z\n}',
      [2, 2, 3],
    ],
    ['a.rs', 'std::fs', 'use std::{fs, io};\nfn f() { fs::read(); io::stdin();\nstd::fs::write(); }', [2, 3]],
    ['a.rs', 'x', 'use x::Trait;\nuse crate::x::B;\nfn f(b: B) {}', [1]],
    ['Cargo.toml', 'once_cell', '[target.x.dev-dependencies]\nonce-cell = "1"', [2]],
  ])('in %s, of %s', async (path, module, text, expected) => {
    expect(await lines({ import: module }, path, text)).toEqual(expected);
  });

  test('names narrow it, however they are reached', async () => {
    const text = "import * as n from 'x';\nimport { a as b, c } from 'x';\nn.a;\nn.c;\nb(c);";
    expect(await lines({ import: 'x', names: ['a'] }, 'a.ts', text)).toEqual([3, 5]);
  });

  test.each([
    ['zod', 'zod/v4'],
    ['fs', 'node:fs'],
  ])('leaving %s for %s counts each on its own side', async (old, wanted) => {
    const text = `import '${old}';\nimport '${wanted}';`;
    expect(await lines({ import: old }, 'a.ts', text, { rivals: [{ import: wanted }] })).toEqual([1]);
    expect(await lines({ import: wanted }, 'a.ts', text, { rivals: [{ import: old }] })).toEqual([2]);
  });

  test('each use tells the name and its first member', async () => {
    expect(await importsOf('a.ts', "// é😀\nimport { z as y } from 'zod';\ny.string().min(1);")).toEqual([
      { module: 'zod', line: 2, names: ['z'], uses: [{ line: 3, name: 'z', member: 'string' }] },
    ]);
  });
});

test.each([
  [{ export: 'A' }, 'a.ts', 'export function A(a);\nexport function A() {}\nclass AB {}', [1]],
  [{ export: 'A' }, 'a.ts', "export { A } from './b';", []],
  [{ export: '*Store' }, 'a.ts', 'export interface AStore {}\nexport default class BStore {}', [1, 2]],
  [{ export: 'A' }, 'a.cjs', 'module.exports = {\nA };', [2]],
  [{ export: 'A' }, 'a.py', 'def f():\n  A = 1\nclass A: pass', [3]],
  [{ export: 'A' }, 'a.rs', 'pub(crate) struct A;\nmod m { pub struct A; }', [2]],
  [{ text: 'ON' }, 'a.ts', "// é😀 ON\n/* ON */ env.ON;\n'// ON';", [2, 3]],
  [{ text: 'ON' }, 'a.py', '"""é😀 ON"""\n# ON\nenv("ON")', [3]],
  [{ text: 'ON' }, 'a.yaml', '# ON\na: "# ON"', [2]],
  [{ text: 'ON' }, 'a.md', '# ON', [1]],
  [{ text: '// @ts-ignore' }, 'a.ts', '// @ts-ignore\n// no // @ts-ignore', [1]],
  [{ text: "mode: 'a.b'" }, 'a.ts', 'x = { mode:\n"a.b" };\nx = { mode: "axb" };', [1]],
  [{ code: 'f($$$)', language: 'ts' }, 'a.js', 'f(1,\n2);\n// f()\n<a b={f()} />', [1, 4]],
  [{ code: "on('a', $F);", language: 'ts' }, 'a.ts', 'on("a", b,)\non("b", b)', [1]],
  [
    { code: 'f($$$)', language: 'ts' },
    'a.vue',
    '<p>f(1)</p>\n<script lang="ts">\nf<T>; f(2);\n</script>',
    [3],
  ],
  [
    { code: 'console.log($$$)', language: 'ts' },
    'a.ts',
    "console?.log(1);\nconsole.log?.('é😀');\nconsole!.log();\nconsole?.['log'](a?.b);\nconsole.log(a?.b, a?.5:1);\nconsole?.warn(log);",
    [1, 2, 3, 4, 5],
  ],
  [{ code: '$A?.b', language: 'ts' }, 'a.ts', 'a.b;\na?.b;', [2]],
  [{ code: '$A[$B]', language: 'ts' }, 'a.ts', "a['b'];\na?.[0];", [1, 2]],
  [{ code: '<Old $$$ />', language: 'ts' }, 'a.tsx', '<Old a="1" />', [1]],
  [{ code: 'class $A extends B { $$$ }', language: 'ts' }, 'a.ts', 'class C extends B { m() {} }', [1]],
  [{ code: 'print($$$)', language: 'python' }, 'a.py', 'print(1)', [1]],
  [{ code: 'print($$$)', language: 'python' }, 'a.ts', 'print(1)', []],
  [{ code: '$X.unwrap()', language: 'rust' }, 'a.rs', 'fn f() { a.unwrap(); }', [1]],
  [{ code: 'println!($$$)', language: 'rust' }, 'a.rs', 'fn f() { println!("a"); }', [1]],
  [{ path: '**/*.js' }, 'a/b.js', '', [1]],
])('%j in %s', async (matcher, path, text, expected) =>
  expect(await lines(matcher, path, text)).toEqual(expected),
);

test('a direction that is about optional chaining tells the spellings apart', async () => {
  const rivals = [{ code: '$A?.b', language: 'ts' }];
  expect(await lines({ code: '$A.b', language: 'ts' }, 'a.ts', 'a.b;\na?.b;', { rivals })).toEqual([1]);
});

test('a name is kept while anything exports it', async () => {
  expect(await lines({ export: 'A' }, 'a.ts', "export { A } from 'b';", { rule: 'keep' })).toEqual([1]);
});

test.each([
  ['f(', 'ts'],
  ['a(); b()', 'ts'],
  ['def (:', 'python'],
  ['fn {', 'rust'],
])('refuses the pattern %s', (code, language) =>
  expect(lines({ code, language }, 'a.ts', '')).rejects.toThrow('not one whole piece'),
);
