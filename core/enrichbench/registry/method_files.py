"""Methods in a file that belongs to no package, as in `--methods mine.py` or `mine.R`."""

import contextlib
import hashlib
import importlib.util
import sys
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from enrichbench.base.errors import EnrichbenchError
from enrichbench.registry.declare import methods_in
from enrichbench.registry.r_files import method_in_r_file
from enrichbench.registry.records import Method, Origin

SUFFIXES = (".py", ".R", ".r")


def text_checksum(content: bytes) -> str:
    """A SHA-256 that survives the change of line endings which git makes on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def methods_in_file(path: Path) -> list[Method]:
    """The methods that a Python or R file declares."""
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such file")
    source = path.read_bytes()
    try:
        text = importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        raise EnrichbenchError(f"{path}: not UTF-8 text; save it in that encoding") from None
    found = _run_python(path, source) if path.suffix == ".py" else [method_in_r_file(path, text)]
    origin = Origin(file=path.name, sha256=text_checksum(text.encode()), source=text)
    return [replace(each, origin=origin) for each in found]


def _run_python(path: Path, source: bytes) -> list[Method]:
    """Run a file, and return the methods that it declares. It may import its neighbours."""
    file = path.absolute()
    module = ModuleType(f"enrichbench_file_{path.stem.replace('.', '_')}")
    module.__file__ = str(file)
    try:
        with _importable(module, file.parent):
            exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {each.lineno}" for each in frames if each.filename == str(file)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise EnrichbenchError(f"{place}: {type(error).__name__}: {error}") from None
    if not (found := methods_in(module)):
        raise EnrichbenchError(f"{path}: no function is decorated with @method()")
    return found


@contextlib.contextmanager
def _importable(module: ModuleType, folder: Path) -> Iterator[None]:
    """Let the module and its neighbours be imported, and then forget them.

    What is not in `sys.modules` travels to workers by value, and is read afresh the next time.
    """
    before, wrote_none = set(sys.modules), sys.dont_write_bytecode
    sys.modules[module.__name__] = module
    # Last on the path, a neighbour hides no library. Bytecode can miss an edit within a second.
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        new = set(sys.modules) - before
        near = {name for name in new if _lies_in(folder, name)} | {module.__name__}
        for name in new:
            if name.partition(".")[0] in near:
                del sys.modules[name]
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_none


def _lies_in(folder: Path, name: str) -> bool:
    """Whether this is a top-level module or package that was found in the folder."""
    spec = getattr(sys.modules[name], "__spec__", None)
    if spec is None or "." in name:
        return False
    places = spec.submodule_search_locations or [spec.origin]
    return any(place and Path(place).parent == folder for place in places)
