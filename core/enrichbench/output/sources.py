"""`sources/`: copies of the files that were given as methods, so that a run can be repeated.

A manifest may come from anyone, and repeating its run would run these files. So they run only if
the user names them, or has named exactly the same code in an earlier command. The cache has an
empty file for each such piece of code.
"""

import hashlib
import logging
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from enrichbench.base.digests import checksum, digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder
from enrichbench.engine.task import RunnableMethod
from enrichbench.output.manifest import Input, Manifest
from enrichbench.output.transaction import files_below
from enrichbench.registry.discovery import unnamed_code

log = logging.getLogger(__name__)

FOLDER = "sources"
# In a manifest's inputs, the role of each method file starts with this.
ROLE = "method file "
MAX_DATA_MEGABYTES = 100


def write_sources(folder: Path, runnables: Iterable[RunnableMethod]) -> dict[str, Input]:
    """Copy each method file with what it needs from its folder; return the files as inputs.

    That is the modules which it imports or sources, and the data that it declares with `files=`.
    """
    inputs = {}
    for runnable in (each for top in runnables for each in (top, *top.members)):
        method, modules = runnable.config.method, runnable.code.modules
        given = method.origin.file if method.origin else None
        # A file that only declares a container is not among the code that the container runs.
        if not (main := next((path for path in modules if path.name == given), None)):
            continue
        # The modules are written as they were when the run began, in case they were edited since.
        file = Input(path=str(main), sha256=hashlib.sha256(modules[main]).hexdigest())
        copy = copy_of(file, folder)
        for path, source in modules.items():
            if target := _place(path, main, copy):
                target.write_bytes(source)
        for path in method.implementation.files:
            if path not in modules:
                _copy_data(path, main, copy)
        _remember(main, copy)
        inputs[f"{ROLE}{copy.parent.name}"] = file
    return inputs


def method_inputs(manifest: Manifest) -> list[Input]:
    """The files that were given as methods."""
    return [file for role, file in manifest.inputs.items() if role.startswith(ROLE)]


def copy_of(file: Input, folder: Path) -> Path:
    """Where a folder of results has its copy of a method file, which any system may have named."""
    name = PureWindowsPath(file.path)
    return folder / FOLDER / f"{name.stem}-{file.sha256[:8]}" / name.name


def method_files(path: Path, manifest: Manifest, trusted: Iterable[Path]) -> list[Path]:
    """The files to load for repeating the run of the manifest at `path`.

    Each is the first that has its checksum of: a `trusted` file, the original, and the copy. The
    original comes before the copy because any data that it has not declared lie beside it.
    """
    named = {checksum(file): file for file in trusted}
    found, unnamed = [], []
    for file in method_inputs(manifest):
        original, copy = Path(file.path), copy_of(file, path.parent)
        intact = [x for x in (original, copy) if x.is_file() and checksum(x) == file.sha256]
        own = [x for x in intact if _marker(x, copy).exists()]
        if file.sha256 in named:
            found.append(named[file.sha256])
        elif own:
            found.append(own[0])
        elif intact:
            unnamed.append(intact[0])
        else:
            raise EnrichbenchError(f"{copy}: missing or changed, and so is {original}")
    if unnamed:
        raise unnamed_code(path, unnamed, "--trust")
    return found


def _place(path: Path, main: Path, copy: Path) -> Path | None:
    """Where a file goes beside the copy of the `main` one; None if it lies outside its folder."""
    path = Path(os.path.normpath(path))
    top = os.path.normpath(main.parent)
    if not path.is_relative_to(top):
        return None
    target = copy.parent / path.relative_to(top)
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def _copy_data(declared: Path, main: Path, copy: Path) -> None:
    files = [x for x in (declared, *declared.rglob("*")) if x.is_file()]
    if sum(file.stat().st_size for file in files) > MAX_DATA_MEGABYTES * 1e6:
        log.warning(f"{declared} has over {MAX_DATA_MEGABYTES} MB, and is not copied to {FOLDER}/.")
        return
    for file in files:
        if target := _place(file, main, copy):
            shutil.copyfile(file, target)


def _remember(main: Path, copy: Path) -> None:
    with suppress(OSError):
        _marker(main, copy).touch()
        _marker(copy, copy).touch()


def _marker(main: Path, copy: Path) -> Path:
    """The cache's file that stands for a method file together with its helpers.

    A copy is known by the whole content of its folder, wherever that has moved. The original
    has other files beside it, so it is known by its path and by the files that the copy has.
    """
    files = {name: main.parent / name for name in files_below(copy.parent)}
    content = {name: checksum(file) for name, file in files.items() if file.is_file()}
    place = main.name if main == copy else str(main)
    return cache_folder("named-code") / digest(place, content)
