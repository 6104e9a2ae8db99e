"""Try a `grade` fence before a reader does, since a broken one calls a right answer wrong."""

import ast
import builtins
import inspect
import symtable
from collections.abc import Iterator
from typing import Any

from lecturelib._runner.capture import BlockError, run_block
from lecturelib._runner.grading import Wrong, grade


def try_grading(code: str, starter: dict[str, Any], right: list[str]) -> None:
    """`starter` has the variables of the block itself, and `right` the code of whole answers."""
    tools: dict[str, Any] = {}
    grade("answer('keep')(globals())", variables := {"keep": tools.update})
    variables.clear()
    variables.update(starter)  # The tools now look at these.
    try:
        _check_names(code, tools, starter)
        if not right:
            _run_until_refused(code, tools)
    except BlockError:
        raise
    except Exception as error:
        raise BlockError(f"has a grade fence that cannot run: {error!r}") from None
    for answer in right:
        try:
            grade(code, run_block(answer, lambda output: None, for_reader=True))
        except Exception as error:
            why = error if isinstance(error, Wrong | BlockError) else repr(error)
            raise BlockError(
                f"has a grade fence that refuses its own right answer: {why}"
            ) from None


def _check_names(code: str, tools: dict[str, Any], starter: dict[str, Any]) -> None:
    """Without running it, because an unfinished starter does not get past its first line."""
    top = symtable.symtable(code, "grade", "exec")
    own = {
        name.get_name() for name in top.get_symbols() if name.is_assigned() or name.is_imported()
    }
    for name in sorted(set(_globals_read(top)) - own - tools.keys() - vars(builtins).keys()):
        if "import *" not in code:
            raise BlockError(
                f"has a grade fence that uses {name}, which it neither defines nor imports. "
                f"If that is the reader's variable, write answer({name!r})."
            )
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(ast.Name(tool), [ast.Constant(str(name)), *_]) if tool not in own:
                if _asks_by_name(tools.get(tool)) and name not in starter:
                    raise BlockError(
                        f"has a grade fence that asks for {name}, which the starter lacks. "
                        f"Correct the name, or add {name} = ... to the starter."
                    )


def _asks_by_name(tool: object) -> bool:
    return inspect.ismethod(tool) and next(iter(inspect.signature(tool).parameters)) == "name"


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (name.get_name() for name in scope.get_symbols() if name.is_global())
    for inner in scope.get_children():
        yield from _globals_read(inner)


def _run_until_refused(code: str, tools: dict[str, Any]) -> None:
    """A refusal by an `expect` is passed over, since that leaves nothing undefined."""
    for statement in ast.parse(code).body:
        try:
            exec(compile(ast.Module([statement], []), "grade", "exec"), tools)
        except Wrong:
            if not ast.unparse(statement).startswith("expect"):
                return
