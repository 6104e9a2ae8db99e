"""Distributions as bars, and the visit frequencies of a path as curves."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator

from lecturelib._core.data import Limit, States, read_path, refuse_missing, refuse_twins
from lecturelib._core.data.labels import sorted_if_possible
from lecturelib._core.reading import in_order, read_number, with_labels
from lecturelib.inputs import Distribution
from lecturelib.plots._panel import WIDEST, axes, hue, ink, room
from lecturelib.plots._text import PLAIN, SMALL, key, name_ticks, named, sizes

HATCHES = ("", "////", "xxxx", "\\\\\\\\", "----", "++++")
DISTRIBUTIONS = Limit(len(HATCHES), "distributions")
BARS = Limit(1_000, "bars")
CURVES = Limit(20, "curves")
POINTS_ON_A_CURVE = 300
LEADER = {"arrowstyle": "-", "linewidth": 0.7, "relpos": (0, 0.5), "patchA": None, "shrinkB": 0}


def distribution(
    *distributions: Distribution, labels: Sequence[str] = (), ax: Axes | None = None
) -> Axes:
    """Draw one or more distributions as bars, grouped by state.

    A state that a distribution leaves out has probability 0. The probabilities may sum to less
    than 1, so the first terms of an infinite distribution will do.

    Args:
        *distributions: Mappings from state to probability. A list or array follows the states of
            the first mapping, or is on 0, 1, ... if there is none.
        labels: A name for each distribution, for the key.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If the values are not probabilities, or sum to more than 1, the labels do not
            match the distributions, or there are over 6 distributions or 1,000 bars.

    Examples:
        >>> from lecturelib import plots
        >>> ax = plots.distribution({"a": "1/4", "b": "3/4"}, {"a": 1}, labels=["π", "start"])
        >>> [float(bar.get_height()) for bar in ax.patches]
        [0.25, 0.75, 1.0, 0.0]
    """
    labels = [labels] if isinstance(labels, str) else [str(label) for label in labels]
    laws = list(map(_dict_or_list, distributions))
    if labels and len(labels) != len(laws):
        raise ValueError(f"Give one label for each distribution: {len(laws)}, not {len(labels)}.")
    DISTRIBUTIONS.check(len(laws), "This chart", "Share them among several panels.")
    BARS.check(max(map(len, laws), default=0), "This chart", "Draw a curve with plt.plot.")
    order = next((list(law) for law in laws if isinstance(law, dict)), None)
    tables = [_probabilities(law if isinstance(law, dict) else _table(law, order)) for law in laws]
    states: list[Any] = list(dict.fromkeys(itertools.chain(*tables)))
    if not states:
        raise ValueError("There is nothing to draw. Give a distribution, such as {'a': 1}.")
    BARS.check(len(states) * len(laws), "This chart", "Draw curves with plt.plot.")
    if len(states) > len(tables[0]):  # No one distribution gives the order.
        refuse_twins(states, "Write the states alike in all the distributions.")
        states = states if isinstance(states[0], str) else sorted_if_possible(states)
    # Whole numbers keep their order and their gaps, unless the gaps would dwarf the bars.
    integers = all(isinstance(x, Integral) and not isinstance(x, bool) for x in states)
    states = sorted(states) if integers else states
    numeric = integers and 0 < states[-1] - states[0] < 4 * len(states) and abs(states[0]) < 10**6
    places = np.array(states if numeric else range(len(states)))

    ax = axes(ax, max(300, 80 + len(states) * (16 + 14 * len(laws))), 210)
    width, height = np.maximum(room(ax) - (45, 25), 30)
    thickness, groups = 0.8 / len(laws), []
    for k, table in enumerate(tables):
        # In SVG a hatch takes on the opacity of its fill, so hatched bars have no fill.
        style: dict[str, Any] = {"hatch": HATCHES[k], "facecolor": "none" if k else hue(0, 0.6)}
        centers = places + (k - (len(laws) - 1) / 2) * thickness
        heights = [table.get(x, 0) for x in states]
        groups.append(ax.bar(centers, heights, 0.9 * thickness, ec=hue(k), lw=0.9, **style))
    if numeric and len(states) <= 10:
        ax.set_xticks(places)
    elif numeric:
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    else:
        name_ticks(ax.xaxis, states, width)
    top = max(max(table.values(), default=0) for table in tables) or 1
    if labels:
        used = key(ax, [bars[0] for bars in groups], labels, width, loc="upper right")
        top /= max(1 - used / height, 0.3)
    ax.set(xlabel="state", ylabel="probability", ylim=(0, 1.04 * top))
    ax.set_xlim(places[0] - 0.6, places[-1] + 0.6)
    ax.set_yticks([tick for tick in ax.get_yticks() if tick <= min(1.04 * top, 1.001)])
    return ax


def frequencies(
    path: Iterable[Hashable], target: Distribution | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw each state's share of the first t entries of a path, against t on a log scale.

    Args:
        path: The states in the order visited. Each row of a 2-d array is one state.
        target: A mapping from state to probability, drawn as dashed lines.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        TypeError: If `target` is not a mapping: a path does not say in what order the states come.
        ValueError: If the path is empty, or there are over 20 states.

    Examples:
        >>> from lecturelib import plots
        >>> ax = plots.frequencies(["a", "b", "a", "a"])
        >>> ax.lines[0].get_ydata().round(2).tolist()
        [1.0, 0.5, 0.67, 0.75]
    """
    if (table := {} if target is None else with_labels(target, "target")) is None:
        raise TypeError("target does not name its states. Give a dict from state to probability.")
    law = _probabilities(table)
    times, counts = _running_counts(path, law)
    states = list(counts[-1])
    shares = np.array([[count[x] for x in states] for count in counts]) / times[:, None]

    ax = axes(ax, WIDEST, max(230, 70 + 13 * len(states)))
    top = min(1, 2 * max([*shares[-1], *law.values()])) * 1.03
    for k in range(len(states)):
        ax.plot(times, shares[:, k], color=hue(k), linewidth=1.4)
    if law:
        dashed: dict[str, Any] = {"linestyle": (0, (4, 3)), "linewidth": 1}
        for k, state in enumerate(states):
            ax.axhline(law.get(state, 0), color=hue(k), **dashed)
        corner = "upper right" if max(law.values()) < 0.75 else "center right"
        key(ax, [Line2D([], [], color=ink(), **dashed)], ["target"], np.inf, loc=corner)
    ax.set(xscale="log", xlim=(1, max(times[-1], 2)), ylim=(-0.02 * top, top))
    ax.set(xlabel="time t", ylabel="share of visits")
    ax.xaxis.set(major_formatter=EngFormatter(sep=""), minor_locator=NullLocator())

    # The names stand one line apart: each is halfway between pushing all up and pushing all down.
    size = sizes()[0] if len(states) <= 6 else SMALL
    line = min(1.15 * size / max(room(ax)[1] - 25, 30), 1 / len(states)) * top
    order, stack = np.argsort(shares[-1], kind="stable"), line * np.arange(len(states))
    bases = shares[-1, order] - stack
    up, down = np.maximum.accumulate(bases), np.minimum.accumulate(bases[::-1])[::-1]
    levels = ((up + down) / 2).clip(0, top - stack[-1]) + stack
    names, x = named(states), 1 + 18 / room(ax)[0]
    style: dict[str, Any] = {"textcoords": ("axes fraction", "data"), "size": size, "va": "center"}
    for k, level in zip(order, levels, strict=True):
        end, leader = (times[-1], shares[-1, k]), LEADER | {"color": hue(k)}
        ax.annotate(names[k], end, (x, level), arrowprops=leader, color=hue(k), **PLAIN, **style)
    return ax


