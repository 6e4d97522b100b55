"""A class to and from files. Scans and pictures are asked of the page one at a time."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, Literal

from inkpair import export
from inkpair.export.gradebook import filled_roster
from inkpair.hosts.browser.class_state import ClassState
from inkpair.hosts.browser.wire import encode
from inkpair.marking.overview import match_class
from inkpair.marking.project import Project, read_project, scan_ids, write_project

ClassFormat = Literal["workbook", "marks", "answers", "json", "report", "roster", "project"]
Fetch = Callable[[str], Any]
"""Gives a JavaScript buffer: a scan by its id for a project, a page's JPEG by its id otherwise."""


def export_class(state: ClassState, kind: ClassFormat, fetch: Fetch) -> bytes:
    writers: dict[ClassFormat, Callable[[], bytes | str]] = {
        "workbook": lambda: export.class_workbook(state.result()),
        "marks": lambda: export.marks_csv(state.result()),
        "answers": lambda: export.answers_csv(state.result()),
        "json": lambda: export.to_json(state.result()),
        "report": lambda: _report(state, fetch),
        "roster": lambda: _roster(state),
        "project": lambda: _project(state, fetch),
    }
    content = writers[kind]()
    return content.encode() if isinstance(content, str) else content


def open_project(name: str, content: Any, keep_scan: Callable[[str, bytes], None]) -> str:
    project = read_project(name, BytesIO(content.to_bytes()))
    for scan in scan_ids(project.classroom):
        keep_scan(scan, project.scans(scan))
    return encode({"classroom": project.classroom, "readings": dict(project.readings)})


def _report(state: ClassState, fetch: Fetch) -> str:
    readings = state.current_readings()

    def image(script: int, page: int) -> export.PageImage:
        page_id = state.classroom.scripts[script].open_pages[page].id
        reading = readings[page_id]
        return export.PageImage(reading.width, reading.height, fetch(page_id).to_bytes())

    return export.class_report(state.result(), image, state.classroom.name)


def _roster(state: ClassState) -> bytes:
    return filled_roster(state.classroom, match_class(state.classroom, state.reviews()))


def _project(state: ClassState, fetch: Fetch) -> bytes:
    project = Project(state.classroom, state.current_readings(), lambda x: fetch(x).to_bytes())
    target = BytesIO()
    write_project(project, target)
    return target.getvalue()
