"""Simulating a rule. A *walk* takes a state, and yields it and those after it."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, islice, pairwise
from typing import Any

import numpy as np

from lecturelib._core.data import MEMORY, OPERATIONS, Array, has_floats, native, size_of
from lecturelib._core.data.labels import parts, refuse_missing
from lecturelib._core.reading import NOWHERE, Chosen, Row, Rule, Run

Walk = Callable[[Any], Iterator[Any]]

STEPS = OPERATIONS.per(20, "steps")
_KEPT = MEMORY.most // 100  # Bytes of rows.


def _intervals(row: Row) -> tuple[list[Any], list[float]]:
    """The outcomes, and the points that cut [0, 1) into one interval for each.

    The last interval runs to 1 whatever the rounding, so no draw falls outside the row.
    """
    return list(map(native, row)), list(accumulate(map(float, row.values())))[:-1]


def draw(law: Row, count: int, rng: np.random.Generator) -> list[Any]:
    """Independent states from this distribution. A sure one uses no randomness."""
    states, cuts = _intervals(law)
    return [states[bisect(cuts, u)] for u in rng.random(count).tolist()] if cuts else states * count


def rule_walk(rule: Rule, draws: Iterator[float]) -> Walk:
    """The walk that follows a rule. It keeps the row of a state that it often comes back to."""
    kept: dict[Any, Any] = {}
    visits: dict[int, int] = {}  # Of late, and by hash, so that no state is held.

    def walk(x: Any) -> Iterator[Any]:
        yield x
        for u in draws:
            if found := kept.get(x):
                yield (x := found[0][bisect(found[1], u)])
                continue
            row, key = rule(x), hash(x)
            visits[key] = count = visits.get(key, 0) + 1
            if len(visits) > 50_000:
                visits.clear()
            if count > 3:
                if len(kept) % 64 == 63 and len(kept) * len(row) * (50 + size_of(x)) > _KEPT:
                    kept.clear()
                kept[x] = _intervals(row)
            total = 0.0
            for x, p in row.items():  # noqa: B007
                if u < (total := total + p):
                    break
            yield (x := x if type(x) in (tuple, int) else native(x))

    return walk


def birth_death_walk(down: list[float], up: list[float], draws: Iterator[float], x: int) -> Any:
    """A draw under `down[x]` falls, and one from `up[x]` on rises. The last cuts repeat."""
    last, low, high = len(up) - 1, down[-1], up[-1]
    yield x
    for u in draws:
        if x >= last:  # One line for both cases would be a tenth slower.
            yield (x := x - 1 if u < low else x + 1 if u >= high else x)
        else:
            yield (x := x - 1 if u < down[x] else x + 1 if u >= up[x] else x)


def lattice_walk(run: Run, start: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """A path comes in long pieces. The runs of a sample are often short, and go step by step."""

    def steps(x: list[int], choices: int) -> Iterator[Any]:
        for u in run.uniforms():
            move = int(u * choices)
            x[move // 2] += 1 if move % 2 else -1
            yield tuple(x)

    def pieces(x: Array) -> Iterator[Any]:
        for batch in run.batches(16_384 // len(x)):
            axis, is_up = np.divmod((run.rng.random(len(batch)) * 2 * len(x)).astype(int), 2)
            changes = (axis == np.arange(len(x))[:, None]) * (2 * is_up - 1)
            yield zip(*(x := x[:, -1:] + changes.cumsum(axis=1)).tolist(), strict=True)

    if not run.steps:
        return chain([start], steps(list(start), 2 * len(start)))
    first = np.array(start, np.int64 if max(map(abs, start)) < 2**62 else object)
    return chain([start], chain.from_iterable(pieces(first[:, None])))


def vertex_walk(
    x: Array, updates: Iterable[tuple[Array, Array]], every: int
) -> Iterator[tuple[Any, ...]]:
    """The states at times 0, every, ..., given batches of vertices and the values that they get."""
    yield (state := tuple(now := x.tolist()))
    due = every
    for vertices, values in updates:
        if every == 1:  # Most steps change nothing, and need no new tuple.
            for v, s in zip(vertices.tolist(), values.tolist(), strict=True):
                if now[v] != s:
                    now[v] = s
                    state = tuple(now)
                yield state
            continue
        for first, stop in pairwise([0, *range(due, len(values) + 1, every), None]):
            x[vertices[first:stop]] = values[first:stop]  # Of several values, the last stays.
            if stop:
                yield tuple(x.tolist())
        due = (due - len(values) - 1) % every + 1


def watched_walk(walk: Walk, rule: Rule, target: Chosen = NOWHERE) -> Walk:
    """The same walk, with the first steps of its runs checked. A faulty rule shows in those."""
    left = 1000

    def checked(states: Iterator[Any]) -> Iterator[Any]:
        nonlocal left
        yield (x := next(states))
        while left > 0 and (step := list(islice(states, 1))):
            found, kinds = parts(step)
            if step[0] is None or not all(kind.__hash__ for kind in kinds):
                rule(x)  # Reading the row names the fault, if it is one.
            if is_float := has_floats(found):
                refuse_missing(found, "Correct the rule that leads there.")
                target.require_clear(step[0], x)
            left -= 1 if is_float and target is not NOWHERE else 20
            yield (x := step[0])

    return lambda x: chain(checked(states := walk(x)), states) if left > 0 else walk(x)
