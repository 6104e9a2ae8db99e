"""Run one block in this process, as a student would, and capture what it shows.

This module and those that it imports need no other process and nothing of the site's generator,
so they can run wherever the package does.
"""

import ast
import builtins
import contextlib
import linecache
import re
import sys
import tempfile
import traceback
import types
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lecturelib._runner.import_hook import once_imported
from lecturelib._runner.patches import Patches
from lecturelib._runner.transcript import Output, Transcript

FILE_NAME = "<block>"
CHECK_NAME = "<check>"
_FIGURES = "lecturelib._runner.figures"  # It is loaded with Matplotlib.
HIDDEN_BY_DEFAULT = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
_CURLY = "The line has curly quotes, as pasted text often does. Type straight ones: ' or \"."
_PASTED = dict.fromkeys("−–", "Type a plain - for the minus sign.") | {"×": "Type * for times."}


class BlockError(Exception):
    """What went wrong, in words that follow the block's name."""


def run_block(
    code: str,
    show: Callable[[Output], None],
    check: str = "",
    *,
    for_reader: bool = False,
    patches: Patches | None = None,
) -> dict[str, Any]:
    """Hand each output to `show` as it appears, run `check` unseen, and return the variables.

    If either raises or exits, that is the cause of a BlockError. A reader sees a last expression
    and a figure unasked. An author must ask, so that the block also works in a script.
    `patches` is told what the code assigns to a library.
    """
    transcript = Transcript(show)
    with _capturing(transcript) as namespace:
        namespace["__builtins__"] |= patches.builtins if patches else {}
        # Printing the last value and drawing a figure still run what the code asked for.
        with _reporting(FILE_NAME):
            last = _execute(code, FILE_NAME, namespace, patches)
            is_unshown = _is_worth_showing(last) and not _is_silenced(code)
            if for_reader and is_unshown:
                transcript.print(last)
            is_undrawn = (figures := sys.modules.get(_FIGURES)) and figures.get_fignums()
            if for_reader and figures:  # Not pyplot.show: the reader may have named a backend.
                figures.show_open_figures(transcript)
        if is_unshown and not for_reader:
            raise BlockError(
                "ends with a value that nothing shows. Put print(...) around it, "
                "or a semicolon after it if it is not meant to be seen."
            )
        if is_undrawn and not for_reader:
            raise BlockError("draws a figure and never calls plt.show().")
        transcript.show = lambda output: None
        with _reporting(CHECK_NAME):
            _execute(check, CHECK_NAME, namespace)
    return namespace


def _is_worth_showing(value: Any) -> bool:
    """What a drawing call hands back is not."""
    parts = value[:3] if isinstance(value, list | tuple) else ()
    if type(value).__name__ == "ndarray":  # pandas hands back an array of axes.
        parts = value.flat[:1]
    is_drawn = type(value).__module__.startswith("matplotlib") or not all(
        map(_is_worth_showing, (x for x in parts if x is not None))
    )
    return value is not None and value is not ... and not is_drawn


def _is_silenced(code: str) -> bool:
    """Whether the last expression has a semicolon after it, or is the count that `write` gives."""
    match last := ast.parse(code).body[-1]:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="write"))):
            return True
    line = re.split(r"\r\n?|\n", code)[(last.end_lineno or 1) - 1]
    return line.encode()[last.end_col_offset :].lstrip().startswith(b";")


def _execute(
    code: str, name: str, namespace: dict[str, Any], patches: Patches | None = None
) -> Any:
    """Gives the value of the last statement, if that is an expression."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    body = (tree := ast.parse(code, name)).body
    if patches:
        patches.watch(tree)
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec", dont_inherit=True), namespace)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), name, "eval", dont_inherit=True), namespace)


@contextlib.contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        verb = "exits" if isinstance(error, SystemExit) else "raises"
        raise BlockError(
            f"{verb if name == FILE_NAME else 'fails its check'}:\n{report(error, name)}"
        ) from error


def report(error: BaseException, name: str = FILE_NAME) -> str:
    """The code's own lines, from the outermost call in, and then the cause."""
    frames = traceback.walk_tb(error.__traceback__)
    numbers = [number for frame, number in frames if frame.f_code.co_filename == name]
    message = ""
    with contextlib.suppress(Exception):  # The reader's own kind of error may have a mistake too.
        message = str(error)
    if isinstance(error, SyntaxError) and error.filename == name:
        numbers, message = [error.lineno or 1], error.msg
        if pasted := re.search("[“”‘’−–×]", linecache.getline(name, numbers[0])):
            message += f". {_PASTED.get(pasted[0], _CURLY)}"
    elif isinstance(error, NameError | AttributeError):  # Python adds "Did you mean" to these.
        summary = traceback.TracebackException.from_exception(error).format_exception_only()
        message = "".join(summary).partition(": ")[2].strip()
    lines = [
        f"Line {number}: {linecache.getline(name, number).strip()}"
        for number in list(dict.fromkeys(numbers))[-5:]
    ]
    kind = next(kind for kind in type(error).__mro__ if "lecturelib" not in kind.__module__)
    return "\n".join([*lines, f"{kind.__name__}: {message[:2_000]}".removesuffix(": ")])


@contextlib.contextmanager
def in_new_folder(files: Mapping[str, bytes]) -> Iterator[None]:
    """Work in a folder that holds only these files, by their paths from it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as top:
        here = Path(top, *["block"] * max((name.count("../") for name in files), default=0))
        here.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_bytes(content)
        sys.path.insert(0, str(here))  # A file may be a module, as beside a script.
        try:
            with contextlib.chdir(here):
                yield
        finally:
            sys.path.remove(str(here))
            for name in files:
                sys.modules.pop(name.removesuffix(".py") if name.endswith(".py") else "", None)


@contextlib.contextmanager
def _capturing(transcript: Transcript) -> Iterator[dict[str, Any]]:
    """The namespace of a new `__main__`, whose text, warnings and figures go to the transcript."""
    main = types.ModuleType("__main__")
    vars(main)["__builtins__"] = vars(builtins) | {"print": transcript.print}
    with contextlib.ExitStack() as undo:

        def capture_figures() -> None:
            from lecturelib._runner.figures import site_style

            undo.enter_context(site_style())

        undo.enter_context(contextlib.redirect_stdout(transcript))
        undo.enter_context(warnings.catch_warnings(action="default"))
        warnings.showwarning = transcript.warn  # type: ignore[assignment]
        for category in HIDDEN_BY_DEFAULT:
            warnings.simplefilter("ignore", category)
        undo.enter_context(once_imported("matplotlib", capture_figures))
        undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = main
        yield vars(main)
