"""Keep the build's own copy of the package, which the reference reads, as it is on disk."""

import importlib
import sys

from lecturelib._docs.cache import source_digest

_source_in_memory = source_digest()


def forget_edited_package() -> None:
    """After an edit under `mkdocs serve`, make the next import read the package anew."""
    global _source_in_memory
    if (source := source_digest()) != _source_in_memory:
        _source_in_memory = source
        importlib.invalidate_caches()
        for module in list(sys.modules):
            if module.split(".")[0] == "lecturelib" and not module.startswith("lecturelib._docs"):
                del sys.modules[module]
