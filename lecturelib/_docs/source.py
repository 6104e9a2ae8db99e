"""The source that the reference shows: a function without its docstring, and those that it calls.

This Griffe extension finds the listings, and the templates in `templates/` lay them out.
"""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from pkgutil import resolve_name
from types import FunctionType
from typing import Any, NamedTuple

import griffe

# The mathematics is not in these, so a call into them is not followed.
_BENEATH = ("lecturelib._core", "lecturelib.plots")


class Listing(NamedTuple):
    file: str
    code: str


class Sources(griffe.Extension):
    """Gives each function a way to get its listings, for a template to call if it shows them."""

    def on_function(self, *, func: griffe.Function, **_: Any) -> None:
        parent = func.path.rpartition(".")[0]
        func.extra["lecturelib"]["listings"] = lambda: listings(resolve_name(parent), func.name)


def listings(owner: Any, name: str) -> list[Listing]:
    """For a function of a module or a class."""
    function = getattr(owner, name)
    called = dict.fromkeys(_called(function, owner))
    return [
        Listing(_file(function), _without_docstring(function)),
        *(Listing(_file(other), _source(other)) for other in called if other is not function),
    ]


def _file(function: FunctionType) -> str:
    return function.__module__.replace(".", "/") + ".py"


def _source(function: FunctionType) -> str:
    return textwrap.dedent(inspect.getsource(function))


def _definition(function: FunctionType) -> Any:
    return ast.parse(_source(function)).body[0]


def _without_docstring(function: FunctionType) -> str:
    lines, definition = _source(function).splitlines(keepends=True), _definition(function)
    if ast.get_docstring(definition):
        del lines[definition.body[0].lineno - 1 : definition.body[0].end_lineno]
    return "".join(lines)


def _called(function: FunctionType, owner: Any) -> Iterator[FunctionType]:
    """The functions that it names, in order."""
    names = [n for n in ast.walk(_definition(function)) if isinstance(n, ast.Name | ast.Attribute)]
    scope = function.__globals__ | {"self": owner}
    for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(node, ast.Name):
            found = scope.get(node.id)
        elif isinstance(node.value, ast.Name) and node.value.id in scope:
            found = getattr(scope[node.value.id], node.attr, None)
            # A public method has an entry of its own.
            found = None if node.value.id == "self" and node.attr[0] != "_" else found
        else:
            continue
        if isinstance(found, FunctionType) and _is_worth_showing(found):
            yield found


def _is_worth_showing(function: FunctionType) -> bool:
    module = function.__module__
    is_readable = module.startswith("lecturelib.") and not module.startswith(_BENEATH)
    return is_readable and len(_definition(function).body) > 1  # It does more than pass a call on.
