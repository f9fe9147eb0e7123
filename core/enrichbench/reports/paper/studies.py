"""The sentences of a methods paragraph for `simulate`, `normality` and `relate`."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

from enrichbench.base.errors import counted
from enrichbench.output.manifest import Input
from enrichbench.reports.parts import Report
from enrichbench.reports.words import joined, noted, setting

# As the limit of `joined`, this leaves no name out.
ALL = 10_000


def described_file(file: Input) -> str:
    """An input by its maker and release if those are known, and otherwise by name and checksum."""
    name, release = PureWindowsPath(file.path).name, file.origin.get("release")
    if source := file.origin.get("source"):
        return noted(source, f"release {release}" if release else name)
    return noted(name, f"SHA-256 {file.sha256[:12]}")


def _simulate(report: Report) -> Iterator[str]:
    options = report.manifest.options
    settings = [
        f"{row['setting']} ({row['genes']} genes; {row['controls']} controls from "
        f"{row['control']}, {row['cases']} cases from {row['case']})"
        for row in report.table("settings").to_dict("records")
    ]
    yield (
        f"We drew {counted(options['replicates'], 'dataset')} at each delta of "
        f"{joined((f'{delta:g}' for delta in options['deltas']), ALL)} in each of the settings "
        f"{joined(settings, ALL)}, whose parameters are in the manifest."
    )
    yield (
        "Power is the share of datasets with p ≤ 0.05, with Clopper and Pearson's 95% interval. A "
        f"method that needs genes outside the set was given {options['background']:,} without an "
        "effect."
    )


def _normality(report: Report) -> Iterator[str]:
    options, rates = report.manifest.options, report.table("normality").dropna(subset="q")
    groups = len(rates.drop_duplicates(["dataset", "group"]))
    sizes = " or ".join(map(str, sorted(rates["subset_size"].unique())))
    yield (
        f"For {counted(rates['gene_set'].nunique(), 'gene set')} in {counted(groups, 'group')} of "
        f"at most {options['max_samples']:,} samples, we drew {options['subsets']:,} random "
        f"subsets of {sizes} genes and applied the energy, Henze-Zirkler, Royston, Mardia, FA and "
        f"TN tests of multivariate normality ({options['conventions']} conventions; simulated "
        f"nulls had {options['draws']:,} draws). Q is the share of testable subsets with p ≤ 0.05."
    )


def _relate(report: Report) -> Iterator[str]:
    sets = report.table("sets")
    options = {k: v for k, v in report.manifest.options.items() if k not in ("seed", "diseases")}
    yield (
        f"Each of {counted(int(sets['disease'].sum()), 'disease pathway')} was tested against the "
        f"others of {len(sets):,} gene sets for shared genes and for network links. Pairs with "
        "q < 0.05 in both tests were ranked by Wang's similarity of their Gene Ontology "
        f"annotations ({setting(options)})."
    )


STUDIES = {"simulate": _simulate, "normality": _normality, "relate": _relate}
