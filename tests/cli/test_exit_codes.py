"""A pipeline can tell bad input from a crash, and ask for the version."""

import gc
import signal

import pytest

import enrichbench
from enrichbench import cli


@pytest.fixture
def exit_of(monkeypatch):
    # `main` sets these for the life of its process, which here is the tests' own.
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)

    def exit_of(*words):
        monkeypatch.setattr("sys.argv", ["enrichbench", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code

    return exit_of


def test_the_version_is_printed(exit_of, capsys):
    assert exit_of("--version") == 0
    assert capsys.readouterr().out == f"enrichbench {enrichbench.__version__}\n"


def test_bad_input_and_bad_usage_have_their_own_codes(exit_of, tmp_path):
    # Python prints a text that it is told to exit with, and exits with 1.
    message = exit_of("analyze", tmp_path / "absent.tsv", "--sets", "hallmark", "--out", tmp_path)
    assert message.startswith("error: ") and "absent.tsv" in message
    assert exit_of("analyze", "example", "--no-such-option") == 2


@pytest.mark.parametrize(("error", "code"), [(ZeroDivisionError, 70), (KeyboardInterrupt, 130)])
def test_a_crash_and_an_interrupt_have_theirs(exit_of, monkeypatch, capsys, error, code):
    def broken(**arguments):
        raise error

    monkeypatch.setattr(enrichbench, "analyze", broken)
    assert exit_of("analyze", "example", "--sets", "hallmark") == code
    assert ("Traceback" in capsys.readouterr().err) == (code == 70)


def test_an_argument_arrives_as_it_was_typed(exit_of):
    """Only on Windows does the command-line library expand anything."""
    assert "~ batch + group" in exit_of("leaderboard", "~ batch + group")


def test_a_wildcard_is_expanded_only_if_it_matches_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("ease-2.json", "ease-1.json", "gsea"):
        (tmp_path / name).touch()
    words = ["verify", "ease-*.json", "~ time * group", "gse[a]"]
    assert cli.with_wildcards_expanded(words) == [
        "verify",
        "ease-1.json",
        "ease-2.json",
        *words[2:],
    ]
