"""`simulate`, `normality` and `relate`, which repeat parts of the papers."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import enrichbench
from enrichbench.base.errors import printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.options import option


def simulate(
    context: Context,
    settings: Annotated[
        str | None, option("A,B", "Built-in settings, A to H, or YAML files of your own [A to H].")
    ] = None,
    deltas: Annotated[
        str | None, option("X,Y", "Shifts of the cases [0,0.1,0.3,0.5,0.7,0.9].")
    ] = None,
    replicates: Annotated[int, option("N", "Datasets for each setting and delta.")] = 1000,
    methods: options.Methods = None,
    preset: options.Preset = None,
    out: options.Out = Path("enrichbench-simulate"),
    figures: options.Figures = "shown",
    seed: options.Seed = 1,
    permutations: options.Permutations = None,
    background: Annotated[
        int, option("N", "Genes without an effect, for competitive methods.")
    ] = 1000,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    offline: options.Offline = False,
) -> None:
    """Measure power on data drawn from normal, heavy-tailed and mixed distributions."""
    power = watched(enrichbench.simulate, **options.arguments_of(context))
    for setting, rows in power.groupby("setting", sort=False):
        print(f"Setting {printable(str(setting))}: share of p <= 0.05 at each delta")
        wide = rows.pivot(index="method", columns="delta", values="power").rename(columns=str)
        formats = {"method": "", **dict.fromkeys(wide.columns, ".3f")}
        print_table(wide.loc[rows["method"].unique()].reset_index(), formats)
        print()
    print(f"Intervals and power curves: {out / 'report.html'}")
    if power["failed"].any() and not power["tested"].any():
        raise enrichbench.EnrichbenchError(f"no case succeeded; the logs are in {out / 'logs'}")


def normality(
    context: Context,
    data: Annotated[str, Argument(help="A suite, or a genes-by-samples matrix.")] = "starter",
    samples: Annotated[Path | None, option("FILE", "A table of samples and their groups.")] = None,
    cells: Annotated[
        Path | None, option("FILE", "A table of single cells and their clusters.")
    ] = None,
    group: Annotated[
        str | None, option("COLUMN", "Its column of groups [group or cluster].")
    ] = None,
    scale: Annotated[
        str | None, option("log2|counts", "The matrix's scale [from its values].")
    ] = None,
    sets: Annotated[str | None, option("FILE", "Gene sets as GMT.")] = None,
    only: Annotated[str | None, option("A,B", "Names of the sets to test.")] = None,
    max_sets: Annotated[int, option("N", "Sets to draw if none are named; 0 tests all.")] = 20,
    variable_genes: Annotated[
        int, option("N", "Without sets, test each group's most variable genes.")
    ] = 100,
    subsets: Annotated[int, option("N", "Random subsets of each set.")] = 1000,
    subset_size: Annotated[
        int | None, option("N", "Genes in a subset [5, or 10 above 30 samples].")
    ] = None,
    max_samples: Annotated[int, option("N", "Samples to draw from a larger group.")] = 200,
    draws: Annotated[int, option("N", "Matrices in each simulated null.")] = 9999,
    preset: options.Preset = None,
    out: options.Out = Path("enrichbench-normality"),
    figures: options.Figures = "shown",
    seed: options.Seed = 1,
    jobs: Annotated[int | None, option("N", "Threads [all usable cores].")] = None,
    offline: options.Offline = False,
) -> None:
    """Test whether the genes of a set are multivariate normal within each group."""
    rates = watched(enrichbench.normality, **options.arguments_of(context))
    keys = ["dataset", "group", "samples"]
    wide = rates.pivot_table("q", keys, "test", sort=False).reset_index()
    # A group that no test could handle has no row in the pivot, but should still be shown.
    wide = rates[keys].drop_duplicates().merge(wide, how="left")
    tests = dict.fromkeys(rates["test"], ".3f")
    print_table(
        wide.reindex(columns=[*keys, *tests]), {"dataset": "", "group": "", "samples": "d", **tests}
    )
    print("\nQ, the share of subsets with p <= 0.05, averaged over sets; normal data give 0.05")
    print(f"Each set, and figures: {out / 'report.html'}")


def relate(
    context: Context,
    sets: Annotated[str, option("FILE", "Gene sets as GMT, or a name like kegg.")],
    network: Annotated[str, option("FILE", "An edge list, or a name like string.")],
    ontology: Annotated[str, option("FILE", "OBO, a table of terms and parents, or go.")],
    annotations: Annotated[str, option("FILE", "A table of genes and terms, or gene2go.")],
    diseases: Annotated[
        str | None, option("A,B|FILE", "The sets to find relatives for. By default, all.")
    ] = None,
    classes: Annotated[
        str | None, option("FILE", "Columns gene_set and class, or KEGG's br08901.json.")
    ] = None,
    out: options.Out = Path("enrichbench-related"),
    figures: options.Figures = "shown",
    organism: Annotated[
        str | None, option("NAME", "The species of inputs that are fetched: human or mouse.")
    ] = None,
    draws: Annotated[int, option("N", "Random sets for each test.")] = 1000,
    weights: Annotated[
        str, option("NAME", "The weights of the ontology's relations: wang or gosemsim.")
    ] = "wang",
    electronic: Annotated[
        bool, Option("--electronic", help="Keep annotations whose evidence is IEA.")
    ] = False,
    min_size: Annotated[int, option("N", "Fewest genes in a tested set.")] = 15,
    seed: options.Seed = 1,
    offline: options.Offline = False,
) -> None:
    """Find the sets related to each disease's own, to serve as a suite's truth."""
    related = watched(enrichbench.relate, **options.arguments_of(context))
    print(f"{len(related)} links from {related['a'].nunique()} sets: {out / 'related.tsv'}")
    print(f"The network is drawn in {out / 'report.html'}")
