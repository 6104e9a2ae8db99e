"""MkDocs hooks, chiefly for the files that the site serves and the checkout does not hold."""

import posixpath
import re
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from lecturelib._docs import browser_files, exports, palette
from lecturelib._docs.blocks import PageError, python_blocks
from lecturelib._docs.cache import cached
from lecturelib._docs.extension import CourseExtension
from lecturelib._docs.fetching import FetchError
from lecturelib._docs.fonts import FONTS, notices, web_font
from lecturelib._docs.scheduler import Scheduler, scheduler_for
from lecturelib._docs.wheel import build_wheel

PDFS = {
    "downloads/course.pdf": "the course as a PDF",
    "downloads/course-without-solutions.pdf": "a PDF without the solutions",
}
UNSEARCHED = re.compile(r"<(svg|math)\b.*?</\1>|</?span\b[^>]*>", re.DOTALL)


def on_files(files: Files, config: MkDocsConfig) -> None:
    def add(path: str, content: str | bytes) -> None:
        files.append(File.generated(config, path, content=content))

    scheduler = _scheduler(config)
    for page in files.documentation_pages():
        try:
            blocks = [block for block in python_blocks(page.content_string) if block.runs]
        except PageError as error:
            raise PluginError(f"Error reading page '{page.src_uri}': {error}") from None
        # Blocks start now and their page goes last, so that other work fills the wait.
        if blocks:
            scheduler.start(blocks)
            files.remove(page)
            files.append(page)
    add("assets/css/palette.css", palette.stylesheet())
    add("assets/fonts/licenses.txt", notices())
    for name, font in FONTS.items():
        woff2 = cached(scheduler.settings.cache, font, partial(web_font, font))
        add(f"assets/fonts/{name}.woff2", woff2)
    wheel = build_wheel(Path(config.config_file_path).parent)
    add(f"downloads/{wheel.name}", wheel.content)
    config.extra["wheel"] = wheel.name
    pyodide = browser_files.pyodide_address(config.extra.get("pyodide"), Path(config.docs_dir))
    try:
        for path, content in browser_files.files(wheel, pyodide, scheduler.settings.cache).items():
            add(path, content)
    except FetchError as error:
        raise PluginError(str(error)) from None
    for page in files.documentation_pages():
        if page.src_uri.startswith(exports.SECTIONS):
            add(_download(page, ".py"), exports.script(_lesson(page, config)))


def on_page_content(html: str, /, page: Page, config: MkDocsConfig, files: Files) -> None:
    """A notebook depends on what the blocks show, which is known only now."""
    if page.file.src_uri.startswith(exports.SECTIONS):
        scheduler, lesson = _scheduler(config), _lesson(page.file, config)
        write = partial(exports.notebook, lesson, scheduler.outputs)
        notebook = cached(scheduler.settings.cache, lesson, write)
        files.append(File.generated(config, _download(page.file, ".ipynb"), content=notebook))


def on_serve(server: object, /, config: MkDocsConfig, **_: Any) -> None:
    """After a start from the cache, the first edit need not wait for the libraries to load."""
    _scheduler(config).warm_up()


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    def link(text: str, path: str) -> str:
        return f"[{text}]({posixpath.relpath(path, posixpath.dirname(page.file.src_uri) or '.')})"

    if page.file.src_uri.startswith(exports.SECTIONS):
        page.meta["notebook"] = _download(page.file, ".ipynb")
        page.meta["script"] = _download(page.file, ".py")
    wheel = config.extra["wheel"]
    if config.site_url:
        install = f"```sh\npip install {config.site_url}downloads/{wheel}\n```"
    else:
        save = f"Save {link('the package', f'downloads/{wheel}')}, and in the same folder run:"
        install = f"{save}\n\n```sh\npip install ./{wheel}\n```"
    pdfs = [link(text, path) for path, text in PDFS.items() if files.get_file_from_path(path)]
    on_paper = f"To read on paper, take {' or '.join(pdfs)}.\n{{ .on-screen }}" if pdfs else ""
    return markdown.replace("\n<!-- install -->\n", f"\n{install}\n").replace(
        "\n<!-- pdf -->\n", f"\n{on_paper}\n"
    )


@event_priority(50)
def _before_search(context: dict[str, Any], /, page: Page, **_: Any) -> None:
    """Search would spend a third of a cached build on parsing tags that it then skips."""
    context["content_with_tags"], page.content = (
        page.content,
        UNSEARCHED.sub("", page.content or ""),
    )


@event_priority(-50)
def _after_search(context: dict[str, Any], /, page: Page, **_: Any) -> None:
    page.content = context.pop("content_with_tags")


on_page_context = CombinedEvent(_before_search, _after_search)


def _download(page: File, suffix: str) -> str:
    return f"downloads/{exports.file_name(page.src_uri, suffix)}"


def _scheduler(config: MkDocsConfig) -> Scheduler:
    options = config.mdx_configs["lecturelib._docs.extension"]
    return scheduler_for(CourseExtension(**options).settings)


def _lesson(page: File, config: MkDocsConfig) -> exports.Lesson:
    site_url = config.site_url or ""
    return exports.Lesson(page.src_uri, page.content_string, site_url, config.extra["wheel"])
