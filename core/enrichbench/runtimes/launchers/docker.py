"""Containers on a Docker engine, or on Podman through its socket."""

import contextlib
import os
import sys
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import docker
import docker.errors
import docker.models.containers
from docker.types import LogConfig, Mount

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import cache_folder
from enrichbench.model import Status
from enrichbench.registry.records import Container, Image, Method
from enrichbench.runtimes.launchers.base import (
    OUT_OF_MEMORY,
    Exit,
    ImageLauncher,
    JobFolders,
    Limits,
    Progress,
    Running,
    command_line,
    environment,
    exit_of,
)
from enrichbench.runtimes.launchers.docker_images import (
    connect,
    ensure_image,
    load_image,
    save_image,
    saved_file,
)
from enrichbench.runtimes.launchers.folders import owned_folder
from enrichbench.runtimes.owners import is_orphan, owner_mark

OWNER_LABEL = "org.enrichbench.owner"


class DockerLauncher(ImageLauncher):
    """Runs each job in a read-only container, without a network or privileges."""

    def require_engine(self, methods: Sequence[Method]) -> None:
        try:
            connect().close()
        except (docker.errors.DockerException, OSError):
            raise EnrichbenchError(
                f"no Docker engine answers, and one is needed for "
                f"{listing(dict.fromkeys(method.name for method in methods))}. Start Docker, point "
                "DOCKER_HOST at Podman's socket, use this machine's own programs with --runtime "
                "local, or choose native methods (those without @)"
            ) from None

    def obtain(self, image: Image, progress: Progress) -> str:
        with _engine(f"get {image.name}") as client:
            return ensure_image(client, image, self.base_image, progress)

    def probe(self, identity: str) -> None:
        if ":" in (jobs := cache_folder("jobs")).as_posix().removeprefix(jobs.drive):
            raise EnrichbenchError(
                f"Docker cannot mount {jobs}, which holds a colon; set ENRICHBENCH_CACHE"
            )
        with _engine("create a container") as client:
            _probe_mounts(client, identity)

    def save(self, image: Image, identity: str, folder: Path) -> None:
        with _engine(f"save {image.name}") as client:
            save_image(client, identity, saved_file(folder, image, ".tar"))

    def load(self, image: Image, folder: Path, progress: Progress) -> str:
        archive = saved_file(folder, image, ".tar")
        if not archive.is_file():
            raise EnrichbenchError(f"{folder} has no {archive.name}")
        progress(f"loading {archive.name}")
        with _engine(f"load {archive}") as client:
            return load_image(client, image, archive)

    @contextlib.contextmanager
    def start(
        self, image: str, container: Container, folders: JobFolders, limits: Limits
    ) -> Iterator[Running]:
        # The z option relabels for SELinux, which is safe on folders made for this job.
        volumes = {
            str(folders.job): {"bind": "/job", "mode": "ro,z"},
            str(folders.out): {"bind": "/out", "mode": "rw,z"},
            str(folders.scratch): {"bind": "/tmp", "mode": "rw,z"},
        }
        if folders.kept:
            volumes[str(folders.kept)] = {"bind": "/kept", "mode": "rw,z"}
        with contextlib.closing(connect()) as client:
            options = {
                "command": command_line(container, "/job", "/out"),
                "volumes": volumes,
                "working_dir": "/tmp",
                "environment": environment("/tmp", "/kept" if folders.kept else None),
                "user": _user(client),
                "network_mode": "none",
                "read_only": True,
                "cap_drop": ["ALL"],
                "security_opt": ["no-new-privileges"],
                "init": True,
                "mem_limit": limits.memory,
                "memswap_limit": limits.memory,
                "log_config": LogConfig(type="json-file", config={"max-size": "5m"}),
            }
            with _created(client, image, options) as created:
                created.start()
                yield _RunningContainer(created)

    def remove_orphans(self) -> None:
        # This tidies up after other failures, and must not hide them if the engine has gone.
        with (
            contextlib.suppress(docker.errors.DockerException, OSError),
            contextlib.closing(connect()) as client,
        ):
            for found in client.api.containers(all=True, filters={"label": OWNER_LABEL}):
                if is_orphan(found["Labels"][OWNER_LABEL]):
                    _remove(client, found["Id"])


class _RunningContainer(Running):
    """A started container, whose state is asked of the engine."""

    def __init__(self, container: docker.models.containers.Container) -> None:
        self._container = container

    def poll(self) -> Exit | None:
        try:
            self._container.reload()
        except docker.errors.NotFound:
            return Exit(Status.FAILED, "the container was removed from outside")
        state = self._container.attrs["State"]
        if state["Running"]:
            return None
        if state.get("OOMKilled"):
            return OUT_OF_MEMORY
        return exit_of(state["ExitCode"])

    def log(self) -> str:
        try:
            return self._container.logs(tail=200).decode(errors="replace")
        except docker.errors.APIError:
            return ""


@contextlib.contextmanager
def _engine(action: str) -> Iterator[docker.DockerClient]:
    """A connection, whose errors tell the user which `action` failed."""
    try:
        with contextlib.closing(connect()) as client:
            yield client
    except (docker.errors.DockerException, OSError) as error:
        cause = getattr(error, "explanation", None) or error
        raise EnrichbenchError(f"could not {action}: {cause}") from None


@contextlib.contextmanager
def _created(
    client: docker.DockerClient, image: str, options: dict[str, Any]
) -> Iterator[docker.models.containers.Container]:
    """A container that is marked as this process's, and removed when the block ends."""
    # The name is chosen first, because a create that times out can still leave a container.
    name = f"enrichbench-{uuid.uuid4().hex[:16]}"
    try:
        yield client.containers.create(
            image, name=name, labels={OWNER_LABEL: owner_mark()}, **options
        )
    finally:
        _remove(client, name)


def _remove(client: docker.DockerClient, name: str) -> None:
    try:
        client.api.remove_container(name, force=True, v=True)
    except docker.errors.APIError as error:
        already_going = error.status_code in (404, 409)
        if not already_going:
            raise


def _user(client: docker.DockerClient) -> str | None:
    """The container's user whose files belong to the caller."""
    if sys.platform == "win32":
        return None
    # A rootless engine maps the container's root to the caller.
    rootless = any("rootless" in option for option in client.info().get("SecurityOptions") or [])
    return "0:0" if rootless else f"{os.getuid()}:{os.getgid()}"


def _probe_mounts(client: docker.DockerClient, image: str) -> None:
    """Raise an error if the engine cannot see this machine's job folders."""
    with owned_folder() as folder:
        options = {"command": ["true"], "mounts": [Mount("/job", str(folder), type="bind")]}
        try:
            with _created(client, image, options):
                pass
        except docker.errors.APIError as error:
            if "mount" not in str(error.explanation).lower():
                raise
            raise EnrichbenchError(
                f"the Docker engine cannot see {cache_folder('jobs')}: {error.explanation}. Use an "
                "engine on this machine, and set ENRICHBENCH_CACHE to a folder shared with it"
            ) from None
