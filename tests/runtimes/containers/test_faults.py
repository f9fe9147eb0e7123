"""Whatever a command does becomes a status, and the cases that it finished are kept."""

import os

import numpy as np
import pytest

from enrichbench.base.files import cache_folder
from enrichbench.model import Status
from runtimes.containers.shell import (
    eventually,
    everywhere,
    in_containers,
    outcomes_of,
    own_containers,
    shell_method,
    sleepers,
)


def after_one_case(tmp_path, runtime, fault, **execution):
    """The outcome of the case at which the fault strikes, once the rest has been checked."""
    method = shell_method(tmp_path, f"solve 1; echo last words >&2; {fault}")
    first, second, third = outcomes_of(method, runtime, 3, **execution)
    assert first.status is Status.OK and (first.p == 0.25).any()
    assert "last words" in second.log and np.isnan(second.p).all()
    assert third.status is second.status
    assert not list(cache_folder("jobs").iterdir())
    assert runtime != "docker" or not own_containers()
    return second


@everywhere
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("exit 3", "code 3"),
        ("kill -SEGV $$", "code 139"),
        ("kill -KILL $$", "unknown reason"),
        ("exit 0", "without writing"),
    ],
)
def test_a_crash_is_a_failure(tmp_path, runtime, fault, message):
    outcome = after_one_case(tmp_path, runtime, fault)
    assert outcome.status is Status.FAILED and message in outcome.message


@everywhere
def test_a_hang_is_a_timeout_and_every_process_is_stopped(tmp_path, runtime):
    seconds = f"601.{os.getpid()}"
    fault = f"trap '' TERM INT; (sleep {seconds} &); sleep {seconds}"
    assert after_one_case(tmp_path, runtime, fault, timeout=4).status is Status.TIMEOUT
    eventually(lambda: not sleepers(seconds), 10)


@pytest.mark.posix
def test_a_process_that_leaves_the_group_is_stopped_too(tmp_path):
    seconds = f"602.{os.getpid()}"
    outcome = after_one_case(tmp_path, "local", f"setsid sleep {seconds} & sleep 1; exit 1")
    assert outcome.status is Status.FAILED
    eventually(lambda: not sleepers(seconds), 10)


@pytest.mark.posix
def test_each_finished_case_renews_the_time_allowed(tmp_path):
    method = shell_method(tmp_path, "for n in $(cases); do sleep 1; solve $n; done")
    assert {each.status for each in outcomes_of(method, "local", 4, timeout=3)} == {Status.OK}


@everywhere
def test_a_child_that_takes_too_much_memory_is_out_of_memory(tmp_path, runtime):
    hog = """awk 'BEGIN { s = "x"; for (i = 0; i < 29; i++) s = s s; system("sleep 60") }'"""
    outcome = after_one_case(tmp_path, runtime, f"{hog}; exit $?", memory=0.2)
    assert outcome.status is Status.OUT_OF_MEMORY and "--memory" in outcome.message


@everywhere
def test_only_the_tail_of_a_long_log_is_kept(tmp_path, runtime):
    flood = """awk 'BEGIN { for (i = 1; i <= 30000; i++) print "line " i }'; exit 1"""
    (outcome,) = outcomes_of(shell_method(tmp_path, flood), runtime)
    assert "line 30000" in outcome.log and len(outcome.log) <= 20_000


@everywhere
def test_a_bad_result_spoils_only_its_case(tmp_path, runtime):
    secret = tmp_path / "outside.tsv"
    secret.write_text("gene_set\tp_value\nsim00001\t0.5\n")
    faults = {
        r"printf '\377\376\000' > $file": "not UTF-8",
        "echo garbage > $file": "needs the tab-separated columns",
        "answer $n NaN": "nan",
        "answer $n 1.5": "[0, 1]",
        "answer $n small": "not a number",
        r"printf 'gene_set\tp_value\nnonesuch\t0.5\n' > $file": "nonesuch",
        f"ln -s '{secret}' $file": "link",
        "answer $n 0.5; ln $file $out/twin": "link",
        "mkfifo $file": "special file",
        ":": "No such file",
    }
    steps = [
        f"n={n}; file=$out/pvalues-$n.tsv; {fault}; finish $n" for n, fault in enumerate(faults, 1)
    ]
    last = len(faults) + 2
    steps += [f"ln -s nowhere $out/status-{last - 1}.tsv", f"solve {last}", "echo last words"]
    *bad, good = outcomes_of(shell_method(tmp_path, "\n".join(steps)), runtime, last)
    assert good.status is Status.OK
    for outcome, message in zip(bad, [*faults.values(), "link"], strict=True):
        assert outcome.status is Status.FAILED and message in outcome.message
        assert "last words" in outcome.log


def observed(tmp_path, runtime, script):
    (outcome,) = outcomes_of(shell_method(tmp_path, script), runtime)
    return [line[5:] for line in outcome.log.splitlines() if line.startswith("saw: ")]


@in_containers
def test_a_container_is_walled_in(tmp_path, runtime, monkeypatch):
    monkeypatch.setenv("HOST_VARIABLE", "leaked")
    monkeypatch.setenv("APPTAINERENV_HOST_VARIABLE", "leaked")
    monkeypatch.setenv("APPTAINER_BIND", str(tmp_path))
    script = f"""
        tail -n +3 /proc/net/dev | awk -F: '{{ print $1 }}' | awk '{{ print "saw: " $1 }}'
        for folder in / /open /job /out "$HOME" "$TMPDIR" .; do
            touch "$folder/new" && echo "saw: wrote $folder"
        done
        [ -e '{tmp_path}/tiny@sh.sh' ] && echo "saw: host files"
        echo "saw: uid $(id -u)$HOST_VARIABLE"
        awk '/^CapEff/ {{ print "saw: capabilities " $2 }}' /proc/self/status
    """
    assert observed(tmp_path, runtime, script) == [
        "lo",
        *(f"wrote {folder}" for folder in ("/out", "/tmp", "/tmp", ".")),
        f"uid {os.getuid()}",
        "capabilities 0000000000000000",
    ]


@pytest.mark.docker
def test_docker_takes_the_callers_ids_even_if_the_tests_run_as_root(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "getuid", lambda: 4321)
    monkeypatch.setattr(os, "getgid", lambda: 8765)
    assert observed(tmp_path, "docker", 'echo "saw: $(id -u):$(id -g)"') == ["4321:8765"]
