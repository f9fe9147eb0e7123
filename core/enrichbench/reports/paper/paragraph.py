"""A methods paragraph that states what was run, and nothing that was not."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import pandas as pd

from enrichbench.base.errors import counted, span
from enrichbench.evaluators.bootstrap import RESAMPLES
from enrichbench.output.manifest import ContestantRecord
from enrichbench.reports.benchmark.terms import VERDICT, terms_of
from enrichbench.reports.paper.analysis import after_methods, before_methods
from enrichbench.reports.paper.studies import (
    ALL,
    SECOND_IMPLEMENTATION,
    STUDIES,
    described_file,
    is_second_implementation,
)
from enrichbench.reports.parts import Report
from enrichbench.reports.tables import available
from enrichbench.reports.words import joined, noted, setting


def paragraph(report: Report) -> str:
    """The paragraph of any command: its data and design, its methods, and the software."""
    manifest = report.manifest
    version, seed = manifest.packages.get("enrichbench", ""), manifest.options.get("seed")
    with_seed = "" if seed is None else f", with seed {seed}"
    sentences = [f"We used the command {manifest.command} of enrichbench {version}{with_seed}."]
    if manifest.command == "analyze":
        sentences += [*before_methods(report), *_methods(report), *after_methods(report)]
    else:
        sentences += [*STUDIES.get(manifest.command, _benchmark)(report), *_methods(report)]
    return " ".join(sentences)


def _benchmark(report: Report) -> Iterator[str]:
    options, sets = report.manifest.options, report.whole["sets"]
    datasets, scoring = report.whole["datasets"].drop_duplicates("dataset"), options["scoring"]
    preset = f" under the preset {options['preset']}" if options.get("preset") else ""
    yield (
        f"The suite {report.manifest.title}{preset} had {counted(len(datasets), 'dataset')} "
        f"({(datasets['design'] == 'paired').sum()} analysed as paired) of "
        f"{counted(datasets['disease'].nunique(), 'condition')}, and "
        f"{counted(len(sets), 'gene set')} "
        f"of {span(sets['size'])} genes."
    )
    if split := options.get("split"):
        yield f"These were its {split} half: a fixed half of its conditions."
    files = [
        described_file(x) for role, x in report.manifest.inputs.items() if role.split()[0] == "sets"
    ]
    yield f"The gene sets came from {joined(files, ALL)}."
    if report.collection:
        names = joined(sets["collection"].unique(), ALL)
        yield f"Each of the collections {names} was tested and corrected by itself."
    yield from filter(None, [options.get("note")])
    replicates = options["protocols"]
    ran = [each for each in report.manifest.protocols if each.name in replicates]
    words = {each.name: each.words or f"{{}} per dataset of {each.name}" for each in ran}
    made = [
        words[str(name)].replace("{}", counted(n, "replicate")) for name, n in replicates.items()
    ]
    elsewhere = report.manifest.command == "evaluate"
    done = "P-values computed elsewhere were scored for" if elsewhere else "Methods were run on"
    yield f"{done} {joined(made)}."
    if options.get("conventions", {}).get("blind"):
        yield (
            "Rows, samples and cases were scrambled, so that no method could tell real cases from "
            "nulls by their order."
        )
    for source in options.get("merged", []):
        how = "run" if source["command"] == "run" else "scored from p-values computed elsewhere"
        yield (
            f"One part of these merged results ({joined(source['methods'], ALL)}) was {how} with "
            f"enrichbench {source['packages'].get('enrichbench', '')}."
        )
    truth = report.whole["truth"]
    true = truth[truth["rank"] <= scoring["top"]]
    if len(true) and any(each.role == "known" for each in ran):
        kinds = {
            "target": "its target pathways",
            "related": f"up to {scoring['top']} pathways most related to the target",
            "knockout": "the pathways that hold its knocked-out gene",
        }
        used = [words for kind, words in kinds.items() if (true["kind"] == kind).any()]
        yield f"A dataset's true pathways were {joined(used)} ({len(true):,} in all)."
    missing = (
        "as p = 1"
        if scoring["missing_as_one"]
        else "as not found and was left out of false-positive rates"
    )
    yield f"A gene set was called at an unadjusted p < 0.05; an untested one counted {missing}."
    if (
        options.get("conventions", {}).get("filter_counts")
        and (datasets["scale"] == "counts").any()
    ):
        yield "Genes with few counts were left out by the rule of edgeR's filterByExpr."
    board = report.table("leaderboard")
    for score in available(board, [VERDICT, *terms_of(report).printed]):
        yield f"{score.heading}: {score.meaning[0].lower()}{score.meaning[1:]}"
    yield f"In each score, all {scoring['weigh']} had the same weight."
    if scoring["null_on_true_sets"]:
        yield "False-positive rates were taken over the null copies of the true pathways only."
    if board.filter(like="_low").notna().any(axis=None):
        yield (
            f"Intervals are 95% percentile intervals from {RESAMPLES:,} resamples of the diseases, "
            "or for power on too few diseases, of the planted cases."
        )


def _methods(report: Report) -> Iterator[str]:
    """The methods that gave a result, whose code they are, their settings and their failures."""
    cases = report.whole.get("cases", pd.DataFrame(columns=["method", "status"]))
    ran = set(cases.loc[cases["status"] == "ok", "method"])
    records = [each for each in report.manifest.contestants if each.label in ran]
    if report.display_name:
        yield f"{report.display_name} was run as {report.focus}."
    if methods := [_named(each) for each in records if each.is_rival]:
        yield f"The {'method was' if len(methods) == 1 else 'methods were'} {joined(methods, ALL)}."
    if rivals := [_named(each) for each in report.manifest.published]:
        yield f"We took the results of {joined(rivals, ALL)} from their published scorecards."
    if controls := [each.label for each in records if not each.is_rival]:
        yield f"As controls we ran {joined(controls, ALL)}."
    if second := [x.label for x in records if x.is_rival and is_second_implementation(x)]:
        which = "This" if len(methods) == 1 else "Every method"
        if len(second) < len(methods):
            which = f"The code for {joined(second, ALL)}"
        yield f"{which} {SECOND_IMPLEMENTATION}"
    # A container's versions stand beside its method; Python methods share theirs.
    libraries = {f"{k} {x}" for each in records if not each.image for k, x in each.versions.items()}
    if libraries:
        yield f"The Python methods imported {joined(sorted(libraries), ALL)}."
    yield from _settings(records)
    if len(trouble := report.trouble[report.trouble["method"].isin(ran)]):
        counts = trouble["method"].value_counts(sort=False)
        shares = (f"{count:,} for {method}" for method, count in counts.items())
        yield f"Some cases gave no result: {joined(shares, ALL)}."


def _settings(records: list[ContestantRecord]) -> Iterator[str]:
    """The commonest value of each setting that methods share, and the methods that differ."""
    values = defaultdict(list)
    for each in records:
        for name in each.settings.keys() & {"permutations", "list", "statistic"}:
            values[name].append(setting(each.settings[name]))
    usual = {name: Counter(seen).most_common(1)[0][0] for name, seen in sorted(values.items())}
    # The usual gene test alone is not worth a sentence.
    if any(set(seen) != {"moderated"} for seen in values.values()):
        exceptions = [
            f"{each.label}: {name}={setting(each.settings[name])}"
            for each in records
            for name, value in usual.items()
            if name in each.settings and setting(each.settings[name]) != value
        ]
        but = f" (except {'; '.join(exceptions)})" if exceptions else ""
        yield (
            f"Where they applied, settings were {setting(usual)}{but}; the manifest lists every "
            "setting."
        )


def _named(record: ContestantRecord) -> str:
    versions = ", ".join(f"{name} {x}" for name, x in record.versions.items() if record.image)
    notes = [record.citation, versions, "a reconstruction" if record.reconstruction else ""]
    return noted(record.label, "; ".join(filter(None, notes)))
