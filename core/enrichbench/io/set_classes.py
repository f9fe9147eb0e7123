"""The class of each gene set, from KEGG's hierarchy or from a table."""

import re
from collections.abc import Iterable
from pathlib import Path

import pydantic

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.tables import read_table


class _Node(pydantic.BaseModel):
    """A class, subclass or pathway in KEGG's hierarchy."""

    name: str
    children: list["_Node"] = []


def kegg_subclasses(path: Path) -> dict[str, str]:
    """The subclass of each map number in br08901. Raises ValueError for any other file."""
    classes = _Node.model_validate_json(path.read_bytes()).children
    subclasses = (each for top in classes for each in top.children)
    if found := {leaf.name[:5]: each.name for each in subclasses for leaf in each.children}:
        return found
    raise ValueError("it lists no pathway")


def read_classes(path: Path, names: Iterable[str]) -> list[str]:
    """Each set's class, or ''."""
    if path.suffix != ".json":
        known = dict(read_table(path, ("gene_set", "class"))[["gene_set", "class"]].to_numpy())
        return [known.get(name, "") for name in names]
    try:
        numbered = kegg_subclasses(path)
    except ValueError:
        raise EnrichbenchError(f"{path}: not KEGG's hierarchy of pathways, br08901") from None
    # The hierarchy has a pathway's number without its species, as 05010 for hsa05010.
    matches = (re.match(r"(?:path:)?[a-z]{2,4}(\d{5})", name) for name in names)
    return [numbered.get(match[1], "") if match else "" for match in matches]
