"""Cleaning gene ids of what programs and spreadsheets do to them, and ordering them."""

import re
from collections.abc import Collection, Iterable
from hashlib import blake2s
from itertools import filterfalse

import numpy as np

from enrichbench.base.errors import counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.tables import heading
from enrichbench.model import Ids, Ints
from enrichbench.model.arrays import as_ids

NO_ID = frozenset(("", "-", "--", "---", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "None", "NULL"))
_HEADING = re.compile(
    r"(ncbi|hgnc|hugo|mgi|human|external|official)?"
    r"(genes?|symbols?|entrez(gene)?|ensembl(gene)?|probe(set)?|feature)(symbol|name)?(ids?)?"
    r"|ids?|idref|names?|rownames|identifier|genenames|(ncbi|hgnc)?genestableid|query"
)
_SAVED_AS_NUMBER = re.compile(r"\d+\.0+|\d(\.\d+)?[eE]\+\d\d")
_VERSIONED = re.compile(r"(ENS[A-Z]*[GTP]\d{6,})\.\d+(_\d+)?(_PAR_Y)?")
_MONTH = "(jan|feb|mar|mrz|mär|apr|sept?|oct|okt|nov|dec|dez)"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}([-. ]+\d+)?|{_MONTH}[- ]\d\d"
    r"|\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{2,4}|\d\d?\.\d\d?\.\d{4}",
    re.IGNORECASE,
)
# Rows of totals, from spreadsheets, HTSeq and STAR.
_SUMMARY = re.compile(
    r"(?i:(grand )?totals?:?|sum)|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)"
    r"|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
)


def gene_id(text: str) -> str:
    """An id as text, without the `7157.0` or `1e+05` that it gains when saved as a number."""
    text = text.strip()
    if not text.isdigit() and _SAVED_AS_NUMBER.fullmatch(text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def tie_order(genes: Iterable[str]) -> Ints:
    """A fixed, scrambled order for breaking ties. Sorting by id would keep families together."""
    hashes = b"".join([blake2s(gene.encode(errors="replace")).digest()[:8] for gene in genes])
    return np.argsort(np.frombuffer(hashes, ">u8"))


def sorted_ids(genes: Iterable[str]) -> Ids:
    """Distinct ids: numeric ones by number, then the others."""
    as_text = sorted(dict.fromkeys(genes))
    numeric = sorted(filter(str.isdigit, as_text), key=len)
    return as_ids(numeric + list(filterfalse(str.isdigit, as_text)))


def is_id_heading(name: str) -> bool:
    """Whether a column's name is one that is commonly given to gene ids."""
    return bool(_HEADING.fullmatch(heading(name)))


def unversioned(gene: str) -> str:
    """An Ensembl id without its version. Any other id is returned as it is."""
    found = _VERSIONED.fullmatch(gene) if gene.startswith("ENS") else None
    return found[1] if found else gene


def is_date(gene: str) -> bool:
    """Whether this is what a spreadsheet makes of a symbol such as SEPT2 or MARCH1."""
    return bool(_DATE.fullmatch(gene))


def without_versions(genes: Collection[str], source: str, log: ImportLog) -> list[str]:
    """`unversioned` for each id, with a notice if any had a version."""
    bare = list(map(unversioned, genes))
    if changed := [old for old, new in zip(genes, bare, strict=True) if old != new]:
        text = f"version suffixes were removed from {counted(len(changed), 'Ensembl id')}"
        log.notice(source, f"{text}: {listing(changed, 2)}")
    return bare


def _is_plain_name(gene: str) -> bool:
    """Versions, dates and joined ids all have punctuation, so only a few bare words are no ids."""
    return gene.isalnum() and gene not in NO_ID and not _SUMMARY.fullmatch(gene)


def usable_ids(written: Iterable[object], source: str, log: ImportLog) -> Ids:
    """The id of each row of data, or '' where the row is left out. The log is told why."""
    genes = as_ids(map(str, written))
    # Nearly all ids are plain, and so need none of the checks below.
    named = [i for i, gene in enumerate(genes) if not (gene.isdigit() or _is_plain_name(gene))]
    genes[named] = without_versions([gene_id(gene) for gene in genes[named]], source, log)

    summaries = [i for i in named if _SUMMARY.fullmatch(genes[i])]
    if summaries:
        log.notice(source, f"summary rows are not genes: {listing(genes[summaries])}")
    log.read = len(genes) - len(summaries)

    blank = [i for i in named if genes[i] in NO_ID]
    log.drop(source, [f"row {i + 1} of the data" for i in blank], "no gene id")
    dates = [i for i in named if is_date(genes[i])]
    log.drop(
        source,
        genes[dates],
        "names that a spreadsheet changed into dates",
        "Such a date is ambiguous (1-Mar is MARCHF1 or MTARC1), so none is guessed or merged; "
        "restore the names from the original file",
    )
    shared_probes = [i for i in named if "///" in genes[i]]
    log.drop(source, genes[shared_probes], "a probe of several genes")
    genes[summaries + blank + dates + shared_probes] = ""

    # Proteomics programs list the genes of a protein group, with the best supported one first.
    if groups := [i for i in named if ";" in genes[i]]:
        text = f"of ids joined by semicolons the first is used, in {counted(len(groups), 'row')}"
        log.notice(source, f"{text}: {listing(genes[groups], 3)}")
        genes[groups] = [gene.strip(";").partition(";")[0].strip() for gene in genes[groups]]
    return genes
