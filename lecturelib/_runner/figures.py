"""A Matplotlib backend whose `show` adds a themed, inline SVG to the block's transcript."""

import contextlib
import io
import re
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from typing import Any

from cycler import cycler
from matplotlib import font_manager, style
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# By name, so that a slip such as `plt.close = "all"` does not reach them.
from matplotlib.pyplot import close, figure, get_fignums, switch_backend

from lecturelib._runner.palette import COLORS, FONT_FILES, FONT_PACKAGE
from lecturelib._runner.transcript import Output, Transcript

INK, PAPER, *HUES = (light for light, _ in COLORS.values())
CSS_COLORS = {light: f"var(--{name})" for name, (light, _) in COLORS.items()} | {
    INK: "currentColor",
    "#000000": "currentColor",
    "#ffffff": "var(--paper)",
}
DRAWN_IN_INK = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
STYLE: dict[Any, Any] = dict.fromkeys((*DRAWN_IN_INK, "grid.color"), INK) | {
    "axes.facecolor": PAPER,
    "axes.prop_cycle": cycler(color=HUES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "figure.facecolor": PAPER,
    "figure.figsize": (6.4, 3.6),
    "font.family": ["Source Sans Pro", "DejaVu Sans"],
    "font.size": 12,
    "grid.alpha": 0.15,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "mathtext.fontset": "stix",
    "savefig.dpi": 150,
    "svg.hashsalt": "lecturelib",
}

for file in FONT_FILES:
    font_manager.fontManager.addfont(str(distribution(FONT_PACKAGE).locate_file(file)))


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        assert isinstance(sys.stdout, Transcript)
        show_open_figures(sys.stdout)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show_open_figures(transcript: Transcript) -> None:
    for number in get_fignums():
        transcript.show(Output("figure", _inline_svg(figure(number))))
    close("all")


@contextlib.contextmanager
def site_style() -> Iterator[None]:
    """Draw with this backend, in the site's colors and type, whatever the user's matplotlibrc."""
    switch_backend(f"module://{__name__}")
    try:
        with style.context(["default", STYLE]):
            yield
    finally:
        close("all")


def _inline_svg(drawing: Figure) -> str:
    file = io.StringIO()
    drawing.savefig(file, format="svg", metadata={"Date": None})
    svg = file.getvalue()
    svg = svg[svg.index("<svg") :]
    # Matplotlib's `*{}` rule would style the whole page; the stylesheet has it for figures alone.
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    # A hundredth of a point is finer than any screen, and the other digits are half of a curve.
    svg = re.sub(r' [dxy]="[^"]*"', lambda place: re.sub(r"(?<=\.\d\d)\d+", "", place[0]), svg)
    # A hatch's background is an attribute, where a CSS variable has no effect.
    svg = re.sub(r' fill="(#[0-9a-f]{6})"', r' style="fill: \1"', svg)
    svg = re.sub(r"(?<=: )#[0-9a-f]{6}\b", lambda color: CSS_COLORS.get(color[0], color[0]), svg)
    return re.sub(r"\s+", " ", svg).replace("> <", "><").strip()
