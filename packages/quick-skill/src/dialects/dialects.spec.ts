import { javascript } from './javascript';
import { python } from './python';
import { rust } from './rust';

const imports = (dialect, code) =>
  dialect
    .importsOf(code)
    .flatMap(({ module, name, local }) => (local ? `${module} ${name ?? '*'} ${local}` : []));

it.each([
  [javascript, "import a, {\n  b as c, // why\n  type D } from 'x'; ...", ['x default a', 'x b c', 'x D D']],
  [javascript, 'import * as z from "x/y"', ['x/y * z']],
  [javascript, "const { a, b:c } = require('x'), q = 1\nvar d = require('x').e", ['x a a', 'x b c', 'x e d']],
  [
    python,
    '>>> import a.b as c, d\n>>> from x import (\n...   e,  # why\n...   f as g)',
    ['a.b * c', 'd * d', 'x e e', 'x f g'],
  ],
  [rust, 'use x::{self, a::{B as C, D}, e::*};', ['x * x', 'x::a B C', 'x::a D D']],
])('finds the imports of a fragment (%#)', (dialect, code, expected) => {
  expect(imports(dialect, code)).toEqual(expected);
});
