"""A recipe's sets, networks and topology as files of its suite."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.datasets.public import replies
from enrichbench.datasets.public.recipes import KnowledgeRecipe, Location
from enrichbench.datasets.public.recipes.datasets import DatasetConverter
from enrichbench.datasets.public.recipes.sources import SourceReader
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.writing import write_bytes, write_gmt, write_table
from enrichbench.io import bundle

SUFFIXES = {"sets": ".gmt", "network": ".tsv.gz", "topology": "-kgml.zip"}
KEGG_PATHWAY = re.compile(r"[a-z]{3}\d{5}")


def write_knowledge(
    reader: SourceReader, kind: str, recipe: KnowledgeRecipe, target: Path
) -> Origin:
    """Write the sets, network or topology, as `kind` says, and return where they came from."""
    if recipe.bundled:
        file = bundle.FOLDER / recipe.bundled
        target.write_bytes(file.read_bytes())
        return Origin(f"enrichbench's {recipe.bundled}", "bundled", checksum(file))
    write = {"sets": _write_sets, "network": _write_network, "topology": _write_topology}[kind]
    reader.start_tracking()
    with replies.parsing(f"the source {recipe.source}"):
        write(reader, recipe, target)
    return reader.origin()


def _write_sets(reader: SourceReader, recipe: KnowledgeRecipe, target: Path) -> None:
    measured = _measured_genes(reader, recipe)
    source_sets = _read_sets(reader, recipe)
    if recipe.keep:
        source_sets = [source_sets[int(number) - 1] for number in reader.node(recipe.keep)]
    if recipe.only_with_topology and reader.recipe.topology:
        diagrams = reader.recipe.sources[reader.recipe.topology.source].files
        drawn = set(map(_pathway_of, diagrams))
        source_sets = [each for each in source_sets if each[0] in drawn]

    translate = reader.translator(recipe.ids)
    smallest, largest = recipe.sizes
    members, titles = {}, {}
    for name, title, source_genes in source_sets:
        genes = {gene for each in source_genes if (gene := translate(each))}
        if recipe.measured_in:
            genes &= measured
        if smallest <= len(genes) <= largest:
            members[name], titles[name] = genes, title
    if recipe.without_own_gene:
        own_gene = reader.translator(["human symbol"])
        members = {name: genes - {own_gene(name)} for name, genes in members.items()}

    if isinstance(recipe.titles, Location):
        titles |= dict(reader.named_elements(recipe.titles))
    elif recipe.titles:
        titles = {name: recipe.titles.replace("{id}", name) for name in members}
    write_gmt(members, titles, target)


def _measured_genes(reader: SourceReader, recipe: KnowledgeRecipe) -> set[str]:
    converter, genes = DatasetConverter(reader), set[str]()
    for name in recipe.measured_in:
        genes.update(converter.source_table(reader.recipe.matrices[name]).genes.values())
    return genes


def _read_sets(
    reader: SourceReader, recipe: KnowledgeRecipe
) -> list[tuple[str, str, Iterable[object]]]:
    """Each set's name, title and members, as the source has them."""
    if recipe.columns:
        table = reader.table(recipe)
        set_column, gene_column = recipe.columns
        return [(str(name), "", genes) for name, genes in table.groupby(set_column)[gene_column]]
    if recipe.node is None:
        labelled = [(fields[0], fields[2:]) for fields in reader.lines(recipe)]
    else:
        labelled = reader.named_elements(recipe)
    sets: list[tuple[str, str, Iterable[object]]] = []
    for label, genes in labelled:
        # A label may have the title after the name, as in "GO:0006281 DNA repair".
        name, _, title = label.partition(" ")
        sets.append((name, title, genes))
    return sets


def _write_network(reader: SourceReader, recipe: KnowledgeRecipe, target: Path) -> None:
    if recipe.node is None:
        pairs = reader.table(recipe).to_numpy().tolist()
    else:
        pairs = [[a, b] for a, neighbours in reader.named_elements(recipe) for b in neighbours]
    links = pd.DataFrame(pairs, columns=["a", "b"])
    translate = reader.translator(recipe.ids)
    genes = {gene: translate(gene) for gene in pd.unique(links.to_numpy().ravel())}
    write_table(links.map(genes.get).dropna().drop_duplicates(), target)


def _write_topology(reader: SourceReader, recipe: KnowledgeRecipe, target: Path) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in reader.files(recipe).items():
            # A bare ZipInfo has a fixed date, so equal diagrams give an equal archive.
            member = zipfile.ZipInfo(f"{_pathway_of(path)}.xml")
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    write_bytes(packed.getvalue(), target)


def _pathway_of(kgml_path: str) -> str:
    return str(KEGG_PATHWAY.findall(kgml_path)[-1])
