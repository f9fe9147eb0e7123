"""What a launcher must do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import Status
from enrichbench.registry.records import Container, Image, Method

Progress = Callable[[str], None]

POLL_SECONDS = 0.1
# The exit code after SIGKILL: 128 plus 9.
KILLED = 137
QUOTED_LINES = 8
ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "NUMBA_NUM_THREADS",
        "RAYON_NUM_THREADS",
    ),
    "1",
)


@dataclass(frozen=True)
class Limits:
    """Wall-clock seconds for one case, and bytes of memory for one task."""

    seconds: float
    memory: int


class JobFolders(NamedTuple):
    """The inputs, the results, scratch space, and for some methods a folder that lasts."""

    job: Path
    out: Path
    scratch: Path
    kept: Path | None = None


class Exit(NamedTuple):
    """How a command ended; the message is empty if it ended well."""

    status: Status
    message: str = ""


OUT_OF_MEMORY = Exit(Status.OUT_OF_MEMORY, "stopped at the memory limit; raise --memory")


def exit_of(code: int) -> Exit:
    """The meaning of an exit code, where a signal counts as 128 plus its number."""
    if code == 0:
        return Exit(Status.OK)
    if code == KILLED:
        return Exit(Status.FAILED, "killed for an unknown reason, possibly lack of memory")
    return Exit(Status.FAILED, f"the command ended with code {code}")


class Running(ABC):
    """A command that has been started."""

    @abstractmethod
    def poll(self) -> Exit | None:
        """How the command ended, or None while it is still going."""

    @abstractmethod
    def log(self) -> str:
        """The tail of what it has printed."""


@dataclass(frozen=True)
class Launcher(ABC):
    """A way to start commands. It travels to workers, so holds settings and no connection."""

    base_image: str | None = None

    @abstractmethod
    def prepare(self, methods: Sequence[Method], progress: Progress) -> list[str]:
        """Get everything ready, before any work; return what identifies each method's image.

        Raises `EnrichbenchError` if the methods cannot be run this way.
        """

    @abstractmethod
    def start(
        self, image: str, container: Container, folders: JobFolders, limits: Limits
    ) -> AbstractContextManager[Running]:
        """Start the command. Leaving the context stops it and removes all trace of it."""

    def remove_orphans(self) -> None:  # noqa: B027
        """Stop what ended processes have left running, where that can happen."""


class ImageLauncher(Launcher):
    """A launcher of containers. An identity is what `start` takes as its image."""

    def prepare(self, methods: Sequence[Method], progress: Progress) -> list[str]:
        images = [image_of(method) for method in methods]
        self.require_engine(methods)
        identities = {image: self.obtain(image, progress) for image in dict.fromkeys(images)}
        self.probe(identities[images[0]])
        return [identities[image] for image in images]

    @abstractmethod
    def require_engine(self, methods: Sequence[Method]) -> None:
        """Raise an error that names the methods, if there is nothing to run them with."""

    @abstractmethod
    def obtain(self, image: Image, progress: Progress) -> str:
        """The image's identity, after building or pulling it if need be."""

    @abstractmethod
    def probe(self, identity: str) -> None:
        """Raise an error if no container could work on a job folder."""

    @abstractmethod
    def save(self, image: Image, identity: str, folder: Path) -> None:
        """Write the image to a file in the folder."""

    @abstractmethod
    def load(self, image: Image, folder: Path, progress: Progress) -> str:
        """Take the image from a folder that `save` wrote; return its identity."""


def last_lines(log: str) -> str:
    """The end of a log, indented to follow a message."""
    return "".join(f"\n  {line}" for line in log.strip().splitlines()[-QUOTED_LINES:])


def container_of(method: Method) -> Container:
    assert isinstance(method.implementation, Container)
    return method.implementation


def image_of(method: Method) -> Image:
    """A container method's image, or an error that says how to supply one."""
    if (image := container_of(method).image) is None:
        raise EnrichbenchError(
            f"{method.name} comes without an image. Name one that has "
            f"{container_of(method).supply or 'its package'}, as in "
            f"{method.name}[image=IMAGE], or run it on this machine with --runtime local"
        )
    return image


def command_line(container: Container, job: str, out: str) -> list[str]:
    """The method's command with its placeholders filled, followed by the two folders."""
    adapter = f"{job}/code/{container.files[0].name}" if container.files else ""
    filled = [
        word.replace("{kit}", f"{job}/kit").replace("{adapter}", adapter)
        for word in container.command
    ]
    return [*filled, job, out]


def environment(scratch: str, kept: str | Path | None = None) -> dict[str, str]:
    """The variables that every command gets, given its folders as the command sees them."""
    # The locale and Python's hash seed decide the order of strings, and so that of sums.
    repeatable = {"LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0"}
    lasting = {"ENRICHBENCH_KEPT": str(kept)} if kept else {}
    return {**ONE_THREAD, **repeatable, **lasting, "TMPDIR": scratch, "HOME": scratch}
