"""A class as two tables, marks and answers: each as CSV, or both in one workbook."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from inkpair.export.data import to_csv
from inkpair.results import Question, Result, Script, State

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Row = Sequence[str | float | None]

STATES: dict[State, str] = {
    "answered": "answered",
    "blank": "left blank",
    "unread": "could not read",
    "missing": "page missing",
    "waiting": "not read yet",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 60
"""In characters."""


def marks_csv(result: Result) -> str:
    """A row for each student, to be saved as UTF-8."""
    return to_csv(map(_spelt, row) for row in _marks(result))


def answers_csv(result: Result) -> str:
    """A row for each answer, to be saved as UTF-8."""
    return to_csv(map(_spelt, row) for row in _answers(result))


def class_workbook(result: Result) -> bytes:
    from openpyxl import Workbook  # Late, so that the browser fetches it only for this.

    book = Workbook()
    book.remove(book.worksheets[0])
    _fill(book.create_sheet("Marks"), list(_marks(result)))
    _fill(book.create_sheet("Answers"), list(_answers(result)))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def paper_maximum(paper: Sequence[Question]) -> float | None:
    """None unless every question has one."""
    known = [question.maximum for question in paper if question.maximum is not None]
    return sum(known) if paper and len(known) == len(paper) else None


def _marks(result: Result) -> Iterator[Row]:
    """An absent student has empty cells, never zeros."""
    headings = [_out_of(f"Q{question.number}", question.maximum) for question in result.paper]
    total = _out_of("Total", paper_maximum(result.paper))
    yield ["Student", "ID", *headings, total, "Status", "Scan", "Warnings"]
    for script in result.scripts:
        marks = [answer.mark for answer in script.answers]
        notes = [_status(script), _scan(script), "\n".join(script.warnings)]
        yield [script.student, script.student_id, *marks, script.total, *notes]
    for absentee in result.absent:
        empty = [None] * (len(headings) + 1)
        yield [absentee.student, absentee.student_id, *empty, "absent", None, None]


def _answers(result: Result) -> Iterator[Row]:
    """A pair that fits no question has a row too."""
    headings = "Student,ID,Number,Question,Answer,State,Mark,Comment,Machine reading,Figures,Scan"
    yield headings.split(",")
    for script in result.scripts:
        who, scan = [script.student, script.student_id], _scan(script)
        for question, x in zip(result.paper, script.answers, strict=True):
            figures = sum(len(script.pairs[place].figures) for place in x.pairs)
            read = x.machine_text if x.machine_text != x.text else None
            marked = [STATES[x.state], x.mark, x.comment, read]
            yield [*who, x.number, question.text, x.text, *marked, figures, scan]
        for pair in script.pairs:
            if pair.paper_number is None:
                written = [pair.number, pair.question, pair.answer, "not on the paper"]
                yield [*who, *written, None, None, None, len(pair.figures), scan]


def _out_of(heading: str, maximum: float | None) -> str:
    return heading if maximum is None else f"{heading} (out of {maximum:g})"


def _status(script: Script) -> str:
    left = sum(answer.mark is None and answer.state != "blank" for answer in script.answers)
    return f"{left} to mark" if left else "not marked" if script.total is None else "marked"


def _scan(script: Script) -> str | None:
    return next(iter(script.pages), None)


def _spelt(cell: str | float | None) -> str:
    return cell if isinstance(cell, str) else "" if cell is None else f"{cell:g}"


def _fill(sheet: "Worksheet", rows: Sequence[Row]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    wrapped, bold = Alignment(vertical="top", wrap_text=True), Font(bold=True)
    for down, row in enumerate(rows, 1):
        for across, value in enumerate(row, 1):
            if isinstance(value, str) and value:
                cell = sheet.cell(down, across, _NOT_IN_XML.sub("\ufffd", value))
                # Text when the file is opened, and still text after the cell has been edited.
                cell.data_type, cell.quotePrefix, cell.alignment = "s", True, wrapped
            elif value not in (None, ""):
                sheet.cell(down, across, value).alignment = wrapped
    for across, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, across).font = bold
        width = min(_WIDEST_COLUMN, max(len(_spelt(value)) for value in column) + 4)
        sheet.column_dimensions[get_column_letter(across)].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
