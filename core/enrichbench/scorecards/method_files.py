"""The code that lies beside a scorecard, for a method that is a file and no package.

A Python file that stands alone is `NAME.py` beside `NAME.json`. One with helpers keeps its own
name, and lies with them in the folder `NAME`, so that two methods' helpers cannot clash. So does
an R file, whose name says which of its functions is the method.
"""

from collections.abc import Mapping
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import file_stem
from enrichbench.output.ledger import is_inside
from enrichbench.registry.method_files import text_checksum
from enrichbench.registry.records import Origin


def main_file(label: str, origin: Origin) -> str:
    """The path of the method's file from the card's folder."""
    if origin.file.endswith(".py") and not origin.helpers:
        return f"{file_stem(label)}.py"
    return f"{file_stem(label)}/{origin.file}"


def write_method_files(
    folder: Path, label: str, origin: Origin, helpers: Mapping[str, bytes]
) -> Origin:
    """Write a method's file and its `helpers`; return the origin that its card is to have."""
    sums = {name: text_checksum(content) for name, content in helpers.items()}
    origin = origin.model_copy(update={"helpers": sums})
    main = folder / main_file(label, origin)
    for name, content in {**helpers, main.name: origin.source.encode()}.items():
        (main.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (main.parent / name).write_bytes(content)
    return origin


def checked_method_file(folder: Path, label: str, origin: Origin) -> Path:
    """The method's file in a card's folder, once it and its helpers have the card's checksums."""
    main = Path(main_file(label, origin))
    expected = {main.parent / name: sha256 for name, sha256 in origin.helpers.items()}
    for name, sha256 in {**expected, main: origin.sha256}.items():
        file = folder / name
        present = is_inside(folder, str(name)) and file.is_file()
        if not present or text_checksum(file.read_bytes()) != sha256:
            raise EnrichbenchError(f"{file}: missing, or not the file that the card was made with")
    return folder / main
