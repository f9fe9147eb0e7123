import bz2
import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.suite import load_suite
from enrichbench.io import files, matrices, parsing
from support import CASE


def tsv(table, **options):
    return table.to_csv(sep="\t", **options)


def annotated(table):
    return table.assign(Chr="chr1", Start=5, End=900, Length=895, note='a, "b"')


SAVED = {
    "semicolons and decimal commas": lambda t: t.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda t: t.to_csv(decimal=","),
    "write.table": lambda t: t.to_csv(sep=" ", index_label=False, quoting=2),
    "utf-16": lambda t: tsv(t).encode("utf-16"),
    "mark and crlf": lambda t: t.to_csv(lineterminator="\r\n").encode("utf-8-sig"),
    "cr": lambda t: tsv(t, lineterminator="\r"),
    "gzip": lambda t: gzip.compress(tsv(t).encode()),
    "bzip2": lambda t: bz2.compress(tsv(t).encode()),
    "titles": lambda t: "My study\nExported\ttoday\n\n" + tsv(t),
    "padding": lambda t: "".join(f",{line},,\n" for line in t.to_csv().splitlines()) + ",,,\n",
    "numpy's header": lambda t: "# " + t.to_csv(),
    "long form": lambda t: t.reset_index().melt("gene").to_csv(),
    "total": lambda t: tsv(pd.concat([t, t.sum().to_frame("Total").T])),
    "annotation": lambda t: annotated(t).to_csv(),
    "row numbers": lambda t: t.reset_index().to_csv(),
    "reversed": lambda t: tsv(t.reset_index().iloc[::-1, ::-1], index=False),
    "file names": lambda t: tsv(t.rename(columns="bam/{}.sorted.bam".format)),
    "gct": lambda t: "#1.2\n40\t8\n" + tsv(t.assign(Description=7)[["Description", *t]]),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("kind", ["counts", "logs"])
def test_a_matrix_reads_the_same_however_it_was_saved(study, way, kind):
    table = getattr(study, kind)
    read = study.load(study.write("data.txt", SAVED[way](table)))
    study.assert_holds(read, table)
    assert read.dataset.scale == {"counts": "counts", "logs": "log2"}[kind]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: tsv(t).rsplit("\t", 3)[0], "line 41 has 6 fields, not 9"),
        (lambda t: tsv(t).replace("G07\t", "G07\tabout "), "line 9: 'about .* column ctl_0"),
        (lambda t: tsv(t.map("{:,}".format)), "decimals or thousands"),
        (lambda t: tsv(t.map("{:,}".format)).replace(",", "."), "decimals or thousands"),
        (lambda t: tsv(t + 0.25), "too large for log2"),
        (lambda t: tsv(t.assign(ctl_1=0)), "no counts at all in ctl_1"),
        (lambda t: tsv(t.assign(ctl_1=np.nan)), "missing values, most often in ctl_1"),
        (lambda t: tsv(t).replace("ctl_1", "ctl_0"), "repeated sample names"),
        (lambda t: SAVED["gct"](t[:30]), "declares 40 genes"),
        (lambda t: tsv(t.rename(index=str.lower)), "another species"),
    ],
)
def test_a_faulty_matrix_is_named_with_its_fault(study, change, cause):
    with pytest.raises(EnrichbenchError, match=rf"data\.txt.*{cause}"):
        study.load(study.write("data.txt", change(study.counts)))


def test_a_matrix_is_joined_from_chunks_in_which_a_column_may_be_text(study, monkeypatch):
    monkeypatch.setattr(parsing, "CHUNK_CELLS", 100)
    logs = study.logs.copy()
    logs.iloc[[3, 30], 2] = np.nan
    text = tsv(annotated(logs)).replace("\t\t", "\t#N/A\t", 1)
    study.assert_holds(study.load(study.write("data.txt", text)), logs)


def test_too_many_genes_are_refused_before_they_are_parsed(study, monkeypatch):
    monkeypatch.setattr(matrices, "MAX_GENES", 39)
    with pytest.raises(EnrichbenchError, match="limit of 39 genes"):
        study.load(study.write("data.txt", tsv(study.counts)))
    long = study.counts.reset_index().melt("gene")
    study.assert_holds(study.load(study.write("data.txt", tsv(long, index=False))), study.counts)


