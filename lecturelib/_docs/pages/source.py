"""The source that the reference shows: a function without its docstring, and those that it calls.

This Griffe extension finds the listings, and the templates in `theme/reference/` lay them out.
"""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import griffe

# The mathematics is not in these, so a call into them is not followed.
_BENEATH = (
    "lecturelib._core",
    "lecturelib.plots",
    "lecturelib.coloring._colorings",
    "lecturelib.coloring._recoloring",
    "lecturelib.countable._rates",
    "lecturelib.spins._heat_bath",
    "lecturelib.spins._model",
)


class Listing(NamedTuple):
    file: str
    code: str


class Sources(griffe.Extension):
    """Gives each function a way to get its listings, for a template to call if it shows them."""

    def on_function(self, *, func: griffe.Function, **_: Any) -> None:
        func.extra["lecturelib"]["listings"] = partial(listings, func)


def listings(function: griffe.Function) -> list[Listing]:
    lines, definition = function.source.splitlines(), _definition(function)
    if ast.get_docstring(definition):
        del lines[definition.body[0].lineno - 1 : definition.body[0].end_lineno]
    called = {other.path: other for other in _called(function)}
    return [
        Listing(_file(function), "\n".join(lines)),
        *(Listing(_file(other), other.source) for other in called.values()),
    ]


def _file(function: griffe.Function) -> str:
    return function.module.path.replace(".", "/") + ".py"


def _definition(function: griffe.Function) -> Any:
    return ast.parse(function.source).body[0]


def _called(function: griffe.Function) -> Iterator[griffe.Function]:
    """The functions that it names, in order, if they do more than pass a call on."""
    names = [n for n in ast.walk(_definition(function)) if isinstance(n, ast.Name | ast.Attribute)]
    for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)):
        match node:
            case ast.Name(id=name):
                found = _member(function.module, name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                # A public method has an entry of its own.
                found = _member(function.parent, name) if name.startswith("_") else None
            case ast.Attribute(value=ast.Name(id=owner), attr=name):
                found = _member(_member(function.module, owner), name)
            case _:
                continue
        if isinstance(found, griffe.Function) and len(_definition(found).body) > 1:
            yield found


def _member(owner: Any, name: str) -> Any:
    """What the name stands for in a module or a class, if that is in the readable layer."""
    if owner is None or (member := owner.members.get(name)) is None:
        return None
    path = member.target_path if member.is_alias else member.path
    if not path.startswith("lecturelib.") or path.startswith(_BENEATH):
        return None
    return member.final_target if member.is_alias else member
