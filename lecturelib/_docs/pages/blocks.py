"""The Python blocks of a Markdown page, and the rules for their fences."""

import ast
import posixpath
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from lecturelib._docs import pyodide
from lecturelib._docs.pages.page import GAP, PageError, current

FENCE = re.compile(
    r"^(?P<indent>[ >]*)(?P<fence>`{3,}|~{3,}) *(?P<header>[^`\n]*?) *\n"
    r"(?P<code>(?:.*\n)*?)(?P=indent)(?P=fence) *$",
    re.MULTILINE,
)
PYTHON = re.compile(r"\{? *\.?i?py(thon)?3?\b", re.IGNORECASE)
HEADER = re.compile(r"""(?:python|py)((?: +\w+=(?:"[^"]*"|'[^']*'))*)""")
OPTION = re.compile(r"""(\w+)=(["'])(.*?)\2""")
# markdown-exec reads any other word as true. Then a mistyped "right" would publish the answer.
TRUE, FALSE = ("on", "1", "yes", "y", "true"), ("off", "0", "no", "false", "")
# Fences that are never shown. Each belongs to the block above it.
HIDDEN = ("check", "grade", "right", "wrong")
LISTING = ("title", "hl_lines")
OPTIONS = {
    "on": {"exec", "name", "alt", "output", "files", *LISTING}
    | {"source", "html", "result", "tabs", "id", "idprefix", "updatetoc"},  # markdown-exec's own.
    "off": {"exec", *LISTING},
    **{kind: {"exec"} for kind in HIDDEN},
}
REFUSED = {
    "session": "Readers copy and run one block at a time, so each must define all that it uses.",
    "workdir": "Each block runs in an empty folder of its own, as it does in a reader's browser.",
    "returncode": "A block that fails stops the build. To show an error, catch it and print it.",
    "width": "A block must print the same in a reader's browser, which has no console.",
    "interactive": "A block is a script, with nobody at a prompt.",
}
PLACEMENTS = (
    *("above", "below", "block", "material-block", "tabbed-left", "tabbed-right", "console"),
    *("folded", "hidden"),  # The course's own.
)
MOST_BYTES = 2_000_000
# Pyodide has no threads, processes, sockets or terminal.
_IN_BROWSER = {"flint", "lecturelib", "networkx", "tqdm", *sys.stdlib_module_names} - {
    *("concurrent", "curses", "multiprocessing", "socket", "subprocess", "threading"),
    *("tkinter", "turtle"),
} | {name for package in pyodide.RELEASE["packages"].values() for name in package["imports"]}


class Block(NamedTuple):
    """One Python fence, and the code of the hidden ones after it, by kind."""

    number: int
    line: int
    code: str
    options: dict[str, str]
    hidden: dict[str, list[str]]
    span: tuple[int, int]  # Of all those fences, in the page.
    files: dict[str, bytes]  # By their paths from the page.
    twins: int = 0  # How many earlier blocks have the same code, and no name.

    @property
    def check(self) -> str:
        return "\n".join(self.hidden["check"])

    @property
    def grade(self) -> str:
        return "\n".join(self.hidden["grade"])

    @property
    def runs(self) -> bool:
        return self.options["exec"] == "on"

    @property
    def placement(self) -> str:
        return self.options.get("source", "above")

    @property
    def writes_page(self) -> bool:
        """Whether what it prints is markup, which becomes part of the page."""
        return self.options.get("output") == "markdown" or self.options.get("html") == "on"

    @property
    def public_files(self) -> dict[str, bytes]:
        """Nobody needs the files of code that they cannot see."""
        return {} if self.placement == "hidden" else self.files

    @property
    def is_example(self) -> bool:
        """Whether a reader can edit it and run it again."""
        is_shown = self.placement not in ("hidden", "console")
        return self.runs and is_shown and not self.writes_page and not self.lacking

    @property
    def imports(self) -> set[str]:
        """The libraries that it cannot do without."""
        return {name for name in _imports(self.code) if f"{name}.py" not in self.files}

    @property
    def lacking(self) -> list[str]:
        """Those of them that a reader's browser does not have."""
        return sorted(self.imports - _IN_BROWSER)

    def fault(self, problem: str) -> PageError:
        return PageError(f"block {self.number} (line {self.line}) {problem}")


