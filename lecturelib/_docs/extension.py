"""The Markdown extension: checked fences, blocks that run, and typeset math."""

from pathlib import Path
from typing import Any

from markdown import Extension, Markdown

from lecturelib._docs.pages import fences, mistakes
from lecturelib._docs.pages.previews import LinksToBoxes
from lecturelib._docs.pages.typesetting import BareCommands, Typeset
from lecturelib._docs.running.scheduler import Settings
from lecturelib._docs.without_hooks import SiteFiles


class CourseExtension(Extension):
    """Named in mkdocs.yml."""

    def __init__(self, **options: Any) -> None:
        self.config = {
            "cache": [".cache", "The folder that keeps the blocks' results."],
            "time_limit": [120, "The seconds that one block may run."],
            "fork": [True, "Fork the workers from a loaded process, where that is safe."],
            "macros": [{}, "The TeX macros of every page, by name."],
        }
        super().__init__(**options)

    @property
    def settings(self) -> Settings:
        options = self.getConfigs()
        cache = Path(options["cache"]).absolute()
        return Settings(cache, float(options["time_limit"]), options["fork"])

    @property
    def macros(self) -> dict[str, str]:
        return {name.lstrip("\\"): tex for name, tex in self.getConfig("macros").items()}

    def extendMarkdown(self, md: Markdown) -> None:
        # On both sides of SuperFences (25), and just after inline patterns (20).
        md.preprocessors.register(fences.Fences(md, self.settings), fences.NAME, 26)
        md.preprocessors.register(fences.NoneLeft(md), "course_none_left", 24)
        md.preprocessors.register(mistakes.InSource(md), "course_source", 23)
        md.postprocessors.register(mistakes.InBuiltPage(md), "course_built", -10)
        md.treeprocessors.register(Typeset(md, self.macros), "course_math", 19)
        md.treeprocessors.register(LinksToBoxes(md), "course_previews", 18)
        md.inlinePatterns.register(BareCommands(), "course_commands", 188)  # After Arithmatex.
        if "rendering_context" in md.preprocessors:  # Zensical's own.
            md.preprocessors.register(SiteFiles(md, self.settings, self.macros), SiteFiles.NAME, 27)


makeExtension = CourseExtension
