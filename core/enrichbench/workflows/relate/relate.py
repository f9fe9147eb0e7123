"""`relate`: a Disease Pathway Network for any collection of sets and any gene network."""

from collections.abc import Iterable
from os.path import isfile
from pathlib import Path

import numpy as np
import pandas as pd
import pydantic

from enrichbench.base.documents import Record, validated
from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.named import locate
from enrichbench.engine.progress import Watcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.networks import read_network, require_network_genes
from enrichbench.io.ontology import Ontology, read_annotations, read_ontology
from enrichbench.io.set_classes import read_classes
from enrichbench.io.sets import read_sets, testable_sets
from enrichbench.io.tables import read_text
from enrichbench.model import ALPHA, Bools, GeneSets
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest, describe_inputs
from enrichbench.workflows.options import names_of
from enrichbench.workflows.outputs import log_notices, write_outputs
from enrichbench.workflows.relate.pairs import pair_tests
from enrichbench.workflows.relate.wang import Weights, set_similarities


class Options(Record):
    """The numbers and choices that `relate` takes, with their valid ranges."""

    draws: int = pydantic.Field(ge=1, le=100_000)
    weights: Weights
    electronic: bool
    min_size: pydantic.PositiveInt
    seed: int = pydantic.Field(ge=0, lt=2**63)


