"""The files that let a page run its blocks: the editor, some wheels, and a list of all packages."""

import hashlib
import json
from fnmatch import fnmatch
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from lecturelib._docs import pyodide
from lecturelib._docs.assets import fetching
from lecturelib._docs.assets.wheel import Wheel, zipped
from lecturelib._docs.running.cache import cached
from lecturelib._runner.palette import FONT_FILES, FONT_PACKAGE

FOLDER = "assets/python"
# These are pure Python, so the page gets the very versions that built it. Pyodide's NetworkX
# would also bring Matplotlib. For each: its modules, and the files to take.
REPACKED = {
    "networkx": (["networkx"], ["networkx/*"]),
    "tqdm": (["tqdm"], ["tqdm/*"]),
    "tzdata": (["tzdata", "zoneinfo"], ["tzdata/*"]),
    FONT_PACKAGE: ([], [*FONT_FILES, "*/LICENSE.txt"]),
}


def pyodide_address(setting: str | None, docs: Path) -> str:
    """An address that ends in a slash. If it is relative, it starts from the root of the site."""
    has_copy = (docs / pyodide.FOLDER / "pyodide.mjs").exists()
    return (setting or (pyodide.FOLDER if has_copy else pyodide.OFFICIAL)).rstrip("/") + "/"


def files(wheel: Wheel, install: str, address: str, cache: Path) -> dict[str, bytes]:
    """By their paths in the site. The package's own wheel is served as a download already."""
    bundles = fetching.bundles(cache).iterdir()
    served = {f"assets/js/bundled/{path.name}": path.read_bytes() for path in bundles}
    packages: dict[str, Any] = {
        name: entry | {"file": address + entry["file"]}
        for name, entry in pyodide.RELEASE["packages"].items()
    }

    def describe(path: str, content: bytes, imports: list[str], depends: list[str]) -> Any:
        size = {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        return {"file": path, **size, "imports": imports, "depends": depends}

    def serve(name: str, file: str, content: bytes, imports: list[str]) -> None:
        served[f"{FOLDER}/{file}"] = content
        packages[name] = describe(f"{FOLDER}/{file}", content, imports, [])

    flint = fetching.flint_wheel(cache)
    serve("python-flint", flint.name, flint.read_bytes(), ["flint"])
    for name, (imports, patterns) in REPACKED.items():
        content = cached(cache, ("repacked", name), partial(_repack, name, patterns))
        serve(name, f"{name}-{distribution(name).version}.zip", content, imports)
    for name, needed in ("matplotlib", FONT_PACKAGE), ("pandas", "tzdata"):
        packages[name]["depends"] = [*packages[name]["depends"], needed]
    packages["lecturelib"] = describe(
        f"downloads/{wheel.name}", wheel.content, ["lecturelib"], ["numpy", "python-flint"]
    )
    listing = {"pyodide": address, "core": pyodide.RELEASE["core"], "packages": packages}
    listing["install"] = install  # What pip is given, by a script saved from the workbench.
    return served | {f"{FOLDER}/packages.json": json.dumps(listing).encode()}


def _repack(name: str, patterns: list[str]) -> bytes:
    """Some files of an installed package, with its license and what says which version it is."""
    patterns = [*patterns, "*.dist-info/METADATA", "*.dist-info/*[Ll][Ii][Cc][Ee][Nn][CScs][Ee]*"]
    wanted = (
        file
        for file in sorted(distribution(name).files or [])
        if any(fnmatch(str(file), pattern) for pattern in patterns)
        and not {"tests", "__pycache__"} & set(file.parts)
    )
    return zipped({str(file): file.read_binary() for file in wanted})
