"""Reading order: rows from top to bottom, a table cell by cell, a newspaper column by column."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from inkpair.document import Box, Line
from inkpair.numbering.markers import find_marker, marks_start
from inkpair.numbering.sequence import step_between

Row = list[Line]

# In line heights, of which a line's level box is one.
_SAME_ROW = 0.5
_MARKER_OFF_LINE = 0.85
"""A margin number is often written between two lines."""
_LABEL_SIZE = 0.55
_CELL_GAP = 2.5
_MARKER_GAP = 5
_FEWEST_TABLE_ROWS = 3
_OVERRUN = 0.015
"""Page widths by which a cell may run into a gutter, as hand-drawn columns lean."""
_OTHER_INK = 0.6
"""Hues this far apart are two pens."""
_TEACHERS_RED = 0.25
"""A number this much redder than the line beside it may be a mark, so the tagger gets it alone."""


def put_in_order(fragments: Sequence[Line], walls: Sequence[Box]) -> list[Line]:
    """Join and order lines of one piece each. `walls` part columns, and are level boxes too."""
    return _order_rows([_join_cells(row, walls) for row in find_rows(fragments)])


def _is_marker(line: Line) -> bool:
    """Short enough to be a number, a bullet or "Ans", however it was read."""
    length = find_marker(line.text).length
    return line.level.width < 1.6 * line.level.height or 0 < length >= len(line.text) - 1


def find_rows(fragments: Sequence[Line]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(fragments, key=lambda line: (_is_marker(line), -line.level.width)):
        distance, row = min(
            ((_distance(line, row), row) for row in rows), key=lambda x: x[0], default=(1, [])
        )
        if distance < 1:
            row.append(line)
        else:
            rows.append([line])
    rows.sort(key=lambda row: row[0].level.centre[1])
    return [sorted(row, key=lambda line: line.level.left) for row in rows]


def _distance(line: Line, row: Row) -> float:
    """Below 1 if the line may join the row."""
    box, first = line.level, row[0].level
    height = (box.height + first.height) / 2
    below = (box.centre[1] - first.centre[1]) / height
    if abs(below) > _MARKER_OFF_LINE or any(_shares_width(box, other.level) for other in row):
        return 1
    if _is_marker(line) and box.left < min(other.level.left for other in row):
        # Between two lines, a written marker belongs to the upper, where its text starts.
        # A small label, printed in the corner of an answer box, heads what is under it.
        is_label = box.height < _LABEL_SIZE * first.height
        return 1 if is_label and below > _SAME_ROW / 2 else abs(below - 0.1) / _MARKER_OFF_LINE
    return abs(below) / _SAME_ROW


def _shares_width(one: Box, other: Box) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared > 0.5 * min(one.width, other.width)


def _join_cells(row: Row, walls: Sequence[Box]) -> Row:
    cells = row[:1]
    for line in row[1:]:
        last = cells[-1]
        reach = _MARKER_GAP * max(last.level.height, line.level.height)
        leads = len(cells) == 1 and _is_marker(last) and line.level.left - last.level.right < reach
        leads &= last.pen.hue[1] - line.pen.hue[1] < _TEACHERS_RED
        marks = marks_start(line.text) == 0 < len(line.text)
        if line.figure == last.figure and not marks and (leads or _runs_on(last, line, walls)):
            cells[-1] = join_lines(last, line)
        else:
            cells.append(line)
    return cells


def _runs_on(one: Line, other: Line, walls: Sequence[Box]) -> bool:
    between = other.level._replace(left=one.level.right - 0.005, right=other.level.left + 0.005)
    return (
        between.width < _CELL_GAP * max(one.level.height, other.level.height)
        and abs(one.pen.printed - other.pen.printed) < 0.8
        and math.dist(one.pen.hue, other.pen.hue) < _OTHER_INK
        and not any(wall.overlap(between) for wall in walls)
    )


def join_lines(one: Line, other: Line) -> Line:
    main = other if _is_marker(one) or other.level.width > one.level.width else one
    return replace(
        main,
        pieces=one.pieces + other.pieces,
        box=Box.around([one.box, other.box]),
        level=main.level._replace(left=one.level.left, right=other.level.right),
    )


def _order_rows(rows: Sequence[Row]) -> list[Line]:
    found = _widest_gutter(rows)
    if found is None:
        return [line for row in rows for line in row]
    gutter, start, stop = found
    zone = rows[start:stop]
    if _is_newspaper(zone, gutter):
        return _stack(_order_rows(rows[:start]), _columns(zone, gutter), _order_rows(rows[stop:]))
    cells = [line for band in _table_rows(zone) for side in _columns(band, gutter) for line in side]
    return _order_rows(rows[:start]) + cells + _order_rows(rows[stop:])


def _widest_gutter(rows: Sequence[Row]) -> tuple[float, int, int] | None:
    """An x that no line crosses for a run of rows, many of which have writing on both sides."""
    best, most = None, _FEWEST_TABLE_ROWS - 1
    for gutter in sorted({round(line.level.left - 0.008, 2) for row in rows for line in row[1:]}):
        crossing = [
            index
            for index, row in enumerate(rows)
            if any(line.level.left < gutter < line.level.right - _OVERRUN for line in row)
        ]
        for before, stop in pairwise([-1, *crossing, len(rows)]):
            count = sum(
                row[0].level.left < gutter < row[-1].level.left for row in rows[before + 1 : stop]
            )
            if count > most and count > (stop - before) / 4:
                best, most = (gutter, before + 1, stop), count
    return best


def _columns(rows: Sequence[Row], gutter: float) -> tuple[list[Line], list[Line]]:
    left = [[line for line in row if line.level.left < gutter] for row in rows]
    right = [[line for line in row if line.level.left >= gutter] for row in rows]
    return _order_rows([row for row in left if row]), _order_rows([row for row in right if row])


def _is_newspaper(rows: Sequence[Row], gutter: float) -> bool:
    """Two printed columns of one width, unless the right one answers the left row by row."""
    left, right = (
        [line for row in rows for line in row if (line.level.left < gutter) == side]
        for side in (True, False)
    )
    widths = sorted(Box.around(line.level for line in side).width for side in (left, right))
    alike = widths[0] > max(0.25, 0.7 * widths[1]) and min(len(left), len(right)) >= 5
    asked = [sum(map(_could_ask, side)) for side in (left, right)]
    in_print = median(line.pen.printed for line in left + right) > 0.5
    return alike and in_print and (asked[1] > 0 or asked[0] < 2)


def _could_ask(line: Line) -> bool:
    marker = find_marker(line.text)
    return line.text.endswith("?") or (marker.role != "answer" and bool(marker.parts))


def _stack(
    above: list[Line], columns: tuple[list[Line], list[Line]], below: list[Line]
) -> list[Line]:
    """Move the right column under the left, so that gaps and indents mean what they usually do."""
    left, right = (Box.around(line.level for line in column) for column in columns)
    across, down = left.left - right.left, left.bottom - right.top + columns[1][0].level.height / 4
    return [
        *above,
        *columns[0],
        *(replace(line, level=line.level.moved(across, down)) for line in columns[1]),
        *(replace(line, level=line.level.moved(0, right.height)) for line in below),
    ]


def _is_one_list(rows: Sequence[Row]) -> bool:
    """A list that runs down one column and on down the next, unlike options set side by side."""
    first = next((row for row in rows if row[1:] and find_marker(row[0].text).parts), rows[0])
    left, right = (find_marker(line.text).parts[:1] for line in (first[0], first[-1]))
    same_kind = bool(left and right) and left[0].isdigit() == right[0].isdigit()
    return same_kind and step_between(left, right) in ("skip", "jump")


def _table_rows(rows: Sequence[Row]) -> list[list[Row]]:
    """A table's row starts at a number, after a gap, or where every cell starts afresh."""
    if _is_one_list(rows):
        return [list(rows)]
    steps = [row[0].level.centre[1] - last[0].level.centre[1] for last, row in pairwise(rows)]
    bands = [[rows[0]]]
    for row, step in zip(rows[1:], steps, strict=True):
        fresh = len(row) > 1 and not any(re.match(r"[a-z]", line.text) for line in row)
        if fresh or find_marker(row[0].text).length or step > 1.4 * median(steps):
            bands.append([])
        bands[-1].append(row)
    return bands
