"""TeX to MathML at build time, so that formulas need no JavaScript and bad ones stop the build."""

import html
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from math_core import LatexError, LatexToMathML

from lecturelib._docs.pages.mistakes import refuse_leftovers
from lecturelib._docs.pages.page import PageError


def mathml(tex: str, *, display: bool) -> str:
    return typeset([(tex, display)], {})[0]


def typeset(formulas: list[tuple[str, bool]], macros: Mapping[str, str]) -> list[str]:
    """A page's formulas, each with whether it is displayed. They share numbers and macros."""

    def fault(tex: str, why: str) -> PageError:
        return PageError(f"bad TeX in ${tex.strip()}$: {why}", tex)

    labels: set[str] = set()
    for tex, _ in formulas:
        if re.search(r"\\\\\[", tex):  # math-core would print the length.
            raise fault(tex, r"\\ takes no [length].")
        for label in re.findall(r"\\label\{(.*?)\}", tex):
            if label in labels:
                raise fault(tex, f"an earlier equation has the label {label}.")
            labels.add(label)
    try:
        converter = LatexToMathML(macros=dict(macros), global_group=True, fancy_error=False)
        # The start of a chain stands beside Pr, as it does beside E, and not under it.
        done = converter.convert_all(
            [(tex.replace(r"\Pr_", r"\Pr\nolimits_"), display) for tex, display in formulas]
        )
    except LatexError as error:
        if where := re.match(r"input(\d+):\d+: (.*)", str(error), re.DOTALL):
            raise fault(formulas[int(where[1])][0], where[2]) from None
        raise PageError(f"bad TeX in the macros of mkdocs.yml: {error}") from None
    for (tex, _), math in zip(formulas, done, strict=True):
        if "(??)</a>" in math:
            raise fault(tex, r"no numbered equation of this page has that \label.")
    return [_portable(math).replace("<math", "<math data-search-exclude", 1) for math in done]


def equation_numbers(formulas: list[str], macros: Mapping[str, str]) -> dict[str, str]:
    """What the page prints beside each equation that has a label, such as "2"."""
    labels = re.findall(r"\\label\{(.*?)\}", "".join(formulas))
    if not labels:
        return {}
    citing = [rf"\eqref{{{label}}}" for label in labels]
    cited = typeset([(tex, True) for tex in formulas + citing], macros)[len(formulas) :]
    numbers = (html.unescape(re.sub("<.*?>", "", math))[1:-1] for math in cited)
    return dict(zip(labels, numbers, strict=True))


def _portable(math: str) -> str:
    """The formula in the part of MathML that all browsers draw alike."""
    # Under a script, a bracket such as \bigr) keeps its size only in a row with something else.
    math = re.sub(
        r"(<m(?:sub|sup|subsup)>)(<mo [^>]*minsize=[^>]*>[^<]*</mo>)",
        r"\1<mrow><mi></mi>\2</mrow>",
        math,
    )
    # Over one letter, Chromium loses a wide hat at some sizes, and WebKit lifts a narrow one.
    math = re.sub(
        r'(<mover accent="true"><mi>.</mi>)<mo stretchy="\w+">([ˆ˜\u0302])',
        lambda accent: accent[1] + '<mo stretchy="true">' + accent[2].replace("\u0302", "ˆ"),
        math,
    )
    # Chromium has no menclose, and only Firefox stretches a line, so theme.css draws these marks.
    math = math.replace('<mo stretchy="true">\u0332</mo>', '<mrow data-mark="line"></mrow>')
    math = re.sub(r'<mrow class="menclose-\w+"></mrow>', "", math)
    return math.replace("<menclose notation=", "<mrow data-mark=").replace("</menclose>", "</mrow>")


class BareCommands(InlineProcessor):
    """LaTeX takes these two outside a formula too."""

    def __init__(self) -> None:
        super().__init__(r"\\eqref\{[^}\n]*\}|\\(?:re)?newcommand\b[^\n]*")

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        formula = Element("span", {"class": "arithmatex"})
        end = m.end()
        # A definition goes on, line by line, until its braces close.
        while end < len(data) and _is_open(data[m.start() : end]):
            end = f"{data}\n".index("\n", end + 1)
        formula.text = AtomicString(rf"\({data[m.start() : end]}\)")
        return formula, m.start(), end


def _is_open(tex: str) -> bool:
    tex = re.sub(r"\\.", "", tex)
    return tex.count("{") > tex.count("}")


class Typeset(Treeprocessor):
    """Typeset what Arithmatex found, and refuse the markup that nothing has understood."""

    def __init__(self, md: Markdown, macros: Mapping[str, str]) -> None:
        super().__init__(md)
        self.macros = macros

    def run(self, root: Element) -> None:
        elements = list(self._formulas(root))
        # Arithmatex escapes display math only.
        texts = (((e.text or "")[2:-2], e.tag == "div") for e in elements)
        formulas = [(html.unescape(tex) if display else tex, display) for tex, display in texts]
        for element, math in zip(
            elements, typeset(formulas, self.macros) if formulas else (), strict=True
        ):
            element.set("class", "formula")
            element.text = self.md.htmlStash.store(math)
            if re.fullmatch(r"<math[^>]*></math>", math):  # It only defines macros.
                element.set("hidden", "")
            # Browsers break a line after any formula, even before a comma.
            if element.tag != "div" and (
                attached := re.match(r"[.,;:?!)]+|-\w+|th\b", element.tail or "")
            ):
                element.text += attached[0]
                element.tail = attached.string[attached.end() :]

    def _formulas(self, root: Element) -> Iterator[Element]:
        for child in root:
            if child.get("class") == "arithmatex":
                yield child
            elif child.tag != "code":
                if (
                    re.fullmatch(r"h\d", child.tag)
                    and child.find(".//*[@class='arithmatex']") is not None
                ):
                    raise PageError(
                        "a heading holds math. Write it in words.", f"# {child.text or ''}"
                    )
                if child.tag == "details" and child.get("class") in ("hint", "solution"):
                    child.set("data-search-exclude", "")
                refuse_leftovers(child.text)
                yield from self._formulas(child)
            refuse_leftovers(child.tail)
