"""Results kept between builds, for as long as their key and the libraries stay the same."""

import functools
import glob
import hashlib
import importlib
import sys
from collections.abc import Callable
from importlib.metadata import distributions
from pathlib import Path
from typing import TypeVar, cast

import diskcache

PACKAGE = Path(__file__).parent.parent
Result = TypeVar("Result")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def source_digest(folder: Path = PACKAGE) -> str:
    """A hash of the source as it is now on disk."""
    source = hashlib.sha256()
    for name in sorted(glob.glob("**/*.py", root_dir=folder, recursive=True)):  # noqa: PTH207
        source.update(name.encode() + b"\0" + (folder / name).read_bytes() + b"\0")
    return source.hexdigest()


_source_in_memory = source_digest()


@functools.cache
def _process_digest() -> str:
    """What a running process cannot reload: Python, the libraries and the build's own code."""
    versions = sorted(str((library.name, library.version)) for library in distributions())
    return digest(sys.version, versions, source_digest(Path(__file__).parent))


@functools.cache
def _store(folder: Path) -> diskcache.Cache:
    # Each write is one SQLite transaction, so an interrupted build leaves the store whole.
    return diskcache.Cache(folder, size_limit=200_000_000)


def cached(folder: Path, key: object, compute: Callable[[], Result]) -> Result:
    """The stored result, or else that of `compute`, which is stored unless it raises."""
    name = digest(_process_digest(), key)
    if (result := _store(folder).get(name)) is None:
        result = _store(folder)[name] = compute()
    return cast(Result, result)


def load_current_package() -> None:
    """After an edit under `mkdocs serve`, make the next import read the package anew."""
    global _source_in_memory
    if (source := source_digest()) != _source_in_memory:
        _source_in_memory = source
        importlib.invalidate_caches()
        for module in list(sys.modules):
            if module.split(".")[0] == "lecturelib" and not module.startswith("lecturelib._docs"):
                del sys.modules[module]
