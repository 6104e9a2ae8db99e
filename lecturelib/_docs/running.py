"""Run a block as a student would, and record what it shows."""

import builtins
import contextlib
import io
import linecache
import sys
import tempfile
import textwrap
import traceback
import types
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple
from unittest import mock

from lecturelib._docs.blocks import Block
from lecturelib._docs.cache import cached, load_current_package, source_digest

# The warnings that Python does not show unless it is asked to.
UNSEEN = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


class Output(NamedTuple):
    """Printed text, the TeX of an object printed on `line`, or the SVG of a figure."""

    kind: Literal["text", "math", "figure"]
    content: str
    line: int = 0


class Transcript(io.TextIOBase):
    """Standard output that also takes formulas and figures, and keeps their order."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []

    def write(self, text: str) -> int:
        continues = self.outputs and self.outputs[-1].kind == "text"
        earlier = self.outputs.pop().content if continues else ""
        self.outputs.append(Output("text", earlier + text))
        return len(text)

    def print(self, *values: Any, **options: Any) -> None:
        """Like `print`, but an object printed alone is typeset if it knows how."""
        alone = len(values) == 1 and not options and not isinstance(values[0], type)
        typeset = getattr(values[0], "_repr_latex_", None) if alone and sys.stdout is self else None
        if typeset and (tex := typeset()):
            self.outputs.append(Output("math", tex.strip("$"), sys._getframe(1).f_lineno))
        else:
            print(*values, **options)

    def warn(self, message: Warning | str, category: type[Warning], *where: Any) -> None:
        self.write(textwrap.fill(f"{category.__name__}: {message}", 76) + "\n")


def outputs(block: Block, cache: Path) -> list[Output]:
    """What the block shows. A PageError if it raises, exits or does not match its `alt`."""
    return cached(cache, (block.code, block.options, source_digest()), lambda: _run(block))


def _run(block: Block) -> list[Output]:
    transcript = Transcript()
    name = f"<block {block.number}>"
    linecache.cache[name] = (len(block.code), None, block.code.splitlines(keepends=True), name)
    try:
        load_current_package()
        with _fresh_start(transcript) as namespace:
            exec(compile(block.code, name, "exec", dont_inherit=True), namespace)
            unshown = sys.modules["matplotlib.pyplot"].get_fignums()
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        verb = "exits" if isinstance(error, SystemExit) else "raises"
        raise block.fault(f"{verb}:\n{report}") from None
    if unshown:
        raise block.fault("draws a figure and never calls plt.show().")
    _check_description(block, sum(output.kind == "figure" for output in transcript.outputs))
    return [output for output in transcript.outputs if output.content.strip()]


def _check_description(block: Block, figures: int) -> None:
    described = bool(block.options.get("alt", "").strip())
    if figures > 1:
        raise block.fault("shows several figures under one description. Split it.")
    if figures and not described:
        raise block.fault('shows a figure with no description. Add alt="what it shows".')
    if described and not figures:
        raise block.fault("has a description, but shows no figure.")


@contextlib.contextmanager
def _fresh_start(transcript: Transcript) -> Iterator[dict[str, Any]]:
    """A new `__main__` in an empty folder, whose settings do not reach the next block."""
    # Imported here, so that a build from the cache does not wait for them.
    import numpy as np

    from lecturelib._docs.figures import site_style

    main = types.ModuleType("__main__")
    vars(main)["__builtins__"] = vars(builtins) | {"print": transcript.print}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(transcript),
        mock.patch("os._exit", sys.exit),
        warnings.catch_warnings(action="default"),
        mock.patch("warnings.showwarning", transcript.warn),
        np.printoptions(),
        site_style(),
    ):
        for category in UNSEEN:
            warnings.simplefilter("ignore", category)
        outer, sys.modules["__main__"] = sys.modules["__main__"], main
        try:
            yield vars(main)
        finally:
            sys.modules["__main__"] = outer
