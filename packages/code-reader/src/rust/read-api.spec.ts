import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { join } from 'node:path';
import { readRustApi } from './read-api';

const manifest = (name, more = '') => `[package]\nname = "${name}"\nedition = "2021"\n${more}`;
const folderOf = (name, files, dependencies = {}) => ({
  name,
  root: tempFolder({ 'Cargo.toml': manifest(name), ...files }),
  dependency: jest.fn(async (other) => dependencies[other] && folderOf(other, dependencies[other])),
});
const read = (files) =>
  readRustApi(folderOf('my-lib', typeof files === 'string' ? { 'src/lib.rs': files } : files));
const names = (api) =>
  Object.fromEntries(api.modules.map(({ name, exports }) => [name, exports.map((one) => one.name).sort()]));
const declarationOf = (api, name) => api.modules[0].exports.find((one) => one.name === name).declaration;
const declared = async (code, name) => declarationOf(await read(code), name);
const listed = (members) =>
  members.map(
    ({ kind, signatures, condition }) =>
      `${kind}: ${signatures.join(' / ')}${condition ? ` if ${condition}` : ''}`,
  );
const gates = (api) =>
  Object.fromEntries(
    api.modules[0].exports.map(({ name, condition, declaration }) => [
      name,
      [condition, declaration.condition].filter(Boolean).join(' + '),
    ]),
  );

describe('public names', () => {
  test('follow the module tree, globs and renames, and leave out what is hidden', async () => {
    const api = await read({
      'src/lib.rs': `pub mod a; mod b; #[path = "other/place.rs"] pub mod c;
pub use b::{*, Thing as Renamed, Colour::{self, Red}, Trait as _};
#[doc(hidden)] pub mod private { pub fn lifted() {} }
pub use private::lifted;
pub(crate) fn inner() {}
#[cfg(test)] pub mod tests;
struct Shadowed;`,
      'src/a.rs': 'pub mod deep; pub use super::a::*;',
      'src/a/deep/mod.rs': 'pub const N: u8 = 1;\n#[macro_export] macro_rules! shout { () => {} }',
      'src/b.rs':
        'pub use crate::*;\npub struct Thing; pub struct Shadowed; pub enum Colour { Red } pub trait Trait {}\n#[doc(hidden)] pub fn secret() {} pub(super) fn near() {}',
      'src/other/place.rs': 'pub fn there() {}',
    });
    expect(names(api)).toEqual({
      my_lib: ['Colour', 'Red', 'Renamed', 'Thing', 'Trait', 'a', 'c', 'lifted', 'shout'],
      'my_lib::a': ['deep'],
      'my_lib::a::deep': ['N'],
      'my_lib::c': ['there'],
    });
    expect(declarationOf(api, 'Renamed')).toBe(declarationOf(api, 'Thing'));
    expect(declarationOf(api, 'shout')).toMatchObject({ file: 'src/a/deep/mod.rs', line: 2 });
    expect(api.gaps).toEqual([]);
  });

  test('in the 2015 edition, paths start at the root', async () => {
    const api = await read({
      'Cargo.toml': '[package]\nname = "old"\n[lib]\npath = "lib.rs"',
      'lib.rs': 'mod a { pub fn f() {} } pub mod b { pub use a::f; }',
    });
    expect(api.modules[1].exports[0].declaration.signatures).toEqual(['fn f()']);
  });

  test('gates are named, and twins under opposite gates need none', async () => {
    const api = await read(`#[cfg(feature = "net")] mod net { #[cfg(any(unix, docsrs))] pub fn socket() {} }
#[cfg(feature = "net")] pub use net::socket;
mod plain { pub fn gated_use() {} }
#[cfg(feature = "x")] pub use plain::*;
#[cfg(unix)] pub fn twin() {}
#[cfg(not(unix))] pub fn twin() {}
cfg_if::cfg_if! { if #[cfg(a)] { pub fn first() {} } else if #[cfg(b)] { pub fn second() {} } }`);
    expect(gates(api)).toEqual({
      socket: 'all(feature = "net", unix)',
      gated_use: 'feature = "x"',
      twin: '',
      first: 'a',
      second: 'all(not(a), b)',
    });
  });

  test('a dependency is read only where the API re-exports from it', async () => {
    const folder = folderOf(
      'top',
      {
        'Cargo.toml': manifest(
          'top',
          '[dependencies]\nunused = "1"\nabsent = "1"\nbase = { package = "top-base" }\ntop-derive = "1"',
        ),
        'src/lib.rs':
          'use unused::*; pub use base::*; #[doc(hidden)] pub use top_derive::Parser; pub use absent::Lost; pub use std::fmt::Debug;',
      },
      {
        'top-base': {
          'src/lib.rs':
            'pub trait Parser {} pub mod error {\n/// ```\n/// # use top_base as top;\n/// top::error::Error;\n/// ```\npub struct Error; }',
        },
        'top-derive': {
          'src/lib.rs': '#[proc_macro_derive(Parser, attributes(arg))]\npub fn parser(i: T) -> T { i }',
        },
      },
    );
    const api = await readRustApi(folder);
    expect(names(api)).toEqual({
      top: ['Debug', 'Lost', 'Parser', 'Parser', 'error'],
      'top::error': ['Error'],
    });
    expect(declarationOf(api, 'Parser')).toMatchObject({
      signatures: ['#[derive(Parser)] #[arg(...)]'],
      package: 'top-derive',
      line: 1,
    });
    expect(api.modules[1].exports[0].declaration.examples).toEqual(['top::error::Error;']);
    expect(folder.dependency.mock.calls.flat().sort()).toEqual(['absent', 'top-base', 'top-derive']);
    expect(api.gaps).toEqual([{ file: 'src/lib.rs', reason: expect.stringContaining('`absent`') }]);
  });
});

