"""The content at a recipe's locations: downloaded, checked, unpacked and parsed."""

import gzip
import io
import re
import tarfile
from collections import ChainMap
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
from enrichbench.datasets.public.recipes import Location, PinnedSource, Recipe
from enrichbench.datasets.public.rfiles import lazy_object, node_of, parse_r
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.io.gene_ids.species import human_entrez_ids

ENSEMBL_VERSION = re.compile(r"(?<=\d)\.\d+$")
# A Debian package is an `ar` archive: a signature, then each file after a header that has its size.
AR_SIGNATURE = b"!<arch>\n"
AR_HEADER_BYTES = 60
AR_SIZE_FIELD = slice(48, 58)


class SourceReader:
    """Reads a recipe's locations, and keeps track of the files that it has read.

    `folder` has the files that the package carries for the recipe.
    """

    def __init__(self, recipe: Recipe, folder: Path, web: Web) -> None:
        self.recipe, self._folder, self._web = recipe, folder, web
        self._origins: list[Origin] = []
        # Contrasts of one study follow each other, and share its file.
        self._r_trees = Memo(size=2)
        self._maps = Memo()

    def start_tracking(self) -> None:
        """Forget the files that were read so far."""
        self._origins.clear()

    def origin(self) -> Origin:
        """The origin of whatever is made of the files read since `start_tracking`."""
        return Origin.joined(dict.fromkeys(self._origins))

    def files(self, location: Location) -> dict[str, bytes]:
        """The content of each file or member of an archive at a location, by its path."""
        source = self.recipe.sources[location.source]
        found: dict[str, bytes] = {}
        for path in source.files:
            if fnmatchcase(path, location.file):
                content = self._read_file(source, path)
                found.update(
                    _members(content, location.member) if location.member else {path: content}
                )
        if not found:
            wanted = location.member or location.file
            raise EnrichbenchError(f"the source {location.source} holds no {wanted}")
        return found

    def _read_file(self, source: PinnedSource, path: str) -> bytes:
        if source.addresses:
            urls = [f"{address}/{quote(path)}" for address in source.addresses]
            content, origin = self._web.get_pinned(urls, Path.read_bytes, source.files[path])
        else:
            content = (self._folder / path).read_bytes()
            origin = Origin(f"enrichbench's {path}", "bundled", source.files[path])
        self._origins.append(origin)
        return content

    def lines(self, location: Location) -> list[list[str]]:
        """The fields of each line of a text file whose lines differ in length, such as a GMT."""
        (content,) = self.files(location).values()
        return [line.split(location.separator) for line in content.decode().splitlines()]

    def node(self, location: Location, path: str | None = None) -> Any:
        """The R object at a location, or the one at another `path` in the same file."""
        files = self.files(location)
        path = str(location.node) if path is None else path
        if len(files) == 2:
            # Two files are a lazy-load database (.rdb) and its index (.rdx).
            name, _, path = path.partition("/")
            database, index = (files[each] for each in sorted(files))
            content = lazy_object(database, index, name)
        else:
            (content,) = files.values()
        return node_of(self._r_trees.get(content, lambda: parse_r(content)), path)

    def named_elements(self, location: Location) -> list[tuple[str, Any]]:
        """The elements of an R list or vector, with their names."""
        found = self.node(location)
        names = map(str, self.node(location, f"{location.node}/names"))
        elements = found.values() if isinstance(found, dict) else found
        return list(zip(names, elements, strict=True))

    def table(self, location: Location) -> pd.DataFrame:
        """The text table, or R's data frame, matrix or named vector, at a location."""
        table = self._whole_table(location)
        for column, values in location.where.items():
            table = table[table[column].isin(values)]
        return table

    def _whole_table(self, location: Location) -> pd.DataFrame:
        if location.node is None:
            (content,) = self.files(location).values()
            return text_table(content, location)
        found = self.node(location)
        if np.ndim(found) == 1:
            return pd.DataFrame(self.named_elements(location), columns=["name", "value"])
        return pd.DataFrame(found.to_pandas() if hasattr(found, "to_pandas") else found)

    def translator(self, map_names: Iterable[str]) -> Callable[[object], str | None]:
        """A function that takes an id through these maps, or gives None if one has no answer."""
        maps = [self._map(name) for name in map_names]
        is_valid = re.compile(self.recipe.id_pattern).fullmatch

        def translate(given: object) -> str | None:
            if pd.isna(given):
                return None
            gene = str(given)
            for each in maps:
                gene = each.get(_without_version(gene), "")
            return gene if is_valid(gene) else None

        return translate

    def _map(self, name: str) -> Mapping[str, str]:
        found, origins = self._maps.get(name, lambda: self._read_map(name))
        self._origins += origins
        return found

    def _read_map(self, name: str) -> tuple[Mapping[str, str], list[Origin]]:
        """A map with the origins of its files, which count for everything that it translates."""
        if name not in self.recipe.maps:
            return _carried_map(name), []
        id_map, already_read = self.recipe.maps[name], len(self._origins)
        if id_map.platform:
            genes, origin = geo.platform_genes(self._web, id_map.platform)
            return genes, [origin]
        found: Mapping[str, str]
        if id_map.first_of:
            found = dict(ChainMap(*(dict(self._map(each)) for each in id_map.first_of)))
        else:
            table = self.table(id_map).rename(columns=str)
            pairs = table[list(id_map.columns)].dropna().astype(str)
            starts, ends = (pairs[column].map(_without_version) for column in id_map.columns)
            found = replies.unambiguous(starts, ends)
        return found, self._origins[already_read:]


def _carried_map(name: str) -> Mapping[str, str]:
    """A map such as `mouse symbol`, from the package's gene tables to human Entrez ids."""
    species, _, column = name.partition(" ")
    if not column:
        raise EnrichbenchError(f"no table of genes is known for the array {name}")
    return human_entrez_ids(species, column)


def _without_version(gene: str) -> str:
    return ENSEMBL_VERSION.sub("", gene) if gene.startswith("ENS") else gene


def text_table(content: bytes, location: Location) -> pd.DataFrame:
    """A table, without GEO's lines of metadata, which start with `!`. Its first column is text."""
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    lines = content.replace(b'"', b"").splitlines()
    text = io.BytesIO(b"\n".join(line for line in lines if not line.startswith(b"!")))
    header = 0 if location.header else None
    return pd.read_csv(
        text, sep=location.separator, header=header, converters={0: str}, low_memory=False
    )


def _members(archive: bytes, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The files of a tar archive, or of a Debian package, whose names end in the pattern."""
    if archive.startswith(AR_SIGNATURE):
        archive = _data_of_debian_package(archive)
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r|*") as opened:
        for member in opened:
            if fnmatchcase(member.name, f"*{pattern}") and (stream := opened.extractfile(member)):
                yield member.name, stream.read()


def _data_of_debian_package(package: bytes) -> bytes:
    """The tar archive of the files that a package installs, which is its last part."""
    start = len(AR_SIGNATURE)
    while not package.startswith(b"data.tar", start):
        size = int(package[start : start + AR_HEADER_BYTES][AR_SIZE_FIELD])
        # Each part is padded to an even length.
        start += AR_HEADER_BYTES + size + size % 2
    return package[start + AR_HEADER_BYTES :]
