"""The Python side of the page's Run and Check buttons. Pyodide runs it in a Web Worker."""

import contextlib
import contextvars
import itertools
import json
import os
import sys
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from lecturelib._runner.capture import FILE_NAME, BlockError, in_new_folder, report, run_block
from lecturelib._runner.grading import Wrong, grade
from lecturelib._runner.import_hook import once_imported
from lecturelib._runner.patches import Patches
from lecturelib._runner.transcript import Output, Transcript, figure_html

MOST_CHARACTERS = 50_000
MOST_FIGURES = 20

_figure_numbers = itertools.count()


def run(
    code: str, grading: str, description: str, post: Callable[[str, str], None], files: Any
) -> str:
    """Post the kind and the content of each output. Gives the outcome as JSON.

    That has an `error`, or a `verdict` and its `message`, or nothing. `missing` names a module
    that an error asks for, and `isSpent` says that this Python should not be used again.
    `files` is JavaScript's list of pairs, each a name and its bytes.
    """
    # Packages may have arrived. importlib.invalidate_caches would first import a slow module.
    sys.path_importer_cache.clear()
    show = _Screen(description, post).show
    with (
        in_new_folder({name: content.to_bytes() for name, content in files}),
        contextlib.redirect_stderr(Transcript(show)),  # Progress bars go there.
        once_imported("tqdm", _without_threads),
    ):
        _forget_settings()
        try:
            with _undone() as patches:
                # NumPy and decimal keep their settings in the context. A new one has the defaults.
                variables = contextvars.Context().run(
                    run_block, _as_typed(code), show, for_reader=True, patches=patches
                )
                outcome = _verdict(grading, variables) if grading else {}
        except BaseException as error:
            outcome = _failure(error)
            frames = traceback.walk_tb((error.__cause__ or error).__traceback__)
            variables = next(
                (x.f_globals for x, _ in frames if x.f_code.co_filename == FILE_NAME), {}
            )
        variables.clear()  # Or large ones would hold their memory until the next collection.
    return json.dumps(outcome)


def _failure(failure: BaseException) -> dict[str, Any]:
    error = failure.__cause__ or failure if isinstance(failure, BlockError) else failure
    if isinstance(error, SystemExit) and not error.code:
        return {}
    is_full = isinstance(error, MemoryError)
    return {
        "error": report(error) + "\nThe code needs more memory than this page has." * is_full,
        "missing": error.name if isinstance(error, ModuleNotFoundError) else None,
        # Any other failure came as the run was being cleared away.
        "isSpent": is_full or not isinstance(failure, BlockError | ModuleNotFoundError),
    }


def _as_typed(code: str) -> str:
    """Code pasted from a page or a document may be indented, or hold no-break spaces."""
    return textwrap.dedent(code.replace("\xa0", " "))


def _forget_settings() -> None:
    """What an earlier run set in a library. `run_block` sees to Matplotlib and to warnings."""
    resets: dict[str, Callable[[Any], object]] = {
        "random": lambda random: random.seed(),
        "numpy.random": lambda random: random.seed(),
        "mpmath": lambda mpmath: mpmath.mp.default(),
        "flint": lambda flint: flint.ctx.default(),
        "pandas": lambda pandas: pandas.reset_option("^(display|mode|future)"),
    }
    with warnings.catch_warnings(action="ignore"):  # Some of pandas' options are deprecated.
        for name in resets.keys() & sys.modules.keys():
            resets[name](sys.modules[name])


@contextlib.contextmanager
def _undone() -> Iterator[Patches]:
    """Afterward, the libraries and the interpreter are as the run found them."""
    depth, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    path, environment, modules = sys.path.copy(), os.environ.copy(), sys.modules.copy()
    try:
        yield (patches := Patches())
    finally:
        patches.undo()
        sys.modules.update(modules)
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)
        sys.path = path
        os.environ.clear()
        os.environ.update(environment)


def _without_threads() -> None:
    sys.modules["tqdm"].tqdm.monitor_interval = 0


def _verdict(grading: str, variables: dict[str, object]) -> dict[str, Any]:
    try:
        grade(grading, variables)
    except Wrong as wrong:
        return {"verdict": "wrong", "message": str(wrong)}
    except (ModuleNotFoundError, MemoryError):
        raise
    except Exception as error:
        return {"verdict": "wrong", "message": f"The check cannot use this answer: {error}"}
    return {"verdict": "right", "message": ""}


class _Screen:
    """Passes outputs on to the page, until there have been too many."""

    def __init__(self, description: str, post: Callable[[str, str], None]) -> None:
        self.description, self.post = description, post
        self.characters, self.figures = MOST_CHARACTERS, MOST_FIGURES  # Those that are left.

    def show(self, output: Output) -> None:
        kind, content, _ = output
        if min(self.characters, self.figures) < 0 or not content:
            return
        if kind == "figure":
            self.figures -= 1
            content = figure_html(content, f"run{next(_figure_numbers)}-", self.description)
        else:
            self.characters -= len(content)
        if min(self.characters, self.figures) >= 0:
            self.post(kind, content)
        else:
            if kind == "text":
                self.post(kind, content[: self.characters])
            limits = f"{MOST_CHARACTERS:,} characters or {MOST_FIGURES} figures"
            self.post("notice", f"The output is cut off here, at the limit of {limits}.")
