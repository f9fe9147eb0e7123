"""Exchanging a folder's files for new ones, so that either all are exchanged or none.

No system can swap many files at once and leave a user's own files among them. So the new files
are written to a staging folder, and then, under the folder's lock:

1. a journal with the new files' checksums is put into the staging folder;
2. the old files move into the staging folder;
3. the new files move into place;
4. the journal is removed, which makes the exchange final.

Nothing is deleted before step 4, so an exchange can always be undone. After an error or Ctrl-C
that happens at once. After a kill, the next command that opens the folder does it.
"""

import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import remove_empty_parents, replacing
from enrichbench.output.ledger import LEDGER, MANIFEST, Ledger, is_inside, read_json_text
from enrichbench.runtimes.owners import is_orphan, owner_mark

LOCK = ".enrichbench.lock"
STAGING_PREFIX = ".staging."
JOURNAL, NEW, OLD = "journal.json", "new", "old"


def files_below(root: Path, name: str = "") -> list[str]:
    """The file `name`, or the files below it if it is a folder, as paths from `root`."""
    top = root / name
    found = top.rglob("*") if top.is_dir() else [top]
    files = (path for path in found if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(root).as_posix() for path in files)


@contextmanager
def staging_folder(root: Path) -> Iterator[Path]:
    """An empty folder within `root` for the files that `exchange` is to move into place."""
    staging = root / f"{STAGING_PREFIX}{owner_mark()}.{uuid.uuid4().hex[:8]}"
    # Not from `tempfile`: on Windows its files stay private to their owner after they have moved.
    staging.mkdir()
    try:
        (staging / NEW).mkdir()
        yield staging / NEW
    finally:
        if not (staging / JOURNAL).exists():
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Keep other commands' exchanges out, after undoing and clearing what killed ones have left."""
    with FileLock(root / LOCK):
        for staging in root.glob(f"{STAGING_PREFIX}*.*"):
            # An exchange holds the lock, so a journal that is found now has lost its process.
            if (staging / JOURNAL).exists():
                _undo(staging, root)
            if is_orphan(staging.name.split(".")[2]):
                shutil.rmtree(staging, ignore_errors=True)
        yield


def recover(root: Path) -> None:
    """Make a folder whole before it is read: wait for an exchange, or undo one that was killed."""
    if any(root.glob(f"{STAGING_PREFIX}*.*/{JOURNAL}")):
        with locked(root):
            pass


def exchange(staged: Path, root: Path, outgoing: Iterable[str], ledger: Ledger) -> None:
    """Remove the `outgoing` files and move the `staged` ones in, with the folder's new `ledger`.

    The caller holds the lock, and has made sure that no other file is in the way.
    """
    staging = staged.parent
    (staged / LEDGER).write_text(ledger.model_dump_json(indent=0), encoding="utf-8")
    incoming = files_below(staged)
    sums = ledger.files | {LEDGER: [checksum(staged / LEDGER)]}
    journal = Ledger(files={name: sums[name] for name in incoming})
    present = [name for name in (*outgoing, LEDGER) if (root / name).exists()]
    try:
        with replacing(staging / JOURNAL) as temporary:
            temporary.write_text(journal.model_dump_json(), encoding="utf-8")
        # The manifest goes first and comes last, so that other programs can tell a whole folder.
        for name in sorted(present, key=lambda name: name != MANIFEST):
            _move(name, root, staging / OLD)
        for name in sorted(incoming, key=lambda name: name == MANIFEST):
            _move(name, staged, root)
        (staging / JOURNAL).unlink()
    except BaseException:
        if (staging / JOURNAL).exists():
            _undo(staging, root)
        raise
    for name in present:
        remove_empty_parents(root / name, root)


def _undo(staging: Path, root: Path) -> None:
    """Put everything back. This can itself be cut short, and then be started again."""
    journal = Ledger()
    with suppress(ValueError):
        journal = Ledger.model_validate_json(read_json_text(staging / JOURNAL))
    for name in sorted(journal.files, key=lambda name: name != MANIFEST):
        if not (staging / NEW / name).exists() and journal.vouches_for(root, name):
            _move(name, root, staging / NEW)
            remove_empty_parents(root / name, root)
    for name in sorted(files_below(staging / OLD), key=lambda name: name == MANIFEST):
        _move(name, staging / OLD, root)
    (staging / JOURNAL).unlink()


def _move(name: str, source: Path, target: Path) -> None:
    """Move a file between the folder and its staging folder, never over another file."""
    root = min(source, target, key=lambda folder: len(folder.parts))
    within = (folder.relative_to(root) / name for folder in (source, target))
    if not all(is_inside(root, str(path)) for path in within):
        raise EnrichbenchError(f"{root / name} leads out of {root}; choose another folder")
    if (target / name).exists():
        raise EnrichbenchError(f"{target / name} is in the way of {source / name}; move it away")
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    try:
        (source / name).rename(target / name)
    except PermissionError:
        raise EnrichbenchError(
            f"{root / name} cannot be replaced. If another program such as Excel has it open, "
            "close it and repeat the command; or choose another folder with --out"
        ) from None
