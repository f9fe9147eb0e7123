"""Charts as files in figures/."""

import io
import logging
import re
import warnings
from pathlib import Path

import pandas as pd

from enrichbench.output.tables import write_tsv
from enrichbench.reports.parts import Chart
from enrichbench.reports.privacy import without_folders

# Without dates, so that the same table gives the same bytes.
METADATA = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def write_chart(
    chart: Chart, shown: pd.DataFrame, folder: Path, focus: str, with_pdf: bool
) -> bytes:
    """Write the chart's table, and an SVG and perhaps a PDF drawn from `shown`; return the SVG.

    `shown` is the table with the names that are to be printed. The method named `focus` stands out.
    """
    # Imported here, as a command without a report should not wait for the drawing library.
    import matplotlib
    from matplotlib.text import Text

    from enrichbench.reports.drawing.sheet import STYLE

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    contents = {}
    with matplotlib.rc_context(), warnings.catch_warnings():
        # A browser finds a font for any script; in the PDF such a letter shows as a box.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        sheet = chart.draw(shown)
        for text in sheet.figure.findobj(Text):
            if re.search(r"[/\\]", text.get_text()):
                text.set_text(without_folders(text.get_text()))
        if focus:
            sheet.emphasise(focus)
        for kind in ("svg", "pdf") if with_pdf else ("svg",):
            stream = io.BytesIO()
            sheet.figure.savefig(stream, format=kind, metadata=METADATA[kind])
            contents[kind] = stream.getvalue()
    for kind, content in contents.items():
        (folder / f"{chart.name}.{kind}").write_bytes(content)
    write_tsv(chart.table, folder / f"{chart.name}.tsv")
    return contents["svg"]
