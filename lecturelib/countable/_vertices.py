"""What the coloring chain and the spin systems share: a step changes the value at one vertex."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from lecturelib._core.data.loops import batches, growing
from lecturelib._core.data.numbers import Array
from lecturelib._core.data.paths import recorded
from lecturelib._core.reading.graphs import Graph
from lecturelib._core.sampling.walks import Walk
from lecturelib.countable._chain import CountableChain


class VertexChain(CountableChain):
    """A state is a tuple with a value for each vertex of a graph."""

    _graph: Graph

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

    def _run(
        self, x: Any, rng: np.random.Generator, sizes: Iterable[range], steps: int, every: int
    ) -> Iterator[Any]:
        """The states at times 0, every, ..., over batches of steps that add up to `steps`."""
        raise NotImplementedError

    def _walk(self, rng: np.random.Generator, sizes: Iterable[range]) -> Walk:
        return lambda x: self._run(x, rng, growing(), 0, 1)  # Each run has batches of its own.

    def _path(
        self, x: Any, steps: int, record: Any, every: int, rng: np.random.Generator, progress: bool
    ) -> Array:
        states = self._run(x, rng, batches(steps, progress, 16_384), steps, every)
        return recorded(states, steps // every, record)
