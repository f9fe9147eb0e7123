"""Apptainer's image files, each made once and kept in the cache."""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder, file_stem, replacing
from enrichbench.runtimes.launchers.base import last_lines
from enrichbench.runtimes.launchers.folders import owned_folder

PREFIX = "sif:"


def program() -> str:
    """Apptainer, which many clusters have under its earlier name."""
    return next(filter(shutil.which, ("apptainer", "singularity")), "apptainer")


def sif_path(identity: str) -> Path:
    """Where the cache keeps the image of this identity."""
    return cache_folder("sif") / f"{identity.removeprefix(PREFIX)}.sif"


def remember(tag: str, identity: str, base: str | None) -> str:
    """Note which file a tag stands for, so that it can be found without an engine or a network."""
    # The note under the identity proves that the file is ours once the tag has moved on.
    for name in (identity, tag):
        with replacing(_note(name)) as temporary:
            temporary.write_text(json.dumps({"tag": name, "id": identity, "base": base}))
    return identity


def cached_files() -> set[Path]:
    """The notes in the cache, and the images that they name."""
    files = set()
    for path in cache_folder("sif").glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            note = json.loads(path.read_text())
            if path == _note(note["tag"]) and re.fullmatch(f"{PREFIX}[0-9a-f]{{64}}", note["id"]):
                files |= {path, sif_path(note["id"])}
    return set(filter(os.path.lexists, files))


def recall(tag: str, base: str | None) -> str | None:
    """The cached image of this tag, unless it is known to be on another base."""
    try:
        note = json.loads(_note(tag).read_text())
        fits = base is None or note["base"] in (None, base)
        return note["id"] if fits and sif_path(note["id"]).is_file() else None
    except (OSError, ValueError, KeyError):
        return None


def from_file(path: Path, *, copy: bool) -> str:
    """Put a copy of a ready image, or a link to it, into the cache; return its identity."""
    identity = PREFIX + checksum(path)
    with replacing(sif_path(identity)) as temporary:
        if copy:
            shutil.copyfile(path, temporary)
        else:
            temporary.symlink_to(path.resolve())
    return identity


def from_archive(content: str, write_archive: Callable[[Path], object]) -> str:
    """Convert an archive of `docker save`, unless one with this digest was converted before."""
    identity = PREFIX + content.removeprefix("sha256:")
    path = sif_path(identity)
    with FileLock(path.with_suffix(".lock")):
        if not path.is_file():
            with owned_folder() as folder, replacing(path) as temporary:
                write_archive(folder / "image.tar")
                shutil.move(_build("docker-archive:image.tar", folder), temporary)
    return identity


def from_registry(reference: str) -> str:
    """Pull an image into the cache; return its identity."""
    with owned_folder() as folder:
        built = _build(reference if "://" in reference else f"docker://{reference}", folder)
        identity = PREFIX + checksum(built)
        with replacing(sif_path(identity)) as temporary:
            shutil.move(built, temporary)
    return identity


def _note(tag: str) -> Path:
    return cache_folder("sif") / f"{file_stem(tag)}.json"


def _build(source: str, folder: Path) -> Path:
    # Unpacking needs room on a disk, which the /tmp of a cluster's node often lacks. But
    # Apptainer passes that path to a shell, so it gets only one that needs no quoting.
    plain = shlex.quote(str(folder)) == str(folder)
    variables = {"APPTAINER_TMPDIR": str(folder), **os.environ} if plain else None
    done = subprocess.run(
        [program(), "build", "--disable-cache", "image.sif", source],
        cwd=folder,
        env=variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise EnrichbenchError(f"apptainer could not build from {source}:{last_lines(done.stderr)}")
    return folder / "image.sif"
