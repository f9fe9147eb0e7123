"""An output folder, in which only files that enrichbench wrote are ever replaced."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.output.ledger import MANIFEST, Ledger, read_ledger
from enrichbench.output.tables import damaged
from enrichbench.output.transaction import exchange, files_below, locked, recover, staging_folder

REMEDY = "choose another folder with --out"
FIGURES = ("shown", "all")


class Output:
    """The folder that a command writes. Make it before the work, so that a clash is refused early.

    A file that was edited since enrichbench wrote it, or that it never wrote, is left alone. So
    are the results of another command, and results that appear while this command is at work.

    Parameters
    ----------
    path
        The folder. Without one, the files last only while they are staged.
    names
        The files and folders that the command replaces, in which `*` stands for any text.
    command
        The command whose results the folder will hold. None for one that only adds to a folder.
    figures
        `shown` for the SVGs that the report shows, or `all` for a PDF of each as well.
    """

    def __init__(
        self,
        path: str | Path | None,
        names: Iterable[str] = (),
        command: str | None = None,
        figures: str = "shown",
    ) -> None:
        if figures not in FIGURES:
            raise unknown("choice of figures", str(figures), FIGURES)
        self.with_pdfs = figures == "all"
        self.path = None if path is None else Path(path).expanduser()
        self.staged: Path
        self._names, self._command = set(names), command
        if self.path is not None:
            _require_writable(self.path)
            recover(self.path)
            self._at_start = ledger = read_ledger(self.path)
            self._require_own_command(self.path, ledger)
            present = [file for name in self._names for file in files_below(self.path, name)]
            # A user's own file in one of our subfolders is in nobody's way.
            replaced = [name for name in present if name in ledger.files or name in self._names]
            _refuse_foreign(self.path, replaced, ledger)

    def spare(self, inputs: Iterable[Path]) -> None:
        """Refuse to replace or remove what the command has read."""
        if self.path is None:
            return
        read = {path.resolve() for path in inputs}
        for name in self._replaced(self._at_start):
            if (self.path / name).resolve() in read:
                raise EnrichbenchError(
                    f"{self.path / name} is an input, and would be lost; {REMEDY}"
                )

    @contextmanager
    def staging(self, keep_others: bool = False) -> Iterator[Path]:
        """A folder to write into, whose files all move into place if the block succeeds.

        Earlier files of the command that are not written again are removed, unless `keep_others`.
        """
        if self.path is None:
            with tempfile.TemporaryDirectory() as temporary:
                self.staged = Path(temporary)
                yield self.staged
            return
        self.path.mkdir(parents=True, exist_ok=True)
        with staging_folder(self.path) as self.staged:
            yield self.staged
            written = {name: [checksum(self.staged / name)] for name in files_below(self.staged)}
            with locked(self.path):
                self._commit(self.path, written, keep_others)

    def _commit(self, root: Path, written: dict[str, list[str]], keep_others: bool) -> None:
        ledger = read_ledger(root)
        self._require_own_command(root, ledger)
        # Every run's manifest has its time, so another checksum means another run.
        if self._names and ledger.files.get(MANIFEST) != self._at_start.files.get(MANIFEST):
            raise EnrichbenchError(
                f"{root}: another command wrote its results there meanwhile, and they are kept; "
                f"repeat this one to replace them, or {REMEDY}"
            )
        _refuse_foreign(root, written, ledger)
        outdated = set(written).union([] if keep_others else self._replaced(ledger))
        outgoing = sorted(name for name in outdated if ledger.vouches_for(root, name))
        staying = {name: sums for name, sums in ledger.files.items() if name not in outdated}
        command = self._command or ledger.command
        exchange(self.staged, root, outgoing, Ledger(command=command, files=staying | written))

    def _replaced(self, ledger: Ledger) -> list[str]:
        """The files of a ledger that this command's results take the place of."""
        tops = {name: name.split("/")[0] for name in ledger.files}
        return [name for name, top in tops.items() if any(fnmatchcase(top, x) for x in self._names)]

    def _require_own_command(self, root: Path, ledger: Ledger) -> None:
        """Refuse another command's results, unless the user has deleted them all."""
        if self._command is None or ledger.command in (None, self._command):
            return
        if any((root / name).exists() for name in (MANIFEST, *ledger.files)):
            raise EnrichbenchError(f"{root}: it has the results of {ledger.command}; {REMEDY}")


def require_intact(root: Path, folders: tuple[str, ...] = ("context", "pvalues")) -> None:
    """Refuse a folder of results if a file in one of these `folders` is not what was written."""
    for name, sums in read_ledger(root).files.items():
        path = root / name
        if name.split("/")[0] in folders and not (path.is_file() and {checksum(path)} == set(sums)):
            raise damaged(path)


def _require_writable(path: Path) -> None:
    nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
    try:
        with staging_folder(nearest):
            pass
    except OSError as error:
        raise EnrichbenchError(f"{path}: cannot write here: {error.strerror}") from None


def _refuse_foreign(root: Path, names: Iterable[str], ledger: Ledger) -> None:
    present = (name for name in names if os.path.lexists(root / name))
    if foreign := [name for name in present if not ledger.vouches_for(root, name)]:
        raise EnrichbenchError(
            f"{root}: enrichbench did not write {listing(foreign)}, or they were changed since; "
            f"move them away, or {REMEDY}"
        )
