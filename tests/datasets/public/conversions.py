"""A fetched suite's gene statistics beside those of separately converted copies."""

import pandas as pd

from enrichbench.datasets.named import locate
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import matrix_file, read_raw_matrix
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import benchmark_dataset
from enrichbench.stats.differential import DifferentialExpression


def t_statistics(folder):
    log = ImportLog()
    raw = read_raw_matrix(matrix_file(folder), log)
    sheet = read_sheet(folder / "samples.tsv", raw, log)
    data, _ = benchmark_dataset(folder.name, raw, sheet, DesignOptions(filter_counts=False), log)
    genes = DifferentialExpression(data.matrix).genes("moderated", data.design.tested)
    return pd.Series(genes.t.ravel(), data.genes)


def agreement(suite, others):
    """For each dataset that both have, the correlation of t and the share of genes in common."""
    rows = {}
    for folder in sorted(locate("suite", suite).parent.iterdir()):
        if (folder / "samples.tsv").exists() and (others / folder.name).is_dir():
            ours, theirs = t_statistics(folder), t_statistics(others / folder.name)
            common = len(ours.index.intersection(theirs.index)) / max(len(ours), len(theirs))
            rows[folder.name] = {"correlation": ours.corr(theirs), "genes": common}
    return pd.DataFrame(rows).T.sort_values("correlation")
