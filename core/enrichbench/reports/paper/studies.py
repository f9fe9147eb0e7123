"""The sentences of a methods paragraph for `score`, `simulate`, `normality` and `relate`."""

from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath

from enrichbench.base.errors import counted
from enrichbench.output.manifest import ContestantRecord, Input
from enrichbench.reports.parts import Report
from enrichbench.reports.words import joined, noted, setting

# As the limit of `joined`, this leaves no name out.
ALL = 10_000
MAPPED = "id mapping"
SECOND_IMPLEMENTATION = (
    "was a second implementation, written for enrichbench, and not the original authors' software."
)


# What a paper calls each public collection, and its citation, by the start of the file's source.
COLLECTIONS = {
    "MSigDB, Hallmark": ("MSigDB's Hallmark collection", "Liberzon et al. 2015"),
    "https://current.geneontology.org/": ("the Gene Ontology", "Ashburner et al. 2000"),
    "https://rest.kegg.jp/": ("KEGG", "Kanehisa and Goto 2000"),
    "https://download.reactome.org/": ("Reactome", "Milacic et al. 2024"),
    "https://data.wikipathways.org/": ("WikiPathways", "Agrawal et al. 2024"),
}


def described_file(file: Input) -> str:
    """An input by its maker and release if those are known, and otherwise by name and checksum."""
    name, source = PureWindowsPath(file.path).name, file.origin.get("source")
    if not source:
        return noted(name, f"SHA-256 {file.sha256[:12]}")
    release = file.origin.get("release", "").removeprefix("Release ").removeprefix("releases/")
    for start, (maker, citation) in COLLECTIONS.items():
        if source.startswith(start):
            # Any further releases are those of NCBI's tables, which the manifest keeps.
            return noted(maker, f"release {release.partition('; ')[0]}; {citation}")
    return noted(source, f"release {release}" if release else name)


def transformations(scale: str) -> Iterator[str]:
    """How values were brought to the log scale. `scale` is that fact of an import log."""
    if scale.startswith("log2(value + 1)"):
        yield "Values were transformed to log2(value + 1)."
    if scale.startswith("counts"):
        yield (
            "Counts were normalised by the trimmed mean of M-values (TMM; Robinson and Oshlack "
            "2010) and transformed to log2 counts per million."
        )


def id_mappings(facts: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each mapping of gene ids among an import log's facts."""
    for item in (each for each in facts if each.startswith(MAPPED)):
        subject = item.removeprefix(MAPPED).strip(", ") or "the gene sets"
        yield f"For {subject}, {facts[item]}."


def is_second_implementation(record: ContestantRecord) -> bool:
    """Whether it is someone else's method, written again for enrichbench."""
    is_first_party = record.origin and record.origin.requirement.startswith("enrichbench==")
    # The authors' own software has @ in its name.
    is_original = record.image or "@" in record.method
    return bool(is_first_party and record.citation and not (is_original or record.ours))


def _score(report: Report) -> Iterator[str]:
    options, sets = report.manifest.options, report.table("sets")
    if left_out := [noted(counted(n, "gene"), why) for why, n in options["dropped"].items() if n]:
        yield f"We left out {joined(left_out, ALL)}."
    yield from transformations(options["facts"]["scale"])
    files = [x for role, x in report.manifest.inputs.items() if role.split()[0] == "sets"]
    sources = f" from {joined(map(described_file, files), ALL)}" if files else ""
    (method,) = report.manifest.contestants
    notes = "; ".join(filter(None, [method.citation, setting(method.settings)]))
    yield (
        f"We scored {counted(len(sets), 'gene set')}{sources} in "
        f"{counted(len(report.table('samples')), 'sample')}, on {options['genes']:,} genes, by "
        f"{noted(method.method, notes)}. Each had at least {options['min_size']} measured genes."
    )
    if is_second_implementation(method):
        yield f"The method {SECOND_IMPLEMENTATION}"
    yield from id_mappings(options["facts"])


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


STUDIES = {"score": _score, "simulate": _simulate, "normality": _normality, "relate": _relate}
