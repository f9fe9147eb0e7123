"""`sources/`: the code of methods that are lone files, from which a run can be repeated."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.task import RunnableMethod
from enrichbench.output.manifest import Input, Manifest

FOLDER, ROLE = "sources", "method file "


def write_sources(folder: Path, runnables: Iterable[RunnableMethod]) -> dict[str, Input]:
    """Copy each file with the modules beside it that it imports; return the files as inputs."""
    inputs = {}
    for each in (x for runnable in runnables for x in (runnable, *runnable.members)):
        origin = each.contestant.method.origin
        for main in (path for path in each.code.modules if origin and path.name == origin.file):
            own = Input(path=str(main), sha256=checksum(main))
            copy = _copy(folder, own)
            for path in (x for x in each.code.modules if x.is_relative_to(main.parent)):
                target = copy.parent / path.relative_to(main.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
            inputs[f"{ROLE}{copy.parent.name}"] = own
    return inputs


def method_files(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Each file of a run: the original if it is unchanged, as its data lie there, or the copy."""
    for own in (each for role, each in manifest.inputs.items() if role.startswith(ROLE)):
        places = Path(own.path), _copy(folder, own)
        intact = [path for path in places if path.is_file() and checksum(path) == own.sha256]
        if not intact:
            raise EnrichbenchError(f"{places[1]}: missing or changed, and so is {own.path}")
        yield intact[0]


def _copy(folder: Path, file: Input) -> Path:
    name = Path(file.path.replace("\\", "/"))
    return folder / FOLDER / f"{name.stem}-{file.sha256[:8]}" / name.name
