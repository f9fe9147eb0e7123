"""A report holds no absolute path."""

import shutil

import pytest

import enrichbench
from enrichbench.reports.privacy import without_folders
from support import CASE


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("/home/jo/study/de.tsv: 3 rows, see /tmp/x/log.", "de.tsv: 3 rows, see log."),
        ('File "/Users/Al Bee/my code/mine.py", line 3', 'File "mine.py", line 3'),
        ("<pre>File &#34;/a b/c/mine.py&#34;</pre>", "<pre>File &#34;mine.py&#34;</pre>"),
        (r"in C:\Users\jo\de.tsv or D:/x/y.gmt", "in de.tsv or y.gmt"),
        (r"No such file: 'C:\\Users\\Al Bee\\w.txt'", "No such file: 'w.txt'"),
        (r"\\server\share\jo\de.tsv", "de.tsv"),
        ("mine[weights=/data/jo/w.tsv],/b/c.py", "mine[weights=w.tsv],c.py"),
        ("<td>/mnt/R&amp;D, 2nd/x/de.tsv</td>", "<td>de.tsv</td>"),
    ],
)
def test_folders_are_removed(text, left):
    assert without_folders(text, ["/mnt/R&D, 2nd/sets.gmt"]) == left


@pytest.mark.parametrize(
    "text",
    [
        "Glycolysis / Gluconeogenesis / other; PI3K/AKT/mTOR; '/ a/b'",
        '<a href="https://doi.org/10.1/x">tables/genes.tsv</a><br/></p>',
        '<img src="data:image/svg+xml;base64,PD94/ab+/cd/ef==">',
        "<script>text.replace(/a/g, '')</script>",
    ],
)
def test_other_slashes_stay(text):
    assert without_folders(text) == text


def test_no_option_error_or_log_shows_a_folder(tmp_path):
    folder = tmp_path / "secret project"
    shutil.copytree(CASE, folder, ignore=shutil.ignore_patterns("expected"))
    (folder / "broken.py").write_text(
        "from enrichbench import method\n"
        "@method()\n"
        "def broken(sets):\n"
        "    open(__file__ + '.absent')\n"
    )
    methods = ["fisher", folder / "broken.py"]
    out = tmp_path / "out"
    enrichbench.run(folder / "suite.yaml", methods=methods, protocols="observed", out=out, jobs=1)
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "broken.py.absent" in page and "Traceback" in page
    for name in ("secret", "project/", tmp_path.name, enrichbench.__path__[0]):
        assert name not in page
    assert "secret project" in next(out.glob("logs/*")).read_text()


def test_a_carried_collection_is_named_with_its_release_and_no_folder(tmp_path):
    enrichbench.analyze("example", "hallmark", out=tmp_path, calibrate=0)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "7.5.1" in page.partition("Input files")[2] and enrichbench.__path__[0] not in page
