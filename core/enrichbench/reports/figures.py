"""Charts into figures/, by way of the cache."""

import io
import logging
import warnings
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder, replacing
from enrichbench.output.tables import write_tsv
from enrichbench.reports.parts import Chart

# Without dates, so that the same table gives the same bytes.
FORMATS = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def write_chart(
    chart: Chart, shown: pd.DataFrame, folder: Path, words: str = "", focus: str = ""
) -> bytes:
    """Write the chart's table, and a PDF and SVG of it as `shown`; return the SVG.

    `words` stand for whatever it prints that neither the table nor the code holds. Whatever
    is named `focus` stands out.
    """
    rows = (pd.util.hash_pandas_object(x, index=False).to_numpy() for x in (chart.table, shown))
    key = digest(_code(), chart.name, words, focus, repr(chart.table.dtypes.to_dict()), *rows)
    targets = {kind: folder / f"{chart.name}.{kind}" for kind in ("tsv", *FORMATS)}
    kept = cache_folder("figures") / f"{key}.zip"
    try:
        # An archive, for the sake of its checksums.
        with zipfile.ZipFile(kept) as archive:
            for kind, target in targets.items():
                target.write_bytes(archive.read(kind))
        kept.touch()
    except (OSError, KeyError, zipfile.BadZipFile):
        for kind, content in _drawn(replace(chart, table=shown), focus).items():
            targets[kind].write_bytes(content)
        write_tsv(chart.table, targets["tsv"])
        with (
            suppress(OSError),
            replacing(kept) as temporary,
            zipfile.ZipFile(temporary, "w") as archive,
        ):
            for kind, target in targets.items():
                archive.writestr(kind, target.read_bytes())
    return targets["svg"].read_bytes()


@cache
def _code() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return digest(
        version("enrichbench"), version("matplotlib"), *(path.read_bytes() for path in sources)
    )


def _drawn(chart: Chart, focus: str) -> dict[str, bytes]:
    import matplotlib

    from enrichbench.reports.drawing.sheet import STYLE

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    contents = {}
    with matplotlib.rc_context(), warnings.catch_warnings():
        # A browser finds a font for any script; in the PDF such a letter shows as a box.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        sheet = chart.draw(chart.table)
        if focus:
            sheet.emphasise(focus)
        for kind, metadata in FORMATS.items():
            stream = io.BytesIO()
            sheet.figure.savefig(stream, format=kind, metadata=metadata)
            contents[kind] = stream.getvalue()
    return contents
