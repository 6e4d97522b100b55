"""Files on the disk or in a zip. One that cannot be used raises ValueError, with the cause."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

from inkpair import intake
from inkpair.intake import REFUSALS

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
"""Flags of a zip's member."""


@dataclass(frozen=True, slots=True, eq=False)
class StoredFile:
    name: str
    """Its path within the folder or zip that was given, or else its own name."""
    path: Path
    """The file on the disk, which for a member is its zip."""
    member: tuple["StoredFile", zipfile.ZipInfo] | None = None

    def open(self) -> IO[bytes]:
        """Decoders seek, which in a compressed member would start it again each time."""
        return io.BytesIO(self.read_bytes()) if self.member else self.path.open("rb")

    def read_bytes(self, most: int = -1) -> bytes:
        if not self.member:
            with self.path.open("rb") as file:
                return file.read(most)
        archive, member = self.member
        with _unzipping(), _zip_of(archive).open(member) as file:
            return file.read(member.file_size if most < 0 else most)

    def size(self) -> int:
        return self.member[1].file_size if self.member else self.path.stat().st_size

    def kind(self) -> str:
        """A key of `SIGNATURES`, or else "empty" or "unknown"."""
        head = self.read_bytes(intake.HEAD_BYTES).decode("latin-1")
        kinds = (kind for kind, start in intake.SIGNATURES.items() if re.search(start, head, re.S))
        return next(kinds, "unknown" if head else "empty")


def is_junk(name: str) -> bool:
    return bool(re.search(intake.JUNK, name, re.I))


def files_under(folder: Path) -> list[StoredFile]:
    def fail(error: OSError) -> None:
        raise error

    files = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not is_junk(f"{name}/")]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        paths = [Path(parent, name) for name in names + links if not is_junk(name)]
        files += [StoredFile(path.relative_to(folder).as_posix(), path) for path in paths]
    return sorted(files, key=_natural_order)


def files_in_zip(archive: StoredFile, prefix: str) -> list[StoredFile]:
    """Nothing is unpacked yet. A folder that holds all the rest is no part of their names."""
    with _unzipping():
        entries = [(_name_of(member), member) for member in _zip_of(archive).infolist()]
    if any(re.search(intake.DOCUMENT_PART, name) for name, _ in entries):
        raise ValueError(REFUSALS["document"])
    entries = [(name, x) for name, x in entries if not (name.endswith("/") or is_junk(name))]
    if len(entries) > intake.MOST_PAGES:
        raise ValueError(REFUSALS["too_many_pages"])
    if sum(member.file_size for _, member in entries) > intake.MOST_UNPACKED:
        raise ValueError(REFUSALS["too_large_unpacked"])
    if any(member.flag_bits & _ENCRYPTED for _, member in entries):
        raise ValueError(REFUSALS["locked_zip"])
    tops = {"".join(name.partition("/")[:2]) for name, _ in entries}
    wrapper = top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""
    files = [
        StoredFile(prefix + name.removeprefix(wrapper), archive.path, (archive, member))
        for name, member in entries
    ]
    return sorted(files, key=_natural_order)


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and accents apart from their letters."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _natural_order(file: StoredFile) -> list[list[str | int]]:
    """page2 comes before page10, and scan.jpg before scan (1).jpg."""
    steps = re.sub(r"\.\w+$", "", file.name).casefold().split("/")
    return [
        [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", step))]
        for step in [*steps, file.name]
    ]


@lru_cache(maxsize=1)
def _zip_of(archive: StoredFile) -> zipfile.ZipFile:
    """Its members are wanted one after another, and its index may be long."""
    return zipfile.ZipFile(archive.path)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise ValueError(REFUSALS["archive"]) from error
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ValueError(REFUSALS["damaged"]) from error
