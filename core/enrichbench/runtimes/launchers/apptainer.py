"""Containers under Apptainer, which clusters have in place of Docker."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import docker.errors

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import replacing
from enrichbench.base.offline import require_online
from enrichbench.model import Status
from enrichbench.registry.records import Container, Image, Method
from enrichbench.runtimes.launchers import sif
from enrichbench.runtimes.launchers.base import (
    ImageLauncher,
    JobFolders,
    Limits,
    Progress,
    Running,
    command_line,
    environment,
    last_lines,
)
from enrichbench.runtimes.launchers.docker_images import (
    connect,
    ensure_image,
    find_image,
    image_tag,
    save_image,
    saved_file,
)
from enrichbench.runtimes.launchers.folders import make_folders, owned_folder
from enrichbench.runtimes.launchers.processes import process_tree, trial_limits, wait_for

# Folders are named relative to the scratch folder, where Apptainer starts, because its options
# cannot hold a path with a comma or a colon.
ISOLATION = (
    *("--containall", "--cleanenv", "--no-eval"),
    *("--no-privs", "--drop-caps", "all"),
    *("--net", "--network", "none"),
    *("--no-mount", "tmp,cwd,hostfs,bind-paths"),
    *("--bind", "../job:/job:ro", "--bind", "../out:/out"),
    *("--home", "../scratch:/tmp", "--pwd", "/tmp"),
)
# Apptainer reads any option from a variable, and sites use that to mount their file systems.
HARMLESS_VARIABLES = ("_TMPDIR", "_CACHEDIR", "_CONFIGDIR")


class ApptainerLauncher(ImageLauncher):
    """Runs image files from the cache, which come from a Docker engine, a registry or a folder."""

    def require_engine(self, methods: Sequence[Method]) -> None:
        if shutil.which(sif.program()) is None:
            raise EnrichbenchError(
                f"there is no apptainer or singularity on PATH, and it is needed for "
                f"{listing(dict.fromkeys(method.name for method in methods))}. Load or install "
                "it, or choose another --runtime"
            )

    def obtain(self, image: Image, progress: Progress) -> str:
        tag = image_tag(image)
        if image.context is None and tag.endswith(".sif") and "://" not in tag:
            if not Path(tag).is_file():
                raise EnrichbenchError(f"{tag}: no such file")
            return sif.from_file(Path(tag), copy=False)
        base = self.base_image if image.context else None
        cached = sif.recall(tag, base)
        # The engine comes before the cache, since a tag there may have moved to a newer image.
        if found := self._from_engine(image, progress, build=not cached and bool(image.context)):
            return sif.remember(tag, found, base or "")
        if cached:
            return cached
        if image.context is not None:
            raise EnrichbenchError(
                f"{tag} is built from a Dockerfile, and no Docker engine answers. Where one does, "
                "run `enrichbench images --save DIR`; then here, "
                "`enrichbench images --runtime apptainer --load DIR`"
            )
        require_online(f"pull {tag}")
        progress(f"pulling {tag}")
        return sif.remember(tag, sif.from_registry(tag), None)

    def save(self, image: Image, identity: str, folder: Path) -> None:
        with replacing(saved_file(folder, image, ".sif")) as temporary:
            shutil.copyfile(sif.sif_path(identity), temporary)

    def load(self, image: Image, folder: Path, progress: Progress) -> str:
        tag = image_tag(image)
        ready, archive = saved_file(folder, image, ".sif"), saved_file(folder, image, ".tar")
        progress(f"loading {tag}")
        if ready.is_file():
            identity = sif.from_file(ready, copy=True)
        elif archive.is_file():
            source = archive.resolve()
            identity = sif.from_archive(checksum(source), lambda path: path.symlink_to(source))
        else:
            raise EnrichbenchError(f"{folder} has neither {archive.name} nor {ready.name}")
        self.probe(identity)
        return sif.remember(tag, identity, None)

    def probe(self, identity: str) -> None:
        with owned_folder() as root:
            folders = make_folders(root, Container(None, ()))
            command = ["/bin/sh", "-c", ":"]
            with _contained("exec", identity, command, folders, trial_limits()) as running:
                if wait_for(running).status is not Status.OK:
                    log = last_lines(running.log())
                    raise EnrichbenchError(f"Apptainer cannot start a container here:{log}")

    def start(
        self, image: str, container: Container, folders: JobFolders, limits: Limits
    ) -> AbstractContextManager[Running]:
        # `run` keeps the entrypoint, through which BioContainers activate conda.
        return _contained("run", image, command_line(container, "/job", "/out"), folders, limits)

    def _from_engine(self, image: Image, progress: Progress, *, build: bool) -> str | None:
        """Convert the image that a Docker engine has or can `build`; None if there is neither."""
        if "://" in image_tag(image):
            return None
        try:
            client = connect()
        except (docker.errors.DockerException, OSError):
            return None
        with contextlib.closing(client):
            if build:
                ensure_image(client, image, self.base_image, progress)
            if (found := find_image(client, image, self.base_image)) is None:
                return None
            progress(f"converting {image_tag(image)} for Apptainer")
            return sif.from_archive(found, lambda path: save_image(client, found, path))


def _contained(
    verb: str, identity: str, command: Sequence[str], folders: JobFolders, limits: Limits
) -> AbstractContextManager[Running]:
    """Start a command in an image, with Apptainer's `verb`: `run` or `exec`."""
    outside = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("APPTAINER", "SINGULARITY"))
        or (name.endswith(HARMLESS_VARIABLES) and "ENV_" not in name)
    }
    # --home sets HOME, and Apptainer refuses any other way.
    prefix = f"{sif.program().upper()}ENV_"
    variables = environment("/tmp", "/kept" if folders.kept else None)
    inside = {prefix + k: v for k, v in variables.items() if k != "HOME"}
    line = [sif.program(), verb, *ISOLATION]
    if folders.kept:
        line.append(f"--bind={os.path.relpath(folders.kept, folders.scratch)}:/kept")
    line += [str(sif.sif_path(identity)), *command]
    # Apptainer's own --memory needs control groups that clusters rarely delegate to users.
    return process_tree(line, outside | inside, folders, limits.memory)