def test_every_lost_gene_is_accounted_for(study):
    table = study.counts.astype(float).rename(index={"G30": "1-Mar", "G31": "G00", "G32": "NA"})
    table.loc["G33"], table.loc["G34", "trt_1"] = 0, np.nan
    read = study.load(study.write("data.tsv", tsv(table)))
    expected = study.counts.drop([f"G3{i}" for i in range(5)])
    expected.loc["G00"] += study.counts.loc["G31"]
    study.assert_holds(read, expected)
    assert len(read.log.dropped) == len(read.notices) == 5


def test_a_workbook_gives_its_one_large_sheet(study):
    def book(name, other):
        with pd.ExcelWriter(study.folder / name) as writer:
            other.to_excel(writer, sheet_name="other")
            study.logs.to_excel(writer, sheet_name="data", startrow=2, startcol=1)
        return study.folder / name

    study.assert_holds(study.load(book("one.xlsx", study.sheet)), study.logs)
    with pytest.raises(EnrichbenchError, match="sheets other, data could be meant"):
        study.load(book("two.xlsx", study.counts))


def test_a_folder_of_htseq_counts(study):
    for name, counts in study.counts.items():
        study.write(f"htseq/{name}.counts.txt", tsv(counts, header=False) + "__no_feature\t9\n")
    study.write("htseq/samples.tsv", tsv(study.sheet, index=False))
    study.assert_holds(study.load(study.folder / "htseq", samples=None), study.counts)
    study.write("htseq/trt_1.counts.txt", tsv(study.counts["trt_1"][:30], header=False))
    with pytest.raises(EnrichbenchError, match=r"trt_1.*not those of ctl_0"):
        study.load(study.folder / "htseq")


def test_a_series_matrix_brings_its_groups_and_is_logged(study):
    notes = [
        ["!Series_title", "A study"],
        ["!Sample_geo_accession", *study.sheet["sample"]],
        ["!Sample_characteristics_ch1", *("agent: " + study.sheet["group"])],
        ["!series_matrix_table_begin"],
    ]
    text = "".join("\t".join(row) + "\n" for row in notes) + tsv(study.counts, quoting=2)
    path = study.write("series.txt", text + "!series_matrix_table_end\n")
    read = study.load(path, samples=None, case="treated", control="control")
    study.assert_holds(read, np.log2(study.counts + 1))
    with pytest.raises(EnrichbenchError, match="cut short"):
        study.load(study.write("series.txt", text))


def test_a_dataset_folder_and_a_suite_give_one_dataset(study):
    suite = load_suite(CASE / "suite.yaml")
    dataset, row = suite.datasets[0], suite.account.iloc[0]
    read = study.load(CASE / dataset.id, CASE / "sets.gmt", samples=None).dataset
    np.testing.assert_array_equal(read.values, dataset.values[:, np.argsort(dataset.samples)])
    assert row["genes_read"] - row["genes_dropped"] == len(read.genes)


def test_anndata_of_samples_or_of_single_cells(study):
    import anndata

    path, var = study.folder / "data.h5ad", pd.DataFrame(index=study.genes)
    anndata.AnnData(study.logs.T.to_numpy(), study.sheet.set_index("sample"), var).write(path)
    study.assert_holds(study.load(path, samples=None), study.logs)

    counts = study.counts.T.to_numpy()
    halves = sparse.csr_matrix(np.vstack([counts // 2, counts - counts // 2]))
    obs = pd.concat([study.sheet] * 2).set_axis([f"ACGTACGTACGT-{i}" for i in range(16)])
    cells = anndata.AnnData(halves.log1p(), obs, var, layers={"counts": halves})
    cells.write(path)
    read = study.load(path, samples=None)
    study.assert_holds(read, study.counts)
    assert "16 single cells" in read.notices[0]
    with pytest.raises(EnrichbenchError, match="needs raw counts"):
        study.load(anndata.AnnData(halves.log1p(), obs, var))
    with pytest.raises(EnrichbenchError, match="not replicates"):
        study.load(anndata.AnnData(halves, obs[["group"]], var))


def test_limits_apply_after_unpacking(study, monkeypatch):
    monkeypatch.setattr(files, "ALWAYS_ALLOWED_BYTES", 10**6)
    with pytest.raises(EnrichbenchError, match="100 times its size"):
        study.load(study.write("bomb.gz", gzip.compress(b"g\t1\n" * 2**18) * 10_000))
    with zipfile.ZipFile(study.folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * 10**6))
    with pytest.raises(EnrichbenchError, match="100 times its size"):
        study.load(study.folder / "bomb.xlsx")
    path = study.write("data.gz", SAVED["gzip"](study.counts))
    monkeypatch.setattr(files, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(EnrichbenchError, match="GB, unpacked"):
        study.load(path)
