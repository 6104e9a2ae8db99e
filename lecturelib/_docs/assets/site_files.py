"""What the site serves and the checkout does not hold, whichever generator builds it."""

import posixpath
import re
from collections.abc import Mapping
from functools import partial
from glob import escape
from pathlib import Path
from typing import Any, NamedTuple

from lecturelib._docs.assets import browser_files
from lecturelib._docs.assets.fonts import FONTS, notices, web_font
from lecturelib._docs.assets.wheel import Wheel
from lecturelib._docs.exports import decks, lessons
from lecturelib._docs.pages import choice, withholding
from lecturelib._docs.pages.blocks import FENCE, python_blocks
from lecturelib._docs.pages.formatting import file_address
from lecturelib._docs.pages.page import GAP, Page, PageError, current
from lecturelib._docs.running.cache import cached
from lecturelib._docs.running.scheduler import Scheduler
from lecturelib._runner import palette

PDFS = {
    "downloads/course.pdf": "the course as a PDF",
    "downloads/course-without-solutions.pdf": "a PDF without the solutions",
}


STATEMENT = re.compile(
    r"^/// (?:definition|theorem|lemma|corollary|proposition|claim)\b.*\n +attrs:.*\bid: *([\w-]+)",
    re.MULTILINE,
)
# The end of a PDF names the pages whose solutions it leaves out.
WITHHELD_MARK = b"\n%withheld "


