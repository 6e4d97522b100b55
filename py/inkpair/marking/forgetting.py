"""Taking one student out of a class. The host then deletes their pages' scans and readings."""

import base64
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from inkpair.marking.classroom import Classroom, PilePage, Roster, Student
from inkpair.marking.roster import find_layout
from inkpair.marking.tables import RawText, plain

_TELLING_ID = 4
"""Characters. A shorter one, on another sheet of the roster, may be anyone's mark."""


def forget_student(classroom: Classroom, script_id: str, key: str) -> Classroom:
    """Without that script, and without the student of that key. Either may be "" for none."""
    roster = classroom.roster
    students = roster.students if roster else ()
    gone = [x for x in students if x.key == key]
    others = [x for x in students if x.key != key]
    names = [x.name for x in gone] + [x.name for x in classroom.scripts if x.id == script_id]
    scripts = (x for x in classroom.scripts if x.id != script_id)
    return replace(
        classroom,
        scripts=tuple(replace(x, student=None) if key and x.student == key else x for x in scripts),
        roster=_without(roster, gone[0]) if roster and gone else roster,
        errors=tuple(x for x in classroom.errors if not _names_any(x, names, others)),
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


def _names_any(text: str, names: Iterable[str], others: Sequence[Student]) -> bool:
    return any(_has(text, name) and not _has_longer(text, name, others) for name in names)


def _has_longer(text: str, name: str, others: Iterable[Student]) -> bool:
    length = len(plain(name).split())
    return any(len(plain(x.name).split()) > length and _has(text, x.name) for x in others)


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
        content = _cleared_workbook(content, table.sheet or 0, student, others)
    return replace(roster, students=tuple(others), content=base64.b64encode(content).decode())


def _cleared_workbook(
    content: bytes, listed_on: int, student: Student, others: Sequence[Student]
) -> bytes:
    """Rows are emptied, since moving the ones below would leave their formulas pointing astray."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), rich_text=True, keep_links=False)
    for index, sheet in enumerate(book.worksheets):
        for number, row in enumerate(sheet.iter_rows()):
            text = " ".join(str(cell.value) for cell in row if cell.value is not None)
            if number == student.row if index == listed_on else _is_about(text, student, others):
                for cell in (x for x in row if x.value is not None):
                    cell.value = cell.comment = cell.hyperlink = None
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _is_about(row: str, student: Student, others: Sequence[Student]) -> bool:
    """And about nobody else, since a classmate's row could not be brought back."""
    if not any(_has(row, sign) for sign in (student.name, *_telling_ids(student))):
        return False
    their_ids = (x for other in others for x in _telling_ids(other) if x not in student.ids)
    if any(_has(row, x) for x in their_ids) or _has_longer(row, student.name, others):
        return False
    namesakes = [x for x in others if _has(x.name, student.name) and _has(student.name, x.name)]
    with_id = [x for x in (student, *namesakes) if any(_has(row, own) for own in x.ids)]
    return not namesakes or with_id == [student]


def _telling_ids(student: Student) -> list[str]:
    return [x for x in student.ids if len(x) >= _TELLING_ID]
