"""Where an installed plugin came from, and so whether others can install it too."""

import json
from importlib.metadata import Distribution, entry_points
from typing import Any

from enrichbench.registry.hooks import ENTRY_POINT_GROUP


def requirement_of(package: Distribution) -> str:
    """How pip would get exactly this package: by its version, or by its repository and commit."""
    source = _direct_source(package)
    if not _is_remote_repository(source):
        return f"{package.name}=={package.version}"
    vcs = source["vcs_info"]
    folder = f"#subdirectory={source['subdirectory']}" if "subdirectory" in source else ""
    return f"{package.name} @ {vcs['vcs']}+{source['url']}@{vcs['commit_id']}{folder}"


def doubtful_requirements() -> set[str]:
    """The requirements of the plugins that were installed from a folder or a file.

    Such a requirement is a name and a version, which PyPI may lack or may have from someone else.
    enrichbench itself is left out, as whoever reads a scorecard has it already.
    """
    packages = [entry.dist for entry in entry_points(group=ENTRY_POINT_GROUP) if entry.dist]
    doubtful = set()
    for package in packages:
        source = _direct_source(package)
        if source and not _is_remote_repository(source) and package.name != "enrichbench":
            doubtful.add(requirement_of(package))
    return doubtful


def _direct_source(package: Distribution) -> dict[str, Any]:
    """What the installer noted of a package's source. It notes nothing of one from an index."""
    return json.loads(package.read_text("direct_url.json") or "{}")


def _is_remote_repository(source: dict[str, Any]) -> bool:
    return "vcs_info" in source and not source["url"].startswith("file:")
