"""Replies in each service's documented format, with made-up content."""

import gzip
import hashlib
import io
import json
import sqlite3
import tarfile

import numpy as np

from datasets.public.mirror import Reply
from enrichbench.datasets.public import bioconductor, catalogue, github, plans
from support import SHARED

UPSTREAM = SHARED / "data" / "upstream"
GEMMA = "gemma.msl.ubc.ca/rest/v2/datasets"
NCBI = "ftp.ncbi.nlm.nih.gov"
GENES = range(1, 61)
GENE_HEADER = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs"


def text(rows):
    return "".join(
        (row if isinstance(row, str) else "\t".join(map(str, row))) + "\n" for row in rows
    )


def packed(rows):
    return gzip.compress(text(rows).encode(), 1)


def kegg(mirror, sets, code="hsa", species="Homo sapiens (human)"):
    mirror.serve(
        f"rest.kegg.jp/info/{code}", f"T01001  {species}\n{code}  Release 1.0+/01-02, Jan\n"
    )
    titles = [(name, f"Title of {name} - {species}") for name in sets]
    mirror.serve(f"rest.kegg.jp/list/pathway/{code}", text(titles))
    links = [(f"path:{name}", f"{code}:{gene}") for name in sets for gene in sets[name]]
    mirror.serve(f"rest.kegg.jp/link/{code}/pathway", text(links))
    for name, (a, b, *_) in sets.items():
        mirror.serve(
            f"rest.kegg.jp/get/{name}/kgml",
            f'<?xml version="1.0"?><pathway name="path:{name}">'
            f'<entry id="1" name="{code}:{a}" type="gene"/>'
            f'<entry id="2" name="{code}:{b}" type="gene"/>'
            '<relation entry1="1" entry2="2" type="PPrel"><subtype name="activation"/></relation>'
            "</pathway>",
        )


def gene_info(mirror, taxon=9606, species="Homo_sapiens"):
    rows = [(taxon, n, f"G{n}", "-", f"OLD{n}|SHARED", f"MIM:1|Ensembl:ENSG{n}") for n in GENES]
    address = f"{NCBI}/gene/DATA/GENE_INFO/Mammalia/{species}.gene_info.gz"
    mirror.serve(address, packed([GENE_HEADER, *rows]))


def string(mirror, links, taxon=9606, aliases=()):
    files = {
        "links": ["protein1 protein2 combined_score", *(f"P{a} P{b} {s}" for a, b, s in links)],
        "info": ["#string_protein_id\tpreferred_name", *((f"P{n}", f"G{n}") for n in GENES)],
        "aliases": ["#string_protein_id\talias\tsource", *aliases],
    }
    for kind, rows in files.items():
        name = f"protein.{kind}.v11.5"
        mirror.serve(f"stringdb-downloads.org/download/{name}/{taxon}.{name}.txt.gz", packed(rows))


def pinned(mirror, monkeypatch, key, content):
    mirror.serve(f"raw.githubusercontent.com/{github.FILES[key]}", content)
    monkeypatch.setitem(github.SHA256, key, hashlib.sha256(content).hexdigest())


def knowledge(mirror, monkeypatch, sets=None):
    """What every human suite needs besides its datasets."""
    kegg(mirror, sets or {"hsa05323": range(1, 21), "hsa00010": range(15, 45)})
    gene_info(mirror)
    string(mirror, [(n, n + 1, 900) for n in range(1, 50)])
    pinned(mirror, monkeypatch, "related", b"A\tB\tGO_BMA\nhsa05323\thsa00010\t0.5\n")


def limit_suite(monkeypatch, *names, **changes):
    """The real catalogues, cut down to some datasets."""

    def read(suite):
        whole, entries = catalogue.read_catalogue(suite)
        return whole.model_copy(update=changes), [each for each in entries if each.name in names]

    monkeypatch.setattr(plans, "read_catalogue", read)


def series_folder(accession):
    return f"{NCBI}/geo/series/{accession[:3]}{accession[3:-3]}nnn/{accession}/matrix/"


def series_files(mirror, accession, files):
    links = "".join(f'<a href="{name}">{name}</a>\n' for name in files)
    mirror.serve(series_folder(accession), f"<!DOCTYPE HTML><html><body>{links}</body></html>")
    for name, content in files.items():
        mirror.serve(series_folder(accession) + name, content)


def series_matrix(accession, described, platform="GPL96", first=1, organism="Homo sapiens", n=60):
    """`described` has the cells of each `!Sample_` line; `n` is the number of probes."""
    size = len(described[0][1])
    values = np.random.default_rng(1).normal(8, 1, (n, size)).round(3)
    lines = [*described, ("platform_id", [platform] * size), ("organism_ch1", [organism] * size)]
    return packed(
        [
            ("!Series_geo_accession", f'"{accession}"'),
            ("!Series_last_update_date", '"Jan 02 2020"'),
            *((f"!Sample_{key}", *(f'"{cell}"' for cell in cells)) for key, cells in lines),
            "!series_matrix_table_begin",
            ('"ID_REF"', *(f'"GSM{first + i}"' for i in range(size))),
            *((f'"p{i + 1}"', *row) for i, row in enumerate(values)),
            "!series_matrix_table_end",
        ]
    )


def series(mirror, accession, described, **options):
    content = series_matrix(accession, described, **options)
    series_files(mirror, accession, {f"{accession}_series_matrix.txt.gz": content})
    annotation(mirror)


def platform_table(header, rows):
    return ["^Annotation", "!platform_table_begin", header, *rows, "!platform_table_end"]


def annotation(mirror, rows=None, platform="GPL96"):
    table = platform_table("ID\tGene ID", rows or [(f"p{n}", n) for n in GENES])
    mirror.serve(f"{NCBI}/geo/platforms/GPLnnn/{platform}/annot/{platform}.annot.gz", packed(table))


def gemma(mirror, name, design, matrix, samples=({"outlier": False},), scale="LOG2"):
    found = {"data": [{"lastUpdated": "2024-10-29"}], "offset": 0, "totalElements": 1}
    mirror.serve(f"{GEMMA}/{name}", json.dumps(found))
    mirror.serve(f"{GEMMA}/{name}/samples", json.dumps({"data": samples}))
    types = [{"scale": "COUNT"}, {"scale": scale, "isMaskedPreferred": True}]
    mirror.serve(f"{GEMMA}/{name}/quantitationTypes", json.dumps({"data": types}))
    for path, content in (("design", design), ("data/processed?filter=false", matrix)):
        reply = Reply(gzip.compress(content.encode()), headers={"Content-Encoding": "gzip"})
        mirror.serve(f"{GEMMA}/{name}/{path}", reply)


def package(mirror, monkeypatch, name, files, depot=False):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz", compresslevel=1) as archive:
        for path, data in files.items():
            member = tarfile.TarInfo(f"{name}/{path}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    real = bioconductor.PACKAGES[name]
    ours = real._replace(sha256=hashlib.sha256(content.getvalue()).hexdigest())
    monkeypatch.setitem(bioconductor.PACKAGES, name, ours)
    address = f"bioconductor.org/packages/3.18/data/{real.kind}/src/contrib/{name}_{real.version}"
    if depot:
        recipe = f"bioconductor-{name}"
        address = f"depot.galaxyproject.org/software/{recipe}/{recipe}_{real.version}_src_all"
    mirror.serve(f"{address}.tar.gz", content.getvalue())


def array_database(rows):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE probes (probe_id, gene_id, is_multiple)")
    database.executemany("INSERT INTO probes VALUES (?, ?, 0)", rows)
    database.commit()
    return database.serialize()
