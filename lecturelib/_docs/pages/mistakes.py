"""Markup that Markdown would pass in silence, and that would make a broken page."""

import re
from collections import Counter

from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from lecturelib._docs.pages import markup
from lecturelib._docs.pages.page import GAP, PageError, current, is_page
from lecturelib._docs.pages.withholding import refuse_solutions

_RULE = r"^[ >]*(?=.*\|)(?=.*-)[-:| ]+$"
_TABLE = re.compile(rf"^.*\n{_RULE}(?:\n.*[|].*|\n{GAP})*", re.MULTILINE)


class InSource(Preprocessor):
    """What Markdown would drop, or take for something else."""

    def run(self, lines: list[str]) -> list[str]:
        text = markup.prose(source := "\n".join(lines))

        def fault(problem: str, start: int) -> PageError:
            return PageError(problem, lines[source.count("\n", 0, start)])

        if "footnote" not in self.md.inlinePatterns and (note := re.search(r"\[\^\S+?\]", text)):
            raise fault(
                f"{note[0]} is a footnote, and pages have none. Use /// remark.", note.start()
            )
        if comment := re.search(r"^ {0,3}%", text, re.MULTILINE):
            raise fault("a % begins no comment in prose. Write <!-- and -->.", comment.start())
        for table in _TABLE.finditer(text):
            start, columns = table.start(), _cells(table[0].partition("\n")[0])
            for row in table[0].split("\n"):
                formulas = markup.formulas(source[start : start + len(row)])
                if any(re.search(r"(?<!\\)\|", formula[0]) for formula in formulas):
                    raise fault(r"a bar in a formula ends its cell. Write \mid or \lvert.", start)
                if _cells(row) > columns:
                    raise fault("a row has more cells than the head of its table.", start)
                start += len(row) + 1
        return lines


def _cells(row: str) -> int:
    return re.sub(r"\\.", "x", row).strip(" >").removeprefix("|").removesuffix("|").count("|") + 1


def refuse_leftovers(text: str | None) -> None:
    """For some text of a converted page, outside its code and its formulas."""
    if not text:
        return
    if box := re.search(r"^ */{3,} *[\w-]+", text, re.MULTILINE):
        raise PageError(
            f"{box[0].strip()} is no box. mkdocs.yml lists the kinds. A box needs a blank line "
            "before it, and its attrs: must be sound YAML.",
            box[0],
        )
    if options := re.match(r"attrs: *\{.*", text):
        raise PageError("indent attrs: by four spaces, straight under its ///.", options[0])
    if row := re.search(rf"(?<=\n)(?:{_RULE}| *\|.*)", text, re.MULTILINE):
        raise PageError(
            "this is not read as a table. A table needs a blank line before it, and under its "
            "head a rule such as |---|---| with a part for each column.",
            row[0],
        )
    # Markdown has read \[ as an escaped bracket by now.
    if tex := re.search(r"\\begin\{\w+\*?\}|\x0291\x03 *\n", text):
        start = tex[0] if "begin" in tex[0] else r"\["
        raise PageError(f"{start} opens no formula. Put blank lines around the display.", start)
    if "$" in text:
        raise PageError(
            f"bad TeX near {text.strip()[:200]!r}: a $ opens no formula. "
            r"Put blank lines around $$, no space just inside $, and write a dollar as \$.",
            text,
        )
    if tex := re.search(r"\\[A-Za-z]+\*?[{\[]|(?<![\w:])\\[A-Za-z]+", text):  # But not C:\Users.
        raise PageError(
            rf"{tex[0].rstrip('{[')} is not read in prose. Only \eqref and \newcommand are. "
            r"Write it in Markdown or in a formula, and a backslash itself as \\.",
            tex[0],
        )


class InBuiltPage(Postprocessor):
    """Runs last, so it sees what blocks printed, and the author's own HTML."""

    def run(self, text: str) -> str:
        if not is_page(self.md):
            return text
        page = current.get()
        for name, uses in Counter(re.findall(r'<\w[^<>]*\sid="([^"]+)"', text)).items():
            if uses > 1:
                given = rf"""(?:\bid[:=] *["']?|\{{:? *#|\\label\{{){re.escape(name)}(?![\w-])"""
                lines = map(markup.line_of, re.finditer(given, page.whole if page else ""))
                raise PageError(f"the id {name} is used twice.", line=max(lines, default=0))
        if page and page.withholds:
            refuse_solutions(text)
        return text
