"""A class to and from files, which stay in the browser and pass through Python in pieces."""

import io
import shutil
from collections.abc import Callable, Iterable
from typing import IO, Any, Literal

from inkpair import export
from inkpair.engines import Pixels
from inkpair.export.corrections import Sample, cut_corrections
from inkpair.export.gradebook import filled_roster
from inkpair.hosts.browser.class_state import ClassState
from inkpair.hosts.browser.wire import encode
from inkpair.marking.overview import match_class
from inkpair.marking.project import CHUNK, Project, file_ids, read_project, write_project

ClassFormat = Literal["workbook", "marks", "answers", "json", "report", "roster", "project"]
Fetch = Callable[[str], Any]
"""Gives a `Slices` of class.worker.ts: a project's file or a page's JPEG, by its id."""
Keep = Callable[[Any], None]
"""Takes the next bytes of a file."""


def export_class(state: ClassState, kind: ClassFormat, fetch: Fetch, keep: Keep) -> None:
    writers: dict[ClassFormat, Callable[[], Iterable[bytes | str]]] = {
        "workbook": lambda: [export.class_workbook(state.result())],
        "marks": lambda: [export.marks_csv(state.result())],
        "answers": lambda: [export.answers_csv(state.result())],
        "json": lambda: [export.to_json(state.result())],
        "report": lambda: _report(state, fetch),
        "roster": lambda: [_roster(state)],
    }
    with _writing(keep) as target:
        if kind == "project":
            _write_project(state, fetch, target)
        else:
            parts = writers[kind]()
            target.writelines(
                x.encode(errors="replace") if isinstance(x, str) else x for x in parts
            )


def cut_page(state: ClassState, script_id: str, page: int, pixels: Pixels) -> list[Sample]:
    """The corrected lines of one of a script's open pages, from its pixels as they are decoded."""
    script = next(script for script in state.classroom.scripts if script.id == script_id)
    words = {x.line: x.words for x in state.review(script).corrected if x.page == page}
    return cut_corrections(pixels, state.prepared(script).pages[page], words)


def open_project(
    name: str,
    slices: Any,
    keep_reading: Callable[[str, str], None],
    start_file: Callable[[str], Keep],
) -> str:
    project = read_project(name, _reading(slices))
    for page_id, record in project.readings:
        keep_reading(page_id, record)
    for file in file_ids(project.classroom):
        with _writing(start_file(file)) as target:
            project.copy_file(file, target)
    return encode(project.classroom)


def _report(state: ClassState, fetch: Fetch) -> Iterable[str]:
    readings = state.readings(state.pages())

    def image(script: int, page: int) -> export.PageImage:
        page_id = state.classroom.scripts[script].open_pages[page].id
        reading, jpeg = readings[page_id], fetch(page_id)
        return export.PageImage(reading.width, reading.height, jpeg.read(0, jpeg.size).to_bytes())

    return export.class_report(state.result(), image, state.classroom.name)


def _roster(state: ClassState) -> bytes:
    return filled_roster(state.classroom, match_class(state.classroom, state.reviews()))


def _write_project(state: ClassState, fetch: Fetch, target: IO[bytes]) -> None:
    def copy_file(file: str, stored: IO[bytes]) -> None:
        shutil.copyfileobj(_reading(fetch(file)), stored, CHUNK)

    records = state.readings(state.pages()).records
    write_project(Project(state.classroom, records.items(), copy_file), target)


def _reading(slices: Any) -> IO[bytes]:
    return io.BufferedReader(_Source(slices))


def _writing(keep: Keep) -> IO[bytes]:
    return io.BufferedWriter(_Sink(keep), CHUNK)


class _Source(io.RawIOBase):
    def __init__(self, slices: Any) -> None:
        self._slices, self._place = slices, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        place: int = offset + (0, self._place, self._slices.size)[whence]
        if place < 0:
            raise OSError("a file has nothing before its start")
        self._place = place
        return place

    def readinto(self, buffer: Any, /) -> int:
        count: int = min(len(buffer), max(0, self._slices.size - self._place))
        if count:
            self._slices.read(self._place, self._place + count).assign_to(buffer[:count])
        self._place += count
        return count


class _Sink(io.RawIOBase):
    def __init__(self, keep: Keep) -> None:
        self._keep = keep

    def writable(self) -> bool:
        return True

    def write(self, chunk: Any, /) -> int:
        self._keep(chunk)
        return len(chunk)
