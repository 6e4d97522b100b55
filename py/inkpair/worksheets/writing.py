"""What was written on a sheet, read and sorted into answers, drawings and the teacher's remarks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.document import UNREAD, Box, Given, Line, Word, confidence_of
from inkpair.imaging.filters import Mask
from inkpair.layout.figures import figure_holding
from inkpair.layout.leftovers import gather
from inkpair.layout.look import Look
from inkpair.numbering.markers import find_marker
from inkpair.reading.draft import Cutting, Drafter, cut_bands
from inkpair.reading.show_through import find_show_through
from inkpair.worksheets.cells import with_words, word_boxes
from inkpair.worksheets.layers import Layer, hand_layer, parts_letters, read_layer
from inkpair.worksheets.plan import Plan

_LEGIBLE = 0.5
_LIKE_PRINT = 0.75
_SPECK = 2.2
"""Pixels of ink, for each in the height of a small letter."""
_FOOT = 0.07
"""Of the page's height."""
_MOST_BOXED = 4
_RED = 0.45
"""How much redder than black a teacher's pen is."""
_LEADERS = re.compile(r"^[._…]{2,}|^_|[._…]{3,}|_$")
_TICK = re.compile(r"[✓√VvXx×/LJrl1]?\W?")
"""As the reader takes one."""
_NARROW_COLUMN = 0.25
"""In page widths."""
_NEARLY_EMPTY = 0.01
_NARROWEST_TICK = 0.6
"""Of its height. The digit 1 is narrower."""
_EMPTY_CELL = 1.6
"""In widths of a cell. Letters this far apart have an empty cell between them."""


@dataclass(frozen=True, slots=True)
class Writing:
    lines: list[Line]
    aside: list[Line]
    """Labels in drawings, and remarks in red."""
    drawings: list[Box]
    illegible: list[Box]
    is_by_hand: bool
    """Whether it is surely a student's answers, and no odd print."""


async def read_writing(
    look: Look, plan: Plan, written: Mask, printed: Layer, cells: Sequence[Line], drafter: Drafter
) -> Writing:
    own, survey = await hand_layer(look, plan.inks, written, printed, drafter.engines)
    bands = survey.bands + survey.marks
    cuttings = cut_bands(own, bands)
    drafter = replace(drafter, sheet=own.sheet, pdf_text=())
    read = await read_layer(own, bands, cuttings, drafter, printed=0)
    behind = await find_show_through(drafter, cuttings, [line.pieces[0] for line in read])
    drawings = gather([look.view.box_on_page(box) for box in survey.drawings], 0)
    lines, illegible = [], []
    for index, line in enumerate(_as_letters(_without_leaders(x), plan) for x in read):
        if line.pieces[0].track in behind:
            continue
        if ticked := _as_heading_above(line, cells, plan):
            lines.append(ticked)
            continue
        in_a_gap = plan.is_on_a_rule(line.level) and _is_more_than_a_speck(line, plan)
        has_text = (
            line.awaits_reader or any(map(str.isalnum, line.text)) or (in_a_gap and line.words)
        )
        if has_text and (
            index < len(survey.bands) or in_a_gap or confidence_of(line.words) > _LEGIBLE
        ):
            lines.append(replace(line, figure=None if in_a_gap else figure_holding(line, drawings)))
        elif in_a_gap and not line.pieces[0].words:
            lines.append(with_words(line, [Word(UNREAD, 0, 1, 0)]))
        else:
            illegible.append(line.box)
    lines = [replace(x, figure=None) if _is_boxed_result(x, lines) else x for x in lines]
    remarks = _remarks(lines, plan)
    aside = [replace(x, given=Given("O")) for x in lines if x in remarks or x.figure is not None]
    answers = [line for line in lines if line not in remarks and line.figure is None]
    return Writing(answers, aside, drawings, illegible, _is_by_hand(answers, cuttings, plan))


