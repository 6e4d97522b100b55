"""The print of one question as items, each of which may take an answer of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inkpair.document import Box, Line
from inkpair.numbering.markers import marks_start
from inkpair.worksheets.cells import in_one_row
from inkpair.worksheets.choices import Choice
from inkpair.worksheets.labels import is_detail
from inkpair.worksheets.plan import Plan
from inkpair.worksheets.territory import (
    Territory,
    claim,
    extend,
    in_reading_order,
    marker_of,
    owner_of,
    start_at,
)

# In heights of a line of print.
_SAME_PARAGRAPH = 0.65
_SAME_SENTENCE = 2.2
"""Lines with gaps in them are set far apart."""
_FAR_CELL = 4
_OTHER_SIZE = 1.3
_RIGHT_MARGIN = 0.85
"""In page widths. A number alone beyond this is the marks on offer."""


@dataclass(eq=False, slots=True)
class Item(Territory):
    aside: list[Line] = field(default_factory=list)
    """Print that is no part of its question: marks, the word "Answer", a drawing's labels."""
    written: list[Line] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    has_options: bool = False
    is_listed: bool = False
    """Whether it is one of the short items under an instruction."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_answered(self) -> bool:
        return bool(self.written or self.choices)


def find_items(
    cells: Sequence[Line], options: Sequence[Line], written: Sequence[Line], plan: Plan
) -> list[Item]:
    """`cells` are a section's print, row by row, and `options` are some of them."""
    items: list[Item] = []
    for cell in cells:
        box = cell.level
        owner = owner_of(items, box.left + box.height, box.centre[1])
        if owner and cell in options:
            owner.has_options = True
            extend(items, owner, cell)
        elif owner and _is_aside(cell):
            owner.aside.append(cell)
        elif owner and not _opens_item(cell, owner, written, plan):
            extend(items, owner, cell)
        else:
            claim(items, replace(start_at(Item, cell, plan), has_options=cell in options), cell)
    return in_reading_order(items)


def _is_aside(cell: Line) -> bool:
    marker = marker_of(cell)
    only_says_answer = marker.role == "answer" and marker.length >= len(cell.text)
    is_marks = marks_start(cell.text) == 0 or (
        cell.level.left > _RIGHT_MARGIN and re.fullmatch(r"\W?\d\d?\W?", cell.text) is not None
    )
    return cell.figure is not None or only_says_answer or is_marks


def _opens_item(cell: Line, owner: Item, written: Sequence[Line], plan: Plan) -> bool:
    box, last, marker = cell.level, owner.lines[-1].level, marker_of(cell)
    is_part = bool(marker.parts) and not marker.parts[0].isdigit()
    starts_afresh = re.match(r"\W?[A-Z\d]", cell.text) is not None
    if in_one_row(box, last):
        between = Box(last.right, box.top, box.left, box.bottom)
        after_a_gap = plan.gap_after(last) or any(between.overlap(x.level) for x in written)
        apart = bool(after_a_gap) or between.width > _FAR_CELL * box.height
        is_a_field = cell.text.endswith(":") or not owner.marker.parts
        leads = len(owner.lines) == 1 or not (
            owner.has_options or owner.lines[-1].text.endswith("?")
        )
        is_sentence = bool(after_a_gap) and cell.text.endswith(".")
        return apart and (is_part or (starts_afresh and is_a_field and leads and not is_sentence))
    starts_table_row = last.bottom < plan.row_top(box) < box.top
    if is_part or starts_table_row or (":" in cell.text and is_detail(cell.text.partition(":")[0])):
        return True
    gap = (box.top - last.bottom) / box.height
    ended = owner.lines[-1].text.rstrip("\"'”’)").endswith((".", "?", "!", ":", "="))
    between = Box(owner.left, last.bottom, 1, box.top)
    if any(between.holds(*line.level.centre) for line in written) and (ended or starts_afresh):
        return True
    has_gaps = any(
        plan.gap_after(x.level) or plan.gap_before(x.level) for x in (*owner.lines, cell)
    )
    if not starts_afresh:
        return gap > _SAME_SENTENCE
    if has_gaps and not owner.marker.parts and (ended or plan.gap_after(last)):
        return True
    if has_gaps and owner.marker.parts and not ended:
        return gap > _SAME_SENTENCE or box.left < owner.lines[0].level.left + box.height / 2
    resized = max(box.height / last.height, last.height / box.height) > _OTHER_SIZE
    return gap > _SAME_PARAGRAPH or owner.has_options or (resized and not owner.marker.parts)
