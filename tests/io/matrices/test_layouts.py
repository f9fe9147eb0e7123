"""The samples are found in the tables and folders that programs leave, or by the user's word."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest

from enrichbench import read_matrix
from enrichbench.base.errors import EnrichbenchError


def saved(study, table, **options):
    return study.write("data.txt", table.to_csv(**{"sep": "\t", "index": False} | options))


def wide(study, described, quantities):
    """A table of annotation, and of the study's counts times a factor under each form of name."""
    parts = [(study.counts * x).rename(columns=form.format) for form, x in quantities.items()]
    return pd.concat([pd.DataFrame(described, study.counts.index), *parts], axis=1)


def long(values, gene, sample, value):
    return values.rename_axis(gene).reset_index().melt(gene, var_name=sample, value_name=value)


def remedy_of(study, data, **options):
    """The first option that a refusal offers, as keywords, after a trip through a shell."""
    with pytest.raises(EnrichbenchError) as refusal:
        study.load(data, **options)
    flag, value = shlex.split(re.search(r'--[\w-]+ ("[^"]+"|[\w=,]+)', str(refusal.value))[0])
    return {flag[2:].replace("-", "_"): value}


def maxquant(study):
    proteins = [f"P{n:05d}" for n in range(40)]
    described = {"Majority protein IDs": proteins, "Gene names": study.genes, "Q-value": 0.001}
    described |= {"Peptide counts (all)": ["7"] * 39 + ["3;2"], "Evidence IDs": "7157;60;672"}
    table = wide(study, described, {"Peptides {}": 1, "Intensity {}": 30, "LFQ intensity {}": 50})
    unwanted = table[:2].assign(Reverse=["+", None], **{"Potential contaminant": [None, "+"]})
    return pd.concat([table, unwanted])


def fragpipe(study):
    described = {"Protein": "sp|P1|A_HUMAN", "Gene": study.genes, "Protein Probability": 1}
    forms = {
        "{} Spectral Count": 1,
        "{} Intensity": 30,
        "{} Total Intensity": 40,
        "{} MaxLFQ Intensity": 50,
    }
    table = wide(study, described, forms)
    return pd.concat([table, table[:1].assign(Protein="contam_sp|P2|B_BOVIN")])


def diann(study):
    described = {"Genes": study.genes, "First.Protein.Description": "a", "N.Sequences": 4}
    return wide(study, described, {"D:\\runs\\{}.raw": 50})


def spectronaut(study):
    forms = {"[1] {}.raw.PG.NrOfPrecursorsIdentified": 1, "[1] {}.raw.PG.Quantity": 50}
    table = wide(study, {"PG.Genes": study.genes, "PG.Qvalue": 0.001}, forms)
    return pd.concat([table, table[:1].map(lambda _: "Filtered").assign(**{"PG.Genes": "X"})])


def by_precursor(study, gene, sample, value):
    table = long(study.counts * 50, gene, sample, value)
    return pd.concat([table.assign(Precursor=n, Quantity=table[value] / n) for n in (1, 2)])


PROTEOMES = {
    "MaxQuant": maxquant,
    "MaxQuant through R": lambda x: maxquant(x).rename(columns=lambda y: re.sub(r"\W", ".", y)),
    "FragPipe": fragpipe,
    "DIA-NN": diann,
    "Spectronaut": spectronaut,
    "DIA-NN report": lambda x: by_precursor(x, "Genes", "Run", "PG.MaxLFQ"),
    "Spectronaut report": lambda x: by_precursor(x, "PG.Genes", "R.FileName", "PG.Quantity"),
}


@pytest.mark.parametrize("program", PROTEOMES)
def test_a_program_s_table_gives_its_preferred_intensities(study, program):
    table = PROTEOMES[program](study)
    for data in (saved(study, table), table.reset_index(drop=True)):
        study.assert_holds(study.load(data), np.log2(study.counts * 50 + 1))
    with pytest.raises(EnrichbenchError, match="read as a matrix"):
        study.load(saved(study, table), samples=None)


def test_maxquant_s_decoys_go_with_a_notice_and_its_zeros_are_missing(study):
    table = maxquant(study)
    table.iloc[5, table.columns.get_loc("LFQ intensity ctl_0")] = 0
    read = study.load(saved(study, table))
    assert "2 rows left out as decoys or contaminants" in read.notices[0]
    assert np.argwhere(np.isnan(read.dataset.values)).tolist() == [[5, 0]]


