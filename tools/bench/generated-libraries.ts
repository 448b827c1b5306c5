// Libraries of any size in each language: ten documented items to a file, each naming a type of the file before.
import type { Contents } from '@skf/testing/archives';
import { range } from './generated-history';

function filesOf(items: number, path: (file: number) => string, head: (file: number) => string, item: Item) {
  const files = range(Math.ceil(items / 10));
  const text = (file: number) =>
    head(file) +
    range(5)
      .map((n) => item(file * 5 + n, Math.max(0, file - 1) * 5))
      .join('\n');
  return { files, texts: Object.fromEntries(files.map((file) => [path(file), text(file)])) };
}

/** A type and a function. */
type Item = (n: number, earlier: number) => string;

export function npmLibrary(name: string, version: string, items: number, parameter = 'size'): Contents {
  const { files, texts } = filesOf(
    items,
    (file) => `part${file}.d.ts`,
    (file) => (file > 0 ? `import type { Shape${(file - 1) * 5} } from './part${file - 1}';\n` : ''),
    (n, earlier) => `/** Shape number ${n}. */
export interface Shape${n} { readonly id: string; grow(by: number): Shape${earlier} }
/** Makes shape ${n}. */
export declare function name${n}(${parameter}: number, options?: { label?: string }): Shape${n};`,
  );
  return {
    'package.json': { name, version, types: 'index.d.ts' },
    'index.d.ts': files.map((file) => `export * from './part${file}';\n`).join(''),
    ...texts,
  };
}

export function pythonLibrary(items: number): Contents {
  const { files, texts } = filesOf(
    items,
    (file) => `snake/_part${file}.py`,
    (file) => (file > 0 ? `from ._part${file - 1} import Shape${(file - 1) * 5}\n` : ''),
    (n, earlier) => `class Shape${n}:
    """Shape number ${n}."""
    def grow(self, by: int) -> "Shape${earlier}":
        return self
def name${n}(size: int, label: str = "") -> Shape${n}:
    """Makes shape ${n}."""
    return Shape${n}()`,
  );
  return {
    'pyproject.toml': '[project]\nname = "snake"\nversion = "1.0.0"\n',
    'snake/__init__.py': files.map((file) => `from ._part${file} import *\n`).join(''),
    ...texts,
  };
}

export function rustLibrary(items: number): Contents {
  const { files, texts } = filesOf(
    items,
    (file) => `src/part${file}.rs`,
    (file) => (file > 0 ? `use crate::Shape${(file - 1) * 5};\n` : ''),
    (n, earlier) => `/// Shape number ${n}.
pub struct Shape${n} { pub id: String }
impl Shape${n} { pub fn grow(&self, by: u32) -> Shape${earlier} { todo!() } }
/// Makes shape ${n}.
pub fn name${n}(size: u32, label: Option<&str>) -> Shape${n} { todo!() }`,
  );
  return {
    'Cargo.toml': '[package]\nname = "crab"\nversion = "1.0.0"\nedition = "2021"\n',
    'src/lib.rs': files.map((file) => `mod part${file};\npub use part${file}::*;\n`).join(''),
    ...texts,
  };
}
