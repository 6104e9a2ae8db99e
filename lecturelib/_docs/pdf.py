"""Print the course with Chromium: `python -m lecturelib._docs.pdf`."""

import io
import logging
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from playwright.sync_api import Route
from pypdf import PdfReader

from lecturelib._docs.assets.publishing import EDITION_MARK
from lecturelib._docs.exports import chromium
from lecturelib._docs.exports.book import chapters, document

# No request reaches this address. Each is answered here, because a Chromium that is installed as
# a snap cannot read the temporary folder.
_ADDRESS = "http://book.localhost/"
_TEXT_WIDTH = 614  # That of book.css, in pixels.


def print_course(config: MkDocsConfig, *, solutions: bool) -> bytes:
    """The PDF of a built site."""
    book = chapters(config, solutions=solutions)

    def serve(route: Route) -> None:
        file = Path(config.site_dir, unquote(urlsplit(route.request.url).path[1:]))
        if file.is_file():
            route.fulfill(
                path=file, content_type="text/javascript" if file.suffix == ".js" else None
            )
        else:
            route.fulfill(status=404)

    with chromium.launch() as browser:
        page = browser.new_page(viewport={"width": _TEXT_WIDTH, "height": 1000})
        page.emulate_media(media="print")
        page.route(f"{_ADDRESS}**", serve)

        def printed(numbers: dict[str, int]) -> bytes:
            Path(config.site_dir, "book.html").write_text(document(config, book, numbers), "utf-8")
            page.goto(f"{_ADDRESS}book.html", timeout=0)
            page.evaluate("import('./assets/js/book.js').then((book) => book.fitToPaper())")
            return page.pdf(
                prefer_css_page_size=True, print_background=True, outline=True, tagged=True
            )

        # Chromium cannot put page numbers in the contents, so a first printing finds them.
        return printed(_page_numbers(printed({})))


def _page_numbers(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(target) or 0) + 1
        for name, target in reader.named_destinations.items()
    }


@click.command()
@click.option("--solutions/--no-solutions", default=True, help="Print them at the back, or not.")
@click.option("--output", "-o", type=Path, help="By default, a file in docs/downloads.")
def main(solutions: bool, output: Path | None) -> None:
    """Make a PDF of the course. The next build of the site links to it."""
    if not chromium.executable():
        raise click.ClickException(chromium.MISSING)
    # Outside its own command, MkDocs would stop at a warning without saying which.
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mkdocs.course").setLevel(logging.INFO)
    with tempfile.TemporaryDirectory() as folder:
        config = load_config(site_dir=folder)
        config.extra["printing"] = True
        build(config)
        pdf = print_course(config, solutions=solutions)
    if edition := config.extra.get("edition"):
        pdf += EDITION_MARK + edition.encode() + pdf[pdf.rindex(b"\nstartxref") :]
    name = "course.pdf" if solutions else "course-without-solutions.pdf"
    output = output or Path(config.docs_dir, "downloads", name)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(pdf)
    click.echo(f"Wrote {output}")


if __name__ == "__main__":
    main()
