"""What a scorecard tells others to install, for each way in which a plugin can be installed."""

import json

import pytest

import enrichbench
from support import CASE
from tiny_plugins import HOOK

PLUGIN = f"""
import numpy as np
from enrichbench import method
@method()
def flat(de, sets):
    return np.full((len(de), len(sets)), 0.5)
{HOOK}
"""
COMMIT = {"vcs_info": {"vcs": "git", "commit_id": "abc"}}
BY_VERSION = "tiny-mine==1.0"
# What pip notes of the source, the card's requirement, and whether others may fail to meet it.
SOURCES = {
    "index": (None, BY_VERSION, False),
    "repository": (
        {"url": "https://example.org/mine", "subdirectory": "plugin", **COMMIT},
        "'tiny-mine @ git+https://example.org/mine@abc#subdirectory=plugin'",
        False,
    ),
    "local repository": ({"url": "file:///mine", **COMMIT}, BY_VERSION, True),
    "folder": ({"url": "file:///mine", "dir_info": {"editable": True}}, BY_VERSION, True),
    "wheel": ({"url": "file:///mine.whl", "archive_info": {}}, BY_VERSION, True),
}


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(("source", "requirement", "warns"), SOURCES.values(), ids=SOURCES)
def test_publish_warns_of_a_plugin_that_others_cannot_install(
    source, requirement, warns, install, tmp_path, caplog
):
    site = install("mine", PLUGIN).parent
    if source:
        (site / "tiny_mine-1.0.dist-info" / "direct_url.json").write_text(json.dumps(source))
    options = {"methods": "flat,fisher", "protocols": "observed", "report": False}
    enrichbench.run(CASE / "suite.yaml", out=tmp_path / "run", **options)
    cards = enrichbench.publish(tmp_path / "run").set_index("method")
    assert cards.loc["flat", "install"] == f"pip install {requirement}"
    warnings = [text for text in caplog.messages if "from a folder or a file" in text]
    assert [BY_VERSION in text for text in warnings] == ([True] if warns else [])