describe('macros', () => {
  test('wrapped items take the attributes that the macro gives them', async () => {
    const api = await read(`macro_rules! cfg_rt { ($($item:item)*) => { $( #[cfg(feature = "rt")] $item )* } }
cfg_rt! {
    /// Starts it.
    pub fn spawn() { let _ = "}"; }
    pub use std::{io};
}`);
    expect(declarationOf(api, 'spawn')).toMatchObject({
      condition: 'feature = "rt"',
      summary: 'Starts it.',
      line: 4,
    });
    expect(names(api).my_lib).toEqual(['io', 'spawn']);
  });

  test('made items are cited where their name is written', async () => {
    const api = await read(`macro_rules! id {
    ($(#[$m:meta])* $name:ident: $($t:ty),+) => {
        $(#[$m])* pub struct $name;
        $( impl From<$t> for $name {} )+
        impl $name { id!(@get); }
    };
    (@get) => { pub fn get(&self) -> u8 { 1 << 2 } };
}
id! {
    /// A key.
    Key: u8, Vec<(u8, u8)>
}`);
    const key = declarationOf(api, 'Key');
    expect(key).toMatchObject({ line: 11, summary: 'A key.', members: [{ line: 7 }, { line: 4 }] });
    expect(listed(key.members)).toEqual([
      'method: fn get(&self) -> u8',
      'trait: impl From<Vec<(u8, u8)>> for Key / impl From<u8> for Key',
    ]);
    expect(api.gaps).toEqual([]);
  });

  test("other crates' macros are read as the items that they wrap, or else are a gap", async () => {
    const api = await read(`bitflags! { pub struct Mode: u8 { const READ = 1; } }
pin_project! { pub struct Sleep { #[pin] inner: u8 } }
lazy_static! { pub static ref NAME: String = make(); }
generate!(Many, Things);
mod quiet { unrelated!(x); }`);
    expect(names(api).my_lib).toEqual(['Mode', 'NAME', 'Sleep']);
    expect(listed(declarationOf(api, 'Mode').members)).toEqual(['variable: const READ: Self = 1']);
    expect(api.gaps).toEqual([
      { file: 'src/lib.rs', reason: expect.stringMatching(/macro expansion.*: `generate!`\.$/) },
    ]);
  });

  test('an exported macro shows how to call each arm', async () => {
    const code =
      '#[macro_export] macro_rules! bail { (@x) => {}; ($m : literal $( , ) ?) => {}; ($f:expr, $($a:tt)*) => {} }';
    expect((await declared(code, 'bail')).signatures).toEqual([
      'bail!($m:literal $(,)?)',
      'bail!($f:expr, $($a:tt)*)',
    ]);
  });
});

