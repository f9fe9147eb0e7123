"""The folders of a job: made in the cache, and named after the process that owns them."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from enrichbench.base.files import cache_folder
from enrichbench.registry.records import Container
from enrichbench.runtimes.launchers.base import JobFolders
from enrichbench.runtimes.owners import is_orphan, owner_mark

KIT = Path(__file__).parent.parent / "kit"


def kit_files() -> list[Path]:
    return sorted(file for file in KIT.iterdir() if file.is_file())


@contextlib.contextmanager
def owned_folder() -> Iterator[Path]:
    """A temporary folder on the cache's disk, which a later run removes if this one is killed."""
    with tempfile.TemporaryDirectory(
        prefix=f"{owner_mark()}.", dir=cache_folder("jobs"), ignore_cleanup_errors=True
    ) as root:
        yield Path(root)


def orphan_folders() -> list[Path]:
    folders = cache_folder("jobs").iterdir()
    return [folder for folder in folders if is_orphan(folder.name.partition(".")[0])]


def make_folders(root: Path, container: Container) -> JobFolders:
    """The folders of a job, with the kit and the adapter copied in."""
    folders = JobFolders(root / "job", root / "out", root / "scratch")
    for folder in (*folders[:3], folders.job / "kit", folders.job / "code"):
        folder.mkdir()
    for files, name in ((kit_files(), "kit"), (container.files, "code")):
        for file in files:
            shutil.copy(file, folders.job / name / file.name)
    return folders