@pytest.mark.parametrize(
    "pattern", ["Intensity *", "intensity.*", "^Intensity", "Intensity ctl_?,Intensity trt_?", None]
)
def test_another_quantity_is_picked_by_a_pattern_or_by_the_sheet(study, pattern):
    sheet = (
        study.sheet if pattern else study.sheet.assign(sample="Intensity " + study.sheet["sample"])
    )
    read = study.load(saved(study, maxquant(study)), samples=sheet, sample_columns=pattern)
    study.assert_holds(read, np.log2(study.counts * 30 + 1))


def test_of_several_quantities_counts_are_preferred_and_otherwise_the_user_chooses(study):
    described = {"gene_id": study.genes, "log2FoldChange": 1.5, "pvalue": 0.5}
    read = study.load(saved(study, wide(study, described, {"{}_fpkm": 0.3, "{}_count": 1})))
    study.assert_holds(read, study.counts)
    assert '--sample-columns "*_fpkm"' in read.notices[0]
    path = saved(study, wide(study, described, {"early {}": 1, "late {}": 2}))
    study.assert_holds(study.load(path, **remedy_of(study, path)), study.counts)
    with pytest.raises(EnrichbenchError, match=r"no column matches.*gene_id, log2FoldChange"):
        study.load(path, sample_columns="middle *")


def test_olink_s_controls_are_left_out_and_two_assays_of_a_gene_averaged(study):
    table = long(study.logs, "Assay", "SampleID", "NPX").assign(SampleType="SAMPLE", LOD=1.5)
    table["OlinkID"] = "OID" + table["Assay"]
    again = table[table["Assay"] == "G00"].assign(OlinkID="other")
    controls = table.assign(SampleID="PC", SampleType="PLATE_CONTROL")
    path = saved(study, pd.concat([table, again, controls]), sep=";", decimal=",")
    study.assert_holds(study.load(path), study.logs)


def test_any_long_table_is_found_by_the_sheet_s_names(study):
    table = long(study.counts, "what", "where", "reads")
    table = table.assign(size=table.groupby("where")["reads"].transform("sum"), batch="a")
    study.assert_holds(study.load(saved(study, table.sample(frac=1, random_state=1))), study.counts)
    path = saved(study, table.assign(scaled=table["reads"] / 3))
    study.assert_holds(study.load(path, **remedy_of(study, path)), study.counts)
    twice = pd.concat([table, table[:1].assign(reads=1)])
    with pytest.raises(EnrichbenchError, match="G00 has more than one reads in ctl_0"):
        study.load(saved(study, twice))
    matrix = read_matrix(table, columns={"id": "what", "sample": "where", "value": "reads"})
    pd.testing.assert_frame_equal(matrix, study.counts.astype(float))


def test_three_columns_in_long_form_are_no_ranking_even_if_samples_are_numbered(study):
    numbers = list(range(101, 109))
    table = long(study.logs.set_axis(numbers, axis=1) - 10, "gene", "who", "level")
    for data in table, saved(study, table):
        read = study.load(data, samples=study.sheet.assign(sample=numbers))
        np.testing.assert_allclose(read.dataset.values, study.logs - 10)


def test_a_transposed_table_may_describe_its_samples_first(study):
    table = study.counts.T.rename_axis("name").reset_index()
    table.insert(0, "tissue", ["liver", "lung"] * 4)
    study.assert_holds(study.load(saved(study, table)), study.counts)


def test_intensities_below_zero_are_raised_to_it(study):
    values = study.counts + 0.5
    values.iloc[3, 2] = -17.2
    read = study.load(values, scale="linear")
    study.assert_holds(read, np.log2(values.clip(0) + 1))
    assert "raised to zero" in " ".join(read.notices)
    with pytest.raises(EnrichbenchError, match="too far below zero"):
        study.load(values - 2000, scale="linear")


def rows(header, counts, form):
    lines = [form.format(gene=gene, n=n, number=i) for i, (gene, n) in enumerate(counts.items())]
    return "\n".join([header, *lines, ""]).replace(" ", "\t")


