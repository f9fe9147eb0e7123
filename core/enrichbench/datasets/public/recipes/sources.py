"""The content of a recipe's places: downloaded, checked, unpacked and parsed."""

import gzip
import io
import re
import tarfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.memo import Memo
from enrichbench.datasets.public import geo, replies
from enrichbench.datasets.public.recipes import Place, Recipe
from enrichbench.datasets.public.rfiles import lazy_object, node_of, parse_r
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.io.gene_ids.species import human_entrez_ids

_VERSION = re.compile(r"(?<=\d)\.\d+$")
_AR_HEADER, _AR_START = 60, 8


class Sources:
    """Reads a recipe's places. `used` collects the origins of what was read."""

    def __init__(self, recipe: Recipe, web: Web) -> None:
        self._recipe, self._web = recipe, web
        self.used: list[Origin] = []
        # Contrasts of one study follow each other, and share its file.
        self._trees, self._maps = Memo(size=2), Memo()

    def files(self, place: Place) -> dict[str, bytes]:
        """The content of each file or member that the place names, by its path."""
        source, found = self._recipe.sources[place.source], dict[str, bytes]()
        for path in (path for path in source.files if fnmatchcase(path, place.file)):
            address = f"{source.address}/{quote(path)}"
            content, origin = self._web.get(
                address, Path.read_bytes, release="pinned", sha256=source.files[path]
            )
            self.used.append(origin)
            found |= dict(_members(content, place.member)) if place.member else {path: content}
        if not found:
            raise EnrichbenchError(f"{source.address}: it holds no {place.member or place.file}")
        return found

    def node(self, place: Place, path: str | None = None) -> Any:
        """The R object of a place, or another in the same file."""
        files, path = self.files(place), str(place.node) if path is None else path
        contents = list(files.values())
        if len(files) == 2:  # A lazy-load database, whose index sorts after it.
            name, _, path = path.partition("/")
            database, index = (files[each] for each in sorted(files))
            contents = [lazy_object(database, index, name)]
        return node_of(self._trees.get(contents[0], lambda: parse_r(contents[0])), path)

    def named(self, place: Place) -> list[tuple[str, Any]]:
        """The elements of an R list or vector, with their names."""
        found, names = self.node(place), map(str, self.node(place, f"{place.node}/names"))
        return list(zip(names, found.values() if isinstance(found, dict) else found, strict=True))

    def table(self, place: Place) -> pd.DataFrame:
        if place.node is None:
            (content,) = self.files(place).values()
            return text_table(content, place.header)
        found = self.node(place)
        if np.ndim(found) == 1:
            return pd.DataFrame(self.named(place), columns=["name", "value"])
        return pd.DataFrame(found.to_pandas() if hasattr(found, "to_pandas") else found)

    def translator(self, names: Iterable[str]) -> Callable[[object], str | None]:
        """A function from an id through each of these maps; None if one has no single answer."""
        maps = [self._map(name) for name in names]

        def translate(given: object) -> str | None:
            gene: str | None = "" if pd.isna(given) else str(given)
            for each in maps:
                gene = gene and each.get(_bare(gene))
            return gene if gene and gene.isdigit() else None

        return translate

    def _map(self, name: str) -> Mapping[str, str]:
        if name not in self._recipe.maps:
            if " " not in name:
                raise EnrichbenchError(f"no table of genes is known for the array {name}")
            return self._maps.get(name, lambda: (human_entrez_ids(*name.split()), []))[0]
        found, origins = self._maps.get(name, lambda: self._read_map(name))
        self.used += origins
        return found

    def _read_map(self, name: str) -> tuple[Mapping[str, str], list[Origin]]:
        place, before = self._recipe.maps[name], len(self.used)
        if place.platform:
            genes, origin = geo.platform_genes(self._web, place.platform)
            return genes, [origin]
        pairs = self.table(place).rename(columns=str)[list(place.columns)].dropna().astype(str)
        starts, ends = (pairs[column].map(_bare) for column in place.columns)
        return replies.unambiguous(starts, ends), self.used[before:]


def _bare(gene: str) -> str:
    return _VERSION.sub("", gene) if gene.startswith("ENS") else gene


def unpacked(content: bytes) -> bytes:
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


def text_table(content: bytes, header: bool) -> pd.DataFrame:
    """Tab-separated text, without the `!` lines of GEO. The first column stays text."""
    lines = unpacked(content).replace(b'"', b"").splitlines()
    text = io.BytesIO(b"\n".join(line for line in lines if not line.startswith(b"!")))
    return pd.read_csv(text, sep="\t", header=0 if header else None, converters={0: str})


def _members(archive: bytes, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The files of a tar archive, or of a Debian package, whose names end in the pattern."""
    if archive.startswith(b"!<arch>"):
        start = _AR_START
        while not archive.startswith(b"data.tar", start):
            size = int(archive[start + 48 : start + 58])
            start += _AR_HEADER + size + size % 2
        archive = archive[start + _AR_HEADER :]
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r|*") as opened:
        for member in opened:
            if fnmatchcase(member.name, f"*{pattern}") and (stream := opened.extractfile(member)):
                yield member.name, stream.read()
