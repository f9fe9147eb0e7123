"""GMT, with a set on each line, and GMX, with a set in each column: name, description, genes."""

import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.sets.members import Members
from enrichbench.io.text import Lines


def gmt_members(lines: Lines) -> Members:
    members = Members(lines.source)
    for number, line in _lines(lines):
        if "\t" not in line:
            raise EnrichbenchError(
                f"{lines.source}: line {number} has no tabs, and GMT is tab-separated"
            )
        name, title, *genes = line.split("\t", 2)
        members.add_line(name.strip(), title.strip(), "".join(genes), "line", number)
    return members


def gmx_members(lines: Lines) -> Members:
    members = Members(lines.source)
    rows = [list(map(str.strip, line.split("\t"))) for _, line in _lines(lines, keep_blank=True)]
    if len(rows) > 2 and not any(len(cells) > 1 for cells in rows) and " " in rows[-1][0]:
        raise EnrichbenchError(f"{lines.source}: it has no tabs, and GMX is tab-separated")
    for number, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1):
        if any(cells):
            members.add(cells[0], "".join(cells[1:2]), cells[2:], "column", number)
    return members


def _lines(lines: Lines, keep_blank: bool = False) -> Iterator[tuple[int, str]]:
    """Tabs alone divide, since descriptions hold lone quotes. GMX's descriptions may be blank."""
    previous = 0
    for number, line in enumerate(lines, start=1):
        # A set may be called "#1", but a comment has no list of genes.
        comment = line.startswith("#") and (line.count("\t") < 4 or line[1:2] in "# ")
        if (
            comment
            or line.startswith("```")
            or not (line.strip() or (keep_blank and previous == 1))
        ):
            continue
        line = unicodedata.normalize("NFC", line).replace("\xa0", " ")
        previous += 1
        yield number, "\t".join(map(_unquoted, line.split("\t"))) if '"' in line else line


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if quoted else cell
