"""Put the repository's address into README.md and pyproject.toml, just before a release is built.

python scripts/prepare_for_pypi.py REPOSITORY TAG

PyPI shows the README without the files around it, so its relative links would lead nowhere. The
release workflow knows the address, and runs this on a checkout that it then throws away.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A target is relative unless it starts with a scheme such as https:, or is a place on the page.
RELATIVE = r"(?![a-z]+:|#)"
IMAGE = re.compile(rf'(<img [^>]*?src="|!\[[^\]]*\]\(){RELATIVE}')
LINK = re.compile(rf"(\]\(){RELATIVE}")


def with_absolute_links(page: str, repository: str, tag: str) -> str:
    """The page with its links led to GitHub's view of each file, and its images to the file."""
    page = IMAGE.sub(rf"\1{repository}/raw/{tag}/", page)
    return LINK.sub(rf"\1{repository}/blob/{tag}/", page)


def table_of_addresses(repository: str, tag: str) -> str:
    """The links that PyPI shows beside the page, as a table of pyproject.toml."""
    return (
        "\n[project.urls]\n"
        f'Source = "{repository}"\n'
        f'Documentation = "{repository}/blob/{tag}/docs/index.md"\n'
        f'Changelog = "{repository}/blob/{tag}/CHANGELOG.md"\n'
        f'Issues = "{repository}/issues"\n'
    )


def prepare(root: Path, repository: str, tag: str) -> None:
    readme = root / "README.md"
    readme.write_text(with_absolute_links(readme.read_text("utf-8"), repository, tag), "utf-8")
    with (root / "pyproject.toml").open("a", encoding="utf-8") as project:
        project.write(table_of_addresses(repository, tag))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    prepare(ROOT, *sys.argv[1:])
