"""A class and its readings as JSON. Whatever comes from a file is checked before it is used."""

import base64
import json
from typing import Any, TypeVar

import cattrs

from inkpair.document import Box, Line, Page
from inkpair.errors import UnreadableFileError
from inkpair.forms.layout_file import check_blank
from inkpair.intake import MOST_PAGES
from inkpair.marking.classroom import Classroom, PilePage, Roster
from inkpair.marking.fingerprints import layout_of
from inkpair.marking.tables import MOST_COLUMNS, MOST_ROWS
from inkpair.tagging.crf import Crf

T = TypeVar("T")

_LARGEST = 1e6
"""Far above any coordinate, count or mark, and too small for their products to overflow."""
_THINNEST = 1e-6
"""Any line is higher than this, and its height is divided by."""
_PICTURE = "data:image/png;base64,"
"""Any other address would have the browser fetch something."""

_converter = cattrs.Converter(detailed_validation=False)
# numpy's scalars pass for numbers everywhere but in `json`.
for _kind in (float, int, bool):
    _converter.register_unstructure_hook(_kind, _kind)


def _number(value: Any, kind: type) -> Any:
    if not -_LARGEST < value < _LARGEST:
        raise ValueError("a number is out of range")
    return kind(value)


def _exactly(value: object, kind: type) -> object:
    """cattrs would make "None" of a null, and True of "no"."""
    if type(value) is not kind:
        raise TypeError
    return value


_converter.register_structure_hook(float, _number)
_converter.register_structure_hook(int, _number)
_converter.register_structure_hook(str, _exactly)
_converter.register_structure_hook(bool, _exactly)


def to_record(value: object) -> str:
    return json.dumps(_converter.unstructure(value), separators=(",", ":"))


def page_from_record(record: str | bytes) -> Page:
    """Raises ValueError, with the cause."""
    page = _structure(parse_record(record), Page)
    _need(page.width > 0 and page.height > 0, "a page has no size")
    are_sheets = all(0 <= sheet < MOST_PAGES for sheet in page.sheets)
    _need(0 <= page.turns < 4 and are_sheets, "a number is out of range")
    _need(all(_is_sound(line, page) for line in page.lines), "a line has no place on its page")
    for figure in page.figures:
        _need(0 <= figure.after <= len(page.lines), "a drawing has no place on its page")
        _need(figure.picture.startswith(_PICTURE), "a drawing is not a PNG")
    return page


def class_from_record(parsed: object) -> Classroom:
    """Raises ValueError, with the cause."""
    classroom = _structure(parsed, Classroom)
    pages = [page for script in classroom.scripts for page in script.pages]
    for kind, keys in {
        "page": [page.id for page in pages],
        "script": [script.id for script in classroom.scripts],
        "question": [question.number for question in classroom.paper],
    }.items():
        _need(len(set(keys)) == len(keys), f"a {kind} is in twice")
    for page in pages:
        _check_page(page)
    if classroom.roster:
        _check_roster(classroom.roster)
    if classroom.method.blank:
        check_blank(classroom.method.blank)
    if classroom.crf:
        try:
            Crf.from_json(classroom.crf.name, classroom.crf.content)
        except UnreadableFileError as error:
            raise ValueError("its CRF is not one that Inkpair can use") from error
    return classroom


def parse_record(record: str | bytes) -> Any:
    try:
        return json.loads(record)
    except (ValueError, RecursionError) as error:
        raise ValueError("it is not JSON") from error


def _structure(parsed: object, kind: type[T]) -> T:
    try:
        return _converter.structure(parsed, kind)
    except Exception as error:  # cattrs lets through whatever the value makes its hooks raise.
        raise ValueError("a value is missing, of the wrong kind or out of range") from error


def _need(holds: object, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


def _is_sound(line: Line, page: Page) -> bool:
    tracks = [piece.track for piece in line.pieces]
    return (
        bool(tracks)
        and all(len(track.points) > 1 for track in tracks)
        and _has_area(line.box)
        and _has_area(line.level)
        and (line.figure is None or 0 <= line.figure < len(page.figures))
    )


def _has_area(box: Box) -> bool:
    return box.width >= 0 and box.height > _THINNEST


def _check_page(page: PilePage) -> None:
    _need(0 <= page.turns <= 4 and 0 <= page.index < MOST_PAGES, "a number is out of range")
    if page.fingerprint:
        layout_of(page.fingerprint)


def _check_roster(roster: Roster) -> None:
    rows = [student.row for student in roster.students]
    _need(len({x.key for x in roster.students}) == len(rows), "a student is in twice")
    _need(all(0 <= row < MOST_ROWS for row in rows), "a student is on no row of the roster")
    _need(len(roster.columns) <= MOST_COLUMNS, "the roster has too many columns")
    column = roster.total_column
    _need(column is None or 0 <= column < len(roster.columns), "the totals have no column")
    try:
        base64.b64decode(roster.content, validate=True)
    except ValueError as error:
        raise ValueError("the roster's file is not base64") from error
