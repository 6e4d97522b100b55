"""From the paths that a user gives to a list of pages, each decoded only when it is wanted."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from inkpair.engines import Scan
from inkpair.errors import UnreadableFileError
from inkpair.hosts.native import images, pdfs

_log = logging.getLogger(__name__)

PAGE_SUFFIXES = re.compile(r"\.(jpe?g|jfif|png|webp|avif|tiff?|bmp|gif|jp2|hei[cf]|pdf)", re.I)
"""What counts as a page in a folder. HEIC is here to be reported rather than passed over."""
_PDF_HEADER_WITHIN = 1024
"""Bytes. Mail programs and scanners put things before it."""


class _Decoder(Protocol):
    def count_pages(self, path: Path) -> int: ...

    def decode_page(self, path: Path, index: int, name: str) -> Scan: ...


@dataclass(frozen=True, slots=True)
class StoredPage:
    name: str
    path: Path
    index: int
    decoder: _Decoder

    def decode(self) -> Scan:
        with blaming(self.name):
            return self.decoder.decode_page(self.path, self.index, self.name)


def list_pages(paths: Iterable[Path]) -> tuple[list[StoredPage], list[UnreadableFileError]]:
    """The pages of files and folders in order, and what is wrong with the files that gave none."""
    pages: list[StoredPage] = []
    errors: list[UnreadableFileError] = []
    waiting = list(paths)[::-1]
    while waiting:
        path = waiting.pop()
        try:
            with blaming(shown_name(path)):
                if path.is_dir():
                    waiting += _files_in(path)[::-1]
                else:
                    pages += _pages_of(path)
        except UnreadableFileError as error:
            errors.append(error)
    return pages, errors


def _files_in(folder: Path) -> list[Path]:
    files = []
    for path in sorted(folder.glob("[!.]*"), key=_natural_order):
        if PAGE_SUFFIXES.fullmatch(path.suffix) and not path.is_dir():
            files.append(path)
        else:
            _log.warning(
                "Passing over %s, which is not named as an image or a PDF.", shown_name(path)
            )
    if not files:
        raise ValueError("This folder holds no images or PDFs.")
    return files


def _natural_order(path: Path) -> list[str | int]:
    """page2 comes before page10, and scan.jpg before scan (1).jpg."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _pages_of(path: Path) -> list[StoredPage]:
    with path.open("rb") as file:
        head = file.read(_PDF_HEADER_WITHIN)
    if not head:
        raise ValueError("This file is empty.")
    decoder: _Decoder = pdfs if b"%PDF-" in head else images
    count, name = decoder.count_pages(path), shown_name(path.name)
    return [
        StoredPage(f"{name}, page {index + 1}" if count > 1 else name, path, index, decoder)
        for index in range(count)
    ]


def shown_name(name: Path | str) -> str:
    """A file's name may hold bytes that no text can, or codes that a terminal would obey."""
    text = os.fsencode(name).decode(errors="replace")
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Decoders raise ValueError with a cause for the user, and leave it to us to name the file."""
    try:
        yield
    except OSError as error:
        raise UnreadableFileError(name, f"{error.strerror}.") from error
    except ValueError as error:
        raise UnreadableFileError(name, str(error)) from error