@heeding_offline
def relate(
    sets: str | Path,
    network: str | Path,
    ontology: str | Path,
    annotations: str | Path,
    *,
    diseases: str | Path | Iterable[str] | None = None,
    classes: str | Path | None = None,
    out: str | Path | None = None,
    figures: str = "shown",
    organism: str | None = None,
    draws: int = 1000,
    weights: str = "wang",
    electronic: bool = False,
    min_size: int = 15,
    seed: int = 1,
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """For each disease's gene set, find the other sets that overlap it and are connected to it.

    The sets that pass both tests are ranked by how alike their GO annotations are. A suite can
    count the top ones as true findings for that disease.

    Parameters
    ----------
    sets
        A file of gene sets, or the name of a collection, such as `kegg`.
    network
        A file of links between genes, or the name of a network, such as `string`.
    ontology
        An OBO file, a table of `term`, `parent` and `relation`, or the name `go`.
    annotations
        NCBI's gene2go, a table of `gene` and `term`, or the name `gene2go`.
    diseases
        The names of the sets that are diseases, or a file with one at the start of each line. By
        default every set is one.
    classes
        What colours the figure: a table of `gene_set` and `class`, or KEGG's br08901 as JSON. The
        sets called `kegg` get their subclasses by default.
    out
        The folder for the tables and the report. By default nothing is kept.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    organism
        The species of whatever is fetched by name. By default it is human.
    draws
        The number of random sets behind each test.
    weights
        The weights of the ontology's relations: `wang` for the paper's, or `gosemsim`.
    electronic
        Whether to keep annotations that no curator has checked, whose evidence is IEA.
    min_size
        The fewest genes in a tested set.
    seed
        The seed of the random sets.
    watcher
        What is told of the progress. By default nothing is shown.
    offline
        Whether to refuse any download.

    Returns
    -------
    pandas.DataFrame
        A row for each disease `a` and related set `b`, with their `similarity`, its `rank` among
        that disease's sets, and the statistics and q-values of both tests.

    Examples
    --------
    >>> enrichbench.relate("kegg", "string", "go", "gene2go", diseases="hsa05010")  # doctest: +SKIP
    """
    asked = {"draws": draws, "weights": weights, "electronic": electronic, "min_size": min_size}
    options = validated(asked | {"seed": seed}, Options, "options")
    watcher, output = watcher or Watcher(), Output(out, LAYOUTS["relate"].names, "relate", figures)

    watcher.status("reading the inputs")
    files = {
        "sets": locate("sets", sets, organism),
        "network": locate("network", network, organism),
        "ontology": locate("ontology", ontology, organism),
        "annotations": locate("annotations", annotations, organism),
    }
    log = ImportLog()
    all_sets = read_sets(files["sets"], log)
    tested = testable_sets(all_sets, options.min_size, str(files["sets"]))
    is_disease = _diseases(diseases, all_sets, tested, log)
    graph = read_network(files["network"])
    require_network_genes(graph, tested, str(files["network"]))
    terms = read_ontology(files["ontology"])
    annotated = _annotations(files, tested, terms, options.electronic, log)
    if classes:
        files["classes"] = locate("classes", classes, organism)
    elif sets == "kegg":
        try:
            files["classes"] = locate("classes", "kegg-classes", organism)
        except EnrichbenchError as error:
            log.notices.append(f"the figure is not coloured by KEGG's subclasses: {error}")
    set_classes = read_classes(files["classes"], tested.names) if "classes" in files else ""
    inputs = describe_inputs(files)

    def progress(done: int, total: int) -> None:
        watcher.status(f"testing pairs of sets: {done / total:.0%}")

    pairs = pair_tests(tested, graph, is_disease, options.draws, options.seed, progress)
    passed = pairs[(pairs["q_overlap"] < ALPHA) & (pairs["q_connectivity"] < ALPHA)]
    watcher.status("comparing annotations")
    a, b = passed["a"].to_numpy(), passed["b"].to_numpy()
    similarity = set_similarities(tested, a, b, terms, annotated, options.weights).mean(axis=1)
    related = _ranked(passed.assign(similarity=similarity.fillna(0).to_numpy()), tested, is_disease)

    if unscored := similarity.isna().sum():
        log.notices.append(f"{unscored} related pairs lack annotations, and have similarity 0")
    if alone := sorted(set(tested.names[is_disease]) - set(related["a"])):
        log.notices.append(f"no set is related to {listing(alone)}")
    outcome = {"diseases": list(tested.names[is_disease]), "pairs_tested": len(pairs)}
    manifest = Manifest(
        command="relate",
        title=files["sets"].name,
        options=options.model_dump() | outcome,
        inputs=inputs,
        notices=log.notices,
    )
    described = {"gene_set": tested.names, "title": tested.titles, "size": tested.sizes}
    tables = {
        "related": related,
        "sets": pd.DataFrame(described | {"disease": is_disease, "class": set_classes}),
    }
    with output.staging():
        write_outputs(output, manifest, tables, watcher)
    log_notices(manifest)
    return related


def _diseases(
    diseases: str | Path | Iterable[str] | None,
    all_sets: GeneSets,
    tested: GeneSets,
    log: ImportLog,
) -> Bools:
    """Which of the tested sets are diseases."""
    if len(tested) < 2:
        raise EnrichbenchError("only one set is large enough, so there is no pair to test")
    if diseases is None:
        return np.ones(len(tested), dtype=bool)
    # Path.is_file would raise on a list of ids that is too long to be a file's name.
    if isinstance(diseases, Path) or (isinstance(diseases, str) and isfile(diseases)):  # noqa: PTH113
        cells = (line.split("\t")[0].strip() for line in read_text(Path(diseases)).splitlines())
        names = {cell for cell in cells if cell and not cell.startswith("#")}
    else:
        names = set(names_of(diseases))
    if absent := sorted(names - set(all_sets.names)):
        raise EnrichbenchError(
            f"diseases must be ids of sets, or a file: {unknown('set', absent[0], all_sets.names)}"
        )
    small = sorted(names - set(tested.names))
    if len(small) == len(names):
        raise EnrichbenchError("diseases: none is given that is large enough to be tested")
    if small:
        log.notices.append(f"too small to be tested: {listing(small)}")
    return np.array([name in names for name in tested.names])


def _annotations(
    files: dict[str, Path], sets: GeneSets, terms: Ontology, electronic: bool, log: ImportLog
) -> set[tuple[str, str]]:
    """The (gene, term) pairs of the sets' genes, for the terms that the ontology has."""
    found = read_annotations(files["annotations"], list(sets.genes), () if electronic else ("IEA",))
    known = {(gene, term) for gene, term in found if term in terms.parents}
    if not known:
        raise EnrichbenchError(
            f"{files['annotations']}: none of its terms, such as {min(found)[1]}, "
            f"is in {files['ontology']}"
        )
    if lost := len(found) - len(known):
        log.notices.append(
            f"{lost} of {len(found)} annotations are to terms that the ontology lacks"
        )
    return known


def _ranked(pairs: pd.DataFrame, sets: GeneSets, is_disease: Bools) -> pd.DataFrame:
    """The pairs with a disease as `a`, most similar first. Two diseases get a row each way."""
    both_ways = pd.concat([pairs, pairs.rename(columns={"a": "b", "b": "a"})], ignore_index=True)
    table = both_ways[is_disease[both_ways["a"]]]
    table = table.sort_values(["a", "similarity", "b"], ascending=[True, False, True])
    a, b = table["a"].to_numpy(), table["b"].to_numpy()
    rank = table.groupby("a")["similarity"].rank(method="min", ascending=False).astype(int)
    table = table.assign(
        a=sets.names[a], b=sets.names[b], rank=rank, a_title=sets.titles[a], b_title=sets.titles[b]
    )
    first = ["a", "b", "similarity", "rank"]
    return table[[*first, *table.columns.drop(first)]].reset_index(drop=True)
