"""What the coloring chain and the spin systems share: a step changes the value at one vertex."""

from collections.abc import Callable, Iterator
from typing import Any

from lecturelib._core.data import Array
from lecturelib._core.reading import Graph, Run
from lecturelib._core.sampling.walks import Walk
from lecturelib.countable._chain import CountableChain


class VertexChain(CountableChain):
    """A state is a tuple with a value for each vertex of a graph."""

    _graph: Graph
    _states: Callable[[Any, Run], Iterator[Any]]  # From a start, at times 0, `every`, ...

    @property
    def vertices(self) -> tuple[Any, ...]:
        """The vertices, in the graph's own order, which every state follows.

        Examples:
            >>> import networkx as nx
            >>> from lecturelib import ColoringChain
            >>> ColoringChain(nx.path_graph("bac"), 3).vertices
            ('b', 'a', 'c')
        """
        return self._graph.vertices.labels

    def _is_random(self, start: Any) -> bool:
        """A dict by vertex is one state."""
        keys = list(start.keys()) if hasattr(start, "keys") else [0]
        return all(isinstance(x, tuple) and x not in self._graph.vertices for x in keys or [0])

    def _walk(self, run: Run) -> Walk:
        return lambda x: self._states(x, run)  # From each start, the batches begin anew.

    def _path(self, x: Any, run: Run) -> Array:
        return run.path(self._states(x, run), is_thinned=True)
