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
from enrichbench.runtimes.owners import is_orphan, owner_mark

LEDGER = ".enrichbench.json"
STAGING_PREFIX = ".staging."


class Output:
    """A command's folder. A clash with any of the `names` to be written is refused at once.

    A ledger keeps the checksum of each file written, so that one which has been edited since, or
    was never ours, is left alone. Without a path, the files last only while they are staged.
    """

    def __init__(self, path: str | Path | None, names: Iterable[str] = ()) -> None:
        self.path = None if path is None else Path(path)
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
            _refuse_foreign(self.path, [file for name in names for file in _files(self.path, name)])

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
                _commit(self.staged, self.path, keep_others)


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


def _refuse_foreign(
    root: Path, names: Iterable[str], ledger: dict[str, list[str]] | None = None
) -> None:
    ledger = _ledger(root) if ledger is None else ledger
    present = (name for name in names if (root / name).is_symlink() or (root / name).exists())
    if foreign := [name for name in present if not _ours(root, name, ledger)]:
        raise EnrichbenchError(
            f"{root}: enrichbench did not write {listing(foreign)}, or they were changed since; "
            "move them away, or choose another folder with --out"
        )


def _write_ledger(root: Path, files: dict[str, list[str]]) -> None:
    with replacing(root / LEDGER) as temporary:
        temporary.write_text(json.dumps({"files": files}, indent=0))


def _commit(staged: Path, root: Path, keep_others: bool) -> None:
    old = _ledger(root)
    new = {name: [checksum(staged / name)] for name in _files(staged)}
    _refuse_foreign(root, new, old)
    # While files are moved both versions are ours, so an interrupted move can be repeated.
    _write_ledger(root, old | {name: sums + old.get(name, []) for name, sums in new.items()})
    for name in new:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).replace(root / name)
    for name in () if keep_others else old.keys() - new.keys():
        if _ours(root, name, old):
            (root / name).unlink()
            if (root / name).parent != root:
                with suppress(OSError):
                    (root / name).parent.rmdir()
    _write_ledger(root, (old | new) if keep_others else new)
