"""GRP: one set, named by its file, with a gene on each line."""

from pathlib import Path

from enrichbench.io.sets.members import Members
from enrichbench.io.text import Lines


def grp_members(lines: Lines) -> Members:
    name = Path(lines.source).name
    name = name[: name.lower().rindex(".grp")]
    genes = [line.strip().strip('"') for line in lines if not line.startswith(("#", ">", "```"))]
    members = Members(lines.source)
    # MSigDB's own files start with the set's name.
    members.add(name, "", genes[genes[:1] == [name] and len(genes) > 1 :], "file", lines.source)
    return members
