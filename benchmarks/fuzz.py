"""Fuzz the readers of users' files. Any error but enrichbench's own ends the run.

pip install atheris; python benchmarks/fuzz.py -max_total_time=600
"""

import importlib
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

# numba cannot compile instrumented code.
importlib.import_module("enrichbench.needs.table")
importlib.import_module("enrichbench.stats.observed")
with atheris.instrument_imports(include=["enrichbench"]):
    from enrichbench.base.documents import read_yaml
    from enrichbench.base.errors import EnrichbenchError
    from enrichbench.datasets.suite import SuiteFile
    from enrichbench.datasets.truth import read_related
    from enrichbench.io.gene_ids.table_reader import read_gene_table
    from enrichbench.io.import_log import ImportLog
    from enrichbench.io.kgml import read_topology
    from enrichbench.io.matrices import read_raw_matrix
    from enrichbench.io.ontology import read_ontology
    from enrichbench.io.samples.options import DesignOptions
    from enrichbench.workflows.analysis.reading import load_input

FOLDER = Path(tempfile.mkdtemp())
GENES = [f"G{n}" for n in range(6)]
MATRIX = "gene\tname\ta\tb\tc\td\n" + "".join(
    f"{x}\tx{n}\t1.5\t{n}\t3\t{n}.2\n" for n, x in enumerate(GENES)
)
SHEET = "sample,group,pair\na,case,1\nb,case,2\nc,control,1\nd,control,2\n"
RANKING = "".join(f"{x}\t{n - 2.5}\n" for n, x in enumerate(GENES))
GOOD = {"data": MATRIX, "samples": SHEET, "sets": "set\tgene\nS\tG1\nS\tG2\n"}


def analysed(role, **others):
    def read(path):
        files = {x: FOLDER / x for x in GOOD} | others | {role: path}
        load_input(files.pop("data"), files.pop("sets"), DesignOptions(), min_size=1, **files)

    return read


def counted(path):
    read_raw_matrix(path.parent, ImportLog())


RESULTS, SETS = analysed("data", samples=None), analysed("sets")
GCT = "#1.2\n6\t4\n" + MATRIX
SERIES = f'!Series_a\t"x"\n!Sample_geo_accession\ta\tb\n{MATRIX}!series_matrix_table_end\n'
KGML = '<pathway name="path:a"><entry id="1" name="hsa:1" type="gene"/></pathway>'
# A reader, the ending of its file, and a first input.
TARGETS = [
    *((analysed("data"), "tsv", text) for text in (MATRIX, GCT, SERIES)),
    (RESULTS, "csv", ',gene,FoldChange,pvalue\n1,"G1",0.5,0.1\n2,G2|7,3,1e-3\n3,G3;G4,NA,1\n'),
    (RESULTS, "rnk", RANKING),
    (analysed("samples"), "csv", SHEET),
    (analysed("samples"), "cls", "4 2 1\n# case control\n0 0 1 1\n"),
    (analysed("background"), "txt", RANKING),
    (analysed("network"), "tsv", "a\ttype\tb\tscore\nG1\tx\tG2\t1\nG2\tx\tG3\t2\n"),
    (SETS, "gmt", "S\tdescribed\tG1\tG2\nT\t\tG3\n"),
    (SETS, "gmx", "S\tT\nna\tna\nG1\tG2\nG3\n"),
    (SETS, "csv", "S,T\nG1,G2\nG3,G4\nG5,G0\nG2,\n"),
    (SETS, "tsv", "gene\tsymbol\tgo\tqualifier\nG1\tG1\tS,T\tNOT\nG2\tG2\tS\t-\n"),
    (SETS, "json", '{"S": ["G1"], "T": {"geneSymbols": ["G2"]}}'),
    (SETS, "gaf", "!gaf-version: 2.2\nDB\tQ\tG1\tenables\tS\n"),
    (counted, "tab", "N_unmapped\t1\t1\t1\nG1\t5\t0\t5\n"),
    (read_gene_table, "tsv", "symbol\tentrez\talias\nG1\t1\tA|B\n"),
    (read_related, "tsv", "a\tb\tsimilarity\nS\tT\t0.5\n"),
    (read_ontology, "tsv", "term\tparent\trelation\nGO:2\tGO:1\tis_a\n"),
    (read_topology, "xml", KGML),
    (lambda path: read_yaml(path, SuiteFile), "yaml", "datasets: a\nsets: [b, c]\nmin_size: 3\n"),
]


def try_one(data):
    if data:
        index = data[0] % len(TARGETS)
        read, ending, _ = TARGETS[index]
        (path := FOLDER / str(index) / f"file.{ending}").write_bytes(data[1:])
        with suppress(EnrichbenchError):
            read(path)


if __name__ == "__main__":
    for name, text in GOOD.items():
        (FOLDER / name).write_text(text)
    (corpus := FOLDER / "corpus").mkdir()
    for number, (_, _, text) in enumerate(TARGETS):
        (FOLDER / str(number)).mkdir()
        (corpus / str(number)).write_bytes(bytes([number]) + text.encode())
    atheris.Setup([*sys.argv, str(corpus)], try_one)
    atheris.Fuzz()
