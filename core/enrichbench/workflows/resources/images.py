"""Getting images ready ahead of a run, and carrying them to machines without a network."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.progress import Watcher
from enrichbench.registry.contestants import Choice, resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.records import Container, Image, Method
from enrichbench.runtimes.launchers import launcher_named
from enrichbench.runtimes.launchers.base import ImageLauncher, image_of
from enrichbench.runtimes.launchers.docker_images import image_tag, saved_file


@heeding_offline
def images(
    methods: str | Iterable[Choice] | None = None,
    *,
    base: str | None = None,
    runtime: str = "docker",
    save: str | Path | None = None,
    load: str | Path | None = None,
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """Build or pull the images of container methods, ahead of a run.

    An image that fails does not stop the others, and is an error at the end.

    Parameters
    ----------
    methods
        Their labels. By default all that have an image, or all whose image `load` holds.
    base
        The base of images that are built; by default the one in each Dockerfile.
    runtime
        `docker` or `apptainer`.
    save
        A folder to write the images to as well, for a machine without a network.
    load
        A folder that `save` wrote, to take the images from instead.
    watcher
        A `Watcher` that is told of progress.
    offline
        Whether to refuse any pull or build.

    Returns
    -------
    pandas.DataFrame
        A row for each container `method`, with the tag of its `image` and that image's `id`.

    Examples
    --------
    >>> enrichbench.images("fisher@r", save="images")  # doctest: +SKIP
    """
    launcher = launcher_named(runtime, base)
    if not isinstance(launcher, ImageLauncher):
        raise EnrichbenchError(f"the runtime {runtime} uses no images; choose docker or apptainer")
    source = None if load is None else Path(load)
    if source is not None and not source.is_dir():
        raise EnrichbenchError(f"{source}: no such folder")
    chosen = _chosen(methods, source)
    wanted = {label: image_of(method) for label, method in chosen.items()}
    if chosen:
        launcher.require_engine(list(chosen.values()))
    target = None if save is None else _made(Path(save))
    progress = (watcher or Watcher()).status
    ids: dict[Image, str] = {}
    faults: dict[Image, str] = {}
    for image in dict.fromkeys(wanted.values()):
        try:
            if source is None:
                ids[image] = launcher.obtain(image, progress)
            else:
                ids[image] = launcher.load(image, source, progress)
            if target is not None:
                progress(f"saving {image_tag(image)}")
                launcher.save(image, ids[image], target)
        except (EnrichbenchError, OSError) as error:
            users = listing(label for label in wanted if wanted[label] == image)
            faults[image] = f"{image.name}, for {users}: {error}"
    if faults:
        ready = listing(image.name for image in ids if image not in faults) or "none"
        title = f"these images failed: {', '.join(image.name for image in faults)}. Ready: {ready}."
        raise EnrichbenchError("\n".join([title, *faults.values()]))
    rows = [(label, image_tag(image), ids[image]) for label, image in wanted.items()]
    return pd.DataFrame(rows, columns=["method", "image", "id"])


def _chosen(choices: str | Iterable[Choice] | None, source: Path | None) -> dict[str, Method]:
    """The container methods that were asked for, by label."""
    registry = discover()
    if choices:
        named = resolve(choices, registry)
        return {each.label: each.method for each in named if not each.method.is_native}
    found = {
        name: method
        for name, method in sorted(registry.methods.items())
        if isinstance(method.implementation, Container) and method.implementation.image
    }
    if source is None:
        return found
    held = {name: method for name, method in found.items() if _holds(source, image_of(method))}
    if not held:
        raise EnrichbenchError(
            f"{source} holds no image of an installed method. Write it with `enrichbench images "
            "--save`, under the same versions of enrichbench and its plugins"
        )
    return held


def _holds(folder: Path, image: Image) -> bool:
    return any(saved_file(folder, image, suffix).is_file() for suffix in (".tar", ".sif"))


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EnrichbenchError(f"cannot save images in {folder}: {error.strerror}") from None
    return folder
