"""Which question each thing on a sheet belongs to, and the order in which questions are read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from inkpair.document import Box, Line
from inkpair.numbering.markers import Marker, find_marker
from inkpair.numbering.sequence import step_between
from inkpair.worksheets.labels import is_sum
from inkpair.worksheets.plan import Plan

# In heights of a line of print.
_LEVEL = 1.2
"""Numbers of one list start within this of each other."""
_INDENTS = 3
"""A question ends any other that starts above it, or this little further in."""
_OTHER_COLUMN = 0.15
"""In page widths. A list within a question is indented by less."""


@dataclass(eq=False, slots=True)
class Territory:
    """All from its corner to the right and down, until another starts beside it or under it."""

    left: float
    top: float
    lines: list[Line] = field(default_factory=list)
    """Its print, row by row."""
    bottom: float = float("inf")
    right: float = 0
    """It is at least this wide, as a table's row is."""

    @property
    def marker(self) -> Marker:
        return marker_of(self.lines[0])


_Kind = TypeVar("_Kind", bound=Territory)


def marker_of(line: Line) -> Marker:
    """In "12 + 7 =" and in "Exercise 1 is overleaf", the number is the sentence's own."""
    marker = find_marker(line.text)
    is_subject = marker.role == "question" and re.match(r"\w{4,} \d+ [a-z]{2}", line.text)
    return find_marker("") if is_subject or is_sum(line.text) else marker


def start_at(kind: type[_Kind], line: Line, plan: Plan) -> _Kind:
    """An answer line may stand before the number."""
    box, gap, row = line.level, plan.gap_before(line.level), plan.table_rule_over(line.level)
    left = gap.left if gap and gap.width < _OTHER_COLUMN else box.left
    return kind(left, plan.row_top(box), right=row.right if row else 0)


def claim(territories: list[_Kind], new: _Kind, line: Line) -> None:
    """Add a territory that starts with this line."""
    for other in territories:
        beside = (
            other.lines[-1].level.bottom > line.level.centre[1] and other.left < line.level.left
        )
        if beside and new.left < line.level.left and other.lines[0].level.bottom > line.level.top:
            new.left = line.level.left  # that answer line is the neighbour's
    territories.append(new)
    extend(territories, new, line)
    above = [
        x for x in territories if x.lines[0].level.centre[1] < line.level.top and x.bottom > new.top
    ]
    runs_across = any(x.left > new.left and _is_next(x, new) for x in above)
    for other in above:  # only numbers can show that a column goes on beside this one
        if runs_across or (other.left > new.left and not other.marker.parts):
            other.bottom = new.top


def _is_next(one: Territory, other: Territory) -> bool:
    numbers = one.marker.parts, other.marker.parts
    return all(numbers) and step_between(*numbers) in ("next", "next part")


def extend(territories: Sequence[Territory], own: Territory, line: Line) -> None:
    """Add a line to its territory, which ends those above that it runs under."""
    own.lines.append(line)
    box = line.level
    left, right, y = own.left + _INDENTS * box.height, box.right + box.height, box.top
    if len(own.lines) == 1:
        left, y = own.left - _OTHER_COLUMN, own.top
        right = max(right, own.right, box.left + _INDENTS * box.height)
    for other in territories:
        if other is not own and other.lines[0].level.centre[1] < y and left < other.left < right:
            other.bottom = min(other.bottom, y)


def owner_of(territories: Sequence[_Kind], x: float, y: float) -> _Kind | None:
    """In the left margin, that is the nearest to the right."""
    spanning = [each for each in territories if each.top < y <= each.bottom]
    around = [each for each in spanning if each.left <= x]
    nearest = min(spanning, key=lambda each: each.left, default=None)
    return max(around, key=lambda each: each.left, default=nearest)


def find_sections(lines: Sequence[Line], plan: Plan) -> list[Territory]:
    """A section for each numbered question, after one for all that comes before them.

    `lines` are the print, row by row.
    """
    opening = Territory(0, 0)
    sections: list[Territory] = []
    for line in lines:
        x, y = line.level.left + _LEVEL * line.level.height, line.level.centre[1]
        owner = owner_of(sections, x, y)
        if _opens_section(line, owner):
            claim(sections, start_at(Territory, line, plan), line)
        elif owner:
            extend(sections, owner, line)
        else:
            opening.lines.append(line)
    opening.bottom = min((section.top for section in sections), default=opening.bottom)
    return [opening] * bool(opening.lines) + in_reading_order(sections)


def _opens_section(line: Line, owner: Territory | None) -> bool:
    marker = marker_of(line)
    if not (marker.parts and marker.parts[0].isdigit()) or marker.role == "answer":
        return False
    rest = line.text[marker.length :]
    if marker.role == "question":
        return True
    # Far across the page, a number alone is that of the page, or the marks on offer.
    is_astray = not rest and line.level.left > 2 * _OTHER_COLUMN
    if owner is None:
        is_quantity = marker.style == "1" and re.match(r"[a-z/:]", rest) and marker.parts != ("1",)
        return not (is_astray or is_quantity or line.text[0] == "[")
    first, step = owner.lines[0].level, step_between(owner.marker.parts, marker.parts)
    shift = line.level.left - first.left
    alike = marker.style.replace(",", ".") == owner.marker.style.replace(",", ".")
    is_quantity = marker.style == "1" and rest[:1].islower()
    if (is_astray or is_quantity) and not (alike and step == "next"):
        return False
    if shift < _LEVEL * first.height:
        return alike or bool(rest) or step == "next"
    if step in ("next", "next part", "first part") and (alike or len(marker.parts) > 1):
        return shift > _OTHER_COLUMN or not any(_numbers_one(x) for x in owner.lines[1:])
    return (
        alike and shift > _OTHER_COLUMN and (marker.style != "1" or line.level.top < first.bottom)
    )


def _numbers_one(line: Line) -> bool:
    return marker_of(line).parts == ("1",)


def in_reading_order(territories: Sequence[_Kind]) -> list[_Kind]:
    """Row by row, as they are given, unless their numbers run down one column and then the next."""
    ordered: list[_Kind] = []
    for run in _side_by_side(territories):
        lefts = sorted(each.left for each in run)
        gutters = [b for a, b in pairwise(lefts) if b - a > _OTHER_COLUMN]
        down = sorted(run, key=lambda each: sum(each.left >= gutter for gutter in gutters))
        ordered += max(run, down, key=_steps_in_turn)
    return ordered


def _side_by_side(territories: Sequence[_Kind]) -> list[list[_Kind]]:
    """Runs that end wherever a question runs across under another column."""
    runs: list[list[_Kind]] = []
    for each in territories:
        if not runs or _spans(each, runs[-1]):
            runs.append([])
        runs[-1].append(each)
    return runs


def _spans(territory: Territory, run: Sequence[Territory]) -> bool:
    box = Box.around(line.level for line in territory.lines)
    return any(box.left + _OTHER_COLUMN < other.left < box.right for other in run)


def _steps_in_turn(territories: Sequence[Territory]) -> int:
    return sum(_is_next(*pair) for pair in pairwise(x for x in territories if x.marker.parts))
