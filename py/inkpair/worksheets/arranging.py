"""Each answer after its question, and the tags that a sheet's form makes plain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isfinite

from inkpair.document import UNREAD, Flag, Given, Line, Tag, Word
from inkpair.layout.order import join_lines, put_in_order
from inkpair.worksheets.cells import with_words
from inkpair.worksheets.items import Item
from inkpair.worksheets.labels import (
    allows_several,
    is_detail,
    is_label,
    is_rubric,
    is_sum,
    speaks_of_a_test,
)
from inkpair.worksheets.plan import Plan
from inkpair.worksheets.territory import marker_of

GAP = Word("____", 1, 1, 1)
"""Stands in a question for a gap in its sentence."""
_SHORTEST_QUESTION = 5
"""Words. Shorter print with no number, gap or closing sign may well be a title."""
_FEWEST_FIELDS = 2
_UNDER_A_STEM = 2
"""In line heights. More is room for an answer of its own."""
_INNER_WALL = 0.25
"""In page widths. An upright further left is the side of a box or of the page."""


def arrange(sections: Sequence[Sequence[Item]], plan: Plan) -> list[Line]:
    items = [item for section in sections for item in section]
    is_form = _is_form(items, plan)
    is_numbered = any(item.marker.parts for item in items)
    lines: list[Line] = []
    for section in sections:
        in_heading = is_numbered and not section[0].marker.parts
        joined = _with_labels_joined(section, plan) if is_numbered else _under_stems(section, plan)
        for place, item in enumerate(joined):
            in_heading &= not item.marker.parts
            if not is_form and _is_heading_field(item, plan, in_heading=in_heading):
                lines += _as_detail(item)
            elif _heads_a_table(item, plan) or (in_heading and _is_unused(item)):
                lines += [replace(line, given=Given("O")) for line in item.lines + item.aside]
            elif _is_plain(item, plan) or _leads_to_an_answer(joined, place, plan):
                lines += _as_pair(
                    item, "I-Q" if _goes_on(joined[:place], item, plan) else "B-Q", plan
                )
            elif _is_heading(item):
                lines += [replace(line, given=Given("O")) for line in item.lines + item.aside]
            else:
                lines += [*item.lines, *item.aside, *put_in_order(item.written, plan.walls)]
    return lines


def _has_gap(item: Item, plan: Plan) -> bool:
    return any(plan.gap_after(line.level) or plan.gap_before(line.level) for line in item.lines)


def _is_field(item: Item, plan: Plan) -> bool:
    is_filled = _has_gap(item, plan) or bool(item.written)
    is_filled &= not item.text.endswith(".") or is_detail(item.text)
    is_filled &= all(line.level.right > item.lines[0].level.left for line in item.written)
    return is_filled and not item.marker.parts and not item.has_options and is_label(item.text)


def _is_table_row(item: Item, plan: Plan) -> bool:
    return plan.has_cell_to_fill(item.lines[-1].level) and not item.text.endswith(":")


def _is_form(items: Sequence[Item], plan: Plan) -> bool:
    """On a test the name is a detail. On a form, which is all labels, it is one more field."""
    asked = [x for x in items if _is_plain(x, plan) and not is_detail(x.text)]
    fields = [x for x in items if _is_field(x, plan)]
    labels = [
        x for x in fields if not is_detail(x.text) and not (x.lines[1:] or _is_table_row(x, plan))
    ]
    is_test = any(speaks_of_a_test(x.text) for x in items if not x.is_answered)
    mostly_labels = len(labels) >= len(asked) / 3 or (len(asked) <= 2 and len(fields) > 2)
    return (
        len(fields) >= _FEWEST_FIELDS
        and mostly_labels
        and not is_test
        and sum(bool(x.marker.parts) for x in asked) < _FEWEST_FIELDS
    )


def _is_heading_field(item: Item, plan: Plan, *, in_heading: bool) -> bool:
    if not item.written and is_detail(item.text.partition(":")[0]) and is_label(item.text):
        return True
    in_its_row = all(line.level.top < item.lines[-1].level.bottom for line in item.written)
    return _is_field(item, plan) and (is_detail(item.text) or (in_heading and in_its_row))


def _as_detail(item: Item) -> Iterator[Line]:
    """One line, as "Name: Ada". Writing further down is some answer's, from the page before."""
    label, *rest = item.lines
    reach = label.level.bottom + label.level.height
    value = sorted((x for x in item.written if x.level.top < reach), key=lambda x: x.level.left)
    for line in [*rest, *value]:
        label = replace(join_lines(label, line), pen=line.pen)
    yield replace(label, given=Given("O"))
    yield from item.aside
    yield from put_in_order([line for line in item.written if line not in value], [])


def _is_plain(item: Item, plan: Plan) -> bool:
    """Whether it surely asks for an answer, and whatever is written there is that answer."""
    if any(marker_of(line).role == "question" for line in item.written):
        return False
    if (
        item.choices
        or item.has_options
        or item.is_listed
        or (_has_gap(item, plan) and item.text[0:1].isalnum())
    ):
        return True
    asks = item.text.endswith(("?", ".", ":", "=")) or len(item.text.split()) >= _SHORTEST_QUESTION
    return plan.has_cell_to_fill(item.lines[-1].level) or bool(
        item.written and (asks or item.marker.parts)
    )


