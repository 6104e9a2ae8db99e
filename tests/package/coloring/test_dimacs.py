import pytest

from lecturelib import read_dimacs

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "c a path, and a vertex by itself\np edge 4 2\ne 1 2\ne 2 3\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "graph.col"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        graph = read_dimacs(str(path))
        return list(graph), sorted(graph.edges)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.upper(),
        "\ufeff" + CLEAN,
        "\ufeffp edge 4 2\ne 1 2\ne 2 3",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n  "),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "   "),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("edge", "col"),
        CLEAN.replace("edge", "edges"),
        CLEAN.replace("\ne", "\nc\nc e 1 4\ne"),
        ("c Grötzsch\n" + CLEAN).encode("latin-1"),
        "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p edge 4 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p band 4 2\ne 1 2 10\ne 2 3 0.5\nn 1 5\nn 2 7\n",
        "p edge 4 2\nd 2 L2\nv 0.5 0.25\nx MAXLENGTH 3\ne 1 2\ne 2 3\n",
    ],
)
def test_files_as_they_come(read, content):
    assert read(content) == ([1, 2, 3, 4], [(1, 2), (2, 3)])


def test_a_loop_is_dropped_with_a_warning(read):
    with pytest.warns(UserWarning, match="loop at vertex 2 and at 1 more") as warned:
        assert read("p edge 3 3\ne 2 2\ne 1 2\ne 3 3\n") == ([1, 2, 3], [(1, 2)])
    assert [warning.filename for warning in warned] == [__file__]


def test_a_file_cut_short_gets_a_warning(read):
    with pytest.warns(UserWarning, match="says 3 edges, but the file lists 1"):
        assert read("p edge 3 3\ne 1 2\n") == ([1, 2, 3], [(1, 2)])


@pytest.mark.parametrize(
    "line",
    [
        "e 1",
        "e 1 x",
        "e 1 2.5",
        "e -1 2",
        "e 1,2",
        "e 1 2 3 4",
        "e 1 2 e 2 3",
        "1 2",
        "a 1 2",
        "n 1",
    ],
)
def test_a_malformed_line_is_refused_with_its_number(read, line):
    with pytest.raises(ValueError, match=f"line 6: .*'{line}'"):
        read(f"{CLEAN}\n{line}\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("c only a comment\n", "no header"),
        ("c\ne 1 2\np edge 2 1\n", "line 2: expected the header"),
        ("p cnf 2 1\n", "line 1: expected the header"),
        ("p edge 2\n", "line 1: expected the header"),
        (CLEAN + "p edge 4 2\n", "line 5: expected an edge"),
        (CLEAN + "e 0 1\n", "line 5: there is no vertex 0"),
        (CLEAN + "e 1 5\n", "line 5: there is no vertex 5"),
        (CLEAN + "e 1 " + "9" * 5000, "line 5"),
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
        (b"\x1f\x8b\x08\x00\xff", "is not text"),
        (f"p edge {10**12} 0\n", "line 1.*vertices, past the limit"),
        (f"p edge 10 {10**12}\n", "line 1.*edges, past the limit"),
    ],
    ids=range(13),
)
def test_a_bad_file_is_explained(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_precolored_vertices_are_named(read):
    with pytest.raises(ValueError, match=r"line 5: .*precolored vertices are not supported"):
        read(CLEAN + "f 1 2 3\n")
