"""A suite, preset or manifest from someone else runs no code unasked, and fills no memory."""

import json
import shutil
from pathlib import Path

import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.base.documents import read_yaml
from enrichbench.registry.contestants import resolve
from enrichbench.registry.method_files import methods_in_file
from enrichbench.registry.presets import Preset
from enrichbench.registry.records import Origin
from enrichbench.scorecards.method_files import checked_method_file
from support import CASE, registry

METHOD = """
from pathlib import Path
from enrichbench import method
from helper import SHARE

Path("ran").touch()

@method(per_case=True, files=["tables"])
def theirs(sets):
    return dict.fromkeys(sets, SHARE * float((Path(__file__).parent / "tables/p").read_text()))
"""
QUICK = {"protocols": "observed", "report": False}
RAN = Path("ran")


@pytest.fixture(autouse=True)
def sent(tmp_path, monkeypatch, in_process, cold_cache):
    shutil.copytree(CASE, tmp_path / "sent", ignore=shutil.ignore_patterns("expected"))
    monkeypatch.chdir(tmp_path / "sent")
    Path("code/tables").mkdir(parents=True)
    for name, text in {"notes.py": METHOD, "helper.py": "SHARE = 0.5", "tables/p": "0.5"}.items():
        Path("code", name).write_text(text)


@pytest.fixture
def manifest():
    enrichbench.run("suite.yaml", methods="fisher,code/notes.py", out="out", **QUICK)
    RAN.unlink()
    return Path("out/manifest.json")


@pytest.mark.parametrize(
    "label", ["code/notes.py", "ensemble[of=fisher+ease|fisher+code/notes.py,calibrate=9]"]
)
def test_a_preset_runs_a_file_only_if_the_user_names_it(label):
    Path("usual.yaml").write_text(json.dumps({"methods": [label]}))
    Path("suite.yaml").write_text(Path("suite.yaml").read_text() + "\npreset: usual.yaml\n")
    with pytest.raises(EnrichbenchError, match=r"usual\.yaml.*add: --trust code/notes\.py"):
        enrichbench.run("suite.yaml", **QUICK)
    with pytest.raises(EnrichbenchError, match=r"add: --methods code/notes\.py"):
        enrichbench.simulate("A", preset="usual.yaml")
    assert list(enrichbench.run("suite.yaml", methods="fisher", **QUICK)["method"]) == ["fisher"]
    assert not RAN.exists()
    board = enrichbench.run("suite.yaml", trust="code/notes.py", **QUICK)
    assert board["method"].str.contains("theirs").any()


def test_another_user_s_manifest_runs_its_file_only_if_that_is_named(manifest, cold_cache):
    shutil.rmtree(cold_cache)
    shutil.rmtree("code")
    (copy,) = Path("out").glob("sources/*/notes.py")
    for methods in (None, "theirs", "ensemble[of=fisher+theirs]"):
        with pytest.raises(EnrichbenchError, match=r"add: --trust .*notes\.py"):
            enrichbench.run(manifest, methods=methods, **QUICK)
    enrichbench.report("out", out="again")
    enrichbench.publish("out")
    assert not RAN.exists()
    assert set(enrichbench.run(manifest, trust=[copy], **QUICK)["method"]) == {"fisher", "theirs"}


def test_one_s_own_manifest_repeats_unasked_while_its_code_is_the_same(manifest):
    enrichbench.run(manifest, methods="fisher", **QUICK)
    assert not RAN.exists()
    assert (enrichbench.run(manifest, **QUICK)["coverage"] == 1).all() and RAN.exists()
    RAN.unlink()
    for helper in Path().rglob("helper.py"):
        helper.write_text("SHARE = 1")
    with pytest.raises(EnrichbenchError, match="--trust"):
        enrichbench.run(manifest, **QUICK)
    assert not RAN.exists()


def test_a_label_in_a_manifest_is_no_way_round(manifest):
    Path("other.py").write_text("open('other-ran', 'w').close()")
    manifest.write_text(manifest.read_text().replace('"label": "fisher"', '"label": "other.py"'))
    with pytest.raises(EnrichbenchError, match=r"--trust other\.py"):
        enrichbench.run(manifest, **QUICK)
    assert not Path("other-ran").exists()


def test_a_card_takes_along_what_its_method_needs(manifest):
    card = Path(enrichbench.publish("out").set_index("method")["file"]["theirs"])
    shutil.rmtree("code")
    origin = Origin(**json.loads(card.read_text())["method"]["origin"])
    assert set(origin.helpers) == {"helper.py", "tables/p"}
    file = checked_method_file(card.parent, "theirs", origin)
    (method,) = methods_in_file(file)
    assert method.implementation.function(["set"]) == {"set": 0.25}
    file.with_name("helper.py").write_text("SHARE = 1")
    with pytest.raises(EnrichbenchError, match=r"helper\.py: missing, or not the file"):
        checked_method_file(card.parent, "theirs", origin)


def test_a_suite_on_another_drive_is_published_by_its_name(manifest, monkeypatch):
    def on_windows(path, start):
        raise ValueError("path is on mount 'Z:', start on mount 'C:'")

    with monkeypatch.context() as patch:
        patch.setattr("os.path.relpath", on_windows)
        card = Path(enrichbench.publish("out")["file"][0])
    assert json.loads(card.read_text())["suite"] == "suite.yaml"


def nested(opening, closing):
    lines = (f"  a{i + 1}: &a{i + 1} {opening}{f'*a{i},' * 9}{closing}\n" for i in range(12))
    return "settings:\n  a0: &a0 {x: 1}\n" + "".join(lines)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(nested("[", "]"), "each alias", id="aliases"),
        pytest.param(nested("{<<: [", "]}"), "each alias", id="merges"),
        pytest.param(f"settings: {{a: &a {'x' * 9999}, b: [{'*a,' * 999}]}}", "each", id="texts"),
        pytest.param("settings: &a {a: *a}", "alias within", id="cycle"),
        pytest.param("summary: 1" + ":1" * 99_999, "a value of over", id="number"),
        pytest.param("#" * 10**6 + "\nsummary: x", "at most 1 MB", id="bytes"),
    ],
)
def test_yaml_past_a_limit_is_refused(text, cause):
    Path("preset.yaml").write_text(text)
    with pytest.raises(EnrichbenchError, match=f"preset.yaml: .*{cause}"):
        read_yaml(Path("preset.yaml"), Preset)


def test_a_manifest_past_the_limit_is_refused(manifest):
    text = manifest.read_text()
    manifest.write_text(text.replace('"note": "', '"note": "\\\\\\"' + "," * 10**6, 1))
    enrichbench.publish("out")
    manifest.write_text(text.replace('"published": [', '"published": [' + "{}," * 10**6 + "{}"))
    with pytest.raises(EnrichbenchError, match="too large"):
        enrichbench.report("out")


@pytest.mark.parametrize("form", ["gsea[{}]", "ensemble[of=fisher+gsea({})]"])
def test_a_sweep_past_the_limit_is_refused(form):
    values = "|".join(map(str, range(10, 10_000)))
    with pytest.raises(EnrichbenchError, match="over 1,000 methods"):
        resolve(form.format(f"permutations={values},calibrate={values}"), registry())
