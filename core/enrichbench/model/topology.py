"""Pathway diagrams as drawn, from which each method derives its own graph."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from enrichbench.base.digests import digest

COMPONENT_MARK = "+"


class Entry(NamedTuple):
    """A box in a diagram. Its genes are its own or, for a group, those of its components."""

    id: str
    genes: tuple[str, ...]
    is_group: bool = False

    @property
    def components(self) -> list[str]:
        """The ids of a group's gene entries. Its id lists them after its own, as in `57+12+13`."""
        return self.id.split(COMPONENT_MARK)[1:]


class Relation(NamedTuple):
    """An arrow between two entry ids. An end that is not among the entries holds no genes."""

    source: str
    target: str
    type: str
    subtypes: tuple[str, ...]


class Pathway(NamedTuple):
    """Entries and relations, both in file order."""

    entries: tuple[Entry, ...]
    relations: tuple[Relation, ...]
    has_reactions: bool = False


@dataclass(frozen=True, eq=False)
class Topology:
    """Pathways by the name of their gene set."""

    pathways: Mapping[str, Pathway]

    @cached_property
    def digest(self) -> str:
        return digest(dict(self.pathways))

    def __reduce__(self) -> tuple[object, tuple[bytes, str]]:
        """Pickle the pathways only once: they are sent with every task, and have many parts."""
        return _received, (self._pickled, self.digest)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(dict(self.pathways))


# A worker gets the same topology with task after task, and rebuilds it only once.
_unpickled = lru_cache(maxsize=4)(pickle.loads)


def _received(pathways: bytes, known_digest: str) -> Topology:
    topology = Topology(dict(_unpickled(pathways)))
    # This fills the cached property, so that the worker need not compute it again.
    vars(topology)["digest"] = known_digest
    return topology
