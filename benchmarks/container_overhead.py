"""What a container costs for one dataset of 31 cases, beyond the method's own time.

    python benchmarks/container_overhead.py SUITE.yaml [--base IMAGE] [--methods a,b]

The suite's smallest and largest matrices each run as one job: the observed case and 15 of each
null. The overhead is the job's time minus what the method reports for its cases, and so covers
writing the job, starting the container and R, loading packages, parsing, and reading the results.
Gene statistics are computed beforehand, as native methods pay for them too.

`cpu` is the overhead in CPU seconds of this process and the container. `wall` adds the engine's
work and all waiting, and means something only on an idle machine. Exits with 1 if either is over
the limit; `--cpu-only` leaves `wall` out of that.
"""

import argparse
import dataclasses
import re
import sys
import time
from pathlib import Path

import pandas as pd

from enrichbench.datasets.suite import load_suite
from enrichbench.engine.plan import Execution, make_runnable
from enrichbench.model import Status
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import Source
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.runtimes.job_reader import read_case
from enrichbench.runtimes.job_writer import write_job
from enrichbench.runtimes.launchers.base import POLL_SECONDS
from enrichbench.runtimes.launchers.folders import make_folders, owned_folder

LIMIT_SECONDS = 5
# Without voom camera exchanges the same files, and its own time is seconds and not minutes.
METHODS = "fisher@r,camera@r[statistic=trend]"
# Runs the command, then prints the user and system time of its processes.
TIMED = ("bash", "-c", '"$@" && times', "bash")


def prepared_inputs(runnable, dataset):
    source = Source(dataset, 1)
    nulls = [each.case(source, i) for each in (GeneLabels(), SampleLabels()) for i in range(15)]
    inputs = Inputs(
        [Observed().case(source, 0), *nulls], runnable.knowledge, runnable.config.settings
    )
    for need in runnable.config.method.needs:
        getattr(inputs, need)
    return inputs


def container_seconds(log):
    parts = re.findall(r"(\d+)m([\d.]+)s", log.strip().splitlines()[-1])
    return sum(60 * int(minutes) + float(seconds) for minutes, seconds in parts)


def measure(runnable, dataset, limits):
    inputs, launch, contestant = (
        prepared_inputs(runnable, dataset),
        runnable.runner,
        runnable.config,
    )
    container = dataclasses.replace(launch.container, command=(*TIMED, *launch.container.command))
    wall, host = time.perf_counter(), time.process_time()
    with owned_folder() as root:
        folders = make_folders(root, container)
        untestable = write_job(
            folders.job, contestant.method, contestant.settings, runnable.knowledge, [inputs]
        )
        with launch.launcher.start(launch.image, container, folders, limits) as running:
            while (end := running.poll()) is None:
                time.sleep(POLL_SECONDS)
            log = running.log()
        outcomes = [
            read_case(folders.out, case, runnable.knowledge.sets.names, reasons)
            for case, reasons in enumerate(untestable, start=1)
        ]
    wall, host = time.perf_counter() - wall, time.process_time() - host
    if any(each.status is not Status.OK for each in (end, *outcomes)):
        sys.exit(f"{contestant.label} failed on {dataset.id}:\n{log}")
    own = sum(outcome.cpu_seconds for outcome in outcomes)
    inside = container_seconds(log) - own
    return {
        "method": contestant.label,
        "dataset": dataset.id,
        "matrix": "{} x {}".format(*dataset.values.shape),
        "own": own,
        "host": host,
        "container": inside,
        "cpu": host + inside,
        "wall": wall - own,
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suite", type=Path)
    parser.add_argument("--base")
    parser.add_argument("--methods", default=METHODS)
    parser.add_argument("--cpu-only", action="store_true")
    options = parser.parse_args()
    suite, execution = load_suite(options.suite), Execution(base=options.base)
    contestants = resolve(options.methods, discover())
    runnables = make_runnable(contestants, suite.knowledge, execution, lambda text: None)
    by_size = sorted(suite.datasets, key=lambda dataset: dataset.values.size)
    table = pd.DataFrame(
        measure(runnable, dataset, execution.limits)
        for runnable in runnables.values()
        for dataset in (by_size[0], by_size[-1])
    )
    print(table.to_string(index=False, float_format="%.2f"))
    judged = table[["cpu"] if options.cpu_only else ["cpu", "wall"]]
    return int((judged >= LIMIT_SECONDS).any(axis=None))


if __name__ == "__main__":
    sys.exit(main())
