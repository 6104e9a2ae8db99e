"""Where an answer differs from the right one, in words that do not give the right one away."""

import math
import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from lecturelib._runner.answers import (
    Wrong,
    holds_several,
    number,
    plain,
    require,
    shown,
    unwrapped,
)
from lecturelib._runner.labels import by_row, label_among, meanings

LEAST_DIGITS = 3
# A number with this many digits was computed. Its error comes from floats or a cut-off series.
COMPUTED_DIGITS, COMPUTED_ERROR = 8, Fraction(1, 10**6)

_TRUTH = {"yes": True, "true": True, "no": False, "false": False}
_KINDS = {
    "transient": "transi.*",
    "null recurrent": "null( ?recurren(t|ce))?",
    "positive recurrent": "positive(ly)?( ?recurren(t|ce))?",
    "recurrent": "recurren(t|ce)",
}


@dataclass(frozen=True)
class Comparison:
    within: float = 0
    others: Mapping[Any, Any] = field(default_factory=dict)  # True, but not asked for.
    allows_rounding: bool = True

    def fault(self, given: Any, right: Any, name: str) -> str | None:
        """The first difference, if there is one."""
        try:
            self._compare(given, right, name)
        except Wrong as wrong:
            return str(wrong)
        return None

    def _compare(self, given: Any, right: Any, name: str) -> None:
        given, right = plain(given), plain(right)
        if isinstance(right, Set):
            _compare_sets(given, right, name)
        elif isinstance(right, Mapping | list | tuple):
            for key, value, wanted in paired(given, right, name, self.others):
                replace(self, others={})._compare(value, wanted, f"{name}[{shown(key)}]")
        elif right is None and given != given:
            return  # pandas turns None into NaN.
        elif is_truth_value(right):
            require(truth(given, name) == right, f"{name} is {shown(given)}, which is not right.")
        else:
            try:
                right = number(right)
            except Wrong:
                _compare_words(given, right, name)
            else:
                given = unwrapped(given)
                if fault := self._number_fault(number(given, name), right):
                    raise Wrong(f"{name} is {shown(given)}, {fault}")

    def _number_fault(self, given: Fraction | float, right: Fraction | float) -> str | None:
        wrong = "which is not right."
        if any(isinstance(x, float) and not math.isfinite(x) for x in (given, right)):
            return None if given == right else wrong
        error, size = abs(Fraction(given) - Fraction(right)), abs(Fraction(right))
        if (
            isinstance(given, Fraction)
            and isinstance(right, Fraction)
            and not given % 1 + right % 1
        ):
            return None if error <= self.within else wrong
        if error <= self.within or error * 10**9 <= (size or 1):
            return None
        if not self.allows_rounding or (written := _as_decimal(given)) is None:
            return wrong
        digits = len(written.as_tuple().digits)
        # Among large whole numbers, a small relative error could hide the next one.
        if digits >= COMPUTED_DIGITS and error <= min(size * COMPUTED_ERROR, Fraction(1, 100)):
            return None
        if not right % 1:
            return wrong

        def is_rounded_to(digits: int) -> bool:
            unit = Fraction(10) ** min(written.adjusted() - digits + 1, 0)
            return abs(Fraction(written) - Fraction(right)) <= unit * Fraction(500_001, 10**6)

        if is_rounded_to(max(digits, LEAST_DIGITS)):  # A float does not keep its last zeros.
            return None
        if is_rounded_to(digits) and (digits > 1 or written % 1):  # 1.0 is no rounding of 1/2.
            return "which is too coarse to judge. Give a fraction, or three significant digits."
        if error <= size / 100:
            return "which is close, but is not the right value rounded. Check your last digits."
        return wrong


def is_truth_value(value: Any) -> bool:
    return type(value).__name__ in ("bool", "bool_")


def truth(value: Any, name: str) -> bool:
    verdict = _TRUTH.get(_word(value)) if isinstance(value, str) else unwrapped(value)
    require(verdict in (True, False), f"{name} is {shown(value)}. Give True or False.")
    return bool(verdict)