describe('declarations', () => {
  test('a type gathers its fields, methods and impls from every module', async () => {
    const api = await read(`#[derive(Debug, Clone)] #[non_exhaustive]
pub struct Date<Z> { pub zone: Z, days: u32 }
pub struct Utc(pub u8, Secret);
pub trait Like: Sized { fn year(&self) -> i32; fn leap(&self) -> bool { true } }
impl<T> Like for Vec<T> {}
mod sealed { pub trait Sealed {} impl<Z> Sealed for crate::Date<Z> {} }
mod more {
    use super::*;
    impl<Z> Date<Z> { pub fn new(mut zone: Z) -> Option<Self> { None } pub fn each(f: impl Fn() -> Self) {} fn own(&self) {} #[doc(hidden)] pub fn x() {} }
    #[cfg(feature = "clock")] impl Date<Utc> { #[deprecated(since = "1", note = "Use new.")] pub fn zone(&self) -> &Utc { todo!() } }
    impl<Z> Like for Date<Z> {}
    impl<Z> Iterator for Date<Z> { type Item = u8; fn next(&mut self) -> Option<u8> { None } }
}
pub enum Shape { Dot, Line(u8, u8), Box { /** Wide. */ w: u8 }, #[doc(hidden)] __More }`);
    const date = declarationOf(api, 'Date');
    expect(date.signatures).toEqual(['#[derive(Clone, Debug)] #[non_exhaustive] struct Date<Z>']);
    expect(listed(date.members)).toEqual([
      'property: zone: Z',
      'constructor: fn new(zone: Z) -> Option<Self>',
      'method: fn each(f: impl Fn() -> Self)',
      'method: impl Date<Utc> { fn zone(&self) -> &Utc } if feature = "clock"',
      'trait: impl<Z> Iterator for Date<Z> { type Item = u8; }',
      'trait: impl<Z> Like for Date<Z>',
    ]);
    expect(date.members[3]).toMatchObject({
      deprecated: 'Use new.',
      returns: { signatures: ['struct Utc(u8, _)'] },
    });
    expect(date.bases).toEqual([declarationOf(api, 'Like')]);
    expect(listed(date.bases[0].members)).toEqual([
      'method: fn year(&self) -> i32;',
      'method: fn leap(&self) -> bool',
      'trait: impl<T> Like for Vec<T>',
    ]);
    expect(listed(declarationOf(api, 'Shape').members)).toEqual([
      'variant: Dot',
      'variant: Line(u8, u8)',
      'variant: Box { w: u8 }',
    ]);
  });

  test('syntax that is newer than the parser loses nothing', async () => {
    const api = await read(
      'unsafe extern "C" { pub fn abs(x: i32) -> i32; }\npub struct Buf<const N: usize = 8>;\npub fn f() { if let A = b && c {} }',
    );
    expect(api.modules[0].exports.flatMap(({ declaration }) => declaration.signatures)).toEqual([
      'unsafe fn abs(x: i32) -> i32',
      'struct Buf<const N: usize = 8>',
      'fn f()',
    ]);
    expect(api.gaps).toEqual([]);
  });

  test('docs give a summary and the examples that compile, with the hidden lines that they need', async () => {
    const fence = '```';
    const doc = [
      'Parses a [`Value`](crate::Value), as [Reader::next] does in [this way](https://example.com).',
      '',
      `${fence}no_run`,
      '# use my_lib::{parse, Value};',
      '# use std::fmt;',
      '# struct Mock(fmt::Error);',
      '# fn main() -> Result<()> {',
      '#     let text = "1";',
      '#[allow(unused)]',
      'let v: Value = parse(text)?;',
      '# Ok(()) }',
      fence,
      `${fence}compile_fail`,
      'parse(1);',
      fence,
      `${fence}text`,
      'output',
      fence,
    ];
    const api = await read({
      'src/lib.rs': `#![doc = include_str!("../README.md")]\n${doc.map((line) => `/// ${line}`).join('\r\n')}\npub fn parse() {}`,
      'README.md': `# my-lib\n\n[![ci](a)](b)\n\nReads things.\n\n${fence}rust\nmy_lib::parse();\n${fence}`,
    });
    expect(api.modules[0]).toMatchObject({ summary: 'Reads things.', examples: ['my_lib::parse();'] });
    expect(declarationOf(api, 'parse')).toMatchObject({
      summary: 'Parses a `Value`, as `Reader::next` does in this way.',
      examples: [
        'use my_lib::{parse, Value};\nlet text = "1";\n#[allow(unused)]\nlet v: Value = parse(text)?;',
      ],
    });
  });

  test('a signature does not change with its layout', async () => {
    const signature =
      "fn f<'a, T: ?Sized + Into<Vec<u8>>>(a: &'a mut [u8; 4], b: impl Fn(u8) -> (u8,)) -> <T as io::Read>::Item where T: Send";
    const tokens = signature.match(/'?\w+|::|->|\S/g);
    const gap = fc.constantFrom(' ', '\n    ', ' // note {\n', ' /* a /* ( */ b */ ', '\r\n');
    await fc.assert(
      fc.asyncProperty(
        fc.array(gap, { minLength: tokens.length, maxLength: tokens.length }),
        fc.constantFrom('', ','),
        async (gaps, comma) => {
          const code = `\ufeffpub ${tokens.map((token, at) => token + gaps[at]).join('')}${comma} { '}'; r#"}"#; }\npub fn g() {}`;
          const api = await read(code);
          expect(declarationOf(api, 'f').signatures).toEqual([signature]);
          expect(declarationOf(api, 'g').line).toBe(code.split('\n').length);
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });
});

describe('gaps', () => {
  test.each([
    ['a file that does not parse', { 'src/part.rs': '\npub fn broken( {' }, /does not parse at line 2/],
    ['a missing module', {}, /module `part` is not in the package/],
    ['a generated file', { 'src/part.rs': 'include!(concat!(env!("OUT_DIR"), "/x.rs"));' }, /`include!`/],
    [
      'a module that holds itself',
      { 'src/part.rs': '#[path = "part.rs"] mod a; #[path = "part.rs"] mod b;' },
      /without end/,
    ],
    [
      'a macro that calls itself',
      { 'src/part.rs': 'macro_rules! m { ($($t:tt)*) => { m!($($t)* $($t)*); m!($($t)*); } } m!(a);' },
      /macro/,
    ],
    [
      'endless nesting',
      { 'src/part.rs': `${'mod a {'.repeat(20_000)}${'}'.repeat(20_000)}` },
      /does not parse|without end/,
    ],
  ])('%s is reported, and the rest is read', async (_, files, reason) => {
    const api = await read({ 'src/lib.rs': 'pub mod part; pub fn fine() {}', ...files });
    expect(names(api).my_lib).toContain('fine');
    expect(api.gaps[0].reason).toMatch(reason);
  });

  test('no path leads out of the crate', async () => {
    const root = tempFolder({
      'secret.rs': 'pub const TOKEN: &str = "s3cret";',
      'lib/Cargo.toml': manifest('lib'),
      'lib/src/lib.rs':
        '#![doc = include_str!("../../secret.rs")]\n#[path = "../../secret.rs"] pub mod a;\ninclude!("../../secret.rs");',
    });
    const api = await readRustApi({
      name: 'lib',
      root: join(root, 'lib'),
      dependency: async () => undefined,
    });
    expect(JSON.stringify(api)).not.toContain('s3cret');
    expect(api.gaps).toEqual([{ file: '../secret.rs', reason: expect.stringContaining('outside') }]);
  });
});

test('a root with more globs than any chain is long loses no name and no link', async () => {
  const parts = Array.from({ length: 1200 }, (_, n) => n);
  const api = await read(
    parts
      .map(
        (n) =>
          `mod part${n} { use crate::Shape1199 as Last; pub struct Shape${n}; pub fn make${n}() -> Last {} }\npub use part${n}::*;`,
      )
      .join('\n'),
  );
  expect([names(api).my_lib.length, api.gaps]).toEqual([2400, []]);
  expect(declarationOf(api, 'make0').returns).toBe(declarationOf(api, 'Shape1199'));
});
