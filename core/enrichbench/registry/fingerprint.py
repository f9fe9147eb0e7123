"""A digest of code: a module, and all that it imports from its own project or from the host."""

import ast
import importlib.util
import inspect
import io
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
    """What a function's results rest on.

    Attributes
    ----------
    digest
        Stands for all of it.
    files
        The files that a worker may read again after the digest was taken.
    values
        The values in its own project's modules, as they are in this process.
    modules
        The source of each of those modules.
    libraries
        The version of each library that they import.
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
    """Follow a function's imports. `data_files` are files or folders that it is known to read."""
    # A decorator's wrapper has the globals of the decorator's module, not of the method's.
    written = inspect.unwrap(function)
    name, code = written.__module__, Code(files=set(data_files))
    data = sorted(map(checksum, code.files))
    namespace = getattr(written, "__globals__", None) or vars(sys.modules[name])
    file = namespace.get("__file__")
    identity: str | bytes
    if file is None or name == "__main__" or "<locals>" in written.__qualname__:
        # From a notebook or a script, or made by another function: no source file shows it whole.
        pickler = _RecordingPickler(stream := io.BytesIO())
        pickler.dump(function)
        identity, roots = stream.getvalue(), _own_modules(pickler.modules)
        code.libraries = _libraries(pickler.imported, {"enrichbench"})
    else:
        identity, roots = written.__qualname__, {name: Path(file)}
    reached = {root: _closure(root, path, code) for root, path in roots.items()}
    code.digest = digest(identity, reached, data, described(code.values))
    return code


class _RecordingPickler(cloudpickle.Pickler):
    """Notes the modules that a pickle holds only by name, and that a worker will import afresh.

    `modules` has those whose functions and classes it names, as well as the `imported` ones.
    """

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.imported: set[str] = set()
        self.modules: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        by_value = super().reducer_override(value)
        if inspect.ismodule(value):
            self.imported.add(value.__name__)
            self.modules.add(value.__name__)
        elif by_value is NotImplemented and (inspect.isfunction(value) or inspect.isclass(value)):
            self.modules.add(value.__module__ or "builtins")
        return by_value


def _own_modules(names: Iterable[str]) -> dict[str, Path]:
    """The files of those modules that belong to no installed library, and so may be edited."""
    files = {}
    for name in sorted(names):
        top = name.partition(".")[0]
        if top in ("__main__", "enrichbench", *sys.stdlib_module_names) or _library_version(top):
            continue
        if file := getattr(sys.modules.get(name), "__file__", None):
            files[name] = Path(file)
    return files


def _closure(name: str, path: Path, code: Code) -> dict[str, str]:
    """Add to `code` all that a module imports; return each module's digest or library's version."""
    projects = {name.partition(".")[0], "enrichbench"}
    reached: dict[str, str] = {}
    looked_up: set[str] = set()
    pending = [(name, path)]
    while pending:
        module, file = pending.pop()
        if module in reached:
            continue
        reached[module], imports = _add_module(module, file, projects, code)
        for imported in imports:
            top = imported.partition(".")[0]
            if imported in looked_up or top in sys.stdlib_module_names or PLUMBING.match(imported):
                continue
            looked_up.add(imported)
            if top not in projects and (installed := _library_version(top)):
                reached[top] = installed
            elif source := _source(imported) or _beside(path, imported):
                pending.append((imported, source))
    return reached


def _add_module(
    module: str, file: Path, projects: set[str], code: Code
) -> tuple[str, tuple[str, ...]]:
    """Add one module to `code`; return its digest and its imports."""
    if file.suffix != ".py":
        code.files.add(file)
        return checksum(file), ()
    source = file.read_bytes()
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    module_digest, imports, texts = _analyse(source, package)
    if module.partition(".")[0] != "enrichbench":
        code.modules[file] = source
        code.libraries |= _libraries(imports, projects)
        module_digest += digest([checksum(each) for each in _named_files(file, texts)])
        if getattr(sys.modules.get(module), "__file__", None) == str(file):
            code.values[module] = live_values(sys.modules[module], source)
    # A method file cannot be imported, and travels to workers as it was read.
    if module in code.values or _source(module) == file:
        code.files.add(file)
    return module_digest, imports


def _libraries(imports: Iterable[str], projects: set[str]) -> dict[str, str]:
    """The versions of the installed libraries among the imports."""
    tops = {name.partition(".")[0] for name in imports} - projects - sys.stdlib_module_names
    return {top: found for top in sorted(tops) if (found := _library_version(top))}


def files_named_in(module: Path) -> list[Path]:
    """Files beside a module whose names its code holds, and which it therefore may read."""
    return _named_files(module, _analyse(module.read_bytes(), "")[2])


def _named_files(module: Path, texts: Iterable[str]) -> list[Path]:
    """Files beside a module that it names, such as its table of weights or its library."""
    return [path for text in texts if (path := module.parent / text).is_file()]


# Methods share most of their modules, and compiling each of them once halves the time.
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
    """Every module that a statement may import. In `from a import b`, `a.b` may be one too."""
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
    """A method file's helper, which is on no search path."""
    stem = path.parent.joinpath(*module.split("."))
    return next(filter(Path.is_file, [stem / "__init__.py", stem.with_suffix(".py")]), None)


# Finding a version searches the whole import path, and nearly every module imports NumPy.
@cache
def _library_version(top: str) -> str:
    """An installed library's version, or '' for other code such as an editable project."""
    source = _source(top)
    if source is not None and not {"site-packages", "dist-packages"} & set(source.parts):
        return ""
    try:
        return version(top)
    except ModuleNotFoundError:
        return ",".join(version(name) for name in packages_distributions().get(top, []))
