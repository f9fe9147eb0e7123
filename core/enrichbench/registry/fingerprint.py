"""A digest of code: a module, and all that it imports from its own project or from the host."""

import ast
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Any

import cloudpickle

from enrichbench.base.digests import digest

# These find, validate, schedule and store work, and can change no p-value. Nor can their libraries.
PLUMBING = re.compile(
    r"pydantic|enrichbench($|\.(registry|base|runtimes\.launchers)\b(?!\.digests))"
)


def fingerprint(function: Callable[..., Any]) -> str:
    """A digest of a function's or class's code, in which comments and docstrings do not count."""
    # A decorator's wrapper has the globals of the decorator's module, not of the method's.
    written = inspect.unwrap(function)
    name = written.__module__
    namespace = getattr(written, "__globals__", None) or vars(sys.modules[name])
    file = namespace.get("__file__")
    made_in_place = name == "__main__" or "<locals>" in written.__qualname__
    if file is None or made_in_place:
        # Such a function may close over values that no source file shows.
        return digest(cloudpickle.dumps(function))
    return digest(written.__qualname__, _closure(name, Path(file)))


def _closure(name: str, path: Path) -> dict[str, str]:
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
        reached[module], imports = _analyse(file.read_bytes(), package)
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


@lru_cache(maxsize=1024)
def _analyse(source: bytes, package: str) -> tuple[str, tuple[str, ...]]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return digest(ast.unparse(tree)), tuple(_imports(tree, package))


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield module
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, package)


def _source(module: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(module)
    except (ImportError, ValueError):
        return None
    return Path(spec.origin) if spec and spec.origin and spec.origin.endswith(".py") else None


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
