"""One R file is a method: its signature, its results beside Python's, and who may run it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom, norm

import enrichbench
from enrichbench import EnrichbenchError, method
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.method_files import methods_in_file
from enrichbench.runtimes import resident
from enrichbench.runtimes.launchers.local import LocalLauncher

OVERLAP = """
source("count.R")
#' An overlap test.
#' @family overlap
# null: competitive
overlap <- function(de, genes, sets, discount = 0) {
  sapply(sets, function(s) phyper(count(s, de) - 1 - discount, length(s), nrow(genes) - length(s),
                                  length(de), lower.tail = FALSE))
}
"""
SMALL = {"datasets": "PANC1", "report": False, "runtime": "local"}


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_method(tmp_path, monkeypatch, in_process):
    monkeypatch.chdir(tmp_path)
    Path("overlap.R").write_text(OVERLAP)
    # These names are the dispatcher's too, which must not matter.
    Path("count.R").write_text("count <- function(a, b) sum(a %in% b)\nout <- job <- needs <- 1\n")


def declared(text, name="mine.R"):
    Path(name).write_bytes(text.encode())
    return methods_in_file(Path(name))[0]


def pvalues(folder):
    tables = (pd.read_parquet(file) for file in sorted(Path(folder).glob("pvalues/**/*.parquet")))
    return [table["p_value"].to_numpy() for table in tables]


def test_the_signature_gives_needs_and_settings():
    record = declared(
        """\ufeff# my_test <- function(wrong) 1\r
        text <- "my_test <- function(wrong) {"; raw <- r"(a " and a { )"\r
        outer <- function() { my_test <- function(wrong) 1 }\r
        # Its summary.\r
        # Returns: score\r
        # signed: TRUE\r
        my_test = function(genes,  # with, commas (\r
          sets, counts = NULL, n = 10L, cut = -1e-3, exact = FALSE, sep = ",#)",\r
          tail = c("upper", "lower"), k = max(1, 2), ...) NULL""",
        "my_test.R",
    )
    assert (record.name, record.needs) == ("my-test", ("genes", "sets", "counts"))
    assert record.optional_needs == ("counts",)
    defaults = {name: each.default for name, each in record.own_settings.items()}
    assert defaults == {"n": 10, "cut": -0.001, "exact": False, "sep": ",#)", "tail": "upper"}
    assert (record.summary, record.returns, record.signed) == ("Its summary.", "score", True)
    with pytest.raises(EnrichbenchError, match="'upper' or 'lower'"):
        resolve("my_test.R[tail=both]", discover())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("other <- function(de) 1", "file's name.*Functions in it: other"),
        ("mine <- function(gene, sets) 1", "Did you mean 'genes'"),
        ("# null: competetive\nmine <- function(de) 1", "mine.R: null: .*'competitive'"),
        ("source('absent.R')\nmine <- function(de) 1", "uses absent.R"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(text, fault):
    with pytest.raises(EnrichbenchError, match=fault):
        declared(text)


def test_a_preset_cannot_run_an_r_file_that_the_user_did_not_name():
    Path("theirs.yaml").write_text("summary: s\nmethods: [overlap.R]\n")
    with pytest.raises(EnrichbenchError, match=r"did not name.*--trust overlap\.R"):
        enrichbench.run(preset="theirs.yaml", **SMALL)


@method(per_case=True)
def twin(de, genes, sets, *, discount: float = 0):
    hits = np.array([len(set(de) & set(members)) for members in sets.values()])
    sizes = [len(members) for members in sets.values()]
    return dict(
        zip(sets, hypergeom.sf(hits - 1 - discount, len(genes), sizes, len(de)), strict=True)
    )


@pytest.mark.parametrize(
    "runtime",
    [pytest.param("local", marks=pytest.mark.r), pytest.param("docker", marks=pytest.mark.docker)],
)
def test_it_gives_the_pvalues_of_its_python_twin(runtime):
    options = SMALL | {"replicates": 2, "runtime": runtime}
    enrichbench.run(methods=["overlap.R", twin], out="out", **options)
    in_r, in_python = pvalues("out")
    assert (in_r < 0.05).any()
    np.testing.assert_allclose(in_r, in_python, rtol=1e-9)


@pytest.mark.r
def test_samples_and_weights_reach_r_as_they_reach_python():
    declared(
        """mine <- function(expression, design, weights, genes, permutations, counts = NULL) {
          stopifnot(is.logical(permutations), !is.unsorted(rownames(genes)))
          change <- rowMeans(expression[, design$case]) - expression[, 1] + genes$t
          sapply(weights, function(w) pnorm(mean(w * change[names(w)])))
        }"""
    )

    @method(per_case=True)
    def other(expression, design, weights, genes):
        change = expression.loc[:, design["case"]].mean(axis=1) - expression[0] + genes["t"]
        return {k: norm.cdf((w * change[w.index]).mean()) for k, w in weights.items()}

    enrichbench.run(methods=["mine.R", other], replicates=1, out="out", **SMALL)
    in_r, in_python = pvalues("out")
    assert np.isfinite(in_r).all()
    np.testing.assert_allclose(in_r, in_python, rtol=1e-6)


@pytest.mark.r
def test_one_r_process_serves_a_sweep_and_is_gone_afterwards(monkeypatch, cold_cache):
    starts, start = [], LocalLauncher.start
    monkeypatch.setattr(LocalLauncher, "start", lambda *a, **k: starts.append(1) or start(*a, **k))
    enrichbench.run(methods="overlap.R[discount=0|1]", replicates=1, out="out", **SMALL)
    plain, discounted = pvalues("out")
    assert (discounted > plain).any()
    # The first start only finds the versions of R and its packages.
    assert len(starts) == 2
    assert not list((cold_cache / "jobs").iterdir())


@pytest.mark.r
def test_a_process_that_has_waited_too_long_is_replaced(monkeypatch):
    monkeypatch.setattr(resident, "MOST_IDLE_SECONDS", 0)
    options = SMALL | {"protocols": "observed", "recompute": True}
    board = enrichbench.run(methods="overlap.R[discount=0|1]", **options)
    assert list(board["failed"]) == [0, 0]


@pytest.mark.r
def test_an_error_shows_the_message_of_r_and_the_case(caplog):
    declared("mine <- function(de, sets) stop('too few genes')")
    enrichbench.run(methods="mine.R", protocols="observed", out="out", **SMALL)
    assert "too few genes" in caplog.text and "the first is PANC1, observed" in caplog.text
    assert "Error in mine(" in next(Path("out/logs").iterdir()).read_text()


@pytest.mark.r
def test_it_is_published_with_its_helper_and_verified():
    enrichbench.run(methods="overlap.R[discount=1]", protocols="observed", out="out", **SMALL)
    card = Path(enrichbench.publish("out")["file"][0])
    for name in ("overlap.R", "count.R"):
        Path(name).unlink()
    assert len(enrichbench.verify(card, runtime="local")) == 1
    (card.with_suffix("") / "count.R").write_text("count <- function(a, b) 0")
    with pytest.raises(EnrichbenchError, match="not the file that the card was made with"):
        enrichbench.verify(card, runtime="local")
