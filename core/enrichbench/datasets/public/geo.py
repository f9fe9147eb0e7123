"""GEO's series matrices, platform tables, and NCBI's read counts for sequencing series."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import ncbi, replies
from enrichbench.datasets.public.deposits import Deposit, single_genes
from enrichbench.datasets.public.names import ORGANISMS
from enrichbench.datasets.public.store import Origin, stored
from enrichbench.datasets.public.web import NotFound, Web
from enrichbench.io.gene_ids.organisms import HUMAN
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.series_matrix import read_series_matrix
from enrichbench.io.tables import InputFile

FILES = "https://ftp.ncbi.nlm.nih.gov/geo"
SITE = "https://www.ncbi.nlm.nih.gov/geo"
ENTREZ_COLUMNS = ("gene id", "entrez gene id", "entrezgeneid", "locuslink id", "locuslink", "gene")
SYMBOL_COLUMNS = ("gene symbol", "symbol", "genesymbol", "gene sym")
TABLE_BEGIN, TABLE_END = "!series_matrix_table_begin", "!series_matrix_table_end"
DESCRIBING_LINES = ("title", "source_name_ch1", "description")


@dataclass(frozen=True, eq=False)
class SeriesMatrix:
    """A series matrix file: its values, its samples' descriptions, and its other metadata."""

    values: pd.DataFrame
    metadata: pd.DataFrame
    facts: dict[str, str]


def matrix_files(web: Web, accession: str) -> dict[str, str]:
    """The address of each of a series' matrices, by platform; by "" if there is only one."""
    folder = f"{FILES}/series/{_parent_folder(accession)}/{accession}/matrix/"
    parse = replies.listed(rf"{accession}(?:-(GPL\d+))?_series_matrix\.txt\.gz")
    platforms, _ = web.get(folder, parse, listing=True)
    stems = {each: f"{accession}-{each}" if each else accession for each in platforms}
    return {platform: f"{folder}{stem}_series_matrix.txt.gz" for platform, stem in stems.items()}


def study(web: Web, url: str) -> Deposit:
    """The study in a series matrix, with the gene of each of its rows."""
    matrix, origin = web.get(url, _matrix)
    facts = matrix.facts
    accession, platform = facts["Series_geo_accession"], facts["Sample_platform_id"]
    updated = facts.get("Series_last_update_date")
    origin = Origin(url, f"updated {updated}" if updated else origin.release, origin.checksum)
    organism = ORGANISMS.get(facts.get("Sample_organism_ch1", "").lower())
    sequenced = facts.get("Sample_library_strategy") == "RNA-Seq"
    if sequenced and organism == HUMAN:
        try:
            return _study_with_ncbi_counts(web, accession, matrix.metadata, platform, origin)
        except NotFound:
            # NCBI has not counted every series. The depositors' own values may do.
            pass
    if matrix.values.empty:
        raise EnrichbenchError(
            f"{accession}: its series matrix has no values, and NCBI offers no counts for it. "
            f"Use the supplementary files at {SITE}/query/acc.cgi?acc={accession}"
        )
    if sequenced and organism:
        genes, ids_origin = ncbi.entrez_ids(web, organism)
        are_integers = bool((matrix.values.fillna(0) % 1 == 0).all().all())
        origin = Origin.joined([origin, ids_origin])
        scale = "counts" if are_integers else None
        return Deposit(matrix.values, genes, matrix.metadata, platform, origin, scale)
    (cells, are_symbols), platform_origin = _platform(web, platform)
    origins = [origin, platform_origin]
    if are_symbols and organism:
        entrez, ids_origin = ncbi.entrez_ids(web, organism)
        cells = cells.map(lambda symbol: entrez.get(symbol, ""))
        origins.append(ids_origin)
    metadata = matrix.metadata[matrix.values.notna().any()]
    return Deposit(matrix.values, single_genes(cells), metadata, platform, Origin.joined(origins))


def _parent_folder(accession: str) -> str:
    """GEO groups a thousand accessions in a folder: GSE55235 is in GSE55nnn."""
    return re.sub(r"\d{1,3}$", "nnn", accession)


def _matrix(path: Path) -> SeriesMatrix:
    """Parse a series matrix that, unlike a user's, may lack values, and keep all its metadata."""
    rows = list(replies.lines(path))
    body = replies.between(rows, TABLE_BEGIN, TABLE_END)
    if len(body) > 1:
        table = InputFile("series matrix", "", "\n".join([TABLE_BEGIN, *body, TABLE_END]).encode())
        raw = read_series_matrix(table, ImportLog())
        values = pd.DataFrame(raw.values, raw.genes, raw.samples, copy=False)
    else:
        values = pd.DataFrame(columns=[cell.strip('"') for cell in body[0].split("\t")[1:]])
    facts, metadata = _read_metadata(rows, values.columns)
    if not {"Series_geo_accession", "Sample_platform_id"} <= facts.keys():
        raise ValueError("it names no series or no platform")
    return SeriesMatrix(values.astype(float), metadata, facts)


