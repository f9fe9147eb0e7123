"""Reading the topology of pathways from KEGG's markup, KGML."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.files import beyond_limit
from enrichbench.model import Entry, GeneSets, Pathway, Relation, Topology
from enrichbench.model.topology import COMPONENT_MARK

SUFFIXES = (".xml", ".kgml")
MAX_FILE_BYTES = 32 * 1024**2
MAX_TOTAL_BYTES = 512 * 1024**2
# zipfile raises RuntimeError for an encrypted member, and for an unknown kind of compression.
_ARCHIVE_ERRORS = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
)


def read_topology(path: Path) -> Topology:
    """The pathways of a KGML file, or of all those in a folder, tar or zip archive."""
    pathways: dict[str, Pathway] = {}
    sources: dict[str, str] = {}
    total = 0
    try:
        for source, size, stream in _files(path):
            total += size
            if total > MAX_TOTAL_BYTES:
                raise beyond_limit(path, f"{MAX_TOTAL_BYTES >> 20} MB, unpacked")
            if stream is None:
                continue
            if size > MAX_FILE_BYTES:
                raise beyond_limit(source, f"{MAX_FILE_BYTES >> 20} MB for KGML")
            name, pathway = _parse(stream.read(MAX_FILE_BYTES), source)
            if pathways.setdefault(name, pathway) != pathway:
                raise EnrichbenchError(f"{source}: {sources[name]} also describes {name}")
            sources[name] = source
    except FileNotFoundError:
        raise EnrichbenchError(f"{path}: no such file or folder") from None
    except OSError as error:
        cause = error.strerror or error
        raise EnrichbenchError(f"{error.filename or path}: cannot be read: {cause}") from None
    except _ARCHIVE_ERRORS as error:
        raise EnrichbenchError(f"{path}: not a readable archive of KGML files: {error}") from None
    if not pathways:
        raise EnrichbenchError(f"{path}: no KGML file (.xml or .kgml) in it")
    return Topology(dict(sorted(pathways.items())))


def _is_kgml(name: str) -> bool:
    # macOS adds a binary ._NAME twin of each file to archives.
    return name.lower().endswith(SUFFIXES) and not PurePosixPath(name).name.startswith(".")


def _files(path: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    """Each KGML file's name, size and content. Nothing is unpacked to disk.

    A tar archive's other members come too, without content: they must be unpacked to be skipped,
    so they count towards the limit on size.
    """
    if path.is_dir() or _is_kgml(path.name):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if _is_kgml(file.name) and not file.is_dir():
                with file.open("rb") as stream:
                    yield str(file), file.stat().st_size, stream
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for info in zipped.infolist():
                if _is_kgml(info.filename) and not info.is_dir():
                    with zipped.open(info) as packed:
                        yield f"{path}:{info.filename}", info.file_size, packed
    else:
        with tarfile.open(path, "r|*") as archive:
            for member in archive:
                wanted = member.isfile() and _is_kgml(member.name)
                content = archive.extractfile(member) if wanted else None
                yield f"{path}:{member.name}", member.size, content


def _parse(content: bytes, source: str) -> tuple[str, Pathway]:
    """The name and the pathway in one KGML file."""
    try:
        root = ElementTree.fromstring(content)
    except DefusedXmlException:
        raise EnrichbenchError(f"{source}: it declares XML entities; KGML has none") from None
    except (ParseError, LookupError, ValueError) as error:
        raise EnrichbenchError(f"{source}: not well-formed XML: {error}") from None
    if root.tag != "pathway" or not root.get("name"):
        raise EnrichbenchError(f"{source}: not KGML: the root is not a <pathway> with a name")
    relations = tuple(
        Relation(
            _attribute(element, "entry1", number, source),
            _attribute(element, "entry2", number, source),
            _attribute(element, "type", number, source),
            tuple(subtype.get("name", "") for subtype in element.findall("subtype")),
        )
        for number, element in enumerate(root.findall("relation"), start=1)
    )
    boxes = _boxes(root, source)
    for number, relation in enumerate(relations, start=1):
        if absent := [end for end in relation[:2] if end not in boxes]:
            raise EnrichbenchError(
                f"{source}: <relation> number {number} names entry {absent[0]}, which is absent"
            )
    entries = _entries(boxes, source)
    # A group's id has grown by those of its components, and the relations must follow.
    ids = {entry_id: entry.id for entry_id, entry in entries.items()}
    relations = tuple(
        Relation(ids.get(start, start), ids.get(end, end), kind, subtypes)
        for start, end, kind, subtypes in relations
    )
    pathway = Pathway(tuple(entries.values()), relations, root.find("reaction") is not None)
    return root.attrib["name"].removeprefix("path:"), pathway


def _boxes(root: Element, source: str) -> dict[str, Element]:
    """Every <entry> of any type, which the map draws as a box, by its id."""
    boxes: dict[str, Element] = {}
    for number, element in enumerate(root.findall("entry"), start=1):
        entry_id = _attribute(element, "id", number, source)
        if _attribute(element, "type", number, source) == "gene":
            _attribute(element, "name", number, source)
        if COMPONENT_MARK in entry_id:
            raise EnrichbenchError(
                f"{source}: <entry> number {number} has the id {entry_id}; KGML's ids are numbers"
            )
        if boxes.setdefault(entry_id, element) is not element:
            raise EnrichbenchError(f"{source}: <entry> number {number} repeats the id {entry_id}")
    return boxes


def _attribute(element: Element, name: str, number: int, source: str) -> str:
    """An attribute that the element must have. `number` is its place among those of its tag."""
    if not (value := element.get(name)):
        raise EnrichbenchError(f"{source}: <{element.tag}> number {number} has no {name}")
    return value


def _entries(boxes: dict[str, Element], source: str) -> dict[str, Entry]:
    """The gene entries and groups, by their id in the file."""
    # KEGG writes a gene as hsa:7157.
    genes = {
        entry_id: [name.rpartition(":")[2] for name in box.attrib["name"].split()]
        for entry_id, box in boxes.items()
        if box.get("type") == "gene"
    }
    entries = {}
    for entry_id, box in boxes.items():
        if entry_id in genes:
            entries[entry_id] = Entry(entry_id, tuple(dict.fromkeys(genes[entry_id])))
        elif box.get("type") == "group":
            parts = [part.get("id", "") for part in box.findall("component")]
            if absent := [part for part in parts if part not in boxes]:
                raise EnrichbenchError(
                    f"{source}: group {entry_id} names component {absent[0]!r}, which is absent"
                )
            parts = [part for part in parts if part in genes]
            members = tuple(dict.fromkeys(gene for part in parts for gene in genes[part]))
            entries[entry_id] = Entry(COMPONENT_MARK.join([entry_id, *parts]), members, True)
    return entries


def require_pathways(topology: Topology, sets: GeneSets, source: str) -> None:
    """Refuse a topology that describes other sets, or uses another kind of gene id."""
    names = set(topology.pathways) & set(sets.names)
    if not names:
        raise EnrichbenchError(
            f"{source}: no pathway has the name of a gene set; it has "
            f"{listing(topology.pathways, 3)}, and the sets are {listing(sets.names, 3)}"
        )
    drawn = {g for name in names for entry in topology.pathways[name].entries for g in entry.genes}
    if drawn.isdisjoint(sets.genes):
        raise EnrichbenchError(
            f"{source}: no gene in common with the sets; it has ids such as "
            f"{listing(sorted(drawn), 3)}, and they such as {listing(sets.genes, 3)}"
        )
