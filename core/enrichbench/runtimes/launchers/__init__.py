"""Ways to start a command over a job folder."""

from pkgutil import resolve_name

from enrichbench.base.errors import unknown
from enrichbench.runtimes.launchers.base import Launcher

# By name, as Docker's library takes long to load and most runs have no container.
LAUNCHERS = {"docker": "DockerLauncher", "apptainer": "ApptainerLauncher", "local": "LocalLauncher"}


def known_runtime(name: str) -> str:
    """The name, if it is that of a runtime."""
    if name not in LAUNCHERS:
        raise unknown("runtime", name, LAUNCHERS)
    return name


def launcher_named(name: str, base_image: str | None = None) -> Launcher:
    """A runtime's launcher, which builds any images on `base_image`."""
    launcher = resolve_name(f"{__name__}.{known_runtime(name)}:{LAUNCHERS[name]}")
    return launcher(base_image)
