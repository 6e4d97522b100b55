"""The files that `inkpair class` can write, by their extensions."""

import io
from collections.abc import Callable

from PIL import Image

from inkpair.export import PageImage, answers_csv, class_report, class_workbook, pairs_text, to_json
from inkpair.hosts.native.class_reader import ReadClass
from inkpair.marking.project import SUFFIX, Project, write_project
from inkpair.marking.records import to_record

_REPORT_SIDE = 1400
"""Pixels: 120 dpi on A4, which prints legibly at a tenth of a megabyte for a page."""


def _report(done: ReadClass) -> bytes:
    def image_of(script: int, page: int) -> PageImage:
        stored = done.stored[done.classroom.scripts[script].open_pages[page].id]
        image, jpeg = Image.fromarray(stored.decode().pixels), io.BytesIO()
        image.thumbnail((_REPORT_SIDE, _REPORT_SIDE))
        image.save(jpeg, "JPEG")
        return PageImage(image.width, image.height, jpeg.getvalue())

    return "".join(class_report(done.result, image_of, done.classroom.name)).encode()


def _project(done: ReadClass) -> bytes:
    paths = {x.scan: done.stored[x.id].path for one in done.classroom.scripts for x in one.pages}
    records = ((page, to_record(reading)) for page, reading in done.readings.items())
    project = Project(done.classroom, records, lambda scan, to: to.write(paths[scan].read_bytes()))
    saved = io.BytesIO()
    write_project(project, saved)
    return saved.getvalue()


CLASS_FORMATS: dict[str, Callable[[ReadClass], bytes]] = {
    ".json": lambda done: to_json(done.result).encode(),
    ".xlsx": lambda done: class_workbook(done.result),
    ".csv": lambda done: answers_csv(done.result).encode(),
    ".txt": lambda done: pairs_text(done.result).encode(),
    ".html": _report,
    SUFFIX: _project,
}