def _as_decimal(value: Fraction | float) -> Decimal | None:
    """Its digits. A short fraction or a single figure is meant exactly, and has none."""
    if isinstance(value, Fraction):
        is_long = value.denominator > 10**6 or (value.denominator == 1 and abs(value) >= 10)
        if not is_long or abs(value) > 10**300:
            return None
    return Decimal(f"{float(value):.12g}") if value else None


def paired(
    given: Any, right: Any, name: str, others: Mapping[Any, Any]
) -> list[tuple[Any, Any, Any]]:
    """Each entry's label as the reader wrote it, its value, and what it should be."""
    require(holds_several(given), f"{name} is {shown(given)}, but it should hold several values.")
    require(not isinstance(given, Set), f"{name} is a set, which has no order. Give a list.")
    asked = dict(right if isinstance(right, Mapping) else enumerate(right))
    known = {**others, **asked}
    is_table = all(map(holds_several, asked.values()))
    if isinstance(given, Mapping):
        return _paired_by_label(by_row(given, known) if is_table else given, asked, known, name)
    values = list(given)
    if len(values) == 1 < len(asked) and not is_table and holds_several(values[0]):
        return paired(plain(values[0]), right, name, others)  # A matrix of one row.
    is_whole = len(values) != len(asked) and set(known) == set(range(len(values)))
    wanted = [known[k] for k in range(len(values))] if is_whole else list(asked.values())
    require(
        len(values) == len(wanted),
        f"{name} has {len(values)} {'entry' if len(values) == 1 else 'entries'}, which is "
        f"{'more' if len(values) > len(wanted) else 'fewer'} than the exercise asks for.",
    )
    return list(zip(range(len(values)), values, wanted, strict=True))


def _paired_by_label(
    given: Mapping[Any, Any], asked: dict[Any, Any], known: dict[Any, Any], name: str
) -> list[tuple[Any, Any, Any]]:
    meant = meanings(given, asked, known)
    require(
        not given or any(label in known for label in meant.values()),
        f"The check does not know the labels of {name}, such as {shown(next(iter(given), None))}. "
        "Use the labels of the exercise, or a list in the order that it asks for.",
    )
    pairs = [(key, given[key], known[label]) for key, label in meant.items() if label in known]
    for key, label in meant.items():
        require(
            label in known or _is_nothing(given[key]),
            f"{name} has an entry for {shown(key)}, which the exercise does not ask for.",
        )
    for label, wanted in asked.items():  # What a mapping leaves out is 0.
        require(label in meant.values() or _is_nothing(wanted), f"{name} leaves out an entry.")
    return pairs


def _is_nothing(value: Any) -> bool:
    try:
        return number(value) == 0
    except Wrong:
        return value is None


def _compare_sets(given: Any, right: Set[Any], name: str) -> None:
    """One member may stand for the set that holds only it."""
    if isinstance(given, Mapping) and set(given) == set(range(len(given))):
        given = list(given.values())  # A pandas series lists its members by position.
    members = set()
    is_flat = not any(map(holds_several, right))
    is_one = not holds_several(given) or (isinstance(given, tuple) and given in right)
    form = f"{name} is {shown(given)}. Give one set, with its members between braces."
    for member in map(plain, [given] if is_one else given):
        if holds_several(member):
            require(not is_flat, form)
            member = frozenset(member) if isinstance(member, Set) else tuple(member)
        label = label_among(member, right)
        require(label in right or not isinstance(given, str), form)
        require(label in right, f"{name} holds {shown(member)}, which does not belong.")
        members.add(label)
    require(members == right, f"{name} leaves something out.")


def _compare_words(given: Any, right: Any, name: str) -> None:
    said, word, wanted = f"{name} is {shown(given)}", _word(given), _word(right)
    if wanted in _KINDS:
        word = next((kind for kind, forms in _KINDS.items() if re.fullmatch(forms, word)), "")
        require(word, f'{said}. Write "positive recurrent", "null recurrent" or "transient".')
        if wanted == "recurrent" and word.endswith(wanted):
            return
        is_vague = word == "recurrent" and wanted.endswith(word)
        require(not is_vague, f"{said}. Say which kind of recurrence.")
    require(word == wanted, f"{said}, which is not right.")


def _word(value: Any) -> str:
    text = value if isinstance(value, str) else getattr(value, "name", None) or shown(value)
    return " ".join(re.findall(r"[^\s_.-]+", str(text).casefold()))
