"""The sentences of a methods paragraph that are particular to the commands beside the benchmark."""

from collections.abc import Iterator

from enrichbench.base.errors import counted
from enrichbench.reports.parts import Report
from enrichbench.reports.words import joined, setting

ALL = 10_000


def _analyze(report: Report) -> Iterator[str]:
    options, methods = report.manifest.options, report.table("methods")
    account, contrasts = report.table("account"), report.table("contrasts")["contrast"]
    account = account[account["contrast"] == contrasts.iloc[0]]
    facts = "; ".join(account["item"] + ": " + account["value"].astype(str))
    if len(contrasts) > 1:
        yield f"The contrasts were {joined(contrasts, ALL)}."
    which = "The input" if len(contrasts) == 1 else "The input of the first"
    yield f"{which} was as follows. {facts[0].upper()}{facts[1:]}."
    results = report.table("results")
    if len(calibrated := results.dropna(subset="p_calibrated")["method"].unique()):
        cheaper = setting(options.get("calibration_settings", {}))
        yield (
            f"The p-values of {joined(calibrated, ALL)} were calibrated on up to "
            f"{counted(options['calibrate'], 'permutation')} of the sample labels"
            + (f" (run with {cheaper} unless set otherwise)." if cheaper else ".")
        )
    collections = joined(results["collection"].unique(), ALL)
    within = f"each contrast and collection ({collections})"
    yield f"P-values were adjusted by Benjamini-Hochberg within {within}."
    for row in methods[methods["recommended"]].drop_duplicates("method").to_dict("records"):
        yield f"We report {row['method']}: {row['reason']}."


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


STUDIES = {"analyze": _analyze, "simulate": _simulate, "normality": _normality, "relate": _relate}
