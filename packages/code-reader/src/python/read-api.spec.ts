import { tempFolder } from '@skf/testing/folders';
import fc from 'fast-check';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readPythonApi } from './read-api';

const folderOf = (name, files, dependencies = {}) => ({
  name,
  root: tempFolder(files),
  importNames: [name],
  dependency: jest.fn(async (other) => dependencies[other] && folderOf(other, dependencies[other])),
});
const read = (files, dependencies?) => readPythonApi(folderOf('pkg', files, dependencies));
const names = (api, module = 'pkg') =>
  api.modules
    .find(({ name }) => name === module)
    ?.exports.map(({ name }) => name)
    .sort();
const exported = (api, name) => api.modules[0].exports.find((one) => one.name === name);
const declared = async (code, name) => exported(await read({ 'pkg/__init__.py': code }), name).declaration;
const byName = (members) =>
  Object.fromEntries(
    members.map(({ name, kind, signatures }) => [name, `${kind}: ${signatures.join(' / ')}`]),
  );

describe('public names', () => {
  test('without __all__, they are what the package defines or re-exports from itself', async () => {
    const api = await read({
      'pkg/__init__.py': `import os
from typing import Any, TYPE_CHECKING
from ._core import run, Path, _hidden, stop as halt
from .extra import *
from . import extra
if TYPE_CHECKING:
    from ._core import OnlyTyped
a, (b, c) = 1, (2, 3)
d = e = 4
scratch = 1
del scratch
if __name__ == '__main__':
    demo = 1
`,
      'pkg/_core.py':
        'from pathlib import Path\ndef run(): pass\ndef stop(): pass\n_hidden = 1\nclass OnlyTyped: pass',
      'pkg/extra.py': 'import sys\nfrom pkg import *\ndef more(): pass',
    });
    expect(names(api)).toEqual(['a', 'b', 'c', 'd', 'e', 'extra', 'halt', 'more', 'run']);
    expect(exported(api, 'halt').declaration).toMatchObject({ name: 'stop', file: 'pkg/_core.py', line: 3 });
    expect(api.gaps).toEqual([]);
  });

  test('__all__ may be built in pieces', async () => {
    const api = await read({
      'pkg/__init__.py': `from . import _a
from ._a import *
from ._b import __all__ as b_names, two
BASE = ("base",)
__all__ = [*BASE, "gone"] + _a.__all__
__all__ += b_names
__all__.extend("x y".split())
__all__.remove("gone")
def export(thing):
    __all__.append(thing.__name__)
    return thing
@export
def marked(): pass
base = x = y = gone = unlisted = 1
`,
      'pkg/_a.py': '__all__ = [n for n in ["one", "_no"] if not n.startswith("_")]\none = 1',
      'pkg/_b.py': '__all__ = sorted({"two"})\ntwo = 2',
    });
    expect(names(api)).toEqual(['base', 'marked', 'one', 'two', 'x', 'y']);
    expect(api.gaps).toEqual([]);
  });

  test('lazy names are followed through branches, tables and TYPE_CHECKING', async () => {
    const api = await read({
      'pkg/__init__.py': `import typing as t, warnings
if t.TYPE_CHECKING:
    from ._impl import Typed as Typed, Annotation
_places = {"ByModule": "._impl", "ByPath": "pkg._impl:Inner", "Nowhere": "._gone"}
_Legacy = 1
def __getattr__(name):
    if name == "Old":
        from ._impl import _Old
        warnings.warn("Use New instead.", DeprecationWarning)
        return _Old
    if name in {"Legacy"}:
        return globals()[f"_{name}"]
    return load(_places[name])
`,
      'pkg/_impl.py': ['Typed', 'Annotation', 'ByModule', 'Inner', '_Old']
        .map((name) => `class ${name}: pass`)
        .join('\n'),
    });
    expect(names(api)).toEqual(['ByModule', 'ByPath', 'Legacy', 'Old', 'Typed']);
    expect(exported(api, 'Old')).toMatchObject({ deprecated: 'Use New instead.', declaration: { line: 5 } });
  });

  test.each([
    [
      'a table',
      {
        'pkg/__init__.py':
          '__getattr__, __dir__, __all__ = lazy.attach(__name__, submod_attrs={"_edges": ["sobel"]})',
      },
    ],
    [
      'a stub',
      {
        'pkg/__init__.py': '__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)',
        'pkg/__init__.pyi': 'from ._edges import sobel',
      },
    ],
  ])('lazy_loader serves the names in %s', async (_, files) => {
    const api = await read({ ...files, 'pkg/_edges.py': 'def sobel(): pass\ndef other(): pass' });
    expect([names(api), api.gaps]).toEqual([['sobel'], []]);
  });

  test('a listed name that an unknown loader serves is found in the submodules', async () => {
    const api = await read({
      'pkg/__init__.py': '__all__ = ["Lexer", "made"]\ninstall_loader(__name__)',
      'pkg/_lexers.py': '\nclass Lexer: pass',
    });
    expect(exported(api, 'Lexer').declaration).toMatchObject({ file: 'pkg/_lexers.py', line: 2 });
    expect(exported(api, 'made').declaration).toMatchObject({ file: 'pkg/__init__.py', line: 1 });
    expect(api.gaps).toEqual([{ file: 'pkg/__init__.py', reason: expect.stringMatching(/: made\.$/) }]);
  });

  test('a name that only some branches bind carries their condition', async () => {
    const api = await read({
      'pkg/__init__.py': `import sys
if sys.platform == 'win32':
    def both(): pass
    def registry(): pass
elif sys.platform == 'darwin':
    def both(): pass
else:
    def both(): pass
if sys.version_info < (3, 0):
    def ancient(): pass
try:
    from fast import loads
except ImportError:
    def loads(): pass
`,
    });
    expect(api.modules[0].exports.map(({ name, condition }) => [name, condition])).toEqual([
      ['both', undefined],
      ['registry', 'sys.platform == "win32"'],
    ]);
  });

  test('private modules and test suites are left out, and a namespace folder is not', async () => {
    const files = ['__init__', 'a', '_b', 'tests/test_a', 'testing', 'sub/c', 'conftest'];
    const api = await read(Object.fromEntries(files.map((file) => [`pkg/${file}.py`, 'x = 1'])));
    expect(api.modules.map(({ name }) => name)).toEqual(['pkg', 'pkg.a', 'pkg.sub.c', 'pkg.testing']);
  });

  test('another package is asked for only where the API re-exports from it', async () => {
    const folder = folderOf(
      'pkg',
      {
        'pkg/__init__.py':
          'import core, heavy\nfrom absent import Lost\nFault = core.Fault\nclass Mine(heavy.Base): pass\n__all__ = ["Fault", "Mine", "Lost"]',
      },
      { core: { 'core/__init__.py': '\nclass Fault(Exception): pass' } },
    );
    const api = await readPythonApi(folder);
    expect(exported(api, 'Fault').declaration).toMatchObject({ kind: 'class', package: 'core', line: 2 });
    expect(exported(api, 'Lost').declaration.signatures).toEqual(['from absent import Lost']);
    expect(folder.dependency.mock.calls.flat()).toEqual(['core', 'absent']);
  });
});

