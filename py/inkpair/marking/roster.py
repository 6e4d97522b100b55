"""The students of a class, from a plain list or a gradebook's own export."""

import base64
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inkpair.errors import UnreadableFileError
from inkpair.marking.classroom import Roster, Student
from inkpair.marking.tables import Table, plain, possible_tables

_WHOSE = r"(?:(?:student|pupil|candidate|learner|preferred|legal)(?: ?s)? ?)?"
_HEADINGS = {
    "given": rf"{_WHOSE}(?:(?:first|given|fore) ?names?|first|prenom|vorname|voornaam|nombres?)",
    "family": rf"{_WHOSE}(?:(?:last|family|sur) ?name|last|nom de famille|nachname|achternaam"
    r"|apellidos?(?: s)?|cognome|sobrenome)",
    "name": rf"{_WHOSE}(?:full ?)?names?(?: of (?:the )?\w+)?|students?|pupils?|candidate|learner"
    r"|nom(?: complet| (?:et )?prenom)?|eleve|vollstandiger name|nombre completo|nome|naam"
    r"|(?:\S+ (?:का|की) |पूरा )?नाम|(?:\S+র |পুরো )?নাম|छात्र|विद्यार्थी|শিক্ষার্থী",
    "number": r"(?:student|pupil|candidate|roll|reg|registration|admission|adm|enroll?ment|exam"
    r"|index|seat|id|sis user|sis|matric) ?(?:id|no|number|num)|roll|usn|upn|matrikelnummer"
    r"|id nummer|numero d (?:identification|etudiant)|numero de id|matricule|matricula"
    r"|(?:रोल|अनुक्रमांक|क्रमांक|রোল|ক্রমিক|আইডি|রেজিস্ট্রেশন)(?: (?:नं\S*|संख्या|নং|ন[মা]\S+))?",
    "account": r"id|identifier|number|user ?(?:name|id)|(?:sis )?login(?: id)?|e ?mail(?: address)?"
    r"|e mail adresse|adresse de courriel|direccion de correo",
}
"""In the order that a student is likeliest to write them."""
_TOTAL = re.compile(
    r"(?:total|grade|marks?|score|points|note|bewertung|calificacion|कुल|अंक|মোট)(?: \d+)?"
)
_NOT_A_STUDENT = re.compile(
    r"points possible|test student|student test|(?:grand |sub ?)?totals?|(?:class )?average|mean"
)
_TITLE_ROWS = 30

Row = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a roster's table has what."""

    table: Table
    heading: int | None
    """The row of the headings, if it has one."""
    names: tuple[int, ...]
    ids: tuple[int, ...]


def load_roster(name: str, content: bytes) -> Roster:
    """From CSV or XLSX. Raises UnreadableFileError if no students can be found in it."""
    layout = find_layout(name, content)
    students = tuple(_students(layout))
    if not students:
        raise UnreadableFileError(name, "This roster has headings, but no students under them.")
    rows = layout.table.rows
    columns = ("",) * len(rows[0]) if layout.heading is None else rows[layout.heading]
    total = _total_column(columns, [rows[student.row] for student in students])
    return Roster(name, students, columns, total, base64.b64encode(content).decode())


def find_layout(name: str, content: bytes) -> Layout:
    tables = possible_tables(name, content)
    headed = [
        _layout(table, index)
        for table in tables
        for index, row in enumerate(table.rows[:_TITLE_ROWS])
        if any(map(_role, row))
    ]
    if headed:
        return max(headed, key=lambda found: (bool(found.names), len(found.names + found.ids)))
    for table in sorted(tables, key=lambda table: -max(map(len, table.rows), default=0)):
        if bare := _bare_list(table):
            return bare
    raise UnreadableFileError(
        name, 'No students were found. Put a heading such as "Name" or "Student ID" above them.'
    )


def _role(heading: str) -> str | None:
    words = plain(heading)
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, words)), None)


def _layout(table: Table, heading: int) -> Layout:
    roles = [_role(cell) for cell in table.rows[heading]]

    def columns(role: str) -> list[int]:
        return [index for index, found in enumerate(roles) if found == role]

    given, family, whole = columns("given")[:1], columns("family")[:1], columns("name")[:1]
    # Beside a "Prénom" or a "Surname", a plain "Nom" or "Name" is the other half.
    names = (given or whole) + (family or whole) if given or family else whole
    return Layout(table, heading, tuple(names), (*columns("number"), *columns("account")))


def _bare_list(table: Table) -> Layout | None:
    """Without headings, names are trusted only where nothing else could be taken for them."""
    filled = [row for row in table.rows if any(row)]
    columns = list(enumerate(zip(*filled, strict=True)))
    names = tuple(i for i, cells in columns if all(map(_could_be_name, cells)))
    ids = tuple(i for i, cells in columns if all(re.fullmatch(r"\S*[\d@]\S*", x) for x in cells))
    unique = tuple(i for i in ids if len({row[i] for row in filled}) == len(filled))
    used = sum(any(cells) for _, cells in columns)
    if len(names) in (1, 2) and len(names) + len(ids) == used:
        return Layout(table, None, names, unique)
    return None


def _could_be_name(cell: str) -> bool:
    return bool(plain(cell)) and len(cell.split()) < 7 and not re.search(r"[\d@:;|{<]", cell)


def _students(layout: Layout) -> Iterator[Student]:
    rows, seen = layout.table.rows, Counter[str]()
    for index in range(0 if layout.heading is None else layout.heading + 1, len(rows)):
        row = rows[index]
        name = " ".join(row[column] for column in layout.names if row[column])
        ids = tuple(dict.fromkeys(row[at].removesuffix(".0") for at in layout.ids if row[at]))
        if _is_student(name, ids, layout):
            key = " ".join([name, *ids[:1]]).strip()
            seen[key] += 1
            yield Student(f"{key} #{seen[key]}", name or ids[0], ids, index)


def _is_student(name: str, ids: Sequence[str], layout: Layout) -> bool:
    """Not a blank row, Canvas's extra rows, a line of totals or the headings over again."""
    cells = [name, *ids[:1]]
    if not plain(" ".join(cells)) or any(_NOT_A_STUDENT.fullmatch(plain(x)) for x in cells):
        return False
    headings = () if layout.heading is None else layout.table.rows[layout.heading]
    return not (headings and name and name == " ".join(headings[i] for i in layout.names))


def _total_column(columns: Row, rows: Sequence[Row]) -> int | None:
    """Only a column that is still empty is chosen unasked, so that no mark is written over."""
    empty = [
        index
        for index, heading in enumerate(columns)
        if _TOTAL.fullmatch(plain(heading)) and all(row[index] in ("", "-") for row in rows)
    ]
    return empty[0] if len(empty) == 1 else None
