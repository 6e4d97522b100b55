"""The print as cells: runs of words that are one thing, such as a question or one option."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Line, Word
from inkpair.layout.order import find_rows, join_lines
from inkpair.layout.splits import split_line
from inkpair.numbering.markers import find_marker, marks_start
from inkpair.worksheets.plan import Plan

# In heights of the line.
_WIDE_GAP = 0.95
_NUMBER_GAP = 5
_LABEL = re.compile(r"\(?[a-hA-H]\)\S*|[A-H]\.")
_GLUED_NUMBER = re.compile(r"(\(?\d\d?[.)])\d\S*|\d{3,}[+×÷=x*/-]\S*")
_SPACE = 0.7
"""In heights of the small letters."""
_SHORT_TAIL = 2
"""Words. So few after a question, as in "Agreed? Yes", may be an option."""


def find_cells(fragments: Sequence[Line], plan: Plan) -> list[Line]:
    """Row by row. Each fragment has one piece."""
    rows = (
        [cell for line in row for cell in _split(line, plan)]
        for row in find_rows([_spaced(x, plan) for x in fragments])
    )
    return [cell for row in rows for cell in _with_their_numbers(row, plan)]


def _spaced(line: Line, plan: Plan) -> Line:
    """The reader leaves spaces out of sums, even the one after a question's number."""
    first, *rest = line.pieces[0].words
    glued = _GLUED_NUMBER.fullmatch(first.text)
    if not glued or not (glued[1] or "=" in line.text):
        return line
    start = line.level._replace(
        right=min(word_boxes(line)[0].right, line.level.left + 5 * plan.letter)
    )
    inked = np.flatnonzero(plan.crop(plan.inks.printed, start).any(axis=0))
    gaps = np.diff(inked)
    if gaps.max(initial=0) < _SPACE * plan.inks.letter:
        return line
    digits = round((inked[gaps.argmax()] - inked[0]) / plan.inks.letter + 0.2)
    cut = len(glued[1]) if glued[1] else min(2, max(1, digits))
    middle = first.start + (first.stop - first.start) * cut / len(first.text)
    halves = (
        replace(first, text=first.text[:cut], stop=middle),
        replace(first, text=first.text[cut:], start=middle),
    )
    return with_words(line, [*halves, *rest])


def _split(line: Line, plan: Plan) -> Iterator[Line]:
    words, boxes = line.words, word_boxes(line)
    has_options = sum(bool(_LABEL.fullmatch(word.text)) for word in words) > 1
    for index in range(1, len(words)):
        apart = boxes[index].left - boxes[index - 1].right > _WIDE_GAP * line.level.height
        tail = words[index - 1].text[-1] in "?:" and len(words) - index <= _SHORT_TAIL
        tail &= any(in_one_row(box, line.level) for box in plan.boxes)
        labelled = has_options and _LABEL.fullmatch(words[index].text)
        if (apart or tail or labelled) and (halves := split_line(line, 0, index)):
            yield _trimmed(halves[0])
            yield from _split(_trimmed(halves[1]), plan)
            return
    yield line


def _trimmed(line: Line) -> Line:
    words = Box.around(word_boxes(line))
    left, right = max(words.left, line.level.left), min(words.right, line.level.right)
    if right <= left:
        return line
    scale = line.box.width / max(1e-6, line.level.width)
    box = line.box._replace(
        left=line.box.left + (left - line.level.left) * scale,
        right=line.box.right + (right - line.level.right) * scale,
    )
    return replace(line, box=box, level=line.level._replace(left=left, right=right))


def _with_their_numbers(row: Sequence[Line], plan: Plan) -> list[Line]:
    cells = [row[0]]
    for cell in row[1:]:
        last = cells[-1].level
        near = cell.level.left - last.right < _NUMBER_GAP * max(last.height, cell.level.height)
        beside_a_gap = any(last.right < x.centre[0] < cell.level.left for x in plan.in_row(last))
        is_text = not is_marker(cell) or (
            find_marker(cell.text).style[-1:] == ")" and len(cells) == 1
        )
        if is_marker(cells[-1]) and near and is_text and not beside_a_gap:
            cells[-1] = join_lines(cells[-1], cell)
        else:
            cells.append(cell)
    return cells


def is_marker(line: Line) -> bool:
    """A number or an option's letter, and nothing more."""
    marker = find_marker(line.text[: marks_start(line.text)])
    return (bool(marker.parts) and marker.length >= len(line.text)) or line.text in tuple("ABCDE")


def word_boxes(line: Line) -> list[Box]:
    """In the units of `level`. A line's box reaches a quarter of its height past its ink."""
    whole = line.level.grown(line.level.height / 4)
    scale = whole.width / max(1, line.box.width)
    boxes = []
    for piece in line.pieces:
        start, stop = piece.track.points[0][0], piece.track.points[-1][0]
        for word in (word for word in piece.words if not word.struck):
            left, right = (
                whole.left + (start + share * (stop - start) - line.box.left) * scale
                for share in (word.start, word.stop)
            )
            boxes.append(line.level._replace(left=left, right=right))
    return boxes


def with_words(line: Line, first: Sequence[Word] | None = None, added: Sequence[Word] = ()) -> Line:
    """With other words in its first piece, or more at the end of its last."""
    pieces = list(line.pieces)
    if first is not None:
        pieces[0] = replace(pieces[0], words=tuple(first))
    pieces[-1] = replace(pieces[-1], words=(*pieces[-1].words, *added))
    return replace(line, pieces=tuple(pieces))


def in_one_row(one: Box, other: Box) -> bool:
    return abs(one.centre[1] - other.centre[1]) < (one.height + other.height) / 4
