"""A chain as a graph of arrows."""

import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data import Limit, Number
from lecturelib._core.reading import read_distribution
from lecturelib.finite import MarkovChain, parts_of
from lecturelib.inputs import Distribution
from lecturelib.plots import _arrows
from lecturelib.plots._grids import read_matrix
from lecturelib.plots._layout import Positions, fit, given, layout, numbered, outward, spacing
from lecturelib.plots._panel import boxes, hue, ink, nodes, paper, room, sheet, xy
from lecturelib.plots._text import extents, named, numeral, sizes, widest, write

Steps = dict[tuple[int, int], Number]  # The number on each arrow.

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
    return _diagram(chain, _steps(chain), pos, ax, is_flow=False)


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
    return _diagram(chain, flow, pos, ax, is_flow=True)


def _steps(chain: MarkovChain) -> Steps:
    steps = np.argwhere(read_matrix(chain, STATES, "This graph")).tolist()
    ARROWS.check(len(steps), "This graph", "Use plots.matrix.")
    return {(i, j): chain[chain.states[i], chain.states[j]] for i, j in steps}


def _diagram(
    chain: MarkovChain, steps: Steps, pos: Positions | None, ax: Axes | None, is_flow: bool
) -> Axes:
    graph, box = numbered(range(len(chain)), steps), room(ax, 340) - 4
    shape = layout(graph, box, 44) if pos is None else given(pos, chain.states)
    away = outward(graph, shape, sideways=0.3 if box[0] < box[1] else 1)
    names, texts = named(chain.states), [numeral(p) for p in steps.values()]
    widths = {step: WIDTH_OF_UNIT_FLOW * float(p) if is_flow else 1.1 for step, p in steps.items()}
    loops = xy(away * [(i, i) in steps for i in graph])

    # First the text shrinks, then the numbers go, and at size 0 the states are nameless dots.
    fonts = [(size, min(size, sizes()[1])) for size in sizes() if 0 < len(texts) <= MOST_NUMBERS]
    attempts = [(*font, True) for font in fonts] + [(*font, False) for font in fonts[1:]]
    for size, small, aside in attempts + [(size, 0, False) for size in (*sizes(), 0)]:
        half = np.maximum((widest(names, size) / 2 + 5, 0), 1.1 * size) if size else np.full(2, 4.0)
        halves = extents(texts, small) / 2 if small else np.zeros((1, 2))
        # Each loop leaves room for the largest number.
        far = loops * (half + _arrows.LOOP * half[1] + halves.max(axis=0) + 4) @ (1, 1j)
        reach = boxes(0, half), boxes(far, halves.max(axis=0))
        centers = fit(shape, box, *reach, most=2 * half[0] + (140 if len(chain) == 3 else 120))
        if size and spacing(xy(centers) / (2 * half + 1.2 * size) @ (1, 1j)) < 1:
            continue
        arrows = [
            _arrows.loop(centers[i], half, away[i], width)
            if i == j
            else _arrows.between(centers, i, j, half, width, two_way=(j, i) in steps)
            for (i, j), width in widths.items()
        ]
        taken = boxes(centers, 0.9 * half + 1)
        places = _arrows.places(arrows, halves, taken, aside) if small else None
        if places is not None or not small:
            break

    drawn = [boxes(centers, half), *(boxes(arrow.trace(), arrow.width / 2) for arrow in arrows)]
    ax = sheet(ax, *drawn) if places is None else sheet(ax, *drawn, boxes(places, halves))
    _arrows.draw(ax, arrows, hue(0) if is_flow else ink())
    nodes(ax, centers, half, [0], 0.15)
    if size:
        write(ax, centers, names, size)
    if places is not None:
        backing = None if aside else {"facecolor": paper(), "linewidth": 0, "pad": 0.5}
        write(ax, places, texts, small, bbox=backing)
    return ax
