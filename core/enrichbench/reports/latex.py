"""Tables as LaTeX."""

from enrichbench.base.errors import printable
from enrichbench.reports.tables import MISSING, Cell, HtmlRow, HtmlTable
from enrichbench.reports.words import noted

_ESCAPES = str.maketrans(
    {
        **{letter: f"\\{letter}" for letter in "&%$#_{}"},
        # Braces keep a bracket or star at the start of a row from becoming part of the \\ before.
        **{letter: f"{{{letter}}}" for letter in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "†": r"\dag{}",
        "\N{NO-BREAK SPACE}": "~",
        MISSING: "--",
    }
)


def escaped(text: str) -> str:
    """Text that LaTeX prints as it is, and cannot take for a command."""
    return printable(text).translate(_ESCAPES)


def latex_table(table: HtmlTable, caption: str) -> str:
    """A page's table for a manuscript, with the row of the focus in bold."""
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table*}",
        rf"\caption{{{escaped(caption)}}}",
        r"\resizebox{\linewidth}{!}{%",
        rf"\begin{{tabular}}{{{''.join('r' if each.spec else 'l' for each in table.columns)}}}",
        r"\toprule",
        " & ".join(escaped(column.heading) for column in table.columns) + r" \\",
    ]
    for name, rows in table.bodies.items():
        if rows:
            heading = rf"\multicolumn{{{len(table.columns)}}}{{l}}{{\emph{{{escaped(name)}}}}} \\"
            lines += [r"\midrule", heading] if name else [r"\midrule"]
            lines += map(_row, rows)
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", r"\end{table*}", ""])


def _row(row: HtmlRow) -> str:
    form = r"\textbf{{\boldmath {}}}" if "focus" in row.style.split() else "{}"
    return " & ".join(form.format(_cell(cell)) for cell in row.cells) + r" \\"


def _cell(cell: Cell) -> str:
    text = escaped(noted(cell.text, cell.below))
    is_number = cell.style != "t" and cell.text != MISSING
    return text.replace("-", "$-$") if is_number else text
