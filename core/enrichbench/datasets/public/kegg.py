"""KEGG's pathways, as gene sets and as KGML."""

import logging
import re
import zipfile
from collections import defaultdict
from pathlib import Path

from defusedxml import ElementTree

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import replacing
from enrichbench.datasets.public import replies
from enrichbench.datasets.public.replies import Unusable
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import NotFound, Web
from enrichbench.datasets.public.writing import write_bytes, write_gmt
from enrichbench.io.gene_ids.organisms import Organism
from enrichbench.io.set_classes import kegg_subclasses

log = logging.getLogger(__name__)

BASE = "https://rest.kegg.jp"
TERMS = (
    "KEGG is not openly licensed. Its download service is for academic users at academic "
    "institutions only; anyone else needs a licence. Do not redistribute these files. "
    "Terms: https://www.kegg.jp/kegg/legal.html"
)


def sets(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the pathways as sets, in KEGG's gene ids: Entrez ids or locus tags, by organism."""
    release, titles, listed = _pathways(web, organism)
    members, linked = web.get(f"{BASE}/link/{organism.code}/pathway", _members)
    write_gmt({name: members[name] for name in titles if name in members}, titles, path)
    both = Origin.joined([listed, linked])
    return Origin(both.source, release, both.checksum)


def topology(web: Web, organism: Organism, path: Path) -> Origin:
    """Write an archive of KGML. Each pathway is cached, so an interrupted fetch can resume."""
    release, titles, _ = _pathways(web, organism)
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for number, name in enumerate(titles):
            if number % 50 == 0:
                log.info("  KGML: %d of %d pathways", number, len(titles))
            try:
                content, _ = web.get(f"{BASE}/get/{name}/kgml", _kgml)
            except Unusable as error:
                level = logging.INFO if isinstance(error, NotFound) else logging.WARNING
                log.log(level, "  KEGG has no KGML for %s (%s)", name, error)
                continue
            archive.writestr(zipfile.ZipInfo(f"{name}.xml"), content, zipfile.ZIP_DEFLATED)
        if not archive.namelist():
            raise EnrichbenchError(f"{BASE}: no pathway of {organism.code} has KGML")
    return Origin(f"{BASE}/get/PATHWAY/kgml", release, checksum(path))


def classes(web: Web, organism: Organism, path: Path) -> Origin:
    """Write the hierarchy of pathways, which is the same for every organism."""

    def checked(reply: Path) -> bytes:
        kegg_subclasses(reply)
        return reply.read_bytes()

    content, origin = web.get(f"{BASE}/get/br:br08901/json", checked)
    write_bytes(content, path)
    return origin


def _pathways(web: Web, organism: Organism) -> tuple[str, dict[str, str], Origin]:
    """The release, each pathway's title without the organism's name, and the list's origin."""
    titles, origin = web.get(f"{BASE}/list/pathway/{organism.code}", _titles)
    try:
        release, _ = web.get(f"{BASE}/info/{organism.code}", _release, keep=False)
    except Unusable:
        release = origin.release
    species = re.compile(rf" - {organism.species} \(.*\)$")
    return release, {name: species.sub("", title) for name, title in titles.items()}, origin


def _release(path: Path) -> str:
    text = "\n".join(replies.lines(path))
    # Where KEGG names no release, the date of its last update stands for one.
    if not (found := re.search(r"Release .+", text) or re.search(r"\d{4}[/-]\d\d[/-]\d\d", text)):
        return " ".join(text.split())[:200]
    return found[0].strip()


def _pairs(path: Path) -> list[tuple[str, str]]:
    """The lines of a reply, each of which has a pathway's id and one more field."""
    pairs = []
    for line in filter(None, replies.lines(path)):
        if not (found := re.fullmatch(r"(?:path:)?([a-z]{3,4}\d{5})\t(.+)", line)):
            raise ValueError(f"{line[:60]!r} does not start with a pathway")
        pairs.append((found[1], found[2]))
    return pairs


def _titles(path: Path) -> dict[str, str]:
    return dict(_pairs(path))


def _members(path: Path) -> dict[str, list[str]]:
    members = defaultdict(list)
    for name, gene in _pairs(path):
        members[name].append(gene.rpartition(":")[2])
    return members


def _kgml(path: Path) -> bytes:
    content = path.read_bytes()
    if b"<pathway" in content and not content.rstrip().endswith((b"</pathway>", b"/>")):
        # A pathway without a diagram is skipped for good, but this fault is temporary.
        raise EnrichbenchError(f"{BASE}: a diagram came cut short; fetch again to go on from there")
    if ElementTree.fromstring(content).tag != "pathway":
        raise ValueError("it is not KGML")
    return content
