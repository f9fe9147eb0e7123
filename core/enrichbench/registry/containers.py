"""Container methods from a registry file."""

from dataclasses import field
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.registry.records import (
    NEED_SETTINGS,
    Container,
    Description,
    Image,
    Method,
    Setting,
)


class ImageEntry(Record):
    """An image in a registry file: a folder to `build` it from, or a reference to `pull`."""

    build: Path | None = None
    pull: str | None = None

    @pydantic.model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.build is None) == (self.pull is None):
            raise ValueError("give either build or pull")
        return self


@pydantic.dataclasses.dataclass(
    frozen=True, kw_only=True, config={"extra": "forbid", "coerce_numbers_to_str": True}
)
class MethodEntry(Description):
    """A method in a registry file. docs/containers.md describes the keys."""

    image: str | None = None
    command: Annotated[list[str], pydantic.Field(min_length=1)]
    adapter: Path | None = None
    helpers: tuple[Path, ...] = ()
    needs: tuple[str, ...]
    adjusts: bool = False
    gaps: bool = False
    keeps: bool = False
    supply: str = ""
    settings: dict[str, bool | int | float | str] = field(default_factory=dict)


class RegistryFile(Record):
    """A registry.yaml. `templates` is a place for YAML anchors, and is not read."""

    templates: dict[str, Any] = pydantic.Field(default_factory=dict)
    images: dict[str, ImageEntry] = pydantic.Field(default_factory=dict)
    methods: dict[str, MethodEntry]


def container_methods(path: Path) -> list[Method]:
    """Read the container methods of a registry file, as `register_methods` returns them.

    Parameters
    ----------
    path
        The YAML file. The paths within it are relative to its folder.

    Returns
    -------
    list of Method
        A record for each entry under `methods`.
    """
    registry = read_yaml(path, RegistryFile)
    images = {
        name: Image(name, entry.build and path.parent / entry.build, entry.pull)
        for name, entry in registry.images.items()
    }
    methods = []
    for name, entry in registry.methods.items():
        if entry.image is not None and entry.image not in images:
            raise EnrichbenchError(f"{path}: {name}: {unknown('image', entry.image, images)}")
        files = tuple(path.parent / file for file in (entry.adapter, *entry.helpers) if file)
        if absent := [file for file in files if not file.is_file()]:
            raise EnrichbenchError(f"{path}: {name}: no such file: {absent[0]}")
        if len({file.name for file in files}) < len(files):
            raise EnrichbenchError(
                f"{path}: {name}: two of its files have one name, and they go into one folder"
            )
        image = images.get(entry.image or "")
        container = Container(image, tuple(entry.command), files, entry.keeps, entry.supply)
        settings = {key: setting_of(key, value) for key, value in entry.settings.items()}
        try:
            methods.append(
                Method(
                    name,
                    entry.needs,
                    container,
                    settings,
                    entry.adjusts,
                    gaps=entry.gaps,
                    **entry.described(),
                )
            )
        except EnrichbenchError as error:
            raise EnrichbenchError(f"{path}: {error}") from None
    return methods


def setting_of(name: str, default: object) -> Setting:
    """A setting that the host also knows, such as `permutations`, keeps the host's limits."""
    known = NEED_SETTINGS.get(name)
    if known and type(known.default) is type(default):
        return known._replace(default=default)
    return Setting(default, type(default))
