"""python import-names.py DISTRIBUTION OUT: imports each public module and writes its public names as JSON."""

import ast
import functools
import importlib
import importlib.machinery
import importlib.metadata
import importlib.util
import json
import pathlib
import re
import sys
import types
import warnings

distribution, out = sys.argv[1:]
del sys.argv[1:]
files = [pathlib.PurePosixPath(file) for file in importlib.metadata.files(distribution)]
own = {
    ".".join([*file.parts[:-1], file.name.split(".")[0]]).removesuffix(".__init__")
    for file in files
    if file.suffix in (".py", ".so", ".pyd")
}
own = {name for name in own if all(part.isidentifier() for part in name.split("."))}
claimed = {}
for path in pathlib.Path().glob("skills/*/provenance-map.json"):
    for entry in json.loads(path.read_text())["entries"]:
        claimed.setdefault(entry["module"], []).append(entry["export_name"])


def is_own(name):
    return name in own or any(name.startswith(f"{one}.") or one.startswith(f"{name}.") for one in own)


def is_public(name):
    parts = name.split(".")
    suites = [".".join(parts[: end + 1]) for end, part in enumerate(parts) if part == "test"]
    holds_tests = any(one.startswith(f"{suite}.test_") for suite in suites for one in own)
    return not holds_tests and not any(re.match(r"_|test_|(tests|conftest|vendor|vendored)$", part) for part in parts)


def is_compiled(module):
    path = getattr(module, "__file__", None) or ""
    stem = pathlib.Path(path).name.split(".")[0]
    readable = path and any(pathlib.Path(path).with_name(stem + suffix).exists() for suffix in (".py", ".pyi"))
    return path.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES)) and not readable


def attempt(action):
    try:
        return action()
    except BaseException:
        return attempt


@functools.cache
def top_level(module):
    """The module's syntax outside its functions and classes."""
    path = pathlib.Path(getattr(module, "__file__", None) or "none")
    path = path.with_name(path.name.split(".")[0] + ".py")
    nodes = [ast.parse(path.read_bytes())] if path.exists() else []
    for node in nodes:
        if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)):
            nodes.extend(ast.iter_child_nodes(node))
    return nodes


@functools.cache
def imports_of(module):
    """(bound name, module, imported name, whether it is `x as x`) for each import."""
    found = []
    for node in top_level(module):
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []:
            top = alias.name.split(".")[0]
            if isinstance(node, ast.Import):
                found.append((alias.asname or top, alias.name if alias.asname else top, None, alias.asname == alias.name))
            else:
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), module.__package__)
                found.append((alias.asname or top, source, alias.name, alias.asname == alias.name))
    return found


def origin(module, name, seen=()):
    """Where the name's value comes from: `own`, `foreign`, `compiled`, or a `submodule` that no import names."""
    if is_compiled(module):
        return "compiled"
    value = attempt(lambda: getattr(module, name))
    for bound, source_name, imported, _ in imports_of(module):
        imported = name if bound == "*" else imported
        if bound not in (name, "*") or (module, source_name, imported) in seen:
            continue
        source = sys.modules.get(source_name)
        there = source if imported is None or source is None else attempt(lambda: getattr(source, imported))
        there = sys.modules.get(f"{source_name}.{imported}", there) if there is attempt else there
        if not is_own(source_name):
            # Where the import failed here, the module's fallback only stands in for the foreign name.
            if there is value or (bound == name and (source is None or there is attempt)):
                return "foreign"
        elif there is value:
            found = origin(source, imported, (*seen, (module, source_name, imported))) if imported else "submodule"
            if found != "submodule" or (imported and bound == name):
                return "own" if found == "submodule" else found
    if issubclass(type(value), types.ModuleType):
        targets = [node.id for node in top_level(module) if isinstance(getattr(node, "ctx", None), ast.Store) and hasattr(node, "id")]
        return "own" if name in targets else "foreign" if not is_own(value.__name__) else "submodule"
    return "own"


def public_names(module):
    listed = vars(module).get("__all__")
    if listed is not None:
        return list(listed)
    # What `__getattr__` serves is not in the module's dictionary, but its code, `__dir__` or the skill names it.
    getter = getattr(vars(module).get("__getattr__"), "__code__", None)
    served = [*dir(module), *(claimed.get(module.__name__, []) if getter else [])]
    for constant in [*getter.co_consts, *(vars(module).get(name) for name in getter.co_names)] if getter else []:
        served += constant if type(constant) in (tuple, frozenset, dict) else [constant]
    names = {name for name in served if isinstance(name, str) and name.isidentifier() and name[0] != "_"}
    return [
        name
        for name in sorted(names)
        if attempt(lambda: getattr(module, name)) is not attempt and origin(module, name) in ("own", "compiled")
    ]


warnings.simplefilter("ignore")
result = {"names": {}, "apart": {}, "aliases": {}, "root": str(importlib.metadata.distribution(distribution).locate_file(""))}
for module_name in sorted(filter(is_public, own)):
    module = attempt(lambda: importlib.import_module(module_name))
    names = attempt(lambda: public_names(module))
    if module is attempt or names is attempt:
        result["apart"][module_name] = "in a module that cannot be imported here"
        continue
    result["names"][module_name] = names
    for name in names:
        if origin(module, name) == "compiled":
            result["apart"][f"{module_name} {name}"] = "compiled"
    for name, _, _, is_explicit in imports_of(module):
        if is_explicit and name not in names:
            result["apart"][f"{module_name} {name}"] = "another package's, re-exported with `x as x`"
names_of = {}
for module_name, module in list(sys.modules.items()):
    for name, value in getattr(module, "__dict__", {}).items() if is_own(module_name) else []:
        names_of.setdefault(id(value), set()).add(name)
for module_name, names in result["names"].items():
    for name in names:
        value = getattr(sys.modules[module_name], name, None)
        declared = attempt(lambda: value.__name__)
        others = names_of.get(id(value), set()) | ({declared} if isinstance(declared, str) else set())
        result["aliases"][f"{module_name} {name}"] = sorted(others)[:100]
pathlib.Path(out).write_text(json.dumps(result))
