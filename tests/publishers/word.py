"""Links a Word file, and has pandoc and LibreOffice compare the copy with it.

Usage: word.py BOOK.docx...   with truename, pandoc and soffice on the PATH.
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pypdf import PdfReader

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
TEXT_PARTS = ["word/document.xml", "word/footnotes.xml", "word/endnotes.xml"]


def run(*command: str | Path) -> str:
    """What a command prints."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def require(is_true: bool, claim: str) -> None:
    """Stops unless a claim holds."""
    if not is_true:
        sys.exit(f"false: {claim}")
    print(f"  {claim}")


def link(book: Path, copy: Path, *options: str) -> Path:
    """Writes a linked copy."""
    run("truename", "rules", "link", book, "--format", "docx", "--out", copy, *options)
    return copy


def parts_of(path: Path) -> dict[str, bytes]:
    """The parts of a package, in order."""
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def text_of(path: Path) -> str:
    """Its text, as pandoc reads it."""
    return run("pandoc", "--to", "plain", "--wrap", "none", "--track-changes", "all", path)


def pdf_of(path: Path, folder: Path) -> PdfReader:
    """The PDF that LibreOffice makes of it."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, path)
    return PdfReader(folder / f"{path.stem}.pdf")


def letters(text: str) -> str:
    """Text without what a PDF's layout may change."""
    return re.sub(r"[\W_]", "", text).lower()


def words_in(element: ElementTree.Element) -> str:
    """The letters of an element's text."""
    return letters("".join(text.text or "" for text in element.iter(f"{W}t")))


def headings_in(body: ElementTree.Element) -> dict[str | None, str]:
    """The words of the paragraph that each bookmark is in."""
    return {
        mark.get(f"{W}name"): words_in(paragraph)
        for paragraph in body.iter(f"{W}p")
        for mark in paragraph.findall(f"{W}bookmarkStart")
    }


def links_in_docx(path: Path) -> list[tuple[str, str]]:
    """The words of each of truename's links in the body, and of the heading that it leads to."""
    body = ElementTree.fromstring(parts_of(path)[TEXT_PARTS[0]])
    headings = headings_in(body)
    links = ((words_in(one), one.get(f"{W}anchor", "")) for one in body.iter(f"{W}hyperlink"))
    return [(words, headings[anchor]) for words, anchor in links if anchor.startswith("_tn_")]


def links_in_pdf(pdf: PdfReader) -> list[tuple[str, str]]:
    """The words of each link within a PDF, and of the page that it leads to."""
    texts = {page.indirect_reference: letters(page.extract_text()) for page in pdf.pages}
    notes: list[Any] = [one.get_object() for page in pdf.pages for one in page.annotations or []]
    return [(letters(one["/Contents"]), texts[one["/Dest"][0]]) for one in notes if "/Dest" in one]


def check_links(book: Path, folder: Path) -> None:
    """Checks a copy that has no page references."""
    copy = link(book, folder / "linked.docx")
    old, new = parts_of(book), parts_of(copy)
    is_kept = all(old[name] == new[name] for name in old if name not in TEXT_PARTS)
    require(list(old) == list(new) and is_kept, "the other parts are the same")
    again = link(copy, folder / "again.docx")
    require(again.read_bytes() == copy.read_bytes(), "a second run adds nothing")
    require(text_of(copy) == text_of(book), "pandoc reads the same text")
    before, after = pdf_of(book, folder), pdf_of(copy, folder)
    require(len(before.pages) == len(after.pages), f"both have {len(before.pages)} pages")
    pages_by_words = defaultdict(list)
    for words, page in links_in_pdf(after):
        pages_by_words[words].append(page)
    links = Counter(links_in_docx(copy))
    # A link that runs over two lines is two in the PDF, so there may be more.
    working = sum(
        min(count, sum(heading in page for page in pages_by_words[words]))
        for (words, heading), count in links.items()
    )
    claim = f"{working} of {links.total()} links lead to their heading's page in the PDF"
    require(working == links.total() > 0, claim)


def check_page_references(book: Path, folder: Path) -> None:
    """Checks that LibreOffice fills in each with the page of a heading that is cited."""
    option = "--page-references={#}"
    copy = link(book, folder / "print.docx", option)
    again = link(copy, folder / "print-again.docx", option)
    require(again.read_bytes() == copy.read_bytes(), "a second run adds no page reference")
    parts = parts_of(copy)
    xml = b"".join(parts.get(name, b"") for name in TEXT_PARTS).decode()
    cited = re.findall(r" PAGEREF (_tn_\w+)", xml)
    written = len(cited)
    texts = [page.extract_text() for page in pdf_of(copy, folder).pages]
    shown = re.findall(r"\{(\d+)\}", re.sub(r"\s", "", "".join(texts)))
    require(len(shown) == written > 0, f"{len(shown)} of {written} page references are filled in")
    by_bookmark = headings_in(ElementTree.fromstring(parts[TEXT_PARTS[0]]))
    headings = {by_bookmark[bookmark] for bookmark in cited}
    pages = [letters(texts[int(number) - 1]) for number in set(shown)]
    found = sum(any(heading in page for page in pages) for heading in headings)
    require(found == len(headings), f"{found} of {len(headings)} headings are on a page so cited")


def main() -> None:
    """Checks each book."""
    for book in map(Path, sys.argv[1:]):
        print(book.name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            check_links(book, Path(scratch))
            check_page_references(book, Path(scratch))


if __name__ == "__main__":
    main()
