"""The methods paragraph of an analysis, as a journal would print it."""

from collections.abc import Iterator, Mapping

from enrichbench.base.errors import counted
from enrichbench.output.upgrading import has_themes
from enrichbench.reports.paper.studies import ALL, described_file, id_mappings, transformations
from enrichbench.reports.parts import Report
from enrichbench.reports.words import joined, noted, setting

DROPPED, LOW_COUNTS = "dropped: ", "too few counts"
MODERATED = "limma's moderated t-test (Smyth 2004)"


def before_methods(report: Report) -> Iterator[str]:
    """What was read, how genes were tested, and the sets. Numbers are the first contrast's."""
    contrasts, account = report.table("contrasts")["contrast"], report.table("account")
    first = account[account["contrast"] == contrasts.iloc[0]]
    facts = dict(zip(first["item"], first["value"].astype(str), strict=True))
    has_samples = not report.whole["samples"].empty
    if len(contrasts) > 1:
        yield (
            f"We analysed {len(contrasts)} contrasts ({'; '.join(contrasts)}); the numbers that "
            "follow are those of the first."
        )
    yield _input(report, facts, has_samples)
    yield from _filter(facts)
    if has_samples:
        yield from _model(report, facts)
    yield from _collections(report, facts)


def _count(facts: Mapping[str, str], item: str) -> str:
    return f"{int(facts[item]):,}"


def _input(report: Report, facts: Mapping[str, str], has_samples: bool) -> str:
    genes, read = report.table("genes"), _count(facts, "genes read")
    if has_samples:
        values = (
            "read counts" if report.manifest.options["scale"] == "counts" else "expression values"
        )
        first, _, second = facts["samples"].partition(" against ")
        samples = f"{first} against {second} samples" if second else f"{first} samples"
        return f"The input was {values} of {read} genes, for {noted(facts['comparison'], samples)}."
    if genes["p"].notna().any():
        return f"The input was a table of differential expression for {read} genes."
    if genes["t"].notna().any():
        return f"The input was a ranking of {read} genes."
    listed = counted(int(facts["genes in the list"]), "gene")
    if facts.get("background") == "typical":
        return (
            f"The input was a list of {listed}. As the measured genes were not known, the "
            f"background was enrichbench's typical one ({read} genes), in which each gene counts "
            "by how often it is expressed in public studies. It does not allow for the tissue, so "
            "the false discovery rate is not controlled."
        )
    return f"The input was a list of {listed}, against a background of {read}."


def _filter(facts: Mapping[str, str]) -> Iterator[str]:
    dropped = []
    for item in (each for each in facts if each.startswith(DROPPED)):
        reason = item.removeprefix(DROPPED)
        if reason == LOW_COUNTS:
            reason += " by the rule of edgeR's filterByExpr"
        dropped.append(noted(counted(int(facts[item]), "gene"), reason))
    if dropped:
        kept = _count(facts, "genes in the background")
        yield f"We left out {joined(dropped, ALL)}, and kept {kept} as the background."


def _model(report: Report, facts: Mapping[str, str]) -> Iterator[str]:
    options = report.manifest.options
    is_counts = options["scale"] == "counts"
    yield from transformations(facts["scale"])
    if "normalisation" in facts:
        yield f"To normalise them, {facts['normalisation']}."
    if "imputed" in facts:
        yield (
            f"For {facts['imputed']} detected in one group and never in another, the missing "
            "values were set to a low intensity; no other value was imputed."
        )
    if "repeated measures" in facts:
        yield f"To allow for repeated measures, we analysed {facts['repeated measures']}."
    terms = []
    if "design" in facts:
        terms.append(f"the formula {facts['design']}")
    if "blocks" in facts:
        count, _, column = facts["blocks"].partition(", by ")
        terms.append(noted(f"{count} blocks", column))
    if "covariates" in facts:
        terms.append(f"an adjustment for {facts['covariates']}")
    model = f"a linear model with {joined(terms, ALL)}" if terms else "a linear model"
    test = _gene_test(options.get("statistic") or "moderated", is_counts)
    yield f"Each gene was fitted by {model}. The reported gene statistics are from {test}."


def _gene_test(statistic: str, is_counts: bool) -> str:
    if statistic == "welch":
        return "Welch's t-test"
    if statistic == "trend" or (statistic == "trend-for-counts" and is_counts):
        test = f"{MODERATED} with a trend in the variance"
    elif is_counts:
        test = f"{MODERATED} with the weights of voom (Law et al. 2014)"
    else:
        test = MODERATED
    return f"{test}, as implemented in enrichbench"


def collection_sources(report: Report) -> list[str]:
    """Where each collection of gene sets came from, with its release if that is known."""
    names, sources = report.table("methods")["collection"].unique(), []
    for number, name in enumerate(names, start=1):
        file = report.manifest.inputs.get("sets" if len(names) == 1 else f"sets {number}")
        sources.append(described_file(file) if file else f"a collection given in Python ({name})")
    return sources


def _collections(report: Report, facts: Mapping[str, str]) -> Iterator[str]:
    options, sources = report.manifest.options, collection_sources(report)
    least, most = options["min_size"], options.get("max_size")
    sizes = f"{least:,} to {most:,}" if most else f"at least {least:,}"
    yield (
        f"Gene sets came from {joined(sources, ALL)}; the {_count(facts, 'sets tested')} with "
        f"{sizes} measured genes were tested."
    )
    yield from id_mappings(facts)


def after_methods(report: Report) -> Iterator[str]:
    """How the methods' p-values were calibrated, adjusted and arranged."""
    options, methods = report.manifest.options, report.table("methods")
    results = report.table("results")
    calibrated = results.dropna(subset="p_calibrated")["method"].unique()
    if len(calibrated):
        cheaper = setting(options.get("calibration_settings", {}))
        yield (
            f"The p-values of {joined(calibrated, ALL)} were calibrated on up to "
            f"{counted(options['calibrate'], 'permutation')} of the sample labels"
            + (f" (run with {cheaper} unless set otherwise)." if cheaper else ".")
        )
    within = (
        " within each contrast and collection" if len(methods) > methods["method"].nunique() else ""
    )
    alpha = report.table("contrasts")["alpha"].iloc[0]
    yield (
        f"P-values were adjusted for the false discovery rate{within} (Benjamini and Hochberg "
        f"1995), and sets with q < {alpha:g} were called."
    )
    if methods["method"].nunique() > 1:
        for row in methods[methods["recommended"]].drop_duplicates("method").to_dict("records"):
            yield f"We report the results of {row['method']}, because {row['reason']}."
    if len(report.whole["findings"]) and not has_themes(report.whole):
        yield (
            "Called sets were grouped into findings by testing each again without the genes of "
            "stronger findings, which changed no p-value."
        )
