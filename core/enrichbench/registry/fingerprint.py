"""A digest of code: a module, and all that it imports from its own project or from the host."""

import ast
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Any

import cloudpickle

from enrichbench.base.digests import checksum, digest, shape_of
from enrichbench.registry.live import Values, described, live_values

# These find, validate, schedule and store work, and can change no p-value. Nor can their libraries.
PLUMBING = re.compile(
    r"pydantic|enrichbench($|\.(registry|base|runtimes\.launchers)\b(?!\.digests))"
)


@dataclass
class Code:
    """What a function's results rest on: `digest` stands for it all.

    `files` may be read again after the digest was taken. `values` are the globals of its own
    project as they are in this process, which a worker's fresh import may not share.
    `modules` are that project's files, and `libraries` the versions of what they import.
    """

    digest: str = ""
    files: set[Path] = field(default_factory=set)
    values: Values = field(default_factory=dict)
    modules: dict[Path, bytes] = field(default_factory=dict)
    libraries: dict[str, str] = field(default_factory=dict)


def fingerprint(function: Callable[..., Any]) -> str:
    """A digest of a function's or class's code, in which comments and docstrings do not count."""
    return code_of(function).digest


def code_of(function: Callable[..., Any], data_files: Iterable[Path] = ()) -> Code:
    # A decorator's wrapper has the globals of the decorator's module, not of the method's.
    written = inspect.unwrap(function)
    name, code = written.__module__, Code(files=set(data_files))
    data = sorted(map(checksum, code.files))
    namespace = getattr(written, "__globals__", None) or vars(sys.modules[name])
    file = namespace.get("__file__")
    made_in_place = name == "__main__" or "<locals>" in written.__qualname__
    if file is None or made_in_place:
        # Such a function may close over values that no source file shows.
        code.digest = digest(cloudpickle.dumps(function), data)
        used = map(namespace.get, written.__code__.co_names if inspect.isfunction(written) else ())
        code.libraries = _libraries([x.__name__ for x in used if inspect.ismodule(x)], set())
    else:
        reached = _closure(name, Path(file), code)
        code.digest = digest(written.__qualname__, reached, data, described(code.values))
    return code


def _closure(name: str, path: Path, code: Code) -> dict[str, str]:
    """The digest of each module of the project that is reached, and each library's version."""
    projects = {name.partition(".")[0], "enrichbench"}
    reached: dict[str, str] = {}
    looked_up: set[str] = set()
    pending = [(name, path)]
    while pending:
        module, file = pending.pop()
        if module in reached:
            continue
        package = module if file.stem == "__init__" else module.rpartition(".")[0]
        if file.suffix != ".py":
            reached[module] = checksum(file)
            code.files.add(file)
            continue
        reached[module], imports, texts = _analyse(source_text := file.read_bytes(), package)
        if module.partition(".")[0] != "enrichbench":
            code.modules[file] = source_text
            code.libraries |= _libraries(imports, projects)
            reached[module] += digest([checksum(each) for each in _named_files(file, texts)])
            if getattr(sys.modules.get(module), "__file__", None) == str(file):
                code.values[module] = live_values(sys.modules[module], source_text)
        # A lone file travels to workers as it was read.
        if module in code.values or _source(module) == file:
            code.files.add(file)
        fresh = [name for name in imports if name not in looked_up]
        looked_up.update(fresh)
        for imported in fresh:
            top = imported.partition(".")[0]
            if top in sys.stdlib_module_names or PLUMBING.match(imported):
                continue
            if top not in projects and (installed := _library_version(top)):
                reached[top] = installed
            elif source := _source(imported) or _beside(path, imported):
                pending.append((imported, source))
    return reached


def _libraries(imports: Iterable[str], projects: set[str]) -> dict[str, str]:
    tops = {name.partition(".")[0] for name in imports} - projects - sys.stdlib_module_names
    return {top: found for top in sorted(tops) if (found := _library_version(top))}


def files_named_in(module: Path) -> list[Path]:
    """Files beside a module whose names its code holds, and which it therefore may read."""
    return _named_files(module, _analyse(module.read_bytes(), "")[2])


def _named_files(module: Path, texts: Iterable[str]) -> list[Path]:
    """Files beside a module that it names, such as its table of weights or its library."""
    return [path for text in texts if (path := module.parent / text).is_file()]


@lru_cache(maxsize=1024)
def _analyse(source: bytes, package: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """A module's digest, its imports, and its texts that could be relative file names."""
    try:
        tree = ast.parse(source)
        shape = shape_of(compile(tree, "", "exec", dont_inherit=True, optimize=2))
    except SyntaxError:
        return digest(source), (), ()
    text = repr(shape)
    names = sorted(set(re.findall(r"'([\w.][\w ./-]{0,200}\.\w+)'", text)))
    return digest(text.encode()), tuple(_imports(tree, package)), tuple(names)


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield module
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and _is_for_type_checkers(node.test)):
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            for child in getattr(node, part, ()):
                yield from _imports(child, package)


def _is_for_type_checkers(test: ast.expr) -> bool:
    return "TYPE_CHECKING" in (getattr(test, "id", ""), getattr(test, "attr", ""))


def _source(module: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(module)
    except (ImportError, ValueError):
        return None
    return Path(spec.origin) if spec and spec.origin and spec.has_location else None


def _beside(path: Path, module: str) -> Path | None:
    """A lone file's helper, which is on no search path."""
    stem = path.parent.joinpath(*module.split("."))
    return next(filter(Path.is_file, [stem / "__init__.py", stem.with_suffix(".py")]), None)


@cache
def _library_version(top: str) -> str:
    """An installed library's version, or '' for other code such as an editable project."""
    source = _source(top)
    if source is not None and not {"site-packages", "dist-packages"} & set(source.parts):
        return ""
    try:
        return version(top)
    except ModuleNotFoundError:
        return ",".join(version(name) for name in _distributions().get(top, []))


_distributions = cache(packages_distributions)
