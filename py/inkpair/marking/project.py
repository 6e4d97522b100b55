"""The project file: a zip that holds a whole class. docs/formats.md describes it.

It is written and read a piece at a time, so it may be larger than the memory that Python has.
"""

import shutil
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from inkpair.errors import UnreadableFileError
from inkpair.marking.classroom import Classroom
from inkpair.marking.records import class_from_record, page_from_record, parse_record, to_record

FORMAT = 1
SUFFIX = ".inkpair"
_INDEX = "class.json"
CHUNK = 1 << 22
"""Bytes that are copied at a time."""
_LARGEST_RECORD = 64_000_000
"""Bytes. The index of 10,000 pages, with a roster and a blank of 100 pages, takes half of it."""
_MOST_SWELLING = 20
"""How many times its own size a project may unpack to. Readings swell by 5, and scans by none."""
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks the other kinds with no regard to the size that they claim."""


@dataclass(frozen=True, slots=True)
class Project:
    classroom: Classroom
    readings: Iterable[tuple[str, str]]
    """The id of each page that has been read, and its `Page` as JSON."""
    copy_file: Callable[[str, IO[bytes]], object]
    """Writes out one of `file_ids`."""


def file_ids(classroom: Classroom) -> tuple[str, ...]:
    """Of its scans, and of the school's own reader."""
    scans = [page.scan for script in classroom.scripts for page in script.pages]
    reader = classroom.method.reader
    return tuple(dict.fromkeys([*scans, reader.id] if reader else scans))


def write_project(project: Project, target: IO[bytes]) -> None:
    scans = {scan: f"scans/{n}" for n, scan in enumerate(file_ids(project.classroom), 1)}
    readings = {}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (page, record) in enumerate(project.readings, 1):
            readings[page] = f"readings/{number}.json"
            archive.writestr(readings[page], record)
        for scan, member in scans.items():
            with archive.open(zipfile.ZipInfo(member), "w") as stored:
                project.copy_file(scan, stored)
        index = {"format": FORMAT, "class": project.classroom, "scans": scans, "readings": readings}
        archive.writestr(_INDEX, to_record(index))


def read_project(name: str, source: IO[bytes]) -> Project:
    """Readings and files are checked as they are taken, so store nothing until all have been.

    `source` must stay open until then. Raises UnreadableFileError, as taking them may.
    """
    archive = _Archive(name, source)
    with archive.reading(_INDEX):
        index = parse_record(archive.record(_INDEX))
        if index["format"] > FORMAT:
            cause = f"A newer Inkpair saved this project, in format {index['format']}."
            raise UnreadableFileError(name, f"{cause} Update Inkpair.")
        classroom = class_from_record(index["class"])
        pages = [page for script in classroom.scripts for page in script.pages]
        scans, readings = dict(index["scans"]), dict(index["readings"])
        owners = {page.scan: f"the scan of {page.name}" for page in reversed(pages)}
        for file in file_ids(classroom):
            if not archive.has(scans.get(file)):
                lacking = owners.get(file, "its reader")
                raise UnreadableFileError(name, f"This project file lacks {lacking}.")
        read = {page.id: readings[page.id] for page in pages if page.id in readings}
        archive.check_size([*map(scans.__getitem__, file_ids(classroom)), *read.values()])
    return Project(
        classroom, _readings(archive, read), lambda file, target: archive.copy(scans[file], target)
    )


class _Archive:
    def __init__(self, name: str, source: IO[bytes]) -> None:
        self._name, self._size = name, source.seek(0, 2)
        try:
            self._zip = zipfile.ZipFile(source)
            self._zip.getinfo(_INDEX)
        except Exception as error:  # Each field of a zip's directory fails in its own way.
            cause = "This is not an Inkpair project file, or it has been cut short."
            raise UnreadableFileError(name, cause) from error

    def has(self, member: str | None) -> bool:
        return member in self._zip.NameToInfo

    def check_size(self, members: Iterable[str]) -> None:
        """A member counts as often as it is named."""
        unpacked = sum(self._zip.getinfo(x).file_size for x in members if self.has(x))
        if unpacked > _LARGEST_RECORD + _MOST_SWELLING * self._size:
            cause = f"This project file claims to hold {unpacked / 1e6:,.0f} MB, which it cannot."
            raise UnreadableFileError(self._name, cause)

    def record(self, member: str) -> bytes:
        size = self._zip.getinfo(member).file_size
        if size > _LARGEST_RECORD:
            raise ValueError(f"it is over the limit of {_LARGEST_RECORD / 1e6:g} MB")
        with self._open(member) as file:
            return file.read(size)

    def copy(self, member: str, target: IO[bytes]) -> None:
        with self.reading(member), self._open(member) as file:
            shutil.copyfileobj(file, target, CHUNK)

    @contextmanager
    def reading(self, member: str) -> Iterator[None]:
        try:
            yield
        except (UnreadableFileError, MemoryError):
            raise
        except Exception as error:  # zipfile, zlib and a record each fail in their own way.
            state = "damaged" if self.has(str(member)) else "missing"
            why = f" ({str(error).rstrip('.')})" if type(error) is ValueError else ""
            cause = f"This project file's {member} is {state}{why}. Copy or save it again."
            raise UnreadableFileError(self._name, cause) from error

    def _open(self, member: str) -> IO[bytes]:
        if self._zip.getinfo(member).compress_type not in _BOUNDED:
            raise ValueError("it is packed in a way that Inkpair does not use")
        return self._zip.open(member)


def _readings(archive: _Archive, members: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for page, member in members.items():
        with archive.reading(member):
            reading = page_from_record(archive.record(member))
        yield page, to_record(reading)
