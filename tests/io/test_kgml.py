import io
import pickle
import shutil
import tarfile
import zipfile

import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io import kgml
from enrichbench.io.kgml import read_topology, require_pathways
from enrichbench.model import Entry, GeneSets, Pathway, Relation
from support import CASE, OWN

GENES = '<entry id="1" type="gene" name="x:10 x:11 x:10"/><entry id="2" type="gene" name="x:20"/>'


def document(body=GENES, prolog=""):
    return f'{prolog}<pathway name="path:x1">{body}</pathway>'


def read(tmp_path, text):
    (tmp_path / "one.xml").write_text(text)
    return read_topology(tmp_path / "one.xml")


def test_entries_groups_and_relations_are_kept_as_drawn(tmp_path):
    body = f"""{GENES}<entry id="3" type="compound" name="cpd:C1"/>
        <entry id="4" type="group"><component id="2"/><component id="3"/><component id="1"/></entry>
        <relation entry1="4" entry2="3" type="PCrel"/>
        <relation entry1="1" entry2="2" type="PPrel">
        <subtype name="b"/><subtype name="a"/></relation>
        <reaction id="1"/>"""
    group = Entry("4+2+1", ("20", "10", "11"), is_group=True)
    assert read(tmp_path, document(body)).pathways == {
        "x1": Pathway(
            (Entry("1", ("10", "11")), Entry("2", ("20",)), group),
            (Relation(group.id, "3", "PCrel", ()), Relation("1", "2", "PPrel", ("b", "a"))),
            has_reactions=True,
        )
    }
    assert group.components == ["2", "1"]


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_reads_as_its_folder(tmp_path, kind):
    folder = shutil.copytree(CASE / "kgml", tmp_path / "files" / "folder.xml").parent
    (folder / "README.txt").write_text("not KGML")
    (folder / "._sim00001.xml").write_bytes(b"\0\5")
    archive = tmp_path / shutil.make_archive(str(tmp_path / "all"), kind, folder)
    expected = read_topology(CASE / "kgml")
    assert len(expected.pathways) == 14
    assert read_topology(archive).digest == read_topology(folder).digest == expected.digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not well-formed XML.*line 1"),
        ('<pathway name="x">\n<entry>\n</pathway>', "not well-formed XML.*line 3"),
        (document(prolog='<?xml version="1.0" encoding="nothing"?>'), "not well-formed XML"),
        (document(prolog='<?xml version="1.0" encoding="shift_jis"?>'), "not well-formed XML"),
        ("<html/>", "not KGML"),
        ("<pathway/>", "not KGML"),
        (document(GENES + '<entry type="gene"/>'), "<entry> number 3 has no id"),
        (document('<entry id="1" type="gene"/>'), "<entry> number 1 has no name"),
        (document('<entry id="1+2" type="map"/>'), "<entry> number 1 has the id"),
        (document(GENES + GENES), "<entry> number 3 repeats the id 1"),
        (document('<relation entry1="1" type="PPrel"/>'), "<relation> number 1 has no entry2"),
        (
            document(GENES + '<relation entry1="1" entry2="9" type="PPrel"/>'),
            "<relation> number 1 names entry 9",
        ),
        (
            document('<entry id="1" type="group"><component id="9"/></entry>'),
            "group 1 names component '9'",
        ),
    ],
)
def test_malformed_kgml_is_refused_with_file_and_place(tmp_path, text, message):
    with pytest.raises(EnrichbenchError, match=f"one.xml: {message}"):
        read(tmp_path, text)


@pytest.mark.parametrize("definition", ['"text"', 'SYSTEM "{}"'])
def test_entities_are_refused(tmp_path, definition):
    (other := tmp_path / "other.txt").write_text(GENES)
    prolog = f"<!DOCTYPE pathway [<!ENTITY e {definition.format(other.as_uri())}>]>"
    with pytest.raises(EnrichbenchError, match=r"one\.xml: it declares XML entities"):
        read(tmp_path, document("&e;", prolog))


def test_an_external_dtd_is_allowed_but_never_read(tmp_path):
    (dtd := tmp_path / "kgml.dtd").write_text("<!this would not parse")
    prolog = f'<!DOCTYPE pathway SYSTEM "{dtd.as_uri()}">'
    assert list(read(tmp_path, document(prolog=prolog)).pathways) == ["x1"]


def test_paths_and_links_in_a_tar_reach_nothing(tmp_path):
    (outside := tmp_path / "outside.xml").write_text(document().replace("x1", "outside"))
    (tmp_path / "inner").mkdir()
    with tarfile.open(path := tmp_path / "inner" / "all.tar", "w") as archive:
        member = tarfile.TarInfo("../escaped.xml")
        member.size = len(document())
        archive.addfile(member, io.BytesIO(document().encode()))
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
            link = tarfile.TarInfo("link.xml")
            link.type, link.linkname = kind, str(outside)
            archive.addfile(link)
    before = set(tmp_path.rglob("*"))
    assert list(read_topology(path).pathways) == ["x1"]
    assert set(tmp_path.rglob("*")) == before


def test_an_error_names_the_member_of_the_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("../bad.xml", "<pathway")
    with pytest.raises(EnrichbenchError, match=r"all\.zip:\.\./bad\.xml: not well-formed"):
        read_topology(tmp_path / "all.zip")


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_a_truncated_archive_is_refused(tmp_path, kind):
    archive = tmp_path / shutil.make_archive(str(tmp_path / "all"), kind, CASE / "kgml")
    archive.write_bytes(archive.read_bytes()[:4000])
    with pytest.raises(EnrichbenchError, match="not a readable archive"):
        read_topology(archive)


def test_an_encrypted_zip_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("one.xml", document())
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(EnrichbenchError, match=r"not a readable archive.*encrypted"):
        read_topology(tmp_path / "all.zip")


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_TOTAL_BYTES"])
def test_oversized_input_is_refused(monkeypatch, limit):
    monkeypatch.setattr(kgml, limit, 100)
    with pytest.raises(EnrichbenchError, match="larger than the limit"):
        read_topology(CASE / "kgml")


def test_missing_or_empty_input_is_refused(tmp_path):
    with pytest.raises(EnrichbenchError, match="no such file"):
        read_topology(tmp_path / "absent.tar.gz")
    with pytest.raises(EnrichbenchError, match="no KGML file"):
        read_topology(tmp_path)


def test_two_files_may_describe_one_pathway_only_alike(tmp_path):
    for name in ("a.xml", "b.kgml"):
        (tmp_path / name).write_text(document())
    assert list(read_topology(tmp_path).pathways) == ["x1"]
    (tmp_path / "b.kgml").write_text(document(""))
    with pytest.raises(EnrichbenchError, match=r"b\.kgml: .*a\.xml also describes x1"):
        read_topology(tmp_path)


@pytest.mark.parametrize(
    ("sets", "message"),
    [({"y1": ["10"]}, "no pathway has the name"), ({"x1": ["TP53"]}, "no gene in common")],
)
def test_a_topology_of_other_sets_or_ids_is_refused(tmp_path, sets, message):
    with pytest.raises(EnrichbenchError, match=message):
        require_pathways(read(tmp_path, document()), GeneSets.of(sets), "one.xml")


def test_each_task_gets_a_topology_of_its_own():
    topology = OWN.knowledge.topology
    first, second = (pickle.loads(pickle.dumps(topology)) for _ in range(2))
    first.pathways.clear()
    assert second.pathways == topology.pathways != {} and second.digest == topology.digest
