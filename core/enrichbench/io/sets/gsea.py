"""The formats of the GSEA program: GMT has a set on each line, GMX one in each column, and GRP one
in each file.
"""

from collections.abc import Iterator
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets.members import Members
from enrichbench.io.tables import InputFile, read_cells

CODE_FENCE = "```"


def gmt_members(file: InputFile, log: ImportLog) -> Members:
    """Each line has a name, a description and the genes.

    The lines differ too much in length to be read as a table.
    """
    members, skipped, has_sets = Members(file.source, log), [], False
    for number, line in _lines(file):
        # A set may be called "# 1 cluster", but a comment has no list of genes.
        is_comment = line.startswith(("#", CODE_FENCE)) and line.rstrip().count("\t") < 3
        is_title = not has_sets and "\t" not in line.rstrip()
        if is_comment or is_title:
            skipped.append(number)
        elif "\t" not in line:
            raise _no_tabs(file, number)
        else:
            name, title, *genes = line.split("\t", 2)
            members.add(name.strip(), "".join(genes), ("line", number), title.strip())
            has_sets = True
    if skipped and not has_sets:
        raise _no_tabs(file, skipped[0])
    if skipped:
        log.notice(file.source, f"skipped as titles or comments: line {listing(skipped)}")
    return members


def _no_tabs(file: InputFile, line: int) -> EnrichbenchError:
    return EnrichbenchError(f"{file.source}: line {line} has no tabs, and GMT is tab-separated")


def _lines(file: InputFile) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, and without quotes around their cells."""
    if file.worksheet is not None:
        rows = read_cells(file, titles=False)
        yield from zip(rows.index, map("\t".join, rows.to_numpy()), strict=True)
        return
    for number, line in enumerate(file.lines(), start=1):
        if '"' in line:
            line = "\t".join(map(_unquoted, line.split("\t")))
        if line.strip():
            yield number, line.replace("\xa0", " ")


def _unquoted(cell: str) -> str:
    """Only quotes around a whole cell are removed, since descriptions hold lone ones."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').strip()
    return cell


def gmx_members(file: InputFile, log: ImportLog) -> Members:
    """Each column has a name, a description and the genes."""
    cells = read_cells(file, log, separator="\t", quoted=False, titles=False).map(_unquoted)
    is_comment = cells[0].str.startswith(("#", CODE_FENCE)) & (cells.iloc[:, 1:] == "").all(axis=1)
    cells = cells[~is_comment]
    if cells.shape[1] == 1 and len(cells) > 2 and " " in cells[0].iloc[-1]:
        raise EnrichbenchError(f"{file.source}: it has no tabs, and GMX is tab-separated")
    # The line of descriptions is not among the rows if it is blank.
    is_described = len(cells) > 1 and cells.index[1] == cells.index[0] + 1
    members = Members(file.source, log)
    for number, column in enumerate(cells.to_numpy().T, start=1):
        if any(column):
            title, genes = (column[1], column[2:]) if is_described else ("", column[1:])
            members.add(column[0], genes, ("column", number), title)
    return members


def grp_members(file: InputFile, log: ImportLog) -> Members:
    """Each line has a gene, and the file's name is the set's."""
    file_name = Path(file.source).name
    name = file_name[: file_name.lower().rindex(".grp")]
    comments = ("#", ">", CODE_FENCE)
    genes = [line.strip() for _, line in _lines(file) if not line.startswith(comments)]
    # MSigDB's own files start with the set's name.
    if len(genes) > 1 and genes[0] == name:
        del genes[0]
    members = Members(file.source, log)
    members.add(name, genes, ("file", file.source))
    return members
