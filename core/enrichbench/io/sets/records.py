"""Sets that come as named records: a Python mapping, JSON, or MSigDB's XML."""

import json
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets.members import Members
from enrichbench.io.sets.signs import weight_of
from enrichbench.io.tables import InputFile, read_text

# The attributes of MSigDB's XML that list a set's genes, the most useful first.
_XML_MEMBERS = ("MEMBERS_SYMBOLIZED", "MEMBERS_EZID", "MEMBERS")


def mapping_members(sets: Mapping[str, Iterable[object]], source: str, log: ImportLog) -> Members:
    """Each name leads to its genes, or to a mapping from its genes to their weights."""
    members = Members(source, log)
    for number, (name, genes) in enumerate(sets.items(), start=1):
        if isinstance(genes, str) or not isinstance(genes, Iterable):
            kind = "one text" if isinstance(genes, str) else repr(genes)
            raise EnrichbenchError(f"{source}: {name} must be a list of genes, not {kind}")
        weights = None
        if isinstance(genes, Mapping):
            weights = [weight_of(value, f"{source}: {name}") for value in genes.values()]
        members.add(str(name), map(str, genes), ("item", number), weights=weights)
    return members


def json_members(file: InputFile, log: ImportLog) -> Members:
    """Each name leads to its genes, or to a record such as MSigDB's that lists them."""
    try:
        # Objects are read as tuples of pairs, so that a repeated name is seen.
        content = json.loads(read_text(file), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise EnrichbenchError(f"{file.source}: not valid JSON: {error}") from None
    wrong_shape = EnrichbenchError(f"{file.source}: each set's name must lead to a list of genes")
    if not isinstance(content, tuple):
        raise wrong_shape
    members = Members(file.source, log)
    for number, (name, entry) in enumerate(content, start=1):
        record = dict(entry) if isinstance(entry, tuple) else {"genes": entry}
        genes = record.get("geneSymbols", record.get("genes"))
        if not isinstance(genes, list):
            raise wrong_shape
        members.add(name, map(str, genes), ("item", number))
    return members


def xml_members(file: InputFile, log: ImportLog) -> Members:
    """MSigDB's XML has a GENESET element for each set, whose attributes list the genes."""
    remedy = "MSigDB offers the same sets as GMT"
    try:
        root = ElementTree.fromstring(read_text(file).lstrip())
    except (DefusedXmlException, ParseError, LookupError, ValueError) as error:
        raise EnrichbenchError(f"{file.source}: not readable XML: {error}. {remedy}") from None
    elements = list(root.iter("GENESET"))
    if not elements:
        raise EnrichbenchError(f"{file.source}: it is XML, but has no GENESET as MSigDB's has")
    members = Members(file.source, log)
    for number, element in enumerate(elements, start=1):
        genes = next(filter(None, map(element.get, _XML_MEMBERS)), "")
        name, title = element.get("STANDARD_NAME", ""), element.get("DESCRIPTION_BRIEF", "")
        members.add(name.strip(), genes.split(","), ("element", number), title.strip())
    return members
