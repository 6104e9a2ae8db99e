"""Under Zensical, which has no hooks, the Markdown extension adds the files of `site_files`."""

import os
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from lecturelib._docs.assets.site_files import Course
from lecturelib._docs.assets.wheel import build_wheel
from lecturelib._docs.pages.fences import LOCK
from lecturelib._docs.pages.page import PageError, current, is_page
from lecturelib._docs.running.scheduler import Settings, scheduler_for

_course: Course | None = None


class SiteFiles(Preprocessor):
    """Write a page's files as it is converted, and the shared ones with a build's first page."""

    NAME = "course_files"

    def __init__(self, md: Markdown, settings: Settings, macros: dict[str, str]) -> None:
        super().__init__(md)
        self.settings, self.macros = settings, macros

    def run(self, lines: list[str]) -> list[str]:
        context: Any = self.md.preprocessors["rendering_context"]
        if not is_page(self.md):
            return lines
        config, page = context.config, context.page
        with LOCK:
            course = self._course(config)
            before = course.pages.get(page.path)
            source = course.read(page.path, "\n".join(lines), page.meta)
            if source.withholds and not (before and before.withholds):  # As by a .meta.yml.
                _refuse_held_back(course)
            current.set(source)
            _write(course.page_files(source), config)
        if source.whole != source.markdown:  # A fault in a solution must not wait for its release.
            current.set(source.released)
            md = Markdown(
                extensions=config["markdown_extensions"], extension_configs=config["mdx_configs"]
            )
            md.preprocessors.deregister(self.NAME)
            md.convert(source.whole)
            current.set(source)
        page.meta.update(course.take_away(page.path))
        return course.filled_in(source).split("\n")

    def _course(self, config: dict[str, Any]) -> Course:
        global _course
        if not _course or _course.config is not config:
            for setting in filter(config.get, ("exclude_docs", "draft_docs")):
                raise PageError(
                    f"Under Zensical, links to pages in {setting} would stay. Use mkdocs build."
                )
            root = Path(config["root_dir"])
            docs = root / config["docs_dir"]
            found = (
                Path(at, name) for at, _, names in os.walk(docs, followlinks=True) for name in names
            )
            paths = sorted(file.relative_to(docs).as_posix() for file in found)
            paths = [path for path in paths if "/." not in f"/{path}"]  # Zensical skips those.
            tools = self.macros, build_wheel(root), scheduler_for(self.settings)
            course = Course(config, docs, paths, frozenset(), *tools)
            _refuse_held_back(course)
            for line in course.report({}):
                print(line)
            _write(course.shared_files(), config)
            _course = course
        return _course


def _refuse_held_back(course: Course) -> None:
    """Zensical copies every file of the docs."""
    if held_back := course.held_back():
        files = "".join(
            f"\nZensical would publish {path}, which {why}." for path, why in held_back.items()
        )
        raise PageError(f"Use mkdocs build, or move these out of the docs.{files}")


def _write(contents: dict[str, bytes], config: dict[str, Any]) -> None:
    for path, content in contents.items():
        file = Path(config["root_dir"], config["site_dir"], path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
