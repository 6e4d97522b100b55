"""From the paths that a user gives to a list of pages, each decoded only when it is wanted."""

import logging
import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from inkpair import intake
from inkpair.engines import Scan
from inkpair.errors import UnreadableFileError
from inkpair.hosts.native import images
from inkpair.hosts.native.stored import StoredFile, files_in_zip, files_under, is_junk
from inkpair.intake import REFUSALS

_log = logging.getLogger(__name__)

PAGE_SUFFIXES = re.compile(intake.WORK_NAME, re.I)
_WITH_PAGES = ("PDF", "TIFF")
"""The further frames of any other image are previews and depth maps."""


class _Document(Protocol):
    def __len__(self) -> int: ...

    def decode(self, index: int, name: str) -> Scan: ...


_Opener = Callable[[], AbstractContextManager[_Document]]


class _LatestDocument:
    """One file stays open, since finding a page in it afresh means passing all those before."""

    def __init__(self) -> None:
        # PDFium serves one thread at a time, even on different files.
        self._lock = threading.Lock()
        self._closing = ExitStack()
        self._open: dict[_Opener, _Document] = {}

    @contextmanager
    def of(self, opener: _Opener, *, keep: bool) -> Iterator[_Document]:
        with self._lock:
            if opener not in self._open:
                self._close()
                self._open[opener] = self._closing.enter_context(opener())
            try:
                yield self._open[opener]
            finally:
                if not keep:
                    self._close()

    def _close(self) -> None:
        self._open.clear()
        self._closing.close()


_LATEST = _LatestDocument()


@dataclass(frozen=True, slots=True)
class StoredPage:
    name: str
    file: StoredFile
    index: int
    is_last: bool
    opener: _Opener

    @property
    def path(self) -> Path:
        return self.file.path

    def decode(self) -> Scan:
        with blaming(self.name), _LATEST.of(self.opener, keep=not self.is_last) as document:
            return document.decode(self.index, self.name)


def list_pages(paths: Iterable[Path]) -> tuple[list[StoredPage], list[UnreadableFileError]]:
    """The pages of files, folders and zips in order, and what is wrong with any that gave none."""
    given, listing = list(paths), _Listing()
    for path in given:
        # A shell's * brings the system's own files along.
        with listing.noting(path, unless=len(given) > 1 and is_junk(path.name)):
            if path.is_dir():
                listing.add_all(files_under(path), path)
            else:
                listing.add(StoredFile(path.name, path), path, prefix="")
    if listing.passed_over:
        _log.warning("%s %s", intake.PASSED_OVER, ", ".join(map(shown_name, listing.passed_over)))
    return listing.pages, listing.errors


class _Listing:
    def __init__(self) -> None:
        self.pages: list[StoredPage] = []
        self.errors: list[UnreadableFileError] = []
        self.passed_over: list[str] = []

    def add(self, file: StoredFile, given: Path, prefix: str) -> None:
        kind = file.kind()
        if kind == "zip" and not file.member:
            self.add_all(files_in_zip(file, prefix), given)
        else:
            self.pages += _pages_of(file, kind)

    def add_all(self, files: Sequence[StoredFile], given: Path) -> None:
        before = len(self.pages) + len(self.errors)
        for file in files:
            with self.noting(f"{given}/{file.name}"):
                if PAGE_SUFFIXES.search(file.name) or _has_pages(file):
                    self.add(file, given, prefix=f"{file.name}/")
                else:
                    self.passed_over.append(file.name)
        if len(self.pages) + len(self.errors) == before:
            raise ValueError(REFUSALS["no_pages"])

    @contextmanager
    def noting(self, name: Path | str, *, unless: bool = False) -> Iterator[None]:
        try:
            with blaming(shown_name(name)):
                yield
        except UnreadableFileError as error:
            if not unless:
                self.errors.append(error)


def _has_pages(file: StoredFile) -> bool:
    return file.path.is_file() and file.kind() in ("PDF", *images.KINDS)


def _pages_of(file: StoredFile, kind: str) -> list[StoredPage]:
    if kind not in ("PDF", *images.KINDS):
        raise ValueError(REFUSALS["archive" if kind == "zip" else kind])
    if file.size() > intake.MOST_BYTES:
        raise ValueError(REFUSALS["too_large"])
    name, count = shown_name(file.name), 1
    opener = partial(_opened, file, kind)
    if kind in _WITH_PAGES:
        with _LATEST.of(opener, keep=False) as document:
            count = len(document)
    if count > intake.MOST_PAGES:
        raise ValueError(REFUSALS["too_many_pages"])
    names = [f"{name}, page {index + 1}" for index in range(count)] if count > 1 else [name]
    return [StoredPage(x, file, index, index == count - 1, opener) for index, x in enumerate(names)]


def _opened(file: StoredFile, kind: str) -> AbstractContextManager[_Document]:
    if kind != "PDF":
        return images.opened(file, kind)
    # Its libraries take a tenth of a second to load.
    from inkpair.hosts.native import pdfs

    return pdfs.opened(file, shown_name(file.name))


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
