"""Reading the many ways to write an answer, and quoting one back to the reader."""

import numbers
import re
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from types import FunctionType
from typing import Any

_INFINITY = re.compile(r"∞|\b(infinite|infty|oo|(math|np|numpy)\.inf)\b")


class Wrong(Exception):
    """What to tell the reader."""


def require(condition: Any, message: str) -> None:
    if not condition:
        raise Wrong(message)


def number(value: Any, name: str = "The answer") -> Fraction | float:
    """A Fraction for an exact form, such as "2/9", and a float for a decimal one."""
    value = unwrapped(value)
    if type(value).__name__ == "float32":  # Widened, it would gain digits that nobody wrote.
        value = float(str(value))
    if isinstance(value, complex) and abs(value.imag) < 1e-12:  # As from an eigenvector.
        value = value.real
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    with suppress(TypeError, ValueError, ZeroDivisionError):
        if not isinstance(value, str | Decimal):
            return float(value)
        text = re.sub(r"\s*/\s*", "/", str(value)).strip().casefold().replace("−", "-")
        text = _INFINITY.sub("inf", text.replace("\\", ""))
        if text.endswith("%"):
            return float(text[:-1]) / 100
        return Fraction(text) if re.fullmatch(r"[-+]?\d+(/\d+)?", text) else float(text)
    raise Wrong(f'{name} is {shown(value)}. Give a number, such as "1/4", 0.25 or "inf".')


def plain(value: Any) -> Any:
    """Python's own lists, dicts and scalars for a chain, or for another library's array."""
    if hasattr(value, "states") and hasattr(value, "matrix"):
        return {x: {y: value[x, y] for y in value.states} for x in value.states}
    if hasattr(value, "iterrows"):  # The items of a data frame are its columns.
        return dict(value.iterrows())
    if hasattr(value, "items"):
        return dict(value.items())
    if isinstance(value, numbers.Real):
        return value
    return value.tolist() if hasattr(value, "tolist") else value


def unwrapped(value: Any) -> Any:
    """What a list, array or table of one entry holds, however deep. Any other value as it is."""
    while isinstance(value := plain(value), list | dict) and len(value) == 1:
        [value] = value.values() if isinstance(value, dict) else value
    return value


def holds_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def is_blank(value: Any) -> bool:
    if isinstance(value, dict | list | tuple | set):
        return any(map(is_blank, value.items() if isinstance(value, dict) else value))
    return value is ...


class _Short(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, bool) or not isinstance(x, numbers.Real):
            if hasattr(x, "edges"):
                return f"a graph with the edges {super().repr1(list(x.edges), level)}"
            if isinstance(x, FunctionType):
                return x.__name__
            return "rng" if hasattr(x, "bit_generator") else super().repr1(plain(x), level)
        value = number(x)
        if isinstance(value, float):
            rounded = float(f"{value:.6g}")
            return f"about {rounded}" if abs(rounded - value) > 0 else str(value)
        if max(abs(value.numerator), value.denominator) < 10**9:
            return str(value)
        return f"about {Decimal(value.numerator) / value.denominator:.6g}"


def shown(value: Any) -> str:
    """A value in a few characters, however many digits or entries it has."""
    short = _Short()
    short.maxlevel, short.maxlist, short.maxtuple = 3, 9, 9
    return " ".join(short.repr(value).split())