def _with_labels_joined(section: Sequence[Item], plan: Plan) -> list[Item]:
    """Under a numbered question, answers with short labels, or with none, are all one answer."""
    joined = [section[0]]
    for item in section[1:]:
        last = joined[-1]
        under_a_number = any(x.marker.parts for x in joined) and _is_plain(last, plan)
        is_slot = len(item.text.split()) < _SHORTEST_QUESTION and "?" not in item.text
        is_part = any(not part.isdigit() for part in item.marker.parts)
        is_filled = item.is_answered or _is_plain(item, plan)
        is_slot &= not (plan.table_rule_over(item.lines[0].level) or is_sum(item.text))
        if under_a_number and is_slot and is_filled and not is_part and not is_detail(item.text):
            joined[-1] = replace(
                last,
                lines=last.lines + item.lines,
                aside=last.aside + item.aside,
                written=last.written + item.written,
                choices=last.choices + item.choices,
            )
        else:
            joined.append(item)
    return joined


def _under_stems(section: Sequence[Item], plan: Plan) -> list[Item]:
    """With no numbers, an instruction may head a list of short items, and opens the first."""
    items: list[Item] = []
    for item in section:
        last = items[-1] if items else None
        is_short = len(item.text.split()) < _SHORTEST_QUESTION and not is_detail(item.text)
        if last and is_short and item.written and not item.text.endswith(":"):
            box = last.lines[-1].level
            is_close = item.lines[0].level.top - box.bottom < _UNDER_A_STEM * box.height
            instructs = last.text.endswith((":", ".")) and not is_rubric(last.text)
            if is_close and instructs and not _is_plain(last, plan):
                items[-1] = replace(
                    item,
                    lines=last.lines + item.lines,
                    aside=last.aside + item.aside,
                    is_listed=True,
                )
                continue
            item.is_listed = last.is_listed
        items.append(item)
    return items


def _goes_on(before: Sequence[Item], item: Item, plan: Plan) -> bool:
    """Whether it is a further paragraph of a numbered question, or of the page before's last."""
    if item.marker.parts and not item.marker.parts[0].isdigit():
        return item.has_options and not before and item.marker.parts != ("a",)
    for earlier in reversed(before):
        if _is_plain(earlier, plan):
            return False
        if earlier.marker.parts:
            return True
    return False


def _leads_to_an_answer(section: Sequence[Item], place: int, plan: Plan) -> bool:
    """A stem, or an earlier paragraph of a numbered question."""
    item = section[place]
    is_numbered = bool(item.marker.parts) or _goes_on(section[:place], item, plan)
    return (
        is_numbered and not item.written and any(_is_plain(x, plan) for x in section[place + 1 :])
    )


def _is_unused(item: Item) -> bool:
    """Ahead of question 1, such a line asks nothing, even if it has a gap."""
    is_short = len(item.text.split()) < 2 * _SHORTEST_QUESTION and "?" not in item.text
    return is_short and not (item.is_answered or item.has_options)


def _heads_a_table(item: Item, plan: Plan) -> bool:
    """A table's other rows each have a cell to fill, or are answered."""
    box = item.lines[0].level
    in_a_cell = all(map(isfinite, plan.walls_around(box)))
    beside = plan.row_top(box) < box.top or plan.walls_around(box)[0] > _INNER_WALL
    return (
        in_a_cell and beside and not (item.marker.parts or item.lines[2:] or _is_plain(item, plan))
    )


def _is_heading(item: Item) -> bool:
    """A title, a rubric, a table's heading or a footer."""
    if (
        (item.marker.length and item.lines[0].words[1:])
        or item.marker.role
        or item.written
        or "?" in item.text
    ):
        return False
    return is_rubric(item.text) or (
        len(item.text.split()) < _SHORTEST_QUESTION and item.text[-1] != "."
    )


def _legible(written: Sequence[Line]) -> Sequence[Line]:
    """Beside an answer that was read, a lone stroke is a flourish or the side of a box."""
    read = [x for x in written if x.text != UNREAD or x.level.width > x.level.height]
    return read if any(line.text != UNREAD for line in read) else written


def _as_pair(item: Item, opening: Tag, plan: Plan) -> Iterator[Line]:
    for place, line in enumerate(item.lines):
        following = item.lines[place + 1 :]
        if following and plan.gap_after(line.level) and line.text[-1] not in "?:=.":
            line = with_words(line, added=[GAP])
        yield replace(line, given=Given("I-Q" if place else opening))
    several = (len(item.choices) > 1 and item.has_options) or any(x.several for x in item.choices)
    unclear = any(x.unclear for x in item.choices) or (several and not allows_several(item.text))
    flags: tuple[Flag, ...] = ("unclear-choice",) if unclear else ()
    answers = [choice.answer for choice in item.choices] + put_in_order(
        _legible(item.written), plan.walls
    )
    for place, line in enumerate(answers):
        yield replace(line, given=Given("I-A" if place else "B-A", flags=flags))
    strokes = [line for line in item.written if line not in _legible(item.written)]
    yield from (replace(line, given=Given("O")) for line in item.aside + strokes)
