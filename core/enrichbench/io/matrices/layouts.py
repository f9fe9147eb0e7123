"""The layouts in which known programs leave their measurements. To add one, add a row.

A column is given by its `heading`: its name in lower case, without spaces or punctuation.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from enrichbench.io.tables import heading


@dataclass(frozen=True)
class TableLayout:
    """One program's table of all samples. Each tuple is in order of preference.

    The table is recognised by any one of `marks`. `genes` are the columns that may hold its ids.

    A wide table has `quantities`: patterns for the samples' columns, in which `*` stands for a
    sample's name. Without any, all its numeric columns but `annotation` are samples.

    A long table has the sample's name in one of the columns `sample`, the measurement in one of
    `value`, and what was measured in one of `feature`.

    A row is left out if its cell in a column of `unwanted` matches that regular expression.
    The cells `missing` were not measured. An `intensity` of 0 was not measured either.
    """

    name: str
    marks: tuple[str, ...]
    genes: tuple[str, ...] = ()
    scale: Literal["intensity", "log2"] | None = None
    quantities: tuple[str, ...] = ()
    annotation: tuple[str, ...] = ()
    sample: tuple[str, ...] = ()
    value: tuple[str, ...] = ()
    feature: tuple[str, ...] = ()
    unwanted: Mapping[str, str] = field(default_factory=dict)
    unwanted_are: str = "decoys or contaminants"
    missing: tuple[str, ...] = ()


_FLAGGED = r"(?i)^(\+|true)$"
_DECOY_OR_CONTAMINANT = r"(?i)^(rev_|con__|cont_|contam_|crap-)"

TABLE_LAYOUTS = (
    TableLayout(
        "DIA-NN report",
        marks=("pgmaxlfq", "genesmaxlfq"),
        genes=("genes", "proteingroup"),
        scale="intensity",
        sample=("run", "filename"),
        value=("pgmaxlfq", "genesmaxlfq"),
        feature=("proteingroup",),
        unwanted={"proteingroup": _DECOY_OR_CONTAMINANT},
    ),
    TableLayout(
        "Spectronaut report",
        marks=("rfilename",),
        genes=("pggenes", "pgproteingroups", "pgproteinaccessions"),
        scale="intensity",
        sample=("rfilename",),
        value=("pgquantity", "pgms2quantity", "pgms1quantity"),
        feature=("pgproteingroups", "pgproteinaccessions"),
        unwanted={"egisdecoy": _FLAGGED, "pgproteingroups": _DECOY_OR_CONTAMINANT},
        missing=("Filtered",),
    ),
    TableLayout(
        "Olink export",
        marks=("npx",),
        genes=("assay", "uniprot"),
        scale="log2",
        sample=("sampleid",),
        value=("npx",),
        feature=("olinkid",),
        unwanted={"sampletype": "(?i)control", "assaytype": "(?i)ctrl"},
        unwanted_are="control samples or control assays",
    ),
    TableLayout(
        "MSstats protein summary",
        marks=("logintensities",),
        genes=("protein",),
        scale="log2",
        sample=("originalrun", "run"),
        value=("logintensities",),
        feature=("protein",),
    ),
    TableLayout(
        "Spectronaut pivot report",
        marks=("pgproteingroups", "pgproteinaccessions", "pggenes"),
        genes=("pggenes", "pgproteingroups", "pgproteinaccessions"),
        scale="intensity",
        quantities=("*.PG.Quantity", "*.PG.MS2Quantity", "*.PG.MS1Quantity"),
        unwanted={"pgproteingroups": _DECOY_OR_CONTAMINANT},
        missing=("Filtered",),
    ),
    TableLayout(
        "DIA-NN matrix",
        marks=("firstproteindescription", "nproteotypicsequences"),
        genes=("genes", "proteingroup"),
        scale="intensity",
        annotation=("nsequences", "nproteotypicsequences", "proteotypic", "precursorcharge"),
        unwanted={"proteingroup": _DECOY_OR_CONTAMINANT},
    ),
    TableLayout(
        "FragPipe protein table",
        marks=("proteinprobability", "indistinguishableproteins", "combinedspectralcount"),
        genes=("gene", "genenames", "proteinid"),
        scale="intensity",
        quantities=(
            *("* MaxLFQ Intensity", "* MaxLFQ Razor Intensity", "* Razor Intensity", "* Intensity"),
            *("* MaxLFQ Unique Intensity", "* MaxLFQ Total Intensity"),
            *("* Unique Intensity", "* Total Intensity"),
        ),
        unwanted={"protein": _DECOY_OR_CONTAMINANT},
    ),
    TableLayout(
        "MaxQuant protein table",
        marks=(
            "majorityproteinids",
            "potentialcontaminant",
            "onlyidentifiedbysite",
            "fastaheaders",
        ),
        genes=("genenames", "majorityproteinids", "proteinids"),
        scale="intensity",
        quantities=("LFQ intensity *", "Reporter intensity corrected *", "Intensity *", "iBAQ *"),
        unwanted={
            "reverse": _FLAGGED,
            "decoy": _FLAGGED,
            "potentialcontaminant": _FLAGGED,
            "contaminant": _FLAGGED,
            "majorityproteinids": _DECOY_OR_CONTAMINANT,
        },
    ),
)
ANY_TABLE = TableLayout("table", marks=())
# Where a table has several quantities for each sample, as in `ctrl_1_count` and `ctrl_1_fpkm`.
PREFERRED_QUANTITIES = (r"(raw|read|expected)?counts?|(num)?reads|raw", r"(max)?lfq(intensity)?")


def layout_of(names: Sequence[str]) -> TableLayout:
    """The layout of a table with these columns."""
    headings = set(map(heading, names))
    return next((each for each in TABLE_LAYOUTS if headings.intersection(each.marks)), ANY_TABLE)


def columns_headed(names: Sequence[str], headings: Sequence[str]) -> list[int]:
    """The positions of the columns that have any of these headings, in the headings' order."""
    own = [heading(name) for name in names] if headings else []
    return [own.index(each) for each in headings if each in own]


