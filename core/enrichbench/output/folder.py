"""An output folder, in which only files that enrichbench wrote are ever replaced."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import replacing
from enrichbench.output.tables import damaged
from enrichbench.runtimes.owners import is_orphan, owner_mark

LEDGER = ".enrichbench.json"
MANIFEST = "manifest.json"
STAGING_PREFIX = ".staging."


class Output:
    """A command's folder. A clash with any of the `names` to be written is refused at once.

    A ledger keeps the checksum of each file written, so that one which has been edited since, or
    was never ours, is left alone. So are the results of any other than `command`. Without a path,
    the files last only while they are staged.
    """

    def __init__(
        self, path: str | Path | None, names: Iterable[str] = (), command: str | None = None
    ) -> None:
        self.path, self._names = None if path is None else Path(path).expanduser(), set(names)
        self.staged: Path
        if self.path is not None:
            nearest = next(
                each for each in (self.path, *self.path.absolute().parents) if each.exists()
            )
            try:
                tempfile.TemporaryFile(dir=nearest).close()
            except OSError as error:
                raise EnrichbenchError(
                    f"{self.path}: cannot write here: {error.strerror}"
                ) from None
            if command and (other := _command(self.path)) not in (None, command):
                raise EnrichbenchError(
                    f"{self.path}: it has the results of {other}; choose another folder with --out"
                )
            ledger = _ledger(self.path)
            files = (file for name in self._names for file in _files(self.path, name))
            _refuse_foreign(
                self.path, [x for x in files if x in ledger or x in self._names], ledger
            )

    def spare(self, inputs: Iterable[Path]) -> None:
        """Refuse to replace or remove what the command has read."""
        if self.path is None:
            return
        replaced = [self.path / x for x in _ledger(self.path) if x.split("/")[0] in self._names]
        read = {path.resolve() for path in inputs}
        if own := [path for path in replaced if path.resolve() in read]:
            raise EnrichbenchError(
                f"{own[0]} is an input, and would be lost; choose another folder with --out"
            )

    @contextmanager
    def staging(self, keep_others: bool = False) -> Iterator[Path]:
        """A folder to write into, whose files move into place if the block succeeds.

        Earlier files of ours that are not written again are removed, unless `keep_others`.
        """
        if self.path is not None:
            self.path.mkdir(parents=True, exist_ok=True)
            for old in self.path.glob(f"{STAGING_PREFIX}*"):
                if is_orphan(old.name.split(".")[2]):
                    shutil.rmtree(old, ignore_errors=True)
        prefix = f"{STAGING_PREFIX}{owner_mark()}."
        with tempfile.TemporaryDirectory(prefix=prefix, dir=self.path) as staged:
            self.staged = Path(staged)
            yield self.staged
            if self.path is not None:
                _commit(self.staged, self.path, set() if keep_others else self._names)


def _files(root: Path, name: str = "") -> list[str]:
    top = root / name
    found = top.rglob("*") if top.is_dir() else [top]
    files = (path for path in found if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(root).as_posix() for path in files)


def _ledger(root: Path) -> dict[str, list[str]]:
    try:
        files = json.loads((root / LEDGER).read_text())["files"]
        return {name: list(sums) for name, sums in files.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _ours(root: Path, name: str, ledger: dict[str, list[str]]) -> bool:
    path = root / name
    inside = path.resolve().is_relative_to(root.resolve())
    plain = path.is_file() and not path.is_symlink()
    return inside and plain and name in ledger and checksum(path) in ledger[name]


def _command(root: Path) -> str | None:
    try:
        return str(json.loads((root / MANIFEST).read_bytes())["command"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def require_intact(root: Path) -> None:
    """Refuse a folder whose stored p-values or context are not those that were written."""
    for name, sums in _ledger(root).items():
        path, stored = root / name, name.startswith(("context/", "pvalues/"))
        # Two sums mark a move that was cut short.
        if stored and not (path.is_file() and {checksum(path)} == set(sums)):
            raise damaged(path)


def _refuse_foreign(root: Path, names: Iterable[str], ledger: dict[str, list[str]]) -> None:
    present = (name for name in names if (root / name).is_symlink() or (root / name).exists())
    if foreign := [name for name in present if not _ours(root, name, ledger)]:
        raise EnrichbenchError(
            f"{root}: enrichbench did not write {listing(foreign)}, or they were changed since; "
            "move them away, or choose another folder with --out"
        )


def _write_ledger(root: Path, files: dict[str, list[str]]) -> None:
    with replacing(root / LEDGER) as temporary:
        temporary.write_text(json.dumps({"files": files}, indent=0))


def _commit(staged: Path, root: Path, cleared: set[str]) -> None:
    """Old files go before new ones come, and the manifest is first to go and last to come.

    So a folder never mixes two runs, and one with a manifest is whole.
    """
    old = _ledger(root)
    new = {name: [checksum(staged / name)] for name in _files(staged)}
    _refuse_foreign(root, new, old)
    going = [name for name in old if name in new or name.split("/")[0] in cleared]
    for name in sorted(going, key=lambda name: name != MANIFEST):
        if _ours(root, name, old):
            (root / name).unlink()
            if (root / name).parent != root:
                with suppress(OSError):
                    (root / name).parent.rmdir()
    _write_ledger(root, {name: old[name] for name in old.keys() - going} | new)
    for name in sorted(new, key=lambda name: name == MANIFEST):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).replace(root / name)
