"""Graph files in the format of the DIMACS coloring benchmark."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lecturelib._core.data import LISTED, MEMORY, OBJECT, warn

if TYPE_CHECKING:
    import networkx as nx

_VERTICES = LISTED.per(1, "vertices")
_EDGES = MEMORY.per(OBJECT, "edges")

_HEADER = re.compile(r"p\s+(?:edges?|col|band)\s+(\d{1,99})\s+(\d{1,99})", re.IGNORECASE)
_EDGE = re.compile(r"e\s+(\d{1,99})\s+(\d{1,99})(?:\s+[-+]?\d*\.?\d+)?", re.IGNORECASE)
_PRECOLORED = re.compile(r"f\s.*", re.IGNORECASE)
# Comments, and the weights and positions of vertices, have no bearing on a coloring.
_SKIPPED = re.compile(r"c.*|n\s+\d+\s+\S+|[dvx]\s.*|", re.IGNORECASE)


def read_dimacs(path: str | PathLike[str]) -> nx.Graph[int]:
    r"""Read a graph from a DIMACS coloring file, such as `myciel3.col`.

    The file has a header `p edge N M`, for N vertices and M edges, and then a line `e U V` for
    each edge. The header may say `col`, `edges` or `band` for `edge`. A line that starts with `c`
    is a comment. Weights are ignored, and an edge that is listed twice counts once.

    Args:
        path: The file, in UTF-8 or ASCII.

    Returns:
        A graph on the vertices 1..N, isolated ones included.

    Raises:
        ValueError: If a line is malformed or names a vertex outside 1..N, if the header is
            missing or past the size limit, or if an `f` line precolors a vertex. The message gives
            the line's number.

    Warns:
        UserWarning: If a loop is dropped, since no coloring is proper on it, or if M is neither
            the number of edge lines nor the number of edges, as when a file is cut short.

    Examples:
        >>> import pathlib, tempfile
        >>> from lecturelib import read_dimacs
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "exams.col")
        ...     _ = path.write_text("c three exams\np edge 3 1\ne 1 2\n")
        ...     graph = read_dimacs(path)
        >>> list(graph.nodes), list(graph.edges)
        ([1, 2, 3], [(1, 2)])
    """
    import networkx as nx

    # Old files have comments in other encodings. Anywhere else, a bad byte fails its line.
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        lines = _lines(file, path)
        where, header = next(lines, ("", ""))
        if not header:
            raise ValueError(f'{path} has no header. Add the line "p edge VERTICES EDGES".')
        n, claimed = _numbers(where, header, _HEADER, 'the header "p edge VERTICES EDGES"')
        _VERTICES.check(n, f"{where}: the header", "Correct it, or read a smaller graph.")
        _EDGES.check(claimed, f"{where}: the header", "Correct it, or read a smaller graph.")
        graph: nx.Graph[int] = nx.empty_graph(range(1, n + 1))
        listed = 0
        for listed, (where, line) in enumerate(lines, start=1):
            _EDGES.check(listed, where, "Read a smaller graph.")
            for v in (ends := _numbers(where, line, _EDGE, 'an edge such as "e 1 2"')):
                if not 1 <= v <= n:
                    raise ValueError(f"{where}: there is no vertex {v}. The vertices are 1..{n}.")
            graph.add_edge(*ends)
    if claimed not in (listed, graph.number_of_edges()):
        fault = f"The header of {path} says {claimed} edges, but the file lists {listed}."
        warn(f"{fault} Check that it is complete.", UserWarning)
    if loops := list(nx.selfloop_edges(graph)):
        graph.remove_edges_from(loops)
        at = f"vertex {loops[0][0]}" + f" and at {len(loops) - 1} more" * (len(loops) > 1)
        warn(f"Dropped the loop at {at} in {path}: no coloring is proper on a loop.", UserWarning)
    return graph


def _lines(file: Iterable[str], path: object) -> Iterator[tuple[str, str]]:
    """The lines that matter, each after the words that say where it is."""
    for number, line in enumerate(map(str.strip, file), start=1):
        where = f"{path}, line {number}"
        if "\0" in line:
            raise ValueError(f"{path} looks like UTF-16, or is not text. Save it as UTF-8.")
        if _PRECOLORED.fullmatch(line):
            remedy = 'To color the graph freely, delete the "f" lines, which fix their colors.'
            raise ValueError(f"{where}: precolored vertices are not supported. {remedy}")
        if not _SKIPPED.fullmatch(line):
            yield where, line


def _numbers(where: str, line: str, form: re.Pattern[str], wanted: str) -> tuple[int, int]:
    """The two numbers of a header or an edge."""
    if not (found := form.fullmatch(line)):
        raise ValueError(f"{where}: expected {wanted}, but found {line[:60]!r}.")
    return int(found[1]), int(found[2])
