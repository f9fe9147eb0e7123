"""JSON that maps each set's name to its genes, or to MSigDB's record of it."""

import json

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.sets.members import Members
from enrichbench.io.text import Lines


def json_members(lines: Lines) -> Members:
    members = Members(lines.source)
    try:
        # As pairs, so that a repeated name is seen.
        content = json.loads(lines.text(), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise EnrichbenchError(f"{lines.source}: not valid JSON: {error}") from None
    for number, (name, entry) in enumerate(content if isinstance(content, tuple) else [("", 0)], 1):
        record = dict(entry) if isinstance(entry, tuple) else {"genes": entry}
        if not isinstance(genes := record.get("geneSymbols", record.get("genes")), list):
            raise EnrichbenchError(f"{lines.source}: each set's name must lead to a list of genes")
        members.add(name, "", map(str, genes), "item", number)
    return members
