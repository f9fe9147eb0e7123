"""What authors and analysts wait for, in CPU seconds, beside the last release."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from commands import RELEASED, children_cpu, environment, install_released
from common import print_table, suite_folder
from peers import write_inputs
from wide import write_suite

REPEATS = 3
RELEASED_REPLICATES = 3
TRIVIAL_METHOD = """
import numpy as np
from scipy import special
from enrichbench import method

@method(null="competitive")
def mine(genes, sets):
    return special.erfc(np.abs(sets.sum(genes.t)) / np.sqrt({edit} * sets.sizes))
"""
COUNTS = "analyze counts.tsv --samples samples.tsv --no-report"


class Versions:
    """Runs a command in `folder` under the last release and under this version, in turn."""

    def __init__(self, folder):
        self.folder = folder
        self._variables = {"then": install_released(folder), "now": {}}

    def cpu(self, version, words, cache="cache"):
        command = [sys.executable, "-m", "enrichbench", *shlex.split(words), "--out", version]
        env = environment(self.folder, f"{cache}-{version}") | self._variables[version]
        before = children_cpu()
        # Only a cache with another name lasts, or a repeat would find the release's figures drawn.
        for name in (version, f"cache-{version}"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        subprocess.run(command, cwd=self.folder, env=env, check=True, capture_output=True)
        return children_cpu() - before

    def row(self, wait, words, repeats=1, only_then="", only_now="", cache="cache"):
        """The best of `repeats` for each version. Each may have arguments of its own."""
        lines = {"then": f"{words} {only_then}", "now": f"{words} {only_now}"}
        rounds = [[self.cpu(*each, cache) for each in lines.items()] for _ in range(repeats)]
        then, now = map(min, zip(*rounds, strict=True))
        return wait, f"{then:.2f}", f"{now:.2f}", f"{now / then:.2f}"


def _analyses(versions, go):
    folder, repeated = versions.folder, partial(versions.row, repeats=REPEATS)
    on_go = f"--sets {shlex.quote(str(go))} --no-report"
    yield repeated("a list on GO", f"analyze list.txt --background background.txt {on_go}")
    yield repeated("a ranking on GO", f"analyze ranking.tsv {on_go}")
    yield repeated("counts on GO", f"analyze counts.tsv --samples samples.tsv {on_go}")
    yield repeated("the example", "analyze example --sets hallmark --no-report")
    yield repeated("the example, with its report", "analyze example --sets hallmark")

    lines = go.read_text().splitlines()[:3000]
    (folder / "one.gmt").write_text("\n".join(lines))
    for number in range(60):
        (folder / f"part{number}.gmt").write_text("\n".join(lines[number::60]))
    yield repeated("3,000 sets in one file", f"{COUNTS} --sets one.gmt")
    parts = " ".join(f"--sets part{number}.gmt" for number in range(60))
    yield versions.row("the same in 60 files", f"{COUNTS} {parts}")

    genes = (folder / "background.txt").read_text().split()
    sheet = pd.DataFrame({"sample": [f"s{i}" for i in range(84)]})
    sheet["group"] = np.repeat(["control", *(f"drug{i}" for i in range(20))], 4)
    sheet.to_csv(folder / "drugs.tsv", sep="\t", index=False)
    values = np.random.default_rng(1).normal(8, 1, (len(genes), 84)).round(3)
    pd.DataFrame(values, genes, sheet["sample"]).to_csv(folder / "values.csv", index_label="gene")
    for wait, count in (("one contrast among 21 groups", 1), ("20 contrasts", 20)):
        asked = " ".join(f"--contrast 'drug{i} vs control'" for i in range(count))
        yield versions.row(wait, f"analyze values.csv --samples drugs.tsv {asked} {on_go}")


def _authors_loop(versions, every):
    suite = suite_folder("causes")
    datasets = pd.read_csv(suite / "datasets.tsv", sep="\t")["id"].tolist()[::every]
    # The release compares with its own published cards, which have fewer null cases.
    released_suite = shutil.copytree(suite, versions.folder / "causes") / "suite.yaml"
    spec = yaml.safe_load(released_suite.read_text()) | {"replicates": RELEASED_REPLICATES}
    released_suite.write_text(yaml.safe_dump(spec, sort_keys=False))
    row = partial(
        versions.row,
        only_then=shlex.quote(str(released_suite)),
        only_now=f"{shlex.quote(str(suite / 'suite.yaml'))} --no-report",
    )
    run = "run --methods mine.py --jobs 1"
    method_file = versions.folder / "mine.py"
    method_file.write_text(TRIVIAL_METHOD.format(edit=2))
    # This compiles each version's kernels.
    row("", f"{run} --datasets {datasets[0]} --protocols observed")
    run += f" --with-published --datasets {','.join(datasets)}"
    first = f"a trivial method on {len(datasets)} datasets of `causes`"
    for edit, wait in enumerate([first, "the same after an edit"], 2):
        method_file.write_text(TRIVIAL_METHOD.format(edit=edit))
        yield row(wait, run, cache="author")


def _evaluation(versions, count):
    write_suite(versions.folder, count)
    yield versions.row(f"`evaluate`, {count} datasets", "evaluate p.parquet --suite suite.yaml")


def report(options):
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        versions = Versions(folder)
        every, datasets = (7, 100) if options.short else (1, 500)
        rows = chain(
            _analyses(versions, options.go),
            _authors_loop(versions, every),
            _evaluation(versions, datasets),
        )
        header = "The wait", f"At {RELEASED}", "Now", "Ratio"
        print_table(header, rows)
