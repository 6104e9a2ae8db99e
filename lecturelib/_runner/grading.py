"""Checking a reader's answer to an exercise. A `grade` fence calls the functions of a `Grader`.

A message may say where an answer is wrong and what kind of mistake that is, but never the solution.
"""

import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lecturelib._runner.answers import Wrong, is_blank, number, plain, require, shown
from lecturelib._runner.capture import FILE_NAME
from lecturelib._runner.comparison import Comparison, is_truth_value, truth
from lecturelib._runner.labels import read_coloring, read_entries, read_labels, read_moves, table

__all__ = ["Grader", "Wrong", "grade"]

# A tempting wrong answer, and what to say about it.
Mistake = tuple[Any, str]


def grade(code: str, variables: dict[str, Any]) -> None:
    """Run a `grade` fence on the reader's variables, which cannot hide its own names."""
    grader = Grader(variables)
    tools: list[Any] = [getattr(grader, name) for name in vars(Grader) if not name.startswith("_")]
    tools += number, plain, require, shown, table, Fraction, Wrong
    exec(code, {tool.__name__: tool for tool in tools})


class Grader:
    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables

    def answer(self, name: str) -> Any:
        """The value of one of the reader's variables."""
        require(name in self.variables, f"The check looks for {name}, but it is not defined.")
        require(not is_blank(self.variables[name]), f"Replace the ... in {name} with your answer.")
        return self.variables[name]

    def entries(self, name: str, labels: Iterable[Any], *columns: Iterable[Any]) -> Any:
        """A variable as a list of numbers, one for each label. With `columns`, a list of rows."""
        return read_entries(self.answer(name), name, list(labels), *map(list, columns))

    def labels(self, count: int, *names: str) -> list[Any]:
        """What the reader calls their own states, in the first of these variables that says."""
        chosen = (read_labels(self.answer(name), count) for name in names)
        return next(filter(None, chosen), list(range(count)))

    def coloring(self, name: str, vertices: int | Sequence[Any], colors: int) -> tuple[int, ...]:
        """A variable as a color or spin for each vertex. `vertices` names them, or counts them."""
        return read_coloring(self.answer(name), name, vertices, colors)

    def moves(self, name: str, vertices: str, colors: int) -> list[tuple[str, int]]:
        """A variable as recoloring moves. The vertices are capital letters."""
        return read_moves(self.answer(name), name, vertices, colors)

    def call(self, name: str, *arguments: Any) -> Any:
        """What one of the reader's functions returns, given floats if it cannot take Fractions."""
        return _answered(self._returned(name, arguments), name, arguments)

    def holds(self, name: str, *arguments: Any) -> bool:
        """Whether one of the reader's functions says yes. As in an `if`, None is no."""
        result = self._returned(name, arguments)
        return (
            truth(result, _call_text(name, arguments)) if isinstance(result, str) else bool(result)
        )

    def _returned(self, name: str, arguments: tuple[Any, ...]) -> Any:
        function = self.answer(name)
        require(callable(function), f"{name} must be a function.")
        attempts = [arguments]
        if _has_fractions(arguments):  # The function may change a list that it is given.
            attempts = [_converted(arguments, Fraction), _converted(arguments, float)]
        errors: list[BaseException] = []
        for attempt in attempts:
            try:
                result = function(*attempt)
            except (Wrong, ModuleNotFoundError, MemoryError):
                raise  # The fence's own words, or something for the page to mend.
            except (Exception, SystemExit) as error:
                errors.append(error)
                continue
            return None if result is None else _answered(result, name, arguments)
        # These two kinds may be no more than a library's refusal of a Fraction.
        cause = errors[-1 if isinstance(errors[0], TypeError | AttributeError) else 0]
        raise Wrong(f"{_call_text(name, arguments)} raises {_error_text(cause)}")

    def expect(
        self,
        name: str,
        right: Any,
        *mistakes: Mistake,
        within: float = 0,
        others: Mapping[Any, Any] | None = None,
        read: Callable[[Any], Any] | None = None,
    ) -> None:
        """A variable is `right`, in any form.

        `within` is the error allowed in a simulation. `others` holds true entries that are not
        asked for. `read` rewrites the reader's value first.
        """
        given = plain(self.answer(name))
        given = list(given) if hasattr(given, "__next__") else given  # It is read several times.
        given = read(given) if read else given
        comparison = Comparison(within, others or {})
        # A mistake is known by the entries that were asked for, whatever the others are.
        extras = {x: given[x] for x in others or () if isinstance(given, Mapping) and x in given}
        loose = replace(comparison, others=extras)
        if fault := comparison.fault(given, right, name):
            known = (word for wrong, word in mistakes if not loose.fault(given, wrong, name))
            raise Wrong(f"{fault} {next(known, '')}".strip())
        exact = replace(comparison, allows_rounding=False)
        for wrong, word in mistakes:
            if not exact.fault(given, wrong, name) and exact.fault(given, right, name):
                raise Wrong(f"{name} is too coarse to judge. Give more digits. {word}")

    def expect_calls(
        self,
        name: str,
        right: Callable[..., Any],
        inputs: Iterable[tuple[Any, ...]],
        *mistakes: Mistake,
        within: float = 0,
    ) -> None:
        """A function agrees with `right` on each tuple of arguments. Mistakes are functions too."""
        results = [(given, self._returned(name, deepcopy(given))) for given in inputs]
        says_yes = any(x is not None for _, x in results)
        for k, (given, result) in enumerate(results):
            # A function that answers yes or no may end with no `else`.
            is_no = result is None and says_yes and is_truth_value(right(*deepcopy(given)))
            results[k] = given, False if is_no else _answered(result, name, given)
        results = [(given, list(x) if hasattr(x, "__next__") else x) for given, x in results]

        def first_fault(function: Callable[..., Any]) -> str | None:
            for arguments, result in results:
                wanted, text = function(*deepcopy(arguments)), _call_text(name, arguments)
                if fault := Comparison(within).fault(result, wanted, text):
                    return fault
            return None

        if fault := first_fault(right):
            known = (word for wrong, word in mistakes if not first_fault(wrong))
            raise Wrong(f"{fault} {next(known, '')}".strip())


def _answered(result: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    if result is None or is_blank(result):
        raise Wrong(f"{_call_text(name, arguments)} returns no answer yet.")
    return result


def _has_fractions(value: Any) -> bool:
    if type(value) in (list, tuple, dict):
        return any(map(_has_fractions, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Fraction)


def _converted(value: Any, kind: Callable[[Fraction], Any]) -> Any:
    """A copy, with each Fraction as a number of that kind."""
    if type(value) is dict:
        return {key: _converted(part, kind) for key, part in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_converted(part, kind) for part in value)
    return kind(value) if isinstance(value, Fraction) else value


def _call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(shown, arguments))})"


def _error_text(error: BaseException) -> str:
    """The kind of error, the last of the reader's lines that led to it, and its message."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
    place = f" on line {lines[-1]}" if lines else ""
    message = re.sub(r"(\d{12})\d{8,}", r"\1...", str(error))
    message = message if len(message) <= 300 else f"{message[:300]}..."
    return f"{type(error).__name__}{place}: {message}".removesuffix(": ")
