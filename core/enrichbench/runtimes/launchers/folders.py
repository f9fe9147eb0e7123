"""The folders of a job: made in the cache, and named after the process that owns them."""

import contextlib
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from enrichbench.base.files import cache_folder
from enrichbench.registry.records import Container
from enrichbench.runtimes.launchers.base import JobFolders
from enrichbench.runtimes.owners import is_orphan, owner_mark

KIT = Path(__file__).parent.parent / "kit"
# Lies in each folder that a container keeps work in, as proof that eviction may remove it.
KEPT_MARKER = ".enrichbench"


def kit_files() -> list[Path]:
    """The files with which an adapter reads a job and writes its results."""
    return sorted(file for file in KIT.iterdir() if file.is_file())


@contextlib.contextmanager
def owned_folder() -> Iterator[Path]:
    """A temporary folder on the cache's disk, which a later run removes if this one is killed.

    Where the cache cannot be written, it lies in the system's temporary folder.
    """
    folder = cache_folder("jobs") / f"{owner_mark()}.{uuid.uuid4().hex[:8]}"
    try:
        folder.mkdir(mode=0o700)
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="enrichbench-"))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def orphan_folders() -> list[Path]:
    """The job folders of this user's processes that have ended."""
    folders = cache_folder("jobs").glob("*.*")
    return [folder for folder in folders if is_orphan(folder.name.partition(".")[0])]


@contextlib.contextmanager
def kept_folder(key: str) -> Iterator[Path]:
    """The folder in which a container keeps work from job to job.

    A job that finds it empty holds a lock while it fills it, so that the work is done once. Where
    the cache cannot be written, the folder lasts for this job alone.
    """
    folder = cache_folder("kept") / key
    with contextlib.ExitStack() as stack:
        try:
            lock = stack.enter_context(FileLock(cache_folder("locks") / key))
            folder.mkdir(exist_ok=True)
            (folder / KEPT_MARKER).touch()
            # The folder's own time is what eviction takes for its last use.
            folder.touch()
            if any(folder.glob("[!.]*")):
                lock.release()
        except OSError:
            folder = stack.enter_context(owned_folder())
        yield folder


def make_folders(root: Path, container: Container) -> JobFolders:
    """The folders of a job, with the kit and the adapter copied in."""
    folders = JobFolders(root / "job", root / "out", root / "scratch")
    for folder in (folders.job, folders.out, folders.scratch):
        folder.mkdir()
    for name, files in {"kit": kit_files(), "code": container.files}.items():
        (folders.job / name).mkdir()
        for file in files:
            shutil.copy(file, folders.job / name / file.name)
    return folders
