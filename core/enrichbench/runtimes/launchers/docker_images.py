"""Building, pulling, saving and loading images with a Docker engine."""

import contextlib
import logging
import os
import shutil
import tempfile
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import docker
import docker.errors
import docker.utils

from enrichbench.base.digests import checksum, digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import file_stem, replacing
from enrichbench.base.offline import require_online
from enrichbench.registry.records import Image
from enrichbench.runtimes.launchers.base import Progress

BASE_LABEL = "org.enrichbench.base"
ADAPTER_FOLDER = "adapters"
CLIENT_SECONDS = 600


def connect() -> docker.DockerClient:
    """A client of the engine that the environment names, once that has answered."""
    client = docker.from_env(timeout=CLIENT_SECONDS)
    client.ping()
    return client


def context_files(context: Path) -> list[Path]:
    """What goes into an image. Adapters are copied into each job instead, and need no rebuild."""
    skipped = {ADAPTER_FOLDER, "__pycache__"}
    relative = (path.relative_to(context) for path in context.rglob("*") if path.is_file())
    return sorted(path for path in relative if skipped.isdisjoint(path.parts))


def image_tag(image: Image) -> str:
    """An image's tag. For a built one it is a digest of its files, so an edit means a new build."""
    if image.context is None:
        assert image.reference is not None
        return image.reference
    if not (image.context / "Dockerfile").is_file():
        raise EnrichbenchError(f"{image.context}: no Dockerfile for the image {image.name}")
    files = {f.as_posix(): checksum(image.context / f) for f in context_files(image.context)}
    return f"enrichbench/{image.name.lower()}:{digest(files)[:12]}"


def saved_file(folder: Path, image: Image, suffix: str) -> Path:
    """Where `images(save=folder)` puts an image."""
    return folder / f"{file_stem(image_tag(image))}{suffix}"


def find_image(client: docker.DockerClient, image: Image, base: str | None) -> str | None:
    """The image's id, if the engine has it, and on the base that is asked for."""
    tag = image_tag(image)
    for name in dict.fromkeys([tag, _loaded_name(tag)]):
        with contextlib.suppress(docker.errors.ImageNotFound):
            found = client.images.get(name)
            if image.context is None or base in (None, found.labels.get(BASE_LABEL)):
                return str(found.id)
    return None


def ensure_image(
    client: docker.DockerClient, image: Image, base: str | None, progress: Progress
) -> str:
    """The image's id, after building or pulling it if it is absent or on another base."""
    if found := find_image(client, image, base):
        return found
    tag = image_tag(image)
    action = "pull" if image.context is None else "build"
    require_online(f"{action} {tag}")
    try:
        if image.context is None:
            _pull(client, tag, progress)
        else:
            _build(client, image.context, tag, base, progress)
        return str(client.images.get(tag).id)
    except docker.errors.DockerException as error:
        hint = "" if image.context is None else "\nWithout a registry, name a local base: --base."
        cause = getattr(error, "explanation", None) or error
        raise EnrichbenchError(f"could not {action} {tag}: {cause}{hint}") from None


def _pull(client: docker.DockerClient, tag: str, progress: Progress) -> None:
    # BioContainers are built for amd64 alone.
    emulated = "/biocontainers/" in tag and client.version().get("Arch") != "amd64"
    if emulated:
        logging.getLogger(__name__).warning("%s will be emulated, which distorts CPU times", tag)
    platform = "linux/amd64" if emulated else None
    events = client.api.pull(tag, stream=True, decode=True, platform=platform)
    _follow(events, f"pulling {tag}", progress)


def save_image(client: docker.DockerClient, image_id: str, archive: Path) -> None:
    with replacing(archive) as temporary, temporary.open("wb") as stream:
        stream.writelines(client.api.get_image(image_id))


def load_image(client: docker.DockerClient, image: Image, archive: Path) -> str:
    """Load an archive, and tag it so that `find_image` finds it; return its id."""
    with archive.open("rb") as stream:
        loaded = client.images.load(stream)
    if len(loaded) != 1:
        raise EnrichbenchError(f"{archive} holds {len(loaded)} images, not one")
    loaded[0].tag(*docker.utils.parse_repository_tag(_loaded_name(image_tag(image))))
    return str(loaded[0].id)


def _loaded_name(tag: str) -> str:
    """The tag for a loaded image, which unlike a pulled one cannot have a registry's digest."""
    return f"enrichbench/loaded:{digest(tag)[:12]}" if "sha256:" in tag else tag


def _build(
    client: docker.DockerClient, context: Path, tag: str, base: str | None, progress: Progress
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for file in context_files(context):
            (Path(folder) / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(context / file, Path(folder) / file)
        # Behind a proxy that re-signs traffic, pip in the build needs the host's certificates.
        bundle = os.environ.get("PIP_CERT") or os.environ.get("SSL_CERT_FILE")
        certificates = Path(bundle).read_bytes() if bundle and Path(bundle).is_file() else b""
        (Path(folder) / "host-certificates.pem").write_bytes(certificates)
        events = client.api.build(
            path=folder,
            tag=tag,
            buildargs={"BASE": base} if base else {},
            labels={BASE_LABEL: base or ""},
            network_mode="host",
            rm=True,
            forcerm=True,
            decode=True,
        )
        _follow(events, f"building {tag}", progress)


def _follow(events: Iterable[dict[str, Any]], title: str, progress: Progress) -> None:
    """Pass on the progress of a build or pull. An error is raised with the lines before it."""
    recent: deque[str] = deque(maxlen=15)
    progress(title)
    for event in events:
        if "error" in event:
            raise docker.errors.DockerException("\n".join([event["error"], *recent]))
        text = event.get("stream") or f"{event.get('status', '')} {event.get('progress', '')}"
        if lines := text.strip().splitlines():
            recent.extend(lines)
            progress(f"{title}: {lines[-1]}")
