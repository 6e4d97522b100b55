"""The project file: a zip that holds a whole class. docs/formats.md describes it."""

import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

import cattrs

from inkpair.document import Page
from inkpair.errors import UnreadableFileError
from inkpair.marking.classroom import Classroom, Readings

FORMAT = 1
SUFFIX = ".inkpair"
_INDEX = "class.json"

# numpy's scalars pass for numbers everywhere but in `json`.
_converter = cattrs.Converter(detailed_validation=False, forbid_extra_keys=False)
for _kind in (float, int, bool):
    _converter.register_unstructure_hook(_kind, _kind)

Scans = Callable[[str], bytes]
"""Gives a scanned file by its id, so that no more than one need be in memory."""


@dataclass(frozen=True, slots=True)
class Project:
    classroom: Classroom
    readings: Readings
    scans: Scans


def scan_ids(classroom: Classroom) -> tuple[str, ...]:
    return tuple(dict.fromkeys(page.scan for x in classroom.scripts for page in x.pages))


def write_project(project: Project, target: IO[bytes]) -> None:
    pages = [page.id for script in project.classroom.scripts for page in script.pages]
    read = [page for page in pages if page in project.readings]
    scans = {scan: f"scans/{n}" for n, scan in enumerate(scan_ids(project.classroom), 1)}
    readings = {page: f"readings/{n}.json" for n, page in enumerate(read, 1)}
    index = {"format": FORMAT, "class": project.classroom, "scans": scans, "readings": readings}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, to_record(index))
        for page, member in readings.items():
            archive.writestr(member, to_record(project.readings[page]))
        for scan, member in scans.items():
            archive.writestr(member, project.scans(scan), zipfile.ZIP_STORED)


def read_project(name: str, source: IO[bytes]) -> Project:
    """All of it is checked first. `source` must stay open for as long as scans are wanted."""
    with _refusing(name, "This is not an Inkpair project file, or it has been cut short."):
        archive = zipfile.ZipFile(source)
        archive.getinfo(_INDEX)
    with _refusing(name, "This project file is damaged. Copy or save it again."):
        damaged = archive.testzip()
    if damaged:
        raise UnreadableFileError(name, f"This project file is damaged, in {damaged}.")
    with _refusing(name, f"This project file's {_INDEX} is damaged."):
        index = json.loads(archive.read(_INDEX))
        _check_format(name, index["format"])
        classroom = _converter.structure(index["class"], Classroom)
        scans, members = dict(index["scans"]), dict(index["readings"])
    _check_whole(name, classroom, {x for x, at in scans.items() if at in archive.NameToInfo})
    readings = {}
    for page, member in members.items():
        with _refusing(name, f"This project file's {member} is missing or damaged."):
            readings[page] = page_from_record(archive.read(member))
    return Project(classroom, readings, lambda scan: archive.read(scans[scan]))


def to_record(value: Any) -> str:
    return json.dumps(_converter.unstructure(value), separators=(",", ":"))


def page_from_record(record: bytes) -> Page:
    return _converter.structure(json.loads(record), Page)


def _check_format(name: str, version: int) -> None:
    if version > FORMAT:
        cause = f"A newer Inkpair saved this project, in format {version}. Update Inkpair."
        raise UnreadableFileError(name, cause)


def _check_whole(name: str, classroom: Classroom, scans: set[str]) -> None:
    pages = [page for script in classroom.scripts for page in script.pages]
    for page in pages:
        if page.scan not in scans:
            raise UnreadableFileError(name, f"This project file lacks the scan of {page.name}.")
    for kind, keys in {
        "page": [page.id for page in pages],
        "script": [script.id for script in classroom.scripts],
        "question": [question.number for question in classroom.paper],
    }.items():
        if len(set(keys)) < len(keys):
            raise UnreadableFileError(name, f"This project file is damaged: a {kind} is in twice.")


@contextmanager
def _refusing(name: str, cause: str) -> Iterator[None]:
    try:
        yield
    except (UnreadableFileError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, json and cattrs each fail in their own way.
        raise UnreadableFileError(name, cause) from error
