"""The pages read so far of an unfinished class, which the same command takes up again.

They hold students' words. So they are kept for their user's eyes alone, removed when a class with
those files finishes, and otherwise by any class that is run a week later.
"""

import hashlib
import importlib.metadata
import logging
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inkpair.document import Page
from inkpair.hosts.native.files import StoredPage
from inkpair.marking.records import page_from_record, to_record
from inkpair.models.store import cache_folder
from inkpair.pipeline import Setup

_log = logging.getLogger(__name__)

_KEPT = 7 * 24 * 3600
"""Seconds."""


class Shelf:
    def __init__(self, pages: Iterable[StoredPage], setup: Setup, reader: Path | None) -> None:
        self._root = cache_folder() / "unfinished"
        self._folders = {page.path: self._root / _digest(page.path.resolve()) for page in pages}
        self._settings = _digest(
            (
                importlib.metadata.version("inkpair"),
                sorted(setup.known_words),
                replace(setup, known_words=frozenset()),
                reader and reader.read_bytes(),
            )
        )
        self._is_writable = True
        for folder in self._root.glob("*"):
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < time.time() - _KEPT:
                    shutil.rmtree(folder, ignore_errors=True)
        if any(folder.exists() for folder in self._folders.values()):
            _log.info("Taking up the pages that were read before, from %s.", self._root)

    def take(self, stored: StoredPage, stage: str) -> Page | None:
        try:
            return page_from_record(self._file(stored, stage).read_bytes())
        except (OSError, ValueError):  # Not there, or cut short by the interruption.
            return None

    def put(self, stored: StoredPage, stage: str, page: Page) -> None:
        try:
            self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folders[stored.path].mkdir(exist_ok=True)
            self._file(stored, stage).write_text(to_record(page), "ascii")
        except OSError as error:
            if self._is_writable:
                _log.warning("This class cannot be resumed if it is interrupted: %s", error)
            self._is_writable = False

    def clear(self) -> None:
        for folder in self._folders.values():
            shutil.rmtree(folder, ignore_errors=True)

    def _file(self, stored: StoredPage, stage: str) -> Path:
        """A file that has changed, or is to be read in another way, is read afresh."""
        status = stored.path.stat()
        identity = status.st_size, status.st_mtime_ns, stored.index, stored.name, stage
        models = os.environ.get("INKPAIR_MODELS")
        return self._folders[stored.path] / _digest((identity, self._settings, models))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
