"""MkDocs' hooks, which add the files of `site_files`."""

import copy
import logging
import re
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from lecturelib._docs.assets.fetching import FetchError
from lecturelib._docs.assets.site_files import Course
from lecturelib._docs.assets.wheel import build_wheel
from lecturelib._docs.exports.lessons import SECTIONS
from lecturelib._docs.extension import CourseExtension
from lecturelib._docs.pages.choice import chosen_nav
from lecturelib._docs.pages.page import PageError, current
from lecturelib._docs.pages.searching import as_readers_ask, searchable
from lecturelib._docs.running.scheduler import scheduler_for

log = logging.getLogger("mkdocs.course")
_course: Course
# The pages that withhold their solutions, converted with them. These are never written.
_released: dict[str, Page] = {}


def on_config(config: MkDocsConfig) -> None:
    # Zensical has no `!relative`, and starts in the project's folder. MkDocs may start anywhere.
    options = config.mdx_configs["lecturelib._docs.extension"]
    options["cache"] = str(Path(config.config_file_path).parent / options["cache"])


def on_files(files: Files, config: MkDocsConfig) -> None:
    global _course
    extension = CourseExtension(**config.mdx_configs["lecturelib._docs.extension"])
    left_out = frozenset(f.src_uri for f in files if f.inclusion.is_excluded())  # type: ignore[no-untyped-call]
    config.nav = chosen_nav(config.nav, left_out)
    own = (f.src_uri for f in files if f.src_dir == config.docs_dir)
    paths = [path for path in own if path not in left_out]
    wheel = build_wheel(Path(config.config_file_path).parent)
    tools = extension.macros, wheel, scheduler_for(extension.settings)
    _course = Course(config, Path(config.docs_dir), paths, left_out, *tools)
    _released.clear()
    logging.getLogger("mkdocs.structure.pages").filters = [_name_the_line]
    for file in files.documentation_pages():
        # Its blocks have started, and it goes last, so that other work fills the wait.
        if "exec=" in file.content_string:
            files.remove(file)
            files.append(file)
    try:
        _add(_course.shared_files(), files, config)
    except FetchError as error:
        raise PluginError(str(error)) from None
    # The links to these are checked before their own page is reached.
    for file in files.documentation_pages():
        if slides := _course.take_away(file.src_uri).get("slides"):
            _add({f"{slides}index.html": b""}, files, config)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    source = _course.read(page.file.src_uri, markdown, page.meta)
    _add(_course.page_files(source), files, config)
    if source.whole != source.markdown:  # A fault in a solution must not wait for its release.
        current.set(source.released)
        _released[source.path] = whole = Page(None, copy.copy(page.file), config)
        whole.markdown = _course.filled_in(source.released)
        whole.render(config, files)
        current.set(source)
    page.meta.update(_course.take_away(source.path))
    if source.path.startswith(SECTIONS):  # A lesson ranks above a page that only lists it.
        page.meta["search"] = {"boost": 2} | page.meta.get("search", {})
    return _course.filled_in(source)


def on_page_content(html: str, /, page: Page, **_: Any) -> None:
    current.set(None)
    _note_anchors(page)


def _note_anchors(page: Page) -> None:
    """MkDocs checks links against the anchors that it saw, and blocks and equations pass it by."""
    anchors = re.findall(r'<(?:div class|mtd style)="[^"]*" id="([^"]+)"', page.content or "")
    page.present_anchor_ids = {*(page.present_anchor_ids or ()), *anchors}


def on_env(env: object, /, config: MkDocsConfig, files: Files) -> None:
    """Every page has been read by now, and no file has been copied."""
    for page in _released.values():
        _note_anchors(page)
    for page in _released.values():
        page.links_to_anchors = {
            _released[file.src_uri].file if file.src_uri in _released else file: links
            for file, links in (page.links_to_anchors or {}).items()
        }
        page.validate_anchor_links(files=files, log_level=config.validation.links.anchors)
    held_back = _course.held_back()
    for file in files:
        if file.src_uri in held_back and file.abs_src_path:  # Or else it was made anew.
            file.inclusion = InclusionLevel.EXCLUDED
    config.extra["edition"] = _course.edition  # The PDF command reads this.
    for line in _course.report(held_back):
        log.info(line)


def _name_the_line(record: logging.LogRecord) -> bool:
    """MkDocs says which page has a broken link, but not where."""
    said = re.match(r"Doc file '(.+?)' (contains .*?link '(.+?)',.*)", record.getMessage())
    if said and (page := _course.pages.get(said[1])):
        token = current.set(page)
        near = next((near for near in (f"({said[3]})", said[3]) if near in page.whole), "")
        record.msg, record.args = str(PageError(f"the page {said[2]}", near)), ()
        current.reset(token)
    return True


def on_serve(server: object, /, **_: Any) -> None:
    """After a start from the cache, the first edit need not wait for the libraries to load."""
    _course.scheduler.warm_up()


@event_priority(50)
def _before_search(context: dict[str, Any], /, page: Page, **_: Any) -> None:
    context["whole_content"], page.content = page.content, searchable(page.content or "")


@event_priority(-50)
def _after_search(context: dict[str, Any], /, page: Page, **_: Any) -> None:
    page.content = context.pop("whole_content")


on_page_context = CombinedEvent(_before_search, _after_search)


def on_post_build(config: MkDocsConfig) -> None:
    if (index := Path(config.site_dir, "search/search_index.json")).exists():
        index.write_text(as_readers_ask(index.read_text("utf-8")), "utf-8")


def _add(contents: dict[str, bytes], files: Files, config: MkDocsConfig) -> None:
    for path, content in contents.items():
        if file := files.get_file_from_path(path):
            file.content_bytes = content
        else:
            files.append(File.generated(config, path, content=content))
