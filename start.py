"""Set up a private environment in .venv if need be, then run enrichbench or its tests.

python3 start.py run            any enrichbench command and its options
python3 start.py test           pytest's options may follow
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PRODUCT = ["--editable", str(ROOT)]
PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
LOCK = ROOT / "requirements-lock.txt"
DEVELOPMENT = [
    *("--constraint", str(LOCK)),
    *("--editable", f"{ROOT}[dask,test,lint,docs]"),
    *("--editable", str(ROOT / "plugins" / "enrichbench-python-tools")),
]


def install(packages: list[str]) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + str(packages).encode()
    done = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Installing into {ENVIRONMENT}", file=sys.stderr)
    try:
        import ensurepip  # noqa: F401

        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip"]
    except ImportError:
        # Debian packages ensurepip apart from Python. The system's pip can fill the environment.
        venv.create(ENVIRONMENT, symlinks=True)
        pip, packages = [sys.executable, "-m", "pip", "--python", PYTHON], [*packages, "pip"]
    if subprocess.call([*pip, "install", "--quiet", *packages]):
        sys.exit("error: pip failed. If there is no pip: sudo apt install python3-venv")
    done.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: enrichbench needs Python 3.11 or later")
    testing = arguments[:1] == ["test"]
    install(DEVELOPMENT if testing else PRODUCT)
    command = [
        PYTHON,
        "-m",
        *(["pytest", *PARALLEL, *arguments[1:]] if testing else ["enrichbench", *arguments]),
    ]
    if testing:
        os.chdir(ROOT)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
