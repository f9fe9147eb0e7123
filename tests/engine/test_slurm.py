"""The manual's SLURM recipe, as it stands, against Debian's slurm-wlm."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import enrichbench
from support import ROOT


@pytest.mark.slow
@pytest.mark.skipif(
    not shutil.which("slurmctld") or os.geteuid() != 0, reason="needs slurm-wlm, and root"
)
def test_the_recipe_gives_the_pvalues_of_a_local_run(tmp_path, cold_cache, monkeypatch):
    (recipe,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/cluster.md").read_text("utf-8"), re.S
    )
    (tmp_path / "recipe.py").write_text(recipe)
    private = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    command = ["bash", Path(__file__).with_name("slurm.sh"), sys.executable, "recipe.py"]
    subprocess.run([*private, *command], cwd=tmp_path, check=True, timeout=900)
    assert len(list(tmp_path.glob("slurm-*.out"))) == 2

    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "other"))
    enrichbench.run(methods="fisher,padog", out=tmp_path / "local")
    local, remote = (
        pd.read_parquet(
            tmp_path / name / "pvalues", filters=[("method", "in", ["fisher", "padog"])]
        )
        for name in ("local", "results")
    )
    pd.testing.assert_frame_equal(local, remote, check_exact=True, check_categorical=False)
