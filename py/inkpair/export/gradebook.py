"""The roster's own file, handed back with the totals in it and all else as it was."""

import base64
import io
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from inkpair.errors import InkpairError
from inkpair.marking.classroom import Classroom
from inkpair.marking.marks import total_of
from inkpair.marking.matching import Match
from inkpair.marking.roster import find_layout
from inkpair.marking.tables import RawText

Cells = Mapping[int, str | float]
"""What goes into the totals' column, by row."""


def filled_roster(classroom: Classroom, matches: Sequence[Match]) -> bytes:
    """An absent or unmarked student's cell is left alone.

    Raises InkpairError while a marked script's owner is in doubt, rather than drop its total.
    """
    roster = classroom.roster
    if roster is None:
        raise InkpairError("This class has no roster. Load one first.")
    totals = _totals(classroom, matches)
    cells: dict[int, str | float] = {
        x.row: totals[x.key] for x in roster.students if x.key in totals
    }
    content = base64.b64decode(roster.content)
    layout = find_layout(roster.name, content)
    column = len(roster.columns) if roster.total_column is None else roster.total_column
    if roster.total_column is None and layout.heading is not None:
        cells[layout.heading] = _heading(classroom.name)
    if layout.table.separator:
        return _filled_text(RawText.of(roster.name, content, layout.table.separator), column, cells)
    return _filled_workbook(content, layout.table.sheet or 0, column, cells)


def _totals(classroom: Classroom, matches: Sequence[Match]) -> dict[str, float]:
    marked = [
        (match, total)
        for script, match in zip(classroom.scripts, matches, strict=True)
        if (total := total_of(script, classroom.paper)) is not None
    ]
    if count := Counter(match.settled for match, _ in marked)[False]:
        scripts = "script has" if count == 1 else "scripts have"
        raise InkpairError(f"{count} marked {scripts} no confirmed student. Confirm names first.")
    return {match.student: total for match, total in marked if match.student}


def _heading(name: str) -> str:
    """Canvas makes an assignment of it. It must be no formula, and need no quoting."""
    kept = (x if unicodedata.category(x)[0] in "LMN" else " " for x in name)
    return " ".join("".join(kept).split()) or "Total"


def _filled_text(text: RawText, column: int, cells: Cells) -> bytes:
    is_new = all(len(fields) <= column for fields, _ in text.rows)
    for index, (fields, _) in enumerate(text.rows):
        if index in cells or (is_new and len(fields) == column and any(fields)):
            fields += [""] * (column + 1 - len(fields))
        if index in cells:
            fields[column] = _spelt(cells[index], text.separator)
    return text.encode()


def _spelt(value: str | float, separator: str) -> str:
    """Spreadsheets part cells with semicolons where the comma is the decimal point."""
    if isinstance(value, str):
        return value
    return f"{value:g}".replace(".", "," if separator == ";" else ".")


def _filled_workbook(content: bytes, sheet: int, column: int, cells: Cells) -> bytes:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), rich_text=True)
    try:
        for row, value in cells.items():
            book.worksheets[sheet].cell(row + 1, column + 1, value)
    except AttributeError as error:
        raise InkpairError("That column has merged cells. Choose another for totals.") from error
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
