"""A chain as a graph of arrows."""

import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data.budgets import Limit
from lecturelib._core.data.numbers import Number
from lecturelib._core.reading.distributions import read_distribution
from lecturelib.finite import MarkovChain, parts_of
from lecturelib.inputs import Distribution
from lecturelib.plots import _arrows
from lecturelib.plots._grids import other_picture
from lecturelib.plots._layout import Positions, fit, given, layout, numbered, outward, spacing
from lecturelib.plots._panel import Points, corners, hue, ink, paper, room, sheet, tinted_disks
from lecturelib.plots._text import extents, named, numeral, sizes, widest, write

STATES = Limit(100, "states")
ARROWS = Limit(600, "arrows")
MOST_NUMBERS = 60
WIDTH_OF_UNIT_FLOW = 30.0


def transition_graph(
    chain: MarkovChain, *, pos: Positions | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the states, and an arrow with its probability for each possible step.

    An exact chain shows fractions. In a crowded picture the probabilities are left out, and in a
    very crowded one the names of the states too.

    Args:
        chain: The chain to draw.
        pos: A point `(x, y)` for each state, in any units.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If `pos` misses a state, or there are over 100 states or 600 arrows.

    Examples:
        >>> from lecturelib import MarkovChain, plots
        >>> chain = MarkovChain([["2/3", "1/3"], [1, 0]], ["dry", "wet"])
        >>> [text.get_text() for text in plots.transition_graph(chain).texts]
        ['dry', 'wet', '2/3', '1/3', '1']
    """
    steps = _steps(chain)
    return _diagram(chain, steps, dict.fromkeys(steps, 1.1), pos, ax, is_flow=False)


def flows(
    chain: MarkovChain,
    pi: Distribution | None = None,
    *,
    pos: Positions | None = None,
    ax: Axes | None = None,
) -> Axes:
    r"""Draw the flow $\pi(i) P(i,j)$ between each two states, as an arrow of that width.

    Detailed balance holds when every arrow is as wide as the one that comes back. A flow of 1/10
    is 3 points wide in every picture, so two pictures can be compared. Loops are left out, and so
    are the numbers in a crowded picture.

    Args:
        chain: The chain to draw.
        pi: A distribution on the states. By default, the stationary one.
        pos: A point `(x, y)` for each state, in any units.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If `pi` is not a distribution, or is left out when several are stationary; if
            `pos` misses a state; or if there are over 100 states or 600 arrows.

    Examples:
        >>> from lecturelib import MarkovChain, plots
        >>> chain = MarkovChain([["2/3", "1/3"], [1, 0]], ["dry", "wet"])
        >>> [text.get_text() for text in plots.flows(chain).texts]
        ['dry', 'wet', '1/4', '1/4']
    """
    steps = _steps(chain)
    law, _ = read_distribution(chain.stationary() if pi is None else pi, parts_of(chain)[0], "pi")
    mass = law.answers().tolist()
    flow = {(i, j): mass[i] * p for (i, j), p in steps.items() if i != j and mass[i] > 0}
    widths = {step: WIDTH_OF_UNIT_FLOW * float(amount) for step, amount in flow.items()}
    return _diagram(chain, flow, widths, pos, ax, is_flow=True)


def _steps(chain: MarkovChain) -> dict[tuple[int, int], Number]:
    if not isinstance(chain, MarkovChain):
        raise TypeError(f"chain is of type {type(chain).__name__}. Give a MarkovChain.")
    STATES.check(len(chain), "This graph", other_picture(len(chain)))
    rows, columns = np.asarray(chain).nonzero()
    ARROWS.check(len(rows), "This graph", "Use plots.matrix.")
    steps = sorted(zip(rows.tolist(), columns.tolist(), strict=True))
    return {(i, j): chain[chain.states[i], chain.states[j]] for i, j in steps}


def _diagram(
    chain: MarkovChain,
    numbers: dict[tuple[int, int], Number],
    widths: dict[tuple[int, int], float],
    pos: Positions | None,
    ax: Axes | None,
    is_flow: bool,
) -> Axes:
    graph, box = numbered(range(len(chain)), numbers), room(ax, 340) - 4
    shape = layout(graph, box, 44) if pos is None else given(pos, chain.states)
    away = outward(graph, shape, sideways=0.3 if box[0] < box[1] else 1)
    names, texts = named(chain.states), [numeral(p) for p in numbers.values()]
    loops = away * np.array([(i, i) in numbers for i in graph])[:, None]

    # First the text shrinks, then the numbers go, and at size 0 the states are nameless dots.
    fonts = [(size, min(size, sizes()[1])) for size in sizes() if 0 < len(texts) <= MOST_NUMBERS]
    attempts = [(*font, True) for font in fonts] + [(*font, False) for font in fonts[1:]]
    for size, small, beside in attempts + [(size, 0, False) for size in (*sizes(), 0)]:
        half = np.maximum((widest(names, size) / 2 + 5, 0), 1.1 * size) if size else np.full(2, 4.0)
        boxes = extents(texts, small) if small else np.zeros((1, 2))
        reach = _reach(loops, half, boxes.max(axis=0))
        centers = fit(shape, box, reach, most=2 * half[0] + (140 if len(chain) == 3 else 120))
        if size and spacing(centers / (2 * half + 1.2 * size)) < 1:
            continue
        arrows = [
            _arrows.loop(centers[i], half, away[i], width)
            if i == j
            else _arrows.around(centers, i, j, half, width, _side(centers, i, j, (j, i) in numbers))
            for (i, j), width in widths.items()
        ]
        places = _arrows.places(arrows, boxes, centers, half, beside) if small else None
        if places is not None or not small:
            break

    drawn = [corners(centers, half), *(corners(a.trace(), a.width / 2) for a in arrows)]
    ax = sheet(ax, np.vstack(drawn if places is None else [*drawn, corners(places, boxes / 2)]))
    _arrows.draw(ax, arrows, hue(0) if is_flow else ink())
    tinted_disks(ax, centers, half, [0], 0.15)
    if size:
        for center, text in zip(centers, names, strict=True):
            write(ax, center, text, size)
    if places is not None:
        backing = None if beside else {"facecolor": paper(), "linewidth": 0, "pad": 0.5}
        for place, text in zip(places, texts, strict=True):
            write(ax, place, text, small, bbox=backing)
    return ax


def _reach(loops: Points, half: Points, number: Points) -> Points:
    """Opposite corners of each node with its loop, if any, and the number on that."""
    far = loops * (half + _arrows.LOOP * half[1] + number / 2 + 4)
    return np.stack([np.minimum(far - number / 2, -half), np.maximum(far + number / 2, half)], 1)


def _side(centers: Points, i: int, j: int, two_way: bool) -> int:
    """The two arrows of a pair each bulge to their left, and a lone arrow bulges outward."""
    (dx, dy), (x, y) = centers[j] - centers[i], centers.mean(axis=0) - centers[i]
    return 1 if two_way or dx * y - dy * x < 1e-6 else -1