def _dict_or_list(law: Any) -> Any:
    if (table := with_labels(law, "A distribution")) is not None:
        return table
    return law if isinstance(law, np.ndarray) and law.ndim == 1 else in_order(law, "A distribution")


def _table(law: Any, order: list[Hashable] | None) -> dict[Hashable, Any]:
    if order is not None and len(law) != len(order):
        raise ValueError(f"A list has {len(law)} values for {len(order)} states. Give a dict.")
    States(order or ()).require_one_order(law, list(law), "A list")
    return dict(zip(order or range(len(law)), law, strict=True))


def _probabilities(law: dict[Hashable, Any]) -> dict[Hashable, float]:
    table = {x: read_number(p, f"the probability of {x!r}") for x, p in law.items()}
    for x, p in table.items():
        if not -1e-9 <= p <= 1 + 1e-9:
            remedy = "Give a number from 0 to 1: divide counts by their total."
            raise ValueError(f"The probability of {x!r} is {p}. {remedy}")
    if (total := sum(map(float, table.values()))) > 1.02:  # Typed values may be rounded.
        remedy = "For a path, use plots.frequencies. For other numbers, use plt.bar."
        raise ValueError(f"The probabilities sum to {total:.3g}, which is more than 1. {remedy}")
    return {x: float(p) for x, p in table.items()}


def _running_counts(path: Any, states: Iterable[Hashable]) -> tuple[Any, list[Counter[Hashable]]]:
    """Times that are evenly spaced on a log scale, and the visits up to each."""
    # A long array is read in pieces, to save memory.
    path = path if isinstance(path, np.ndarray) and path.size else read_path(path)
    times = np.unique(np.geomspace(1, len(path), POINTS_ON_A_CURVE).round().astype(int))
    counts = [Counter(dict.fromkeys(states, 0))]
    for start, stop in itertools.pairwise([0, *times]):
        counts.append(counts[-1].copy())
        counts[-1].update(read_path(path[start:stop]))
        CURVES.check(len(counts[-1]), "This chart", "Group the states, or use plots.distribution.")
    refuse_missing(counts[-1], "Cut the path there.")
    refuse_twins(counts[-1], "Write the states alike, in the path and in the target.")
    return times, counts[1:]