def _is_by_hand(lines: Sequence[Line], cuttings: Sequence[Cutting], plan: Plan) -> bool:
    """Small italics may pass for writing glyph by glyph, and a fancy bullet for one letter."""
    if any(
        plan.is_on_a_rule(line.level) and not plan.is_at_an_edge(line.level, _FOOT)
        for line in lines
    ):
        return True
    looks = {cutting.track: cutting.pen.printed for cutting in cuttings}
    sure = [line for line in lines if looks[line.pieces[0].track] < _LIKE_PRINT]
    is_most = sum(x.level.width for x in sure) > sum(x.level.width for x in lines) / 2
    return is_most and (len(sure) > 2 or any(x.words[1:] or x.awaits_reader for x in sure))


def _as_heading_above(line: Line, cells: Sequence[Line], plan: Plan) -> Line | None:
    """A tick or a cross in a narrow column, and not in the next, chooses that column's heading."""
    box, (left, right) = line.level, plan.walls_around(line.level)
    if line.awaits_reader or not _TICK.fullmatch(line.text) or right - left > _NARROW_COLUMN:
        return None
    if not any(
        _is_left_empty(box._replace(left=x, right=x), plan)
        for x in (left - box.height / 2, right + box.height / 2)
    ):
        return None
    ink = plan.crop(plan.inks.written, box)
    if ink.any(axis=0).sum() < _NARROWEST_TICK * ink.any(axis=1).sum() or not ink.any():
        return None
    above = [x for x in cells if left < x.level.centre[0] < right and x.level.bottom < box.top]
    heading = max(above, key=lambda cell: cell.level.top, default=None)
    if not heading or find_marker(heading.text).parts or plan.walls_around(heading.level)[1] > 1:
        return None
    words = tuple(replace(word, start=0, stop=1) for word in heading.words)
    return replace(line, pieces=(replace(line.pieces[0], words=words, reader="mark"),))


def _is_left_empty(spot: Box, plan: Plan) -> bool:
    """Whether this lies in a narrow cell with nothing in it: an option that was not chosen."""
    left, right = plan.walls_around(spot)
    if right - left > _NARROW_COLUMN:
        return False
    middle = spot._replace(left=left, right=right).grown(-spot.height / 4)
    return plan.share_written(middle) + plan.share_printed(middle) < _NEARLY_EMPTY


def _is_boxed_result(line: Line, lines: Sequence[Line]) -> bool:
    """Boxes drawn around a few results, one under another, pass for a drawing."""
    labels = [other for other in lines if other.figure == line.figure]
    return len(labels) <= _MOST_BOXED and all(re.search(r"\d\d", x.text) for x in labels)


def _is_more_than_a_speck(line: Line, plan: Plan) -> bool:
    return bool(plan.crop(plan.inks.written, line.level).sum() > _SPECK * plan.inks.letter)


def _remarks(lines: Sequence[Line], plan: Plan) -> list[Line]:
    """Red is the teacher's, unless most of the writing is red. A page's number is no answer."""
    red = [line for line in lines if line.pen.hue[1] > _RED]
    is_most = sum(len(line.text) for line in red) > sum(len(line.text) for line in lines) / 2
    numbers = [x for x in lines if x.text.isdigit() and plan.is_at_an_edge(x.level, _FOOT)]
    return [x for x in numbers if not plan.is_on_a_rule(x.level)] + red * (not is_most)


def _without_leaders(line: Line) -> Line:
    words = (replace(word, text=_LEADERS.sub("", word.text)) for word in line.pieces[0].words)
    return with_words(line, [word for word in words if word.text])


def _as_letters(line: Line, plan: Plan) -> Line:
    """Letters in boxes are read as words of their own, and only an empty box parts two words."""
    inks, box = plan.inks, plan.in_closeup(line.level)
    walls = sorted(
        x.box.left for x in inks.ruling.walls if box.overlap(x.box) and parts_letters(x, inks)
    )
    if not walls or len(line.words) < 2:
        return line
    cell = min(x.box.height for x in inks.ruling.walls if box.overlap(x.box)) / plan.unit
    boxes, words = word_boxes(line), [line.words[0]]
    for word, own, last in zip(line.words[1:], boxes[1:], boxes, strict=False):
        if own.left - last.right > (_EMPTY_CELL - 0.5) * cell:
            words.append(word)
        else:
            confidence = min(word.confidence, words[-1].confidence)
            words[-1] = Word(words[-1].text + word.text, words[-1].start, word.stop, confidence)
    return replace(line, pieces=(replace(line.pieces[0], words=tuple(words), reader="field"),))
