"""Runs the manual's recipes for MkDocs and mdBook, and follows every link in what they build.

Usage: generators.py BOOK...   with truename, mkdocs and mdbook on the PATH.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

MANUAL = Path(__file__).parents[2] / "docs" / "publishers.md"

# The heading of each recipe, the folder that truename writes, and the one that is built from it.
RECIPES = [("MkDocs", "docs", "site"), ("mdBook", "src", "book")]

# A link left as text, truename's braces, front matter, and the test book's draft.
NEVER_SHOWN = re.compile(r"\]\(|\{\.|\{target=|source: |UNFINISHED")

OUR_LINK = re.compile(r"#tn-[\w-]*")


class Page(HTMLParser):
    """The ids, addresses and text of one built page."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: Counter[str] = Counter()
        self.addresses: list[str] = []
        self.texts: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.ids[value] += 1
            elif value and (tag, name) in [("a", "href"), ("img", "src")]:
                self.addresses.append(value)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.texts.append(data)


def follow_recipe(heading: str, folder: Path) -> None:
    """Saves each block that is named in its first line, and runs the commands."""
    section = MANUAL.read_text(encoding="utf-8").split(f"\n### {heading}\n")[1].split("\n##")[0]
    for language, text in re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL):
        if language == "sh":
            subprocess.run(["sh", "-ec", text], cwd=folder, check=True)
        else:
            (folder / text.splitlines()[0].removeprefix("# ")).write_text(text, encoding="utf-8")


def fault_of(address: str, origin: Path, pages: dict[Path, Page]) -> str | None:
    """Why an address leads nowhere, if it does."""
    url = urlsplit(address)
    if url.scheme or url.netloc:
        return None
    target = (origin.parent / unquote(url.path)).resolve() if url.path else origin
    if target.is_dir():
        target /= "index.html"
    if not target.is_file():
        return "no such file"
    if url.fragment and unquote(url.fragment) not in pages[target].ids:
        return "no such anchor"
    if url.fragment.startswith("tn-") and pages[target].ids[url.fragment] > 1:
        return "the anchor is there twice"
    return None


def check_site(source: Path, site: Path) -> tuple[int, list[str]]:
    """How many of truename's links were followed, and what is wrong."""
    pages = {path: Page(path) for path in site.resolve().rglob("*.html")}
    faults, followed = [], 0
    for path, page in pages.items():
        # The one is served from any address, and the other repeats all the pages.
        if path.name in ["404.html", "print.html"]:
            continue
        name = path.relative_to(site.resolve())
        for address in page.addresses:
            followed += bool(OUR_LINK.search(address))
            if fault := fault_of(address, path, pages):
                faults.append(f"{name}: {address}: {fault}")
        raw = set(NEVER_SHOWN.findall("".join(page.texts)))
        faults += [f"{name} shows {shown!r}" for shown in raw]
    written = sum(len(OUR_LINK.findall(path.read_text("utf-8"))) for path in source.rglob("*.md"))
    if followed != written or not written:
        faults.append(f"{written} links were written, and {followed} are on the site")
    return followed, faults


def main() -> None:
    """Builds each book by each recipe."""
    has_failed = False
    for book in map(Path, sys.argv[1:]):
        for heading, source, site in RECIPES:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                shutil.copytree(book, folder / "rules")
                follow_recipe(heading, folder)
                followed, faults = check_site(folder / source, folder / site)
            print(*faults, f"{book}, {heading}: {followed} links, {len(faults)} faults", sep="\n")
            has_failed |= bool(faults)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