class Course(NamedTuple):
    """One build's settings. `site_url` may be empty."""

    docs: Path
    site_name: str
    site_url: str
    extra: Mapping[str, Any]
    macros: Mapping[str, str]
    left_out: frozenset[str]
    wheel: Wheel
    scheduler: Scheduler

    def read(self, path: str, markdown: str, meta: Mapping[str, Any]) -> Page:
        """Check a page, make it the current one, and queue its blocks, withheld or not."""
        source = self.docs / path
        text = source.read_text("utf-8-sig") if source.is_file() else markdown
        front_matter = text.rstrip().count("\n") - markdown.rstrip().count("\n")
        markdown = f"{GAP}\n" * front_matter + markdown
        current.set(page := Page(path, self.docs, markdown))
        whole = shown = choice.chosen(withholding.without_comments(markdown), path, self.left_out)
        list(withholding.boxes(whole))
        if withholding.is_withheld(meta, self.extra, whole):
            shown = withholding.without_solutions(whole)
            withholding.refuse_html_solutions(shown)
        if shown != whole:
            self._refuse_old_pdf(path)
        for name in re.findall(r"^ +attrs:.*data-figure: *([\w-]+)", FENCE.sub("", shown), re.M):
            if not (self.docs / (module := f"assets/js/explore/figures/{name}.js")).exists():
                raise PageError(f"the figure {name} has no {module}.", f"data-figure: {name}")
        self.scheduler.start(block for block in python_blocks(whole) if block.runs)
        current.set(page := page._replace(whole=whole, markdown=shown))
        return page

    def _refuse_old_pdf(self, path: str) -> None:
        pdf = self.docs / next(iter(PDFS))
        if pdf.exists() and not self.extra.get("printing"):
            printed_without = (
                pdf.read_bytes().partition(WITHHELD_MARK)[2].decode().replace("%", "").splitlines()
            )
            if path not in printed_without:
                raise PageError(
                    f"its solutions are withheld, but downloads/{pdf.name} may hold them. Delete "
                    "that file, or print it again: python -m lecturelib._docs.pdf"
                )

    def shared_files(self) -> dict[str, bytes]:
        """Those that belong to no one page, by their paths in the site."""
        cache, wheel = self.scheduler.settings.cache, f"downloads/{self.wheel.name}"
        texts = {"assets/css/palette.css": _palette_css()}
        texts["assets/fonts/licenses.txt"] = notices()
        texts["serve.py"] = Path(__file__).with_name("offline_server.py").read_text("utf-8")
        if self.site_url:
            texts[lessons.REQUIREMENTS] = f"lecturelib @ {self.site_url}{wheel}\n"
        files = {path: text.encode() for path, text in texts.items()} | {wheel: self.wheel.content}
        for name, font in FONTS.items():
            files[f"assets/fonts/{name}.woff2"] = cached(cache, font, partial(web_font, font))
        pyodide = browser_files.pyodide_address(self.extra.get("pyodide"), self.docs)
        install = lessons.REQUIREMENTS if self.site_url else wheel
        return files | browser_files.files(self.wheel, install, pyodide, cache)

    def page_files(self, page: Page) -> dict[str, bytes]:
        """A page's slides, script and notebook, and its blocks' files. It waits for the blocks."""
        blocks = [block for block in python_blocks(page.whole) if block.runs]
        outputs = list(map(self.scheduler.outputs, blocks))
        links, lesson = self.take_away(page.path), self._lesson(page)
        data = {item for block in python_blocks(page.markdown) for item in block.files.items()}
        files = {file_address(name, content): content for name, content in data}
        if "slides" in links:
            shell = decks.shell(page.path, page.markdown, self.site_name)
            files[f"{links['slides']}index.html"] = shell.encode()
        if "script" in links:
            write = partial(lessons.notebook, lesson, self.scheduler.outputs)
            key = lesson, sorted(data), outputs
            files[links["notebook"]] = cached(self.scheduler.settings.cache, key, write).encode()
            files[links["script"]] = lessons.script(lesson).encode()
        return files

    def filled_in(self, page: Page) -> str:
        """The page with the install command and the links to PDFs where it asks for them."""

        def link(text: str, target: str) -> str:
            return f"[{text}]({posixpath.relpath(target, posixpath.dirname(page.path) or '.')})"

        if not any(marker in page.markdown for marker in withholding.MARKERS):
            return page.markdown
        install = f"```sh\npip install {self._lesson(page).pip_arguments}\n```"
        if not self.site_url:
            package = link("the package", f"downloads/{self.wheel.name}")
            install = f"Save {package}, and in the same folder run:\n\n{install}"
        pdfs = [link(text, pdf) for pdf, text in PDFS.items() if (self.docs / pdf).exists()]
        on_paper = f"To read on paper, take {' or '.join(pdfs)}.\n{{ .on-screen }}" if pdfs else ""
        return page.markdown.replace("\n<!-- install -->\n", f"\n{install}\n").replace(
            "\n<!-- pdf -->\n", f"\n{on_paper}\n"
        )

    def take_away(self, path: str) -> dict[str, str]:
        """Where a page's other forms are, from the root of the site."""
        if not path.startswith(lessons.SECTIONS):
            return {"slides": decks.address(path)} if path == decks.ROUTE else {}
        if self._has_namesake(path):
            path = path.replace("/", "-")
        links, lesson = {"slides": decks.address(path)}, self._lesson(Page(path, self.docs))
        suffixes = {"notebook": ".ipynb", "script": ".py"}
        return links | {
            form: f"downloads/{lesson.file_name(end)}" for form, end in suffixes.items()
        }

    def _has_namesake(self, path: str) -> bool:
        """Whether another page's slides and downloads would be named as this lesson's are."""
        name = posixpath.basename(path)
        files = (f for part in lessons.SECTIONS for f in (self.docs / part).rglob(escape(name)))
        paths = {file.relative_to(self.docs).as_posix() for file in files}
        return name == decks.ROUTE or bool(paths - self.left_out - {path})

    def _lesson(self, page: Page) -> lessons.Lesson:
        site = self.site_url, self.wheel.name, self.site_name, tuple(self.macros.items())
        return lessons.Lesson(page.path, page.markdown, *site)


def _palette_css() -> str:
    """The CSS that defines `--ink`, `--paper` and `--c0` to `--c9`. Print is always light."""
    light, dark = (
        "".join(f"--{name}:{pair[theme]};" for name, pair in palette.COLORS.items())
        for theme in (0, 1)
    )
    return f':root{{{light}}}\n@media screen{{[data-md-color-scheme="slate"]{{{dark}}}}}\n'