@cache
def _imports(code: str) -> list[str]:
    def within(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
        elif not (isinstance(node, ast.Try) and re.search("Import|ModuleNot", ast.dump(node))):
            for inner in ast.iter_child_nodes(node):
                yield from within(inner)

    with suppress(SyntaxError):  # Running the block reports it.
        return [name.partition(".")[0] for name in within(ast.parse(code))]
    return []


def python_blocks(page: str) -> list[Block]:
    """Each Python block in order, or a PageError at the first whose fence is wrong."""
    blocks: list[Block] = []
    for fence in FENCE.finditer(page):
        options, line = options_of(fence), page.count("\n", 0, fence.start()) + 1
        if not PYTHON.match(fence["header"]):
            if options.get("exec", "off") != "off" and not fence["header"].startswith("tree "):
                raise PageError(
                    f"the fence on line {line} has exec=, but only Python runs here, because "
                    "readers run the blocks in their browsers. Write it in Python, or drop exec=."
                )
            continue
        code = "\n".join(text[len(fence["indent"]) :] for text in fence["code"].splitlines())
        hidden: dict[str, list[str]] = {kind: [] for kind in HIDDEN}
        twins = sum(b.code == code and b.is_example and "name" not in b.options for b in blocks)
        block = Block(len(blocks) + 1, line, code, options, hidden, fence.span(), {}, twins)
        _check_fence(block, fence["header"], blocks)
        block.files.update(_files(block))
        if options["exec"] not in HIDDEN:
            blocks.append(block)
        elif (
            blocks
            and blocks[-1].runs
            and not page[blocks[-1].span[1] : fence.start()].replace(GAP, "").strip(" >\n")
        ):
            blocks[-1].hidden[options["exec"]].append(code)
            blocks[-1] = blocks[-1]._replace(span=(blocks[-1].span[0], fence.end()))
        else:
            raise block.fault('is hidden, so it must come straight after a block with exec="on".')
    if unclosed := re.search(r"^[ >]*(```|~~~)[^`\n]*$", FENCE.sub("", page), re.MULTILINE):
        raise PageError(f"the fence {unclosed[0].strip()} is never closed.", unclosed[0])
    return blocks


def options_of(fence: re.Match[str]) -> dict[str, str]:
    """With one spelling for true, for false, and for code that is not shown."""
    options = {key: value for key, _, value in OPTION.findall(fence["header"])}
    for key in options.keys() & {"exec", "html"}:
        word = options[key].lower()
        options[key] = "on" if word in TRUE else "off" if word in FALSE else word
    if options.get("source", "above").lower() in (*FALSE, "none"):
        options["source"] = "hidden"
    return options


def _check_fence(block: Block, header: str, earlier: list[Block]) -> None:
    options = block.options
    allowed = OPTIONS.get(options.get("exec", ""))
    if allowed is None:
        raise block.fault('does not say whether it runs. Write exec="on" or exec="off".')
    if not HEADER.fullmatch(header):
        raise block.fault(f'has the header {header!r}. Write python, then options as key="value".')
    for key in sorted(options.keys() - allowed):
        reason = REFUSED.get(key, f"It may have {sorted(allowed)}.")
        raise block.fault(f"has the option {key}=. {reason}")
    choices = {"source": PLACEMENTS, "output": ("text", "markdown"), "html": ("on", "off")}
    for key, words in choices.items():
        if options.get(key, words[0]) not in words:
            raise block.fault(f'has {key}="{options[key]}". Choose one of {", ".join(words)}.')
    forms = options.get("output") == "markdown", options.get("html") == "on", "result" in options
    if sum(forms) > 1:
        raise block.fault("says twice what it prints. Keep one of output=, html= and result=.")
    if block.placement != "hidden" and "markdown-exec: hide" in block.code:
        raise block.fault('hides a line that a copy of it would need. Show it, or source="hidden".')
    name = options.get("name")
    if name and any(name == other.options.get("name") for other in earlier):
        raise block.fault(f'has the name "{name}", as an earlier block does. Give it its own.')


def _files(block: Block) -> dict[str, bytes]:
    if not (listed := block.options.get("files", "").strip()) or not (page := current.get()):
        return {}
    folder = (page.docs / page.path).parent
    files: dict[str, bytes] = {}
    names = listed.split(",") if "," in listed or (folder / listed).is_file() else listed.split()
    for name in (posixpath.normpath(name.strip()) for name in names):
        file = (folder / name).resolve()
        climb = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), name))
        if (
            PureWindowsPath(name).anchor
            or climb.startswith("../")
            or not file.is_relative_to(page.docs.resolve())
        ):
            raise block.fault(
                f"asks for {name}, which is outside the docs. Put it beside the page."
            )
        if not file.is_file():
            raise block.fault(
                f"asks for {name}, which does not exist. Paths start at the page's folder."
            )
        if file.stat().st_size + sum(map(len, files.values())) > MOST_BYTES:
            raise block.fault(
                f"asks for more than {MOST_BYTES:,} bytes of files. Use a smaller sample."
            )
        files[name] = file.read_bytes()
    return files
