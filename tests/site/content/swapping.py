"""Runs a page's block as a reader would, with values of their own in place of the page's."""

import ast
import contextlib
import functools
import io

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import DOCS


@functools.cache
def code_of(page, name):
    blocks = python_blocks((DOCS / page).read_text("utf-8"))
    return next(block.code for block in blocks if block.options.get("name") == name)


def run_with(page, name, printed=None, /, **values):
    """The block's variables, with the first definition of each of these names replaced."""
    tree, waiting = ast.parse(code_of(page, name)), set(values)
    for k, line in enumerate(tree.body):
        defined = ast.unparse(line.targets[0]) if isinstance(line, ast.Assign) else None
        if (defined := getattr(line, "name", defined)) in waiting:
            waiting.remove(defined)
            tree.body[k] = ast.parse("pass").body[0]
    assert not waiting
    with contextlib.redirect_stdout(printed := printed or io.StringIO()):
        exec(compile(tree, name, "exec"), values)
    return values | {"printed": printed.getvalue()}
