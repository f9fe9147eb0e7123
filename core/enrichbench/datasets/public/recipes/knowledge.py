"""A recipe's sets, networks and topology as files of its suite."""

import io
import re
import zipfile
from pathlib import Path

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.datasets.public import replies
from enrichbench.datasets.public.recipes import Knowledge, Place
from enrichbench.datasets.public.recipes.sources import Sources
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.writing import write_bytes, write_gmt, write_table
from enrichbench.io import bundle

SUFFIXES = {"sets": ".gmt", "network": ".tsv.gz", "topology": "-kgml.zip"}


def convert(sources: Sources, kind: str, what: Knowledge, target: Path) -> Origin:
    if what.bundled:
        file = bundle.FOLDER / what.bundled
        target.write_bytes(file.read_bytes())
        return Origin(f"enrichbench's {what.bundled}", "bundled", checksum(file))
    sources.used.clear()
    with replies.understanding(f"the source {what.source}"):
        {"sets": _sets, "network": _network, "topology": _topology}[kind](sources, what, target)
    return Origin.joined(dict.fromkeys(sources.used))


def _sets(sources: Sources, what: Knowledge, target: Path) -> None:
    if what.node is None:
        (text,) = sources.files(what).values()
        rows = (line.split("\t") for line in text.decode().splitlines())
        listed = [(row[0], row[2:]) for row in rows]
    else:
        listed = sources.named(what)
    if what.keep:
        listed = [listed[int(number) - 1] for number in sources.node(what.keep)]
    translate, own = sources.translator(what.ids), sources.translator(["human symbol"])
    members, titles = {}, {}
    for label, genes in listed:
        name, _, title = str(label).partition(" ")
        titles[name] = title
        kept = {gene for each in genes if (gene := translate(each))}
        if what.sizes is None or what.sizes[0] <= len(kept) <= what.sizes[1]:
            members[name] = kept - {own(name)} if what.without_own_gene else kept
    if isinstance(what.titles, Place):
        titles |= dict(sources.named(what.titles))
    elif what.titles:
        titles = {name: what.titles.replace("{id}", name) for name in members}
    write_gmt(members, titles, target)


def _network(sources: Sources, what: Knowledge, target: Path) -> None:
    if what.node is None:
        pairs = sources.table(what).to_numpy().tolist()
    else:
        pairs = [[a, b] for a, others in sources.named(what) for b in others]
    ends = pd.DataFrame(pairs, columns=["a", "b"])
    translate = sources.translator(what.ids)
    genes = {gene: translate(gene) for gene in pd.unique(ends.to_numpy().ravel())}
    write_table(ends.map(genes.get).dropna().drop_duplicates(), target)


def _topology(sources: Sources, what: Knowledge, target: Path) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in sources.files(what).items():
            name = re.findall(r"[a-z]{3}\d{5}", path)[-1]
            archive.writestr(zipfile.ZipInfo(f"{name}.xml"), content, zipfile.ZIP_DEFLATED)
    write_bytes(packed.getvalue(), target)