def _read_metadata(rows: list[str], samples: pd.Index) -> tuple[dict[str, str], pd.DataFrame]:
    """The first value of each `!` line, and a table of what those lines say of each sample."""
    facts: dict[str, str] = {}
    described: dict[str, dict[str, str]] = defaultdict(dict)
    for row in (row for row in rows if row.startswith("!")):
        key, *cells = (" ".join(cell.strip('"').split()) for cell in row[1:].split("\t"))
        facts.setdefault(key, cells[0] if cells else "")
        line = key.removeprefix("Sample_")
        if line not in (*DESCRIBING_LINES, "characteristics_ch1"):
            continue
        for sample, cell in zip(samples, cells, strict=True):
            name, text = line.removesuffix("_ch1"), cell
            # One line can hold different characteristics for different samples.
            if line == "characteristics_ch1" and ": " in cell:
                name, _, text = cell.partition(": ")
            if text:
                earlier = described[name.lower()].get(sample)
                described[name.lower()][sample] = f"{earlier}; {text}" if earlier else text
    return facts, pd.DataFrame(described, index=samples, dtype=object).fillna("")


def _study_with_ncbi_counts(
    web: Web, accession: str, metadata: pd.DataFrame, platform: str, origin: Origin
) -> Deposit:
    """A human series with NCBI's own read counts, which leave out samples that align badly."""
    file = f"{accession}_raw_counts_GRCh38.p13_NCBI.tsv.gz"
    counts, counts_origin = _ncbi_counts(web, accession, file)
    genes = {gene: gene for gene in counts.index}
    metadata = metadata[metadata.index.isin(counts.columns)]
    origin = Origin.joined([origin, counts_origin])
    return Deposit(counts, genes, metadata, platform, origin, "counts")


def _ncbi_counts(web: Web, accession: str, file: str) -> tuple[pd.DataFrame, Origin]:
    """NCBI's file of counts, or the copy that the user was asked to download in a browser."""
    query = f"acc={accession}&format=file&file={file}"
    by_hand = stored("by-hand", file)
    url = f"{SITE}/download/?type=rnaseq_counts&{query}"
    if by_hand.is_file():
        with replies.parsing(str(by_hand)):
            return _counts(by_hand), Origin(url, "downloaded by hand", checksum(by_hand))
    try:
        return web.get(url, _counts)
    except NotFound:
        raise
    except replies.Unusable as error:
        # NCBI may have answered with a captcha. It asks for none at this shorter address.
        with suppress(replies.Unusable):
            return web.get(f"{SITE}/download/?{query}", _counts)
        raise EnrichbenchError(
            f"{error}. Download it in a browser, and save it as {by_hand}"
        ) from None


def _counts(path: Path) -> pd.DataFrame:
    return replies.table(replies.lines(path), texts=["GeneID"]).set_index("GeneID").astype(int)


def platform_genes(web: Web, platform: str) -> tuple[dict[str, str], Origin]:
    """The Entrez id of each probe, for a platform whose annotation has those."""
    (cells, _), origin = _platform(web, platform)
    return single_genes(cells), origin


def _platform(web: Web, platform: str) -> tuple[tuple[pd.Series, bool], Origin]:
    """A platform's probe annotation: GEO's own if there is one, else the maker's."""
    try:
        url = f"{FILES}/platforms/{_parent_folder(platform)}/{platform}/annot/{platform}.annot.gz"
        return web.get(url, _probe_genes)
    except NotFound:
        url = f"{SITE}/query/acc.cgi?targ=self&acc={platform}&form=text&view=full"
        return web.get(url, _probe_genes)


def _probe_genes(path: Path) -> tuple[pd.Series, bool]:
    """Each probe's genes, and whether they are symbols."""
    rows = replies.between(replies.lines(path), "!platform_table_begin", "!platform_table_end")
    table = replies.table(rows).set_index("ID")
    table = table.rename(columns=lambda name: name.lower().replace("_", " "))
    for name in ENTREZ_COLUMNS:
        if name in table and table[name].str.fullmatch(r"\d+").any():
            return table[name], False
    if "gene assignment" in table:
        # Affymetrix gives `transcript // symbol // title // band // Entrez id`, joined by `///`.
        found = table["gene assignment"].str.findall(r"// (\d+)\s*(?:///|$)")
        return found.map(lambda genes: "///".join(set(genes))), False
    for name in SYMBOL_COLUMNS:
        if name in table:
            return table[name].str.strip(), True
    raise ValueError("its table has no column of Entrez ids or gene symbols")
