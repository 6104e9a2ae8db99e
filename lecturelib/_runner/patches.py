"""Undoing what a reader's code assigns to a library, as the slip `plt.xlabel = "step"` does.

Each assignment in the code first notes the old value. Comparing the libraries before and after
would be slower, and would also undo what they set up for themselves on first use.
"""

import ast
import weakref
from contextlib import suppress
from typing import Any

_ABSENT = object()
_NOTE = "__note__"


class Patches:
    """The attributes that one run has set or deleted, with what each held before."""

    def __init__(self) -> None:
        self._before: dict[tuple[int, str], tuple[weakref.ref[Any], Any]] = {}
        self.builtins = {_NOTE: self._note, "setattr": self.setattr, "delattr": self.delattr}

    def setattr(self, owner: Any, name: str, value: Any) -> None:
        setattr(self._note(owner, name), name, value)

    def delattr(self, owner: Any, name: str) -> None:
        delattr(self._note(owner, name), name)

    def watch(self, tree: ast.Module) -> None:
        """Turn each `x.a = ...` into `__note__(x, "a").a = ...`, and likewise each `del`."""
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(value=ast.Name("self")):
                    pass  # The reader's own object, and perhaps their innermost loop.
                case ast.Attribute(owner, name, ast.Store() | ast.Del()):
                    call = ast.Call(ast.Name(_NOTE, ast.Load()), [owner, ast.Constant(name)], [])
                    node.value = ast.fix_missing_locations(ast.copy_location(call, owner))

    def _note(self, owner: Any, name: str) -> Any:
        noted = self._before.get(key := (id(owner), name))
        if not noted or noted[0]() is not owner:
            with suppress(TypeError):  # Modules, classes and most of their objects allow both.
                self._before[key] = weakref.ref(owner), vars(owner).get(name, _ABSENT)
        return owner

    def undo(self) -> None:
        for (_, name), (reference, before) in self._before.items():
            if (owner := reference()) is None or vars(owner).get(name, _ABSENT) is before:
                continue
            if isinstance(owner, type) and before is _ABSENT:
                type.__delattr__(owner, name)
            elif isinstance(owner, type):
                type.__setattr__(owner, name, before)
            elif before is _ABSENT:
                del vars(owner)[name]
            else:
                vars(owner)[name] = before
