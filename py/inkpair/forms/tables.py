"""Ruled tables with a row of headings, whose empty cells are to be filled in or ticked."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from inkpair.document import Box
from inkpair.forms.blank import Field, Option, Print
from inkpair.forms.pixels import distance
from inkpair.forms.tokens import Table

_TICKED = re.compile(
    r"(?:strongly |dis|un)*(?:true|false|yes|no|agree|neutral|always|sometimes|often|never"
    r"|not sure|sure|not given|[a-eft1-5])",
    re.IGNORECASE,
)
"""Headings of columns that are ticked rather than written in."""


def find_tables(
    cells: Sequence[Box], words: Sequence[Print], checks: Sequence[Box], letter: float
) -> list[Table]:
    """`words` are in reading order."""
    tables = []
    for grid in _grids(cells, letter):
        texts = {
            x: " ".join(word.text for word in words if x.holds(*word.box.centre)) for x in grid
        }
        head, *body = _rows(grid, letter)
        is_headed = len(head) > 1 and all(texts[cell] for cell in head[1:])
        if not is_headed or any(texts[cell].endswith(":") for cell in head):
            continue
        fields = tuple(field for row in body for field in _fields(row, head, texts, checks))
        if fields:
            tables.append(Table(Box.around(grid), fields))
    return tables


def _grids(cells: Sequence[Box], letter: float) -> list[list[Box]]:
    grids: list[list[Box]] = []
    for cell in cells:
        near = [x for x in grids if any(0 < distance(cell, other) < letter for other in x)]
        grids = [grid for grid in grids if grid not in near]
        grids.append([cell, *(other for grid in near for other in grid)])
    return grids


def _rows(grid: Sequence[Box], letter: float) -> list[list[Box]]:
    def level(cell: Box) -> float:
        return min(other.top for other in grid if abs(other.top - cell.top) < letter)

    return [sorted(row) for _, row in groupby(sorted(grid, key=level), level)]


def _fields(
    row: Sequence[Box], head: Sequence[Box], texts: dict[Box, str], checks: Sequence[Box]
) -> Iterator[Field]:
    def heading(cell: Box) -> str:
        return texts[min(head, key=lambda top: abs(top.centre[0] - cell.centre[0]))]

    given, empty = [x for x in row if texts[x]], [x for x in row if not texts[x]]
    asked, label = " ".join(texts[cell] for cell in given), Box.around(given or row)
    targets = [next((x for x in checks if cell.holds(*x.centre)), cell) for cell in empty]
    ticked = all(_TICKED.fullmatch(heading(cell)) for cell in empty) or not set(targets) & set(
        empty
    )
    if len(empty) > 1 and ticked:
        options = (Option(heading(x), x, target) for x, target in zip(empty, targets, strict=True))
        yield Field(Box.around(empty), "", asked, "choice", options=tuple(options), label=label)
        return
    for cell in empty:
        names = (asked, heading(cell)) if len(empty) > 1 or not asked else (asked,)
        yield Field(cell, question=": ".join(filter(None, names)), label=label)
