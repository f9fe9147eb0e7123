"""Tables with a set in each column, below its name."""

from itertools import zip_longest

from enrichbench.io.gene_ids.columns import Clues, fitting_columns
from enrichbench.io.sets.members import Members
from enrichbench.io.text import Table


def has_set_columns(table: Table, clues: Clues) -> bool:
    """Whether genes run down the first column, where GMT has names, and not along the first row."""
    first, *rest = table.head
    down = [row.cells[0] for row in rest]
    fitting = fitting_columns([down, first.cells[2:]], (0, 1), clues)
    # In a table of genes and their sets, the second column has no genes.
    second = [row.cells[1] for row in rest if len(row.cells) > 1]
    both = (
        len(fitting_columns([down, second], (0, 1), clues)) == 2
        or len(set(second)) == len(second)
        or not second[-1]
    )
    return fitting == [0] and both and all(row.extent <= first.extent for row in rest)


def column_members(table: Table) -> Members:
    members = Members(table.source)
    columns = zip_longest(*(row.cells for row in table.rows()), fillvalue="")
    for number, cells in enumerate(columns, start=1):
        if any(cells):
            members.add(cells[0], "", cells[1:], "column", number)
    return members