@dataclass(frozen=True)
class FileLayout:
    """One program's file of one sample's counts.

    Its first row starts with the cells `starts`, and its name matches the glob `file_name`.
    `counts` are the positions of its columns of counts; several are those of the strands.
    `genes` are the positions of the columns that may hold its ids. Unless its values `are_counts`,
    their scale is judged as a table's is.
    """

    name: str
    starts: tuple[str, ...]
    counts: tuple[int, ...]
    genes: tuple[int, ...] = (0,)
    file_name: str = "*"
    has_header: bool = True
    has_transcripts: bool = False
    are_counts: bool = True


_SALMON = ("name", "length", "effectivelength", "tpm", "numreads")
# Where a folder has the files of several programs, the first of these is read.
FILE_LAYOUTS = (
    FileLayout("RSEM", ("geneid", "transcriptids", "length", "effectivelength"), counts=(4,)),
    FileLayout("salmon", _SALMON, counts=(4,), file_name="*genes*"),
    FileLayout("featureCounts", ("geneid", "chr", "start", "end", "strand", "length"), (-1,)),
    FileLayout("GDC", ("geneid", "genename", "genetype", "unstranded"), (3,), genes=(0, 1)),
    FileLayout("GDC", ("gene", "unstranded", "strandedfirst"), counts=(1,)),
    FileLayout("STAR", ("nunmapped",), counts=(1, 2, 3), has_header=False),
    FileLayout("salmon", _SALMON, counts=(4,), has_transcripts=True),
    FileLayout("kallisto", ("targetid", "length", "efflength"), (3,), has_transcripts=True),
    FileLayout("RSEM", ("transcriptid", "geneid", "length"), counts=(4,), has_transcripts=True),
)
