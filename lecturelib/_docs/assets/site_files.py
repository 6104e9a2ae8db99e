"""What the site serves and the checkout does not hold, whichever generator builds it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.utils import is_markdown_file
from mkdocs.utils.meta import get_data

from lecturelib._docs.assets import browser_files, publishing
from lecturelib._docs.assets.fonts import FONTS, notices, web_font
from lecturelib._docs.assets.wheel import Wheel
from lecturelib._docs.exports import decks, lessons
from lecturelib._docs.exports.jupyter import is_picture
from lecturelib._docs.pages import comments, withholding
from lecturelib._docs.pages.blocks import FENCE, python_blocks
from lecturelib._docs.pages.boxes import boxes
from lecturelib._docs.pages.choice import Choice
from lecturelib._docs.pages.formatting import file_address
from lecturelib._docs.pages.markup import path_of
from lecturelib._docs.pages.page import GAP, Page, PageError, current, without_gaps
from lecturelib._docs.running.cache import cached, digest
from lecturelib._docs.running.scheduler import Scheduler
from lecturelib._runner import palette


@dataclass
class Course:
    """One build. `config` is mkdocs.yml, and `paths` has all in the docs that is not `left_out`."""

    config: Mapping[str, Any]
    docs: Path
    paths: list[str]
    left_out: frozenset[str]
    macros: Mapping[str, str]
    wheel: Wheel
    scheduler: Scheduler
    pages: dict[str, Page] = field(default_factory=dict)
    to_reread: dict[str, dict[int, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.site_url: str = self.config["site_url"] or ""
        self.files = {path for path in self.paths if not is_markdown_file(path)}
        current.set(None)
        withholding.check_settings(self.config, "extra.solutions")
        for path in filter(is_markdown_file, self.paths):
            self.read(path, *get_data((self.docs / path).read_text("utf-8-sig")))

    def read(self, path: str, markdown: str, meta: MutableMapping[str, Any]) -> Page:
        """Decide what of a page is public, make it the current one, and queue all its blocks."""
        source = self.docs / path
        text = source.read_text("utf-8-sig") if source.is_file() else markdown
        front_matter = text.rstrip().count("\n") - markdown.rstrip().count("\n")
        markdown = f"{GAP}\n" * front_matter + markdown
        current.set(page := Page(path, self.docs, text))
        for key, value in meta.items():
            if isinstance(value, str) and "<!--" in value:
                meta[key] = without_gaps(comments.without_comments(value)).strip()
        choice = Choice(path, self.left_out)
        whole = choice.chosen(comments.without_tex_comments(comments.without_comments(markdown)))
        withholds = withholding.is_withheld(meta, self.config["extra"], whole)
        list(boxes(whole))
        shown = withholding.without_solutions(whole) if withholds else whole
        whole, shown = map(comments.without_unused_links, (whole, shown))
        for name in re.findall(r"^ +attrs:.*data-figure: *([\w-]+)", FENCE.sub("", whole), re.M):
            if not (self.docs / (module := f"assets/js/explore/figures/{name}.js")).exists():
                raise PageError(f"the figure {name} has no {module}.", f"data-figure: {name}")
        self.scheduler.start(block for block in python_blocks(whole) if block.runs)
        current.set(page := Page(path, self.docs, whole, shown, withholds))
        self.pages[path], self.to_reread[path] = page, choice.to_reread
        return page

    @property
    def edition(self) -> str:
        """It changes with the public text of any page."""
        words = {path: without_gaps(page.markdown).split() for path, page in self.pages.items()}
        return digest(sorted(words.items()))

    def held_back(self) -> dict[str, str]:
        """The files in the docs that the site must not hold, each with the reason."""
        current.set(None)
        sources = filter(is_markdown_file, [*self.paths, *self.left_out])
        copies = publishing.copies_of_pages(sources, self.files, self.docs)
        never = dict.fromkeys(copies, "is a page's source")
        never |= dict.fromkeys(self._old_pdfs(), "was printed from another text, so print it again")
        used = publishing.always_public(self.config, self.files)
        refused = never | dict.fromkeys(self.left_out, "is left out by mkdocs.yml")
        for page in self.pages.values():
            current.set(page)
            for path, spelling in self._used_by(page):
                if path in refused and page.path not in self.left_out:
                    raise PageError(f"the page uses {path}, which {refused[path]}.", spelling)
                used.add(path)
        current.set(None)
        excludes = self.config["exclude_docs"] or self.config["draft_docs"]
        if excludes or any(page.withholds for page in self.pages.values()):
            unused = self.files - publishing.with_what_they_load(used, self.files, self.docs)
            never = dict.fromkeys(unused, "is used by nothing public") | never
        return dict(sorted(never.items()))

    def _old_pdfs(self) -> set[str]:
        is_printing = self.config["extra"].get("printing")
        return set() if is_printing else publishing.old_pdfs(self.edition, self.files, self.docs)

    def _used_by(self, page: Page) -> Iterator[tuple[str, str]]:
        """The path and the spelling of each file that the public part of a page needs."""
        texts = [page.markdown]
        for block in python_blocks(page.markdown):
            for name in block.public_files:
                if is_markdown_file(name):
                    raise block.fault(f"would publish {name}, which is a page's source.")
                yield path_of(name, posixpath.dirname(page.path)), name
            if block.writes_page:
                printed = "".join(output.content for output in self.scheduler.outputs(block))
                texts.append(comments.without_comments(printed))
        for text in texts:
            yield from publishing.named_by(text, page.path, self.site_url)

    def report(self, held_back: dict[str, str]) -> Iterator[str]:
        """What the teacher should know of a build that passed."""
        for path, page in self.pages.items():
            if page.withholds:
                held = withholding.solution_boxes(page.whole)
                for title, count in Counter(box.title or "Solution" for box in held).items():
                    yield f"Withheld from {path}: {title}" + f" ({count} boxes)" * (count > 1)
        yield from (f"Not published: {path}, which {why}." for path, why in held_back.items())
        if any("nothing public" in why for why in held_back.values()):
            yield "To publish an unused file, list it under extra: publish: in mkdocs.yml."
        for path, sentences in self.to_reread.items():
            for line, sentence in sentences.items():
                yield f"Reread {path}, line {line}, whose link is gone: {sentence}"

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
        pyodide = browser_files.pyodide_address(self.config["extra"].get("pyodide"), self.docs)
        install = lessons.REQUIREMENTS if self.site_url else wheel
        return files | browser_files.files(self.wheel, install, pyodide, cache)

    def page_files(self, page: Page) -> dict[str, bytes]:
        """A page's slides, script and notebook, and its blocks' files. It waits for the blocks."""
        blocks = [block for block in python_blocks(page.whole) if block.runs]
        outputs = list(map(self.scheduler.outputs, blocks))
        links, lesson = self.take_away(page.path), self._lesson(page)
        data = {
            item for block in python_blocks(page.markdown) for item in block.public_files.items()
        }
        files = {file_address(name, content): content for name, content in data}
        if "slides" in links:
            shell = decks.shell(page.path, page.markdown, self.config["site_name"])
            files[f"{links['slides']}index.html"] = shell.encode()
        if "script" in links:
            named = {path for path, _ in self._used_by(page)} & self.files
            pictures = {p: (self.docs / p).read_bytes() for p in sorted(named) if is_picture(p)}
            write = partial(lessons.notebook, lesson, self.scheduler.outputs, pictures)
            key = lesson, sorted(data), outputs, pictures
            files[links["notebook"]] = cached(self.scheduler.settings.cache, key, write).encode()
            files[links["script"]] = lessons.script(lesson).encode()
        return files

    def filled_in(self, page: Page) -> str:
        """The page with the install command and the links to PDFs where it asks for them."""

        def link(text: str, target: str) -> str:
            return f"[{text}]({posixpath.relpath(target, posixpath.dirname(page.path) or '.')})"

        if not any(marker in page.markdown for marker in comments.MARKERS):
            return page.markdown
        install = f"```sh\npip install {self._lesson(page).pip_arguments}\n```"
        if not self.site_url:
            package = link("the package", f"downloads/{self.wheel.name}")
            install = f"Save {package}, and in the same folder run:\n\n{install}"
        printed = self.files - self._old_pdfs()
        pdfs = [link(text, pdf) for pdf, text in publishing.PDFS.items() if pdf in printed]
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
        others = (other for other in self.paths if other.startswith(lessons.SECTIONS))
        return name == decks.ROUTE or any(o != path and o.endswith(f"/{name}") for o in others)

    def _lesson(self, page: Page) -> lessons.Lesson:
        site = self.site_url, self.wheel.name, self.config["site_name"], tuple(self.macros.items())
        return lessons.Lesson(page.path, page.markdown, *site)


def _palette_css() -> str:
    """The CSS that defines `--ink`, `--paper` and `--c0` to `--c9`. Print is always light."""
    light, dark = (
        "".join(f"--{name}:{pair[theme]};" for name, pair in palette.COLORS.items())
        for theme in (0, 1)
    )
    return f':root{{{light}}}\n@media screen{{[data-md-color-scheme="slate"]{{{dark}}}}}\n'
