"""The files that `inkpair class` can write, by their extensions."""

import io
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from inkpair.export import PageImage, answers_csv, class_report, class_workbook, pairs_text, to_json
from inkpair.hosts.native.class_reader import ReadClass
from inkpair.hosts.native.stored import StoredFile
from inkpair.marking.project import SUFFIX, Project, write_project
from inkpair.marking.records import to_record

_REPORT_SIDE = 1400
"""Pixels: 120 dpi on A4, which prints legibly at a tenth of a megabyte for a page."""


def _report(done: ReadClass) -> Iterable[bytes]:
    def image_of(script: int, page: int) -> PageImage:
        page_id = done.classroom.scripts[script].open_pages[page].id
        pixels = np.rot90(done.stored[page_id].decode().pixels, -done.readings[page_id].turns)
        image, jpeg = Image.fromarray(pixels), io.BytesIO()
        image.thumbnail((_REPORT_SIDE, _REPORT_SIDE))
        image.save(jpeg, "JPEG")
        return PageImage(image.width, image.height, jpeg.getvalue())

    return map(str.encode, class_report(done.result, image_of, done.classroom.name))


def _write_project(done: ReadClass, target: IO[bytes]) -> None:
    files = {x.scan: done.stored[x.id].file for one in done.classroom.scripts for x in one.pages}
    if done.reader and (reader := done.classroom.method.reader):
        files[reader.id] = StoredFile(reader.name, done.reader)

    def copy_file(file: str, stored: IO[bytes]) -> None:
        with files[file].open() as source:
            shutil.copyfileobj(source, stored)

    records = ((page, to_record(reading)) for page, reading in done.readings.items())
    write_project(Project(done.classroom, records, copy_file), target)


CLASS_FORMATS: dict[str, Callable[[ReadClass, IO[bytes]], object]] = {
    ".json": lambda done, file: file.write(to_json(done.result).encode()),
    ".xlsx": lambda done, file: file.write(class_workbook(done.result)),
    ".csv": lambda done, file: file.write(answers_csv(done.result).encode()),
    ".txt": lambda done, file: file.write(pairs_text(done.result).encode()),
    ".html": lambda done, file: file.writelines(_report(done)),
    SUFFIX: _write_project,
}


def write_class(done: ReadClass, output: Path) -> None:
    """It is written a piece at a time, so an older file is replaced only once this one is whole."""
    unfinished = output.with_name(f".{output.name}.part")
    try:
        with unfinished.open("wb") as file:
            CLASS_FORMATS[output.suffix.lower()](done, file)
        unfinished.replace(output)
    finally:
        unfinished.unlink(missing_ok=True)
