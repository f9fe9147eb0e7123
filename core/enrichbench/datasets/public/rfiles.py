"""R's .rda and .rds files and its lazy-load databases, read without R."""

import lzma
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence rdata, and turn its refusal of a file into a ValueError."""
    # rdata warns of every class that it has no constructor for, and of a missing file name.
    with warnings.catch_warnings(action="ignore"):
        try:
            yield
        except NotImplementedError as error:
            raise ValueError(f"it is not R data: {error}") from None


def parse_r(content: bytes) -> Any:
    """A file's tree of R objects, for `node_of`."""
    import rdata

    with _quietly():
        return rdata.parser.parse_data(content).object


def node_of(tree: Any, path: str = "") -> Any:
    """The object at a path of names, such as `eset/assayData/exprs`, as Python data.

    A name is that of a variable, slot or list element, or an element's number from 0. The rest of
    the file is not converted, as it may hold objects that cannot be. S4 objects become namespaces.
    """
    import rdata

    for name in filter(None, path.split("/")):
        tree = dict(_children(tree))[name]
    with _quietly():
        return rdata.conversion.convert(tree, default_encoding="utf-8")


def read_r(content: bytes) -> Any:
    """The whole content of an .rda or .rds file as Python data."""
    return node_of(parse_r(content))


def lazy_object(database: bytes, index: bytes, name: str) -> bytes:
    """One object of a package's .rdb file, as the content of an .rds. `index` is the .rdx."""
    start, length = map(int, node_of(parse_r(index), f"variables/{name}"))
    # An object starts with four bytes that give its unpacked size. Then `Z` marks LZMA.
    packed = database[start + 4 : start + length]
    if packed[:1] != b"Z":
        return zlib.decompress(packed)
    return lzma.decompress(packed[1:], lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])


def _children(node: Any) -> Iterator[tuple[str, Any]]:
    """An R object's attributes, and then its elements or variables, each with its name."""
    node = node.referenced_object or node
    attributes = dict(_pairs(node.attributes))
    if "dimnames" in attributes and len(attributes["dimnames"].value) == 1:
        # As in R, the labels of an array of one dimension are its names.
        attributes["names"] = attributes["dimnames"].value[0]
    yield from attributes.items()
    if ".xData" in attributes:
        # An object of a reference class keeps its fields in this environment.
        yield from _children(attributes[".xData"])
    match node.info.type.name:
        case "LIST":
            yield from _pairs(node)
        case "ENV":
            for bucket in (node.value.frame, *(node.value.hash_table.value or ())):
                yield from _pairs(bucket)
        case "VEC":
            yield from ((str(number), each) for number, each in enumerate(node.value))
            if "names" in attributes:
                yield from zip(node_of(attributes["names"]), node.value, strict=True)


def _pairs(node: Any) -> Iterator[tuple[str, Any]]:
    """The names and values of an R pairlist, which is a linked list."""
    while node is not None and node.info.type.name == "LIST":
        symbol = node.tag.referenced_object or node.tag
        yield symbol.value.value.decode(), node.value[0]
        node = node.value[1]
