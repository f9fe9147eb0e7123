"""The commands `analyze` and `score`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Context, Option

import enrichbench
from enrichbench.base.errors import EnrichbenchError, counted
from enrichbench.cli import options
from enrichbench.cli.display import watched
from enrichbench.cli.findings import print_findings
from enrichbench.cli.options import option

if TYPE_CHECKING:
    from enrichbench import Analysis

Sets = Annotated[
    list[str], option("FILE", "Gene sets: a file, or a name like hallmark; may be repeated.")
]
Scale = Annotated[str | None, option("log2|counts|linear", "What the values are.")]
GeneTable = Annotated[Path | None, option("FILE", "A table that translates gene ids.")]
IdColumn = Annotated[
    str | None, option("COLUMN", "The data's gene ids [the column that fits the sets].")
]
Columns = Annotated[
    str | None,
    option(
        "ROLE=NAME,...",
        "What the data's columns are, as in id=Gene,effect=logFC,p=P.Value; for a matrix in "
        "long form, id, sample and value.",
    ),
]
SampleColumns = Annotated[
    str | None,
    option("PATTERN", 'The columns of a matrix that are samples, as in "LFQ intensity *".'),
]
Sheet = Annotated[
    str | None, option("NAME", "The sheet of a workbook, or its number [the only large one].")
]
SetColumns = Annotated[
    str | None,
    option(
        "ROLE=NAME,...",
        "What the columns of a table of sets are, as in set=Term,gene=Symbol,sign=Direction.",
    ),
]
Organism = Annotated[
    str | None,
    option("NAME", "Human, mouse, rat, zebrafish, fly, worm, yeast or Arabidopsis; or its code."),
]
Report = Annotated[bool, Option(help="Draw the report; `report` can do so later.")]
MinSize = Annotated[int, Option(min=1, metavar="N", help="Fewest genes in a tested set.")]
MaxSize = Annotated[int | None, Option(min=1, metavar="N", help="Most genes in a tested set.")]


def analyze(
    context: Context,
    data: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="A matrix of genes by samples, a table, a ranking or a list; or `example`.",
        ),
    ],
    sets: Sets,
    samples: Annotated[
        Path | None, option("FILE", "A table with the columns sample and group.")
    ] = None,
    case: Annotated[str | None, option("LABEL", "The group of interest.")] = None,
    control: Annotated[str | None, option("LABEL", "The group that it is compared with.")] = None,
    scale: Scale = None,
    adjust: Annotated[
        list[str] | None,
        option(
            "COLUMN",
            "A column of --samples to adjust for; may be repeated. factor(COLUMN) or "
            "numeric(COLUMN) says how to read numbers.",
        ),
    ] = None,
    design: Annotated[
        str | None, option("FORMULA", "The model, such as '~ batch + genotype * treatment'.")
    ] = None,
    contrast: Annotated[
        list[str] | None,
        option("TEXT", "'A vs B', a column for its slope, or 'A vs B * C vs D'; may be repeated."),
    ] = None,
    subject: Annotated[
        str | None,
        option(
            "COLUMN",
            "The column whose samples are not independent, or none [judged from the sheet].",
        ),
    ] = None,
    by: Annotated[str | None, option("COLUMN", "Analyse each cell type or tissue apart.")] = None,
    centre: Annotated[
        bool, Option(help="Centre log values if the samples' overall levels differ.")
    ] = True,
    layer: Annotated[
        str | None,
        option("NAME", "The layer of an AnnData to read, or X [the one with raw counts]."),
    ] = None,
    network: Annotated[str | None, option("FILE", "A table of links between genes.")] = None,
    min_score: Annotated[
        float | None, option("X", "Keep the links with at least this score.")
    ] = None,
    topology: Annotated[
        str | None, option("PATH", "Pathway diagrams, as KEGG's KGML files.")
    ] = None,
    background: Annotated[
        Path | None,
        option("FILE", "For a gene list: all the genes measured, or `typical`."),
    ] = None,
    gene_table: GeneTable = None,
    id_column: IdColumn = None,
    columns: Columns = None,
    sample_columns: SampleColumns = None,
    sheet: Sheet = None,
    set_columns: SetColumns = None,
    organism: Organism = None,
    methods: options.Methods = None,
    calibrate: Annotated[
        int | None,
        option(
            "N",
            "Shuffles of the samples that calibrate a method [199; none for the default method].",
        ),
    ] = None,
    alpha: Annotated[float, option("Q", "A set is called if its q-value is below this.")] = 0.05,
    out: options.Out = Path("enrichbench-analysis"),
    report: Report = True,
    figures: options.Figures = "shown",
    excel: Annotated[
        bool, Option("--excel", help="Also write results.xlsx, with a sheet for each contrast.")
    ] = False,
    seed: options.Seed = 1,
    permutations: options.Permutations = None,
    list_rule: options.ListRule = None,
    statistic: options.Statistic = None,
    min_size: MinSize = 5,
    max_size: MaxSize = None,
    filter_counts: options.FilterCounts = True,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    recompute: options.Recompute = False,
    offline: options.Offline = False,
) -> None:
    """Test gene sets on your own data."""
    results = cast("Analysis", watched(enrichbench.analyze, **options.arguments_of(context)))
    print_findings(results.tables, results.notices)
    print(f"\nAll results: {out / 'results.tsv'}")
    if excel:
        print(f"Workbook: {out / 'results.xlsx'}")
    if report:
        print(f"Report: {out / 'report.html'}")
    if results.attrs["recommended"] is None:
        raise EnrichbenchError("no method tested any set; the reasons are above")


def score(
    context: Context,
    data: Annotated[
        Path, Argument(metavar="MATRIX", help="A matrix of genes by samples; or `example`.")
    ],
    sets: Sets,
    samples: Annotated[
        Path | None, option("FILE", "A sample sheet, which picks and orders the samples.")
    ] = None,
    method: Annotated[
        str | None,
        Option(
            "--method",
            "--methods",
            metavar="NAME",
            help="A method that scores samples, as NAME, NAME[setting=value] or path/to/file.py "
            "[that of the preset `score`].",
        ),
    ] = None,
    scale: Scale = None,
    gene_table: GeneTable = None,
    id_column: IdColumn = None,
    columns: Columns = None,
    sample_columns: SampleColumns = None,
    sheet: Sheet = None,
    set_columns: SetColumns = None,
    organism: Organism = None,
    min_size: MinSize = 5,
    max_size: MaxSize = None,
    filter_counts: options.FilterCounts = True,
    out: options.Out = Path("enrichbench-scores"),
    report: Report = True,
    figures: options.Figures = "shown",
    offline: options.Offline = False,
) -> None:
    """Give each sample a score for each gene set."""
    scores = watched(enrichbench.score, **options.arguments_of(context))
    for notice in scores.attrs["notices"]:
        print(notice, file=sys.stderr)
    shape = f"{counted(len(scores), 'gene set')} in {counted(scores.shape[1], 'sample')}"
    print(f"Scored {shape} by {scores.attrs['method']}.")
    print(f"\nScores: {out / 'scores.tsv'}")
    if report:
        print(f"Report: {out / 'report.html'}")
