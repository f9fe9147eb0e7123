"""Finding what a package declares, so that a new module needs no entry in a list."""

import importlib
import pkgutil
from collections.abc import Iterator


def values_in(package: str) -> Iterator[object]:
    """Import every module of a package, and yield their top-level values."""
    for info in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        yield from list(vars(importlib.import_module(info.name)).values())
