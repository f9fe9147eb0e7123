import gzip

import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.networks import read_network, require_network_genes
from enrichbench.model import GeneSets


@pytest.fixture
def read(tmp_path):
    def read(content, name="links.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_network(tmp_path / name)

    return read


def pairs(network):
    return [tuple(pair) for pair in network.genes[network.links]]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("11\t22\n22\t33\n", id="no header"),
        pytest.param("x\ty\n11\t22\n22\t33", id="any header"),
        pytest.param("\ufeffa,b,score\r\n11,22,0.9\r\n\r\n22,33,0.8\r\n", id="spreadsheet"),
        pytest.param("# made today\nprotein1 protein2\n11  22\n22 33\n", id="spaces"),
        pytest.param("11.0\t22.0\n22.0\t33.0\n", id="ids saved as numbers"),
        pytest.param("33\t22\n22\t11\n11\t22\n44\t44\n", id="repeats and loops"),
        pytest.param('"a" "b"\n"1" "11" "22"\n"2" "22" "33"\n', id="R's row names"),
        pytest.param(",a,b\n0,11,22\n1,22,33\n", id="pandas' row numbers"),
        pytest.param(gzip.compress(b"a\tb\n11\t22\n22\t33\n", mtime=0), id="gzip"),
    ],
)
def test_common_layouts_give_the_same_network(read, content):
    network = read(content)
    assert pairs(network) == [("11", "22"), ("22", "33")]
    assert network.degrees.tolist() == [1, 2, 1]


@pytest.mark.parametrize(
    "header",
    ["from\tto", "#node1\tnode2", "ID1\tID2", "Official Symbol A\tOfficial Symbol B"],
)
def test_a_header_above_symbols_is_not_a_link(read, header):
    assert pairs(read(f"{header}\nTP53\tMDM2\n")) == [("MDM2", "TP53")]


@pytest.mark.parametrize("text", ["IDH1\tIDH2\nMDM2\tTP53\n", "ID1\tID2\nID2\tTP53\n"])
def test_genes_that_look_like_headings_are_kept(read, text):
    assert pairs(read(text)) == [tuple(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a\tb\n1\t2\n\n3\n", "line 4 should have two gene ids"),
        ("1\t2\n\t3\n", "line 2 should have two gene ids"),
        ("1\t2\n2\t3\n3\tNA\n", "line 3 .*'NA'"),
        ("", "is empty"),
        ("1\n2\n", "only one column"),
        ("a\tb\n", "no link"),
        (",a,b\n0,1,1\n", "no link"),
        ("1\t1\n", "no link"),
        (gzip.compress(b"1\t2\n" * 100, mtime=0)[:-10], "damaged"),
    ],
)
def test_a_malformed_file_is_named_with_its_fault(read, content, cause):
    with pytest.raises(EnrichbenchError, match=rf"links\.txt: .*{cause}"):
        read(content)


def test_link_types_are_not_taken_for_genes(read):
    with pytest.raises(EnrichbenchError, match=r"links\.sif: .*second column"):
        read("TP53 pp MDM2\n", "links.sif")


def test_a_network_with_other_ids_than_the_sets_is_refused(read):
    network = read("TP53\tMDM2\n")
    require_network_genes(network, GeneSets.of({"s": ["TP53", "7157"]}), "links.txt")
    with pytest.raises(EnrichbenchError, match=r"links\.txt: no gene in common.*TP53.*7157"):
        require_network_genes(network, GeneSets.of({"s": ["7157"]}), "links.txt")


def test_a_frame_is_read_as_it_is_and_its_rows_are_named():
    links = pd.DataFrame({"score": [0.9, 0.1, 0.9], "a": [11.0, 22, 33], "b": [22, 33, 44]})
    assert pairs(read_network(links[::-1], min_score=0.5)) == [("11", "22"), ("33", "44")]
    with pytest.raises(EnrichbenchError, match="network: row 1 should have two gene ids"):
        read_network(links.replace(22.0, None)[["a", "b"]][1:])