describe('declarations', () => {
  test('a class has its fields, attributes, properties and overloads', async () => {
    const code = `class _Base:
    def close(self): pass
class Reply: pass
@dataclass(frozen=True)
@register
class Client(_Base, metaclass=Meta):
    #: Seconds to wait.
    timeout: float = 5.0
    def __init__(self, url: str, retries: dict[str, int] = {}):
        self.url = url
        if url:
            self.retries = retries
        self._secret = 1
    @property
    def ok(self) -> bool:
        return True
    @overload
    def get(self, key: str) -> Reply: ...
    @overload
    def get(self, key: int) -> "Reply | None": ...
    def get(self, key):
        """Gets it."""
    def __repr__(self): pass
    async def __aenter__(self): pass
`;
    const client = await declared(code, 'Client');
    expect(client).toMatchObject({
      line: 6,
      signatures: ['@dataclass(frozen=True) class Client(_Base, metaclass=Meta)'],
    });
    expect(client.bases.map(({ name }) => name)).toEqual(['_Base']);
    expect(byName(client.members)).toEqual({
      timeout: 'property: timeout: float = 5.0',
      __init__: 'constructor: def __init__(self, url: str, retries: dict[str, int] = {})',
      ok: 'property: @property def ok(self) -> bool',
      get: 'method: def get(self, key: str) -> Reply / def get(self, key: int) -> "Reply | None"',
      __aenter__: 'method: async def __aenter__(self)',
      url: 'property: url: str',
      retries: 'property: retries: dict[str, int]',
    });
    expect(client.members[0].summary).toBe('Seconds to wait.');
    expect(client.members[3]).toMatchObject({ summary: 'Gets it.', returns: { name: 'Reply' } });
  });

  test('an alias is called as its function is, and cites its own line', async () => {
    expect(await declared('def first(a, *, b=1):\n    "Does it."\nsecond = first', 'second')).toMatchObject({
      signatures: ['def second(a, *, b=1)'],
      summary: 'Does it.',
      line: 3,
    });
  });

  test('a stub gives the signature, the source the docs, and a compiled module needs only the stub', async () => {
    const api = await read({
      'pkg/__init__.py': 'from ._fast import *\ndef add(a, b):\n    """Adds."""\n',
      'pkg/__init__.pyi': 'from typing import Any\ndef add(a: int, b: int) -> int: ...\nclass Invented: ...',
      'pkg/_fast.cpython-313-x86_64-linux-gnu.so': '',
      'pkg/_fast.pyi': 'import os\ndef quick() -> None: ...',
    });
    expect(names(api)).toEqual(expect.arrayContaining(['add', 'quick']));
    expect(exported(api, 'add').declaration).toMatchObject({
      signatures: ['def add(a: int, b: int) -> int'],
      summary: 'Adds.',
    });
    expect(api.gaps).toEqual([]);
  });

  test.each([
    ['@deprecated("Use `g` now.")\ndef f(): pass', 'Use `g` now.'],
    ['def f():\n    warnings.warn("Use g " "now.", DeprecationWarning)', 'Use g now.'],
    [
      'def f():\n    """Does it.\n\n    .. deprecated:: 2.0\n        Use :func:`~pkg.g`.\n    """',
      'Use `g`.',
    ],
    ['def f(old=None):\n    if old:\n        warnings.warn("old is going", DeprecationWarning)', undefined],
    [
      'def f():\n    """Does it.\n\n    .. deprecated:: 2.0\n        The ``old`` parameter is going.\n    """',
      undefined,
    ],
  ])('deprecation in %j', async (code, notice) => {
    expect((await declared(code, 'f')).deprecated).toBe(notice);
  });

  test('examples come from doctests, literal blocks and fences, and only if they are Python', async () => {
    const code = `def f():
    """Title
    =====

    Makes a :class:\`Thing <pkg.Thing>\` from
    \`\`text\`\`.

    >>> for n in f():
    ...     print(n)
    1

    Like this::

        import pkg

    Install it::

        $ pip install pkg

    \`\`\`python {test="skip"}
    f()
    \`\`\`
    """`;
    expect(await declared(code, 'f')).toMatchObject({
      summary: 'Makes a `Thing` from `text`.',
      examples: ['for n in f():\n    print(n)\n# 1', 'import pkg', 'f()'],
    });
  });

  test('Doc metadata and wrapping parentheses are no part of a signature', async () => {
    const code = `def f(a: Annotated[int, Doc("""Long\nprose""")] = 1, b: (\n A | B\n) = (1,), **kw) -> (\n C\n): pass`;
    expect((await declared(code, 'f')).signatures).toEqual(['def f(a: int = 1, b: A | B = (1,), **kw) -> C']);
  });

  test('a signature does not change with its layout', async () => {
    const tokens =
      `a , / , b : dict [ str , int ] | None = None , * rest , c = 'x # y' , d = - 1 , ** kw : "T"`.match(
        /'.*'|\S+/g,
      );
    const gap = fc.constantFrom('', ' ', '\n  ', '  # note: (\n', '\r\n\t');
    const layouts = fc.tuple(
      fc.array(gap, { minLength: tokens.length, maxLength: tokens.length }),
      fc.constantFrom('', ','),
    );
    await fc.assert(
      fc.asyncProperty(layouts, async ([gaps, comma]) => {
        const code = `\ufeffdef f(${tokens.map((token, at) => token + gaps[at]).join('')}${comma})->int :\n  return 1\n`;
        expect((await declared(code, 'f')).signatures).toEqual([
          'def f(a, /, b: dict[str, int] | None = None, *rest, c="x # y", d=-1, **kw: "T") -> int',
        ]);
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  test('whatever the bodies hold, every function is found at its line', async () => {
    const line = fc.constantFrom(
      '    x = """\ndef fake(): pass\n"""',
      '    y = (\n1,\n)',
      '# def fake(): (',
      "    z = 'it\\'s (' + \\\n'#'",
      '    def inner():\n        pass',
      '    s = f"{d["k"]}"',
      '',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(line, { maxLength: 4 }), { minLength: 1, maxLength: 4 }),
        async (bodies) => {
          const code = bodies
            .map((body, at) => [`def f${at}():`, ...body, '    return 1'].join('\n'))
            .join('\n');
          const { modules, gaps } = await read({ 'pkg/__init__.py': code });
          const cited = modules[0].exports.map(({ declaration }) => code.split('\n')[declaration.line - 1]);
          expect([cited, gaps]).toEqual([bodies.map((_, at) => `def f${at}():`), []]);
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });
});

describe('gaps', () => {
  test.each([
    ['pkg/bad.py', 'x = 1\ndef broken(:\n    pass', /does not parse at line 2/],
    ['pkg/bad.py', 'x = 1\nclass 3D: ?', /does not parse at line 2/],
    ['pkg/fast.abi3.so', '', /compiled extension without a stub/],
    ['pkg/made.py', 'for n in "ab":\n    globals()[n] = 1', /makes names when it runs/],
    ['pkg/listed.py', '__all__ = compute()', /computed when it runs/],
    ['pkg/star.py', 'from other import *', /imports all of `other`/],
  ])('%s with %j is reported, and the rest is read', async (file, text, reason) => {
    const api = await read({ 'pkg/__init__.py': 'def fine(): pass', [file]: text });
    expect([names(api), api.gaps]).toEqual([['fine'], [{ file, reason: expect.stringMatching(reason) }]]);
  });

  test('a link out of the package is not read', async () => {
    const outside = join(tempFolder({ 'secret.py': 'TOKEN = "s3cret"' }), 'secret.py');
    const folder = folderOf('pkg', { 'pkg/__init__.py': 'from .linked import *' });
    symlinkSync(outside, join(folder.root, 'pkg/linked.py'));
    const api = await readPythonApi(folder);
    expect(JSON.stringify(api)).not.toContain(readFileSync(outside, 'utf8').slice(0, 5));
    expect(api.gaps).toEqual([{ file: 'pkg/linked.py', reason: expect.stringContaining('outside') }]);
  });

  test.each([
    ['brackets', `x = ${'['.repeat(50_000)}${']'.repeat(50_000)}\n__all__ = x + ["ok"]`],
    ['aliases', Array.from({ length: 8000 }, (_, at) => `a${at} = a${at + 1}`).join('\n')],
    ['blocks', Array.from({ length: 3000 }, (_, at) => `${' '.repeat(at)}if x:`).join('\n') + ' pass'],
    [
      'lists that double',
      `a0 = ["ok"]\n${Array.from({ length: 60 }, (_, at) => `a${at + 1} = a${at} + a${at}`).join('\n')}\n__all__ = a60`,
    ],
  ])('endless %s do not end the run', async (_, code) => {
    expect(names(await read({ 'pkg/__init__.py': 'ok = 1', 'pkg/deep.py': code }))).toEqual(['ok']);
  });
});

test('a flag that is always True is no gate', async () => {
  const api = await read({
    'pkg/__init__.py':
      'LINTED = True\nFAST = probe()\nif LINTED:\n    def a(): pass\nif FAST:\n    def b(): pass',
  });
  const gate = (name) => exported(api, name).condition ?? exported(api, name).declaration.condition;
  expect([gate('a'), gate('b')]).toEqual([undefined, 'FAST']);
});

test('a name that __getattr__ takes from another module is not mistaken for a private namesake', async () => {
  const api = await read({
    'pkg/__init__.py': `def _setup(wrong): pass
def __getattr__(name):
    if name in {'setup'}:
        from pkg import _tools
        return getattr(_tools, name)`,
    'pkg/_tools.py': 'def setup(right): pass',
  });
  expect(exported(api, 'setup').declaration.signatures).toEqual(['def setup(right)']);
});

test('a top-level package that an import hook fills is reported', async () => {
  const api = await read({ 'pkg/__init__.py': 'from . import _hook', 'pkg/_hook.py': 'install()' });
  expect(api.gaps).toEqual([{ file: 'pkg/__init__.py', reason: expect.stringMatching(/declares no names/) }]);
});

test('star imports in a cycle each bring their names', async () => {
  const api = await read({
    'pkg/__init__.py': 'from ._a import *\nfrom ._b import *',
    'pkg/_a.py': 'from ._b import *\ndef a(): pass',
    'pkg/_b.py': 'from ._a import *\ndef b(): pass',
  });
  expect(names(api)).toEqual(['a', 'b']);
});
