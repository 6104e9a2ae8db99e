"""What counts as a solution, and which pages withhold theirs.

The boxes among them are taken out of the source, from which every published form is made. The
built page is then searched by the same rule, and a solution in any other shape stops the build.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bs4 import BeautifulSoup, Tag

from lecturelib._docs.pages.blocks import FENCE, PYTHON, options_of
from lecturelib._docs.pages.boxes import SOLUTION, Box, boxes
from lecturelib._docs.pages.markup import with_gaps
from lecturelib._docs.pages.page import PageError

# These may speak of a solution, as in "The minimal solution", and so may the title of some code.
_ASKED_OR_STATED = {
    *("definition", "theorem", "lemma", "corollary", "proposition", "claim"),
    *("pitfall", "exercise", "highlight"),
}


def is_solution(kind: str, title: str) -> bool:
    if kind == "solution" or SOLUTION.fullmatch(title.strip()):
        return True
    return kind not in _ASKED_OR_STATED and bool(
        re.search("(?i)(?<![a-z])(solution|answer)", title)
    )


def check_settings(settings: Mapping[str, Any], known: str, within: str = "") -> None:
    """A mistyped or misplaced one must not publish the answers. `known` is the one that exists."""
    for key, value in settings.items():
        name = f"{within}{key}"
        if (name == known and value in ("withheld", "shown")) or key in ("nav", "macros"):
            continue
        words = f"{key} {value}" if key == "hide" else str(key)
        if re.search("(?i)(?<!re)(?<!ab)solut|answer", words) or value == "withheld":
            raise PageError(
                f"{name}: {value} is unknown. Write solutions: withheld, or shown, in a page's "
                "front matter or straight under extra in mkdocs.yml."
            )
        if isinstance(value, Mapping):
            check_settings(value, known, f"{name}.")


def is_withheld(meta: Mapping[str, Any], site: Mapping[str, Any], markdown: str) -> bool:
    """The page's own setting, or else the site's."""
    check_settings(meta, "solutions")
    setting = r"""(?im)^ *["']?solutions?["']? *[:=][ "'\[]*withh|\A\s*---\n(?:.+\n)*?.*solut.*:"""
    if stray := re.search(setting, FENCE.sub("", markdown)):
        raise PageError(
            "front matter must be sound YAML, between --- lines at the very top.",
            stray[0].splitlines()[-1],
        )
    return bool(meta.get("solutions", site.get("solutions")) == "withheld")


def solution_boxes(markdown: str) -> list[Box]:
    return [box for box in boxes(markdown) if is_solution(box.kind, box.title)]


def without_solutions(markdown: str) -> str:
    """The solutions go, and so do the fences that hold the expected answers."""
    spans = [box.span for box in solution_boxes(markdown)]
    spans += (
        fence.span()
        for fence in FENCE.finditer(markdown)
        if PYTHON.match(fence["header"])
        and options_of(fence).get("exec") in ("grade", "right", "wrong")
    )
    return with_gaps(markdown, spans)


def solutions_in(page: Tag) -> Iterator[list[Tag]]:
    """The elements of each solution in a built page: a box, a fold, a block, or a tab's two."""
    yield from ([element] for element in page.select(".solution"))
    for title in page.select("summary, .admonition-title, .filename"):
        box = title.parent or title
        kind = "".join(box.get_attribute_list("class")[-1:])
        if kind not in ("solution", "mkdocstrings-source") and is_solution(kind, title.text):
            yield [(kind == "highlight" and box.find_parent(class_="block")) or box]
    for tabs in page.select(".tabbed-set"):
        labels = tabs.select(":scope > .tabbed-labels > label")
        contents = tabs.select(":scope > .tabbed-content > .tabbed-block")
        yield from (
            list(tab)
            for tab in zip(labels, contents, strict=True)
            if is_solution("tab", tab[0].text)
        )


def refuse_solutions(html: str) -> None:
    """For a built page that withholds them."""
    page = BeautifulSoup(html, "html.parser")
    # Nobody can tell where the text under one of these ends.
    leads = page.select("h1, h2, h3, h4, h5, h6")
    leads += (words for words in page.select("p > strong, p > em") if not words.previous_sibling)
    found = (lead for lead in leads if SOLUTION.fullmatch(lead.text))
    for element in *found, *(parts[0] for parts in solutions_in(page)):
        title = next(element.stripped_strings, "")
        raise PageError(
            f"{title!r} looks like a solution, and would be published. Only a box can be withheld: "
            "write /// solution in the page, or choose another title.",
            title,
        )
