"""A page's prose in the Markdown of Jupyter, which converts each cell by itself."""

import base64
import mimetypes
import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote, urlsplit

from markdown.extensions.toc import slugify

from lecturelib._docs.pages import markup
from lecturelib._docs.pages.page import page_url, without_gaps
from lecturelib._docs.pages.typesetting import equation_numbers

FOLDED = ("hint", "solution")
HEADING = re.compile(r"^(#+) (.*?)(?: *\{ *#([\w-]+) *\})?$", re.MULTILINE)
# A class, an anchor or a size: on the line after a paragraph, such as { .slide }, or after a link.
ATTRIBUTES = re.compile(
    r"(?<=\S)\n *\{:? *(?:[.#][\w-]+ *)+\} *$|(?<=\))\{:? *(?:[.#][a-z]|[a-z-]{3,}=)[^}\n]*\}",
    re.MULTILINE,
)
_SIGNS, _STAND_INS = "#[]\\{=($", "\x11\x12\x13\x14\x15\x16\x17\x18"
_MASK, _UNMASK = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)


def is_picture(path: str) -> bool:
    return (mimetypes.guess_type(path)[0] or "").startswith("image/")


def anchor(name: str) -> str:
    return f'<a id="{name}"></a>'


class JupyterMarkdown:
    """What a cell needs from the rest of its page. `site_url` may be empty."""

    def __init__(
        self,
        path: str,
        markdown: str,
        site_url: str,
        macros: Iterable[tuple[str, str]],
        pictures: Mapping[str, bytes],
    ) -> None:
        self.path, self.site_url, self.pictures = path, site_url, pictures
        self.macros = {f"\\{name}": _definition(name, tex) for name, tex in macros}  # So far.
        markdown = without_gaps(markdown)
        formulas = (re.sub(r"(?m)^[ >]+", "", each[0]) for each in markup.formulas(markdown))
        numbered = (tex for tex in formulas if re.search(r"\\(begin|label|(re)?newcommand)", tex))
        bare = [re.sub(r"\A(\$+|\\[(\[])|(\$+|\\[)\]])\Z", "", tex) for tex in numbered]
        self.numbers = equation_numbers(bare, dict(macros))
        definitions = markup.LINK_DEFINITION.finditer(markup.CODE.sub("", markdown))
        self.links = {
            each["label"].lower(): each[0].partition("]:")[2].strip() for each in definitions
        }

    def cell(self, text: str, box: str) -> str:
        """Give it the cells in their order."""
        macros = self._macros_for(text)
        # Code and formulas are masked, because they may look like a heading or a link.
        text = markup.with_formulas(text, lambda tex: self._formula(tex).translate(_MASK))
        text = markup.CODE.sub(_masked, text)
        text = self._citing(text, "({})")
        text = re.sub(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?![(:]))", self._inline, text)
        text = HEADING.sub(_heading, ATTRIBUTES.sub("", markup.LINK_DEFINITION.sub("", text)))
        text = macros + markup.ADDRESS.sub(self._address, text).translate(_UNMASK)
        if box in FOLDED:
            return f"<details><summary>{box.title()}</summary>\n\n{text}\n\n</details>"
        return text

    def _macros_for(self, text: str) -> str:
        """JupyterLab typesets cells in no fixed order, so each must define what it uses."""
        tex = " ".join(formula[0] for formula in markup.formulas(text))
        is_needed = self.macros.keys() & re.findall(r"\\[A-Za-z]+", tex)
        earlier = f"${' '.join(' '.join(self.macros.values()).split())}$\n\n" if is_needed else ""
        self.macros |= {macro["name"]: macro[0] for macro in markup.MACRO.finditer(tex)}
        return earlier

    def _formula(self, formula: re.Match[str]) -> str:
        """Jupyter takes only dollars, reads a macro only between them, and numbers nothing."""

        def tag(label: re.Match[str]) -> str:
            tag = rf"\tag{{{self.numbers.get(label[1], label[1])}}}"
            return "" if tag in formula[0] else tag

        tex = re.sub(r"\\label\{(.*?)\}", tag, self._citing(formula[0], r"\text{{({})}}"))
        dollars = {r"\(": "$", r"\[": "$$"}.get(tex[:2])
        return (
            f"${tex}$" if formula["macro"] else f"{dollars}{tex[2:-2]}{dollars}" if dollars else tex
        )

    def _citing(self, text: str, form: str) -> str:
        return re.sub(
            r"\\eqref\{(.*?)\}", lambda x: form.format(self.numbers.get(x[1], x[1])), text
        )

    def _inline(self, link: re.Match[str]) -> str:
        """The definition of a link may be in another cell."""
        address = self.links.get((link[2] or link[1]).lower())
        return f"[{link[1]}]({address})" if address else link[0]

    def _address(self, match: re.Match[str]) -> str:
        """A picture goes inside. A link goes to the site, as Colab follows none in a notebook.

        With no address, it starts from the folder of downloads. The page's script completes it.
        """
        address = match["address"]
        if re.match(r"[a-z][\w+.-]*:|/", address):
            return match[0]
        _, _, target, query, fragment = urlsplit(address)
        path = markup.path_of(target, markup.folder_of(match, self.path)) if target else self.path
        if path in self.pictures and (match["picture"] or match["before"].startswith("src")):
            content = base64.b64encode(self.pictures[path]).decode()
            return f"{match['before']}data:{mimetypes.guess_type(path)[0]};base64,{content}"
        end = f"?{query}" * bool(query) + f"#{fragment}" * bool(fragment)
        return f"{match['before']}{self.site_url or '../'}{quote(page_url(path))}{end}"


def _masked(code: re.Match[str]) -> str:
    """A dollar needs one backslash for Markdown, and one for MathJax."""
    return (r"\\$" if code[0] == r"\$" else code[0]).translate(_MASK)


def _definition(name: str, tex: str) -> str:
    arguments = "".join(f"[{n}]" for n in sorted(re.findall(r"#(\d)", tex))[-1:])
    return rf"\newcommand{{\{name}}}{arguments}{{{tex}}}"


def _heading(heading: re.Match[str]) -> str:
    name = heading[3] or slugify(heading[2].translate(_UNMASK), "-")
    return f"{anchor(name)}\n\n{heading[1]} {heading[2]}"
