"""Any GEO series as a dataset."""

import logging
from functools import partial
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.datasets.public import geo, store
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_descriptions, write_table

log = logging.getLogger(__name__)


def obtain_series(name: str) -> Path:
    """The folder of `GSE781`, or of one platform's samples, as in `GSE781-GPL96`."""
    folder = store.stored("series", name)
    store.ensure(folder / "expression.tsv.gz", partial(_convert, name), name)
    return folder


def _convert(name: str, path: Path) -> Origin:
    """Write a series' matrix to `path`, and its sample sheet beside it."""
    web = Web()
    accession, _, platform = name.partition("-")
    files = geo.matrix_files(web, accession)
    if not platform and len(files) == 1:
        platform = next(iter(files))
    if platform not in files and "" not in files:
        choices = listing((f"{accession}-{each}" for each in files), 20)
        raise EnrichbenchError(f"{name}: choose one of the series' platforms: {choices}")
    study = geo.study(web, files.get(platform) or files[""])
    if platform not in ("", study.platform):
        raise EnrichbenchError(f"{name}: the only platform of {accession} is {study.platform}")
    expression, conversion = study.expression(study.metadata.index)
    log.info("  %s", conversion)
    write_descriptions(_sheet(study.metadata), path.with_name("samples.tsv"))
    write_table(expression, path, index=True)
    return study.origin


def _sheet(metadata: pd.DataFrame) -> pd.DataFrame:
    """A series' sample sheet, with `group` if just one characteristic divides the samples."""
    sheet = metadata.rename(columns={"sample": "sample name"})
    characteristics = sheet.columns.difference(["title", "source_name", "description"])
    dividing = [name for name in characteristics if 1 < sheet[name].nunique() <= len(sheet) / 2]
    if "group" not in sheet and len(dividing) == 1:
        log.info("  the groups are those of %r", dividing[0])
        sheet.insert(0, "group", sheet.pop(dividing[0]))
    return sheet.rename_axis("sample").reset_index()
