"""The reference files: each gives the clean p-values, or names its cause."""

import re
from functools import cache

import pandas as pd
import pytest

import enrichbench
from enrichbench.base.errors import EnrichbenchError
from support import SHARED

pytestmark = [pytest.mark.shared, pytest.mark.usefixtures("in_process")]
COUNTS = {"data": "clean/counts.tsv", "sets": "clean/sets.gmt", "samples": "clean/samples.tsv"}
LOGS = COUNTS | {"data": "clean/logexpr.tsv"}
TABLE = {"data": "clean/de.tsv", "sets": "clean/sets.gmt"}
RANKS = TABLE | {"data": "clean/ranks.rnk"}
# A file, the clean case that it must equal (None if it has a fault), and what must be said.
CASES = [
    ("expression/r_write_table.txt", COUNTS, ""),
    ("expression/r_write_csv.csv", COUNTS, ""),
    ("expression/semicolon_decimal_comma.csv", LOGS, ""),
    ("expression/bom_crlf.csv", COUNTS, ""),
    ("expression/featurecounts.txt", COUNTS, "aligned/ctrl_1.bam is ctrl_1"),
    ("expression/gsea.gct", LOGS, ""),
    ("expression/counts.tsv.gz", COUNTS, ""),
    ("expression/counts.xlsx", COUNTS, ""),
    ("expression/ensembl_versioned.tsv", COUNTS, "version suffixes were removed"),
    ("expression/entrez_floats.tsv", COUNTS, ""),
    ("expression/all_zero_genes.tsv", COUNTS, "20 genes left out of the background"),
    ("expression/excel_dates.tsv", None, "into dates.*1-Mar.*ambiguous"),
    ("expression/duplicate_ids.tsv", None, "3 repeated gene ids.*summed: CDK1, RPL3, STAT1"),
    ("expression/mouse_case.tsv", None, "ALDOA and Aldoa.*another species"),
    ("expression/entrez_vs_symbol_sets.tsv", COUNTS, "by enrichbench's gene table"),
    ("expression/counts_named_log2.tsv", None, "up to 13625 look like raw counts"),
    ("expression/missing_values.tsv", None, "missing.*CDK4, MX1, RPL5"),
    ("expression/truncated.tsv", None, "line 142 has 4 fields, not 9"),
    ("samples/other_order.tsv", COUNTS, ""),
    ("samples/extra_columns.csv", COUNTS, ""),
    ("samples/misspelt_sample.tsv", None, "not in the matrix: trt3; not in the sheet: trt_3"),
    ("samples/three_groups.tsv", None, "3 groups .control, treated, treated_high.*--case"),
    ("samples/no_replicates.tsv", None, "group 'treated' has one sample"),
    ("sets/msigdb_style.gmt", COUNTS, ""),
    ("sets/enrichr_style.gmt", COUNTS, ""),
    ("sets/grp", COUNTS, ""),
    ("sets/repeated_and_unmeasured.gmt", COUNTS, ""),
    ("sets/duplicate_names.gmt", None, "APOPTOSIS is on lines 5 and 9"),
    ("sets/spaces_not_tabs.gmt", None, "line 1 has no tabs"),
    ("sets/names_without_genes.gmt", None, "all 8 sets are empty"),
    ("de/limma_toptable.txt", TABLE, ""),
    ("de/deseq2_with_na.csv", TABLE, "10 genes left out of the background .untested"),
    ("de/significant_only.tsv", None, "every gene is significant"),
    ("de/header_unsorted.rnk", RANKS, ""),
    ("de/infinite_scores.rnk", None, "infinite scores for STAT1, BST2, CDK4 were set"),
]
ALSO = {
    "expression/gsea.gct": {"samples": "expression/gsea.cls"},
    "expression/ensembl_versioned.tsv": {"sets": "clean/sets_ensembl.gmt"},
    "expression/entrez_floats.tsv": {"sets": "clean/sets_entrez.gmt"},
}


def analyze(scale=None, **files):
    paths = {role: SHARED / "inputs" / name for role, name in files.items()}
    methods = "fgsea" if files["data"].endswith(".rnk") else "fisher,wilcoxon"
    options = {"methods": methods, "calibrate": 0, "jobs": 1}
    table = enrichbench.analyze(**paths, scale=scale, **options)
    return table.set_index(["method", "gene_set"])[["size", "p_value"]].sort_index()


clean_result = cache(analyze)


@pytest.mark.parametrize(("name", "clean", "said"), CASES, ids=[case[0] for case in CASES])
def test_the_stated_result(name, clean, said, caplog):
    folder = name.split("/")[0]
    files = (TABLE if folder == "de" else COUNTS) | ALSO.get(name, {})
    files[folder if folder in ("samples", "sets") else "data"] = name
    try:
        result = analyze("log2" if "named_log2" in name else None, **files)
        message = caplog.text
    except EnrichbenchError as error:
        assert clean is None, error
        message = str(error)
    if said:
        assert re.search(f"{name.rpartition('/')[2]}.*{said}", message)
    if clean:
        assert result["p_value"].notna().any()
        pd.testing.assert_frame_equal(result, clean_result(**clean), rtol=1e-9)