SALMON = "Name Length EffectiveLength TPM NumReads"
FOLDERS = {
    "STAR": ("{}_ReadsPerGene.out.tab", "N_unmapped 9 9 9", "{gene} {n} 5 5"),
    "STAR by folder": ("{}/ReadsPerGene.out.tab", "N_unmapped 9 9 9", "{gene} {n} 5 5"),
    "RSEM": (
        "{}.genes.results",
        "gene_id transcript_id(s) length effective_length expected_count TPM FPKM",
        "{gene} a,b 900 750 {n} 1.5 2.5",
    ),
    "salmon": ("{}_quant/quant.genes.sf", SALMON, "{gene} 900 750 1.5 {n}"),
    "featureCounts": (
        "{}.txt",
        "#Program:featureCounts\nGeneid Chr Start End Strand Length gene_name x.bam",
        "{gene} 1;1 5;9 7;12 +;+ 900 name {n}",
    ),
    "GDC": (
        "{}/{}.rna_seq.augmented_star_gene_counts.tsv",
        "#gene-model\ngene_id gene_name gene_type unstranded stranded_first\nN_unmapped   9 9",
        "ENSXYZG{number:011d}.1 {gene} protein_coding {n} 5",
    ),
}


@pytest.mark.parametrize("program", FOLDERS)
def test_a_folder_is_read_as_its_program_leaves_it(study, program):
    name, header, form = FOLDERS[program]
    counts = study.counts + (0.25 if program in ("RSEM", "salmon") else 0)
    (study.folder / "out").mkdir()
    for sample, own in counts.items():
        path = study.write("out/" + name.format(sample, sample), rows(header, own, form))
        log = "Started job on |\tJan 01 10:00:10\n" + "Number of reads |\t1000\n" * 9
        path.with_name(f"{sample}_Log.final.out").write_text(log)
        path.with_name(f"{sample}.summary").write_text("Status\tx.bam\nAssigned\t5\nOther\t3\n")
        path.with_name(f"{sample}.sf").write_text(rows(SALMON, own, "T{number} 9 7 1.5 {n}"))
    read = study.load(study.folder / "out")
    study.assert_holds(read, counts)
    assert read.dataset.scale == "counts"


def test_transcripts_are_summed_by_a_gene_table(study):
    (study.folder / "out").mkdir()
    for sample, own in study.counts.items():
        form = "A{number} 9 7 1.5 {n}\nB{number} 9 7 1.5 0.5"
        study.write(f"out/{sample}/quant.sf", rows(SALMON, own, form))
    with pytest.raises(EnrichbenchError, match="--gene-table"):
        study.load(study.folder / "out")
    names = [f"{kind}{n}" for kind in "AB" for n in range(40)]
    table = pd.DataFrame({"transcript": names, "gene": study.genes * 2})
    study.assert_holds(study.load(study.folder / "out", gene_table=table), study.counts + 0.5)


def test_read_matrix_gives_the_file_s_values_and_says_what_it_chose(study):
    matrix = read_matrix(str(saved(study, maxquant(study))))
    assert "LFQ intensity *" in " ".join(matrix.attrs["notices"])
    pd.testing.assert_frame_equal(matrix, study.counts * 50.0)
    two = read_matrix(study.counts, sample_columns=["trt_0", "ctl_0"])
    pd.testing.assert_frame_equal(two, study.counts[["trt_0", "ctl_0"]] * 1.0)


def test_rows_may_habitually_lack_their_empty_last_fields(study):
    logs = study.logs.copy()
    logs.iloc[5:8, -1] = np.nan
    read = study.load(study.write("a.csv", logs.to_csv(lineterminator="\n").replace(",\n", "\n")))
    study.assert_holds(read, logs)
    assert "3 lines, from line 7 on, lack their last fields" in read.notices[0]
    with pytest.raises(EnrichbenchError, match="line 2 has 9 fields, not 10"):
        study.load(study.write("a.csv", "one more," + study.logs.to_csv()))


def test_a_fault_in_a_frame_is_at_its_row(study):
    frame = study.counts.astype(object)
    frame.loc["G07", "ctl_1"] = "many"
    with pytest.raises(EnrichbenchError, match="data, row G07: 'many' in column ctl_1"):
        study.load(frame)
