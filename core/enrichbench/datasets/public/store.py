"""Where fetched files are kept, each beside a record of where it came from."""

import json
import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from enrichbench.base.digests import checksum
from enrichbench.base.files import cache_folder, replacing

log = logging.getLogger(__name__)
RECORD_SUFFIX = ".source.json"


@dataclass(frozen=True)
class Origin:
    """The addresses that a file was made from, their releases, and the SHA-256 of the replies."""

    source: str
    release: str
    checksum: str

    @classmethod
    def joined(cls, parts: Iterable["Origin"]) -> "Origin":
        """The origin of a file that was made from several others."""
        fields = zip(*(asdict(part).values() for part in parts), strict=True)
        return cls(*("; ".join(values) for values in fields))


def stored(*parts: str) -> Path:
    """A path in the cache's folder of downloads."""
    return cache_folder("public").joinpath(*parts)


def record_file(path: Path) -> Path:
    """Where the record of a file's origin is kept."""
    return path.parent / f"{path.name}{RECORD_SUFFIX}"


def record(path: Path, origin: Origin) -> None:
    """Note where a file came from, with the checksum that later proves it to be unchanged."""
    with replacing(record_file(path)) as temporary:
        content = {**asdict(origin), "stored": checksum(path)}
        temporary.write_text(json.dumps(content, indent=1), encoding="utf-8")


def origin_of(path: Path) -> Origin | None:
    """Where a file was fetched from; None if it was not, or has been edited since."""
    try:
        content = json.loads(record_file(path).read_bytes())
        if content["stored"] != checksum(path):
            return None
        return Origin(content["source"], content["release"], content["checksum"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def is_complete(path: Path) -> bool:
    """Whether a file was fetched whole. Its record is written last."""
    return path.exists() and record_file(path).exists()


def ensure(path: Path, make: Callable[[Path], Origin], title: str = "") -> Origin:
    """The origin of a file, which `make` writes unless the cache holds it unchanged."""
    if origin := origin_of(path):
        return origin
    with locked(path):
        if not (origin := origin_of(path)):
            log.info("fetching %s", title or path.name)
            origin = make(path)
            record(path, origin)
    return origin


def copy(source: Path, target: Path) -> None:
    """Copy a fetched file together with its record."""
    for old, new in ((source, target), (record_file(source), record_file(target))):
        with replacing(new) as temporary:
            shutil.copyfile(old, temporary)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a file's lock, so that jobs which start together wait for one download."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        yield
