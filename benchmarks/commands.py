"""Wall time of whole commands, as a user meets them."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from common import SHARED, print_table

HUMAN = SHARED / "data/human.yaml"


def environment(folder, cache):
    places = {"ENRICHBENCH_CACHE": folder / cache, "NUMBA_CACHE_DIR": folder / "kernels"}
    return os.environ | {name: str(path) for name, path in places.items()}


def timed(words, folder, cache):
    """Wall seconds, and the peak GB of all the command's processes together."""
    command, quiet = [sys.executable, "-m", "enrichbench", *words], subprocess.DEVNULL
    start, peak = time.monotonic(), 0
    env = environment(folder, cache)
    with psutil.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet) as driver:
        while driver.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [driver, *driver.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                driver.wait(0.25)
    if driver.poll():
        raise SystemExit(f"failed: {words}")
    return time.monotonic() - start, peak / 1e9


def _rows(folder):
    def row(title, cache, *words):
        seconds, peak = timed(words, folder, cache)
        return title, f"{seconds:.{2 if seconds < 5 else 1}f}", f"{peak:.1f}"

    yield row("`--help`", "starter", "--help")
    yield row("`methods`, first call", "starter", "methods")
    yield row("`methods`", "starter", "methods")
    yield row("`run`, compilation included", "starter", "run")
    yield row("`run`, repeated", "starter", "run")
    study = SHARED / "data/expression/GSE14924_CD4"
    files = study / "expression.tsv.gz", "--samples", study / "samples.tsv"
    kegg = SHARED / "data/genesets/kegg-hsa.gmt"
    yield row("`analyze`", "analyze", "analyze", *files, "--sets", kegg)
    preset = "run", HUMAN, "--preset", "buzzao2024", "--out", "buzzao"
    for jobs in ("2", "1"):
        yield row(f"the preset `buzzao2024`, `--jobs {jobs}`", jobs, *preset, "--jobs", jobs)


def report():
    with tempfile.TemporaryDirectory() as folder:
        print_table(["command", "seconds", "peak GB"], _rows(Path(folder)))


def many_pvalues():
    """Ten times the sets and the replicates at once: 54 million p-values."""
    with tempfile.TemporaryDirectory() as name:
        folder, data = Path(name), SHARED / "data"
        ids = "GSE3585", "GSE1297", "GSE781", "GSE20164", "GSE6344"
        rows = (f"{data / 'expression' / each}\n" for each in ids)
        (folder / "datasets.tsv").write_text("".join(["id\n", *rows]))
        sets = data / "genesets/go-bp-hsa.gmt"
        (folder / "suite.yaml").write_text(f"datasets: datasets.tsv\nsets: {sets}\nmin_size: 1\n")
        run = "run", "suite.yaml", "--methods", "fisher,control-random", "--out", "out"
        run += "--protocols", "gene-labels,sample-labels", "--jobs", "1", "--replicates"
        figures = (
            (count, *timed(words, folder, count))
            for count in ("30", "300")
            for words in ((*run, count), ("report", "out"))
        )
        rows = ([n, f"{seconds:.0f}", f"{peak:.1f}"] for n, seconds, peak in figures)
        print_table(["replicates: run, then report", "seconds", "peak GB"], rows)
