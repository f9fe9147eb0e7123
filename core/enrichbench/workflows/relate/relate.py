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
from enrichbench.datasets.named import Kind, locate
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
    organism: str | None = None,
    draws: int = 1000,
    weights: str = "wang",
    electronic: bool = False,
    min_size: int = 15,
    seed: int = 1,
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """For each disease's set `a`, find the sets `b` that overlap it and connect to it, best first.

    Parameters
    ----------
    sets, network, ontology, annotations, organism
        Files, or the names of what `fetch` knows for that organism.
    diseases
        Ids of sets, or a file with one at the start of each line. By default every set is one.
    classes
        What colours the figure: a table of `gene_set` and `class`, or KEGG's br08901 as JSON. The
        sets called `kegg` get their subclasses by default.
    draws
        The number of random sets behind each test.
    weights, electronic
        The weights of the ontology's relations, `wang` or `gosemsim`; and whether to keep
        annotations whose evidence is IEA.
    out, min_size, seed, watcher
        As in `run`.
    offline
        Whether to refuse any download.

    Examples
    --------
    >>> enrichbench.relate("kegg", "string", "go", "gene2go", diseases="hsa05010")  # doctest: +SKIP
    """
    asked = {"draws": draws, "weights": weights, "electronic": electronic, "min_size": min_size}
    options = validated(asked | {"seed": seed}, Options, "options")
    watcher, output = watcher or Watcher(), Output(out, LAYOUTS["relate"].names, "relate")

    watcher.status("reading the inputs")
    named: dict[Kind, str | Path] = {"sets": sets, "network": network}
    named |= {"ontology": ontology, "annotations": annotations}
    files: dict[str, Path] = {kind: locate(kind, name, organism) for kind, name in named.items()}
    account = ImportLog()
    every = read_sets(files["sets"], account)
    tested = testable_sets(every, options.min_size, str(files["sets"]))
    is_disease, notices = _diseases(diseases, every, tested)
    graph = read_network(files["network"])
    require_network_genes(graph, tested, str(files["network"]))
    terms = read_ontology(files["ontology"])
    annotated, lost = _annotations(files, tested, terms, options.electronic)
    try:
        if coloured := classes or (sets == "kegg" and "kegg-classes"):
            files["classes"] = locate("classes", coloured, organism)
    except EnrichbenchError as error:
        if classes:
            raise
        account.notices.append(f"the figure is not coloured by KEGG's subclasses: {error}")
    kinds = read_classes(files["classes"], tested.names) if "classes" in files else ""
    inputs = describe_inputs(files)

    def progress(done: int, total: int) -> None:
        watcher.status(f"testing pairs of sets: {done / total:.0%}")

    pairs = pair_tests(tested, graph, is_disease, options.draws, options.seed, progress)
    passed = pairs[(pairs["q_overlap"] < ALPHA) & (pairs["q_connectivity"] < ALPHA)]
    watcher.status("comparing annotations")
    a, b = passed["a"].to_numpy(), passed["b"].to_numpy()
    similarity = set_similarities(tested, a, b, terms, annotated, options.weights).mean(axis=1)
    related = _ranked(passed.assign(similarity=similarity.fillna(0).to_numpy()), tested, is_disease)

    notices = [*account.notices, *notices, *lost]
    if unscored := similarity.isna().sum():
        notices.append(f"{unscored} related pairs lack annotations, and have similarity 0")
    if alone := sorted(set(tested.names[is_disease]) - set(related["a"])):
        notices.append(f"no set is related to {listing(alone)}")
    resolved = options.model_dump() | {"diseases": list(tested.names[is_disease])}
    manifest = Manifest(
        command="relate",
        title=files["sets"].name,
        options=resolved | {"pairs_tested": len(pairs)},
        inputs=inputs,
        notices=notices,
    )
    described = {"gene_set": tested.names, "title": tested.titles, "size": tested.sizes}
    tables = {
        "related": related,
        "sets": pd.DataFrame(described | {"disease": is_disease, "class": kinds}),
    }
    with output.staging():
        write_outputs(output, manifest, tables, watcher)
    log_notices(manifest)
    return related


def _diseases(
    diseases: str | Path | Iterable[str] | None, every: GeneSets, tested: GeneSets
) -> tuple[Bools, list[str]]:
    if len(tested) < 2:
        raise EnrichbenchError("only one set is large enough, so there is no pair to test")
    if diseases is None:
        return np.ones(len(tested), dtype=bool), []
    # Path.is_file would raise on a list of ids that is too long to be a file's name.
    if isinstance(diseases, Path) or (isinstance(diseases, str) and isfile(diseases)):  # noqa: PTH113
        cells = (line.split("\t")[0].strip() for line in read_text(Path(diseases)).splitlines())
        names = {cell for cell in cells if cell and not cell.startswith("#")}
    else:
        names = set(names_of(diseases))
    if strangers := sorted(names - set(every.names)):
        raise EnrichbenchError(
            f"diseases must be ids of sets, or a file: {unknown('set', strangers[0], every.names)}"
        )
    small = sorted(names - set(tested.names))
    if len(small) == len(names):
        raise EnrichbenchError("diseases: none is given that is large enough to be tested")
    notices = [f"too small to be tested: {listing(small)}"] if small else []
    return np.array([name in names for name in tested.names]), notices


def _annotations(
    files: dict[str, Path], sets: GeneSets, terms: Ontology, electronic: bool
) -> tuple[set[tuple[str, str]], list[str]]:
    found = read_annotations(files["annotations"], list(sets.genes), () if electronic else ("IEA",))
    known = {(gene, term) for gene, term in found if term in terms.parents}
    if not known:
        raise EnrichbenchError(
            f"{files['annotations']}: none of its terms, such as {min(found)[1]}, "
            f"is in {files['ontology']}"
        )
    lost = len(found) - len(known)
    notice = f"{lost} of {len(found)} annotations are to terms that the ontology lacks"
    return known, [notice] if lost else []


def _ranked(pairs: pd.DataFrame, sets: GeneSets, is_disease: Bools) -> pd.DataFrame:
    """A pair of two diseases gets a row for each."""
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
