"""A spin system's graph and weights, checked. Here a spin is its position 0..q-1."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib._core.data import Array, Numbers, States, listed, read_order
from lecturelib._core.listing.assignments import greedy, read_assignment
from lecturelib._core.reading import in_order, read_colorable, with_labels
from lecturelib._core.reading.distributions import read_nonnegative, value_of_each

# It stands for the logarithm of 0 where 0 times it must be 0.
FORBIDDEN = -1e200


class Model:
    """`A` is the interaction, row after row, and `b` the field. `log_A` is a square."""

    def __init__(self, graph: Any, spins: States, A: Numbers, b: Numbers) -> None:
        self.graph = read_colorable(graph, "but a spin does not interact with itself")
        self.spins, self.q = spins, len(spins)
        self.is_exact = A.is_exact and b.is_exact
        self.A, self.b = (A, b) if self.is_exact else (A.rounded(), b.rounded())
        self.log_A, self.log_b = A.logs().reshape(self.q, self.q), b.logs()
        strengths = {w for *_, w in graph.edges(data="weight", default=1)}
        is_repeated = graph.is_multigraph() and 2 * len(graph.edges) > len(self.graph.targets)
        # Any positive power of 0 or of 1 is itself.
        is_hard = (A.entries()[A.is_positive()] == 1).all() and 0 not in strengths
        if (strengths - {1} or is_repeated) and not is_hard:
            fault = "The graph has weighted or repeated edges, but all edges must interact alike."
            code = "nx.Graph(nx.to_dict_of_lists(graph))"
            raise ValueError(f"{fault} To count each pair of neighbors once, pass {code}.")

    def read(self, given: Any) -> Array:
        """A spin for each vertex, of any weight."""
        x = read_assignment(given, self.graph, "spin")
        try:
            return np.array([self.spins.positions[spin] for spin in x], np.int32)
        except (KeyError, TypeError):
            spin = next(spin for spin in x if spin not in self.spins)
            known = listed(self.spins.labels)
            raise ValueError(f"The state has {spin!r}. The spins are {known}.") from None

    def possible(self, given: Any) -> Array:
        """The same, if its weight is positive."""
        x, graph = self.read(given), self.graph
        faults = np.isinf(self.log_b[x])
        faults[graph.sources[np.isinf(self.log_A[x[graph.sources], x[graph.targets]])]] = True
        if faults.any():
            v, s = graph.vertices.label(k := faults.argmax()), self.spins.label(x[k])
            fault = f"The state has weight zero: vertex {v!r} cannot have the spin {s!r} there."
            raise ValueError(f"{fault} Give one of positive weight.")
        return x

    def written(self, x: Array) -> tuple[Any, ...]:
        return tuple(self.spins.array[x].tolist())

    @cached_property
    def bans(self) -> tuple[Array, Array]:
        """The spins that each spin rules out at a neighbor, and those that a vertex may have."""
        return np.where(np.isinf(self.log_A), np.arange(self.q), self.q), np.isfinite(self.log_b)

    @cached_property
    def greedy(self) -> Array:
        """Equal spins if that is allowed, and otherwise the first that each vertex can take."""
        if (alike := np.isfinite(self.log_A.diagonal() + self.log_b)).any():
            return np.full(self.graph.n, alike.argmax(), np.int32)
        remedy = "If some state has positive weight, pass it as start."
        return np.array(greedy(self.graph, *self.bans, "spin", remedy), np.int32)

    @cached_property
    def chances(self) -> tuple[Array, Array]:
        """Of two spins, v takes the second with chance table[row[v] + k] if k neighbors have it."""
        degrees, which = np.unique(self.graph.degrees, return_inverse=True)
        rows = np.append(0, (degrees + 1).cumsum())
        d = np.repeat(degrees, degrees + 1)
        k = np.arange(rows[-1]) - np.repeat(rows[:-1], degrees + 1)
        log_A, log_b = self.finite_logs
        zero, one = (log_b[s] + (d - k) * log_A[s, 0] + k * log_A[s, 1] for s in (0, 1))
        return np.exp(-np.logaddexp(0, zero - one)), rows[which].astype(np.uint32)

    @cached_property
    def finite_logs(self) -> tuple[Array, Array]:
        return np.maximum(self.log_A, FORBIDDEN), np.maximum(self.log_b, FORBIDDEN)


def read_model(graph: Any, interaction: Any, field: Any, spins: Any) -> Model:
    own = with_labels(interaction, "interaction") if isinstance(interaction, Mapping) else None
    if hasattr(interaction, "iterrows"):
        own = dict(interaction.iterrows())
    table = interaction.tolist() if hasattr(interaction, "tolist") else interaction
    rows = own or in_order(table, "interaction")
    labels = read_order(spins) or States(own or range(len(rows)))
    q, names = len(labels), [f"interaction[{s!r}]" for s in labels]
    A = _weights(_by_spin(rows, labels, "interaction"), names, labels)
    b = _weights([[1] * q if field is None else field], ["field"], labels)
    transposed = np.arange(q * q).reshape(q, q).T.ravel()
    for k in np.flatnonzero(~A.is_close(A[transposed], 1e-12)):
        s, t = labels.labels[k // q], labels.labels[k % q]
        fault = f"interaction[{s!r}][{t!r}] differs from interaction[{t!r}][{s!r}]."
        raise ValueError(f"{fault} An edge has no direction, so make the table symmetric.")
    return Model(graph, labels, A, b)


def _by_spin(given: Any, spins: States, name: str) -> Any:
    for key in (key for key in getattr(given, "keys", tuple)() if key not in spins):
        remedy = f"Give a weight for each of {listed(spins.labels)}, the same at every vertex."
        raise ValueError(f"{name} has the key {key!r}, which is no spin. {remedy}")
    return value_of_each(given, spins, name)


def _weights(rows: Any, names: list[str], spins: States) -> Numbers:
    """Rows with a weight for each spin, one after another."""
    given = [w for row, name in zip(rows, names, strict=True) for w in _by_spin(row, spins, name)]
    names = [f"{name}[{s!r}]" for name in names for s in spins]
    advice = "Give a weight, not an energy: math.exp(-energy)."
    if not (weights := read_nonnegative(given, names.__getitem__, advice)[0]).is_positive().any():
        raise ValueError("The interaction or the field has no positive weight. Give one.")
    return weights
