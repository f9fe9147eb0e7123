"""The scripts of the reference data, which use the installed command as a user would."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import SHARED

pytestmark = [pytest.mark.shared, pytest.mark.slow]
FAULTS = {
    **{script.parent.name: script for script in sorted(SHARED.glob("faults/*/repro.sh"))},
    **{script.name: script for script in sorted(SHARED.glob("faults/open/*"))},
}


def assert_passes(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_files_from_the_field():
    assert_passes(SHARED / "inputs" / "check", SHARED / "inputs" / "field")


@pytest.mark.parametrize("name", FAULTS)
def test_a_known_fault_stays_mended(name):
    assert_passes(FAULTS[name])
