"""Taking one student out of a class. The host then deletes their pages' scans and readings."""

import base64
import io
from collections.abc import Iterable, Mapping
from dataclasses import replace

from inkpair.marking.classroom import Classroom, PilePage, Roster, Student
from inkpair.marking.roster import find_layout
from inkpair.marking.tables import RawText, plain

_TELLING_ID = 4
"""Characters. A shorter one, on another sheet of the roster, may be anyone's mark."""


def forget_student(classroom: Classroom, script_id: str, key: str) -> Classroom:
    """Without that script, and without the student of that key. Either may be "" for none."""
    roster = classroom.roster
    gone = [x for x in (roster.students if roster else ()) if x.key == key]
    names = [x.name for x in gone] + [x.name for x in classroom.scripts if x.id == script_id]
    scripts = (x for x in classroom.scripts if x.id != script_id)
    return replace(
        classroom,
        scripts=tuple(replace(x, student=None) if key and x.student == key else x for x in scripts),
        roster=_without(roster, gone[0]) if roster and gone else roster,
        errors=tuple(x for x in classroom.errors if not any(_has(x, name) for name in names)),
    )


def with_own_scans(classroom: Classroom, scans: Mapping[str, str]) -> Classroom:
    """Pages that shared a file with the student's have been copied to `scans`, by their ids."""

    def moved(page: PilePage) -> PilePage:
        return replace(page, scan=scans[page.id], index=0) if page.id in scans else page

    scripts = (replace(x, pages=tuple(map(moved, x.pages))) for x in classroom.scripts)
    return replace(classroom, scripts=tuple(scripts))


def _has(text: str, name: str) -> bool:
    """Every word of the name, in any order."""
    words = set(plain(name).split())
    return bool(words) and words <= set(plain(text).split())


def _without(roster: Roster, student: Student) -> Roster:
    content = base64.b64decode(roster.content)
    table = find_layout(roster.name, content).table
    others = [x for x in roster.students if x is not student]
    if table.separator:
        text = RawText.of(roster.name, content, table.separator)
        text.remove_row(student.row)
        content = text.encode()
        others = [replace(x, row=x.row - (x.row > student.row)) for x in others]
    else:
        content = _cleared_workbook(content, table.sheet or 0, student)
    return replace(roster, students=tuple(others), content=base64.b64encode(content).decode())


def _cleared_workbook(content: bytes, listed_on: int, student: Student) -> bytes:
    """Rows are emptied, since moving the ones below would leave their formulas pointing astray."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), rich_text=True, keep_links=False)
    for index, sheet in enumerate(book.worksheets):
        for number, row in enumerate(sheet.iter_rows()):
            values = [str(cell.value) for cell in row if cell.value is not None]
            if number == student.row if index == listed_on else _is_about(student, values):
                for cell in (x for x in row if x.value is not None):
                    cell.value = cell.comment = cell.hyperlink = None
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _is_about(student: Student, cells: Iterable[str]) -> bool:
    text = " ".join(cells)
    telling = [x for x in student.ids if len(x) >= _TELLING_ID]
    return any(_has(text, name) for name in (student.name, *telling))
