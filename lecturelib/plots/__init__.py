"""Pictures of chains, distributions and colorings.

Each function draws on the Axes `ax`, or on a new figure of a fitting size, and returns the Axes.
Call `plt.show()` to see it. Ink, paper and hues come from the current Matplotlib style, and no
picture relies on color alone. Labels are plain text: a dollar sign is a dollar sign.

The pictures are in `_transitions`, `_distributions`, `_grids`, `_colorings`, `_spins` and
`_state_graph`. They share `_panel` (space, colors and shapes), `_layout` (where vertices go),
`_arrows` and `_text`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lecturelib.plots._colorings import coloring
    from lecturelib.plots._distributions import distribution, frequencies
    from lecturelib.plots._grids import matrix, move_grid
    from lecturelib.plots._spins import spins
    from lecturelib.plots._state_graph import state_graph
    from lecturelib.plots._transitions import flows, transition_graph

__all__ = [
    "coloring",
    "distribution",
    "flows",
    "frequencies",
    "matrix",
    "move_grid",
    "spins",
    "state_graph",
    "transition_graph",
]

# The charts and the tables come first, so that they do not load NetworkX.
_MODULES = "_distributions", "_grids", "_transitions", "_colorings", "_spins", "_state_graph"


def __getattr__(name: str) -> Any:
    """Matplotlib is slow to load, so it waits for the first picture."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
