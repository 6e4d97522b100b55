"""A blank page as rows of phrases, slots to write in, and options to mark.

Lengths are in letter heights.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from inkpair.document import Box
from inkpair.forms.blank import Field, Option, Print
from inkpair.forms.pixels import distance, share_columns
from inkpair.numbering.markers import find_marker

_SAME_ROW = 0.9
_PHRASE_GAP = 2.6
_HAND = 3.2
"""The height that handwriting takes above a line."""
_LETTER_BOX = 5
_CAPTION_WORDS = 4
_OPTION_LABEL = re.compile(r"\(?([a-hA-H])\)|([A-H])\.")


@dataclass(frozen=True, slots=True)
class Phrase:
    words: tuple[Print, ...]
    cell: Box | None = None
    """The smallest closed rectangle around it."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in self.words)


@dataclass(frozen=True, slots=True)
class Slot:
    """A place that is printed for writing in: a line, a box or a row of letter boxes."""

    box: Box
    is_line: bool = False
    cells: int = 0


@dataclass(frozen=True, slots=True)
class Check:
    box: Box


@dataclass(frozen=True, slots=True)
class Table:
    box: Box
    fields: tuple[Field, ...]


Token = Phrase | Slot | Check | Option | Table
Row = list[Token]


def cell_around(box: Box, cells: Sequence[Box]) -> Box | None:
    around = [cell for cell in cells if cell != box and cell.holds(*box.centre)]
    around = [cell for cell in around if cell.width * cell.height > box.width * box.height]
    return min(around, key=lambda cell: cell.width * cell.height, default=None)


def make_slots(
    rules: Sequence[Box], boxes: Sequence[Box], above: Sequence[Box], letter: float
) -> list[Slot]:
    """`boxes` are empty. A line's slot reaches up as far as a hand writes, or to what is `above`."""
    slots = list(_join_letter_boxes(boxes, letter))
    for rule in rules:
        y = rule.centre[1]
        over = [
            x.bottom
            for x in (*above, *rules)
            if x.bottom < y - 1 and share_columns(x, rule.grown(-letter))
        ]
        top = max([y - _HAND * letter, *over])
        if y - top > letter:
            slots.append(Slot(Box(rule.left, top, rule.right, y + letter / 3), is_line=True))
    return slots


def _join_letter_boxes(boxes: Sequence[Box], letter: float) -> Iterator[Slot]:
    runs: list[list[Box]] = []
    for box in sorted(boxes):
        run = next((run for run in runs if is_next_letter_box(run[-1], box, letter)), None)
        if run:
            run.append(box)
        else:
            runs.append([box])
    return (Slot(Box.around(run), cells=len(run) * (len(run) > 1)) for run in runs)


def is_next_letter_box(one: Box, other: Box, letter: float) -> bool:
    return (
        max(one.width, one.height) < _LETTER_BOX * letter
        and one.width < 1.4 * one.height
        and max(abs(one.top - other.top), abs(one.width - other.width)) < letter / 2
        and -1 <= other.left - one.right < letter
    )


def make_rows(
    words: Sequence[Print], others: Sequence[Token], cells: Sequence[Box], letter: float
) -> list[Row]:
    """Rows from top to bottom, each from left to right."""
    phrases = [Phrase((word,), cell_around(word.box, cells)) for word in words]
    rows = [_join_words(row, letter) for row in _gather(phrases, others, letter)]
    tokens = _fill_cells([token for row in rows for token in row], cells, letter)
    return _gather([x for x in tokens if isinstance(x, Phrase)], others, letter)


def _gather(phrases: Sequence[Phrase], others: Sequence[Token], letter: float) -> list[Row]:
    placed: list[tuple[float, Token]] = [(x.words[0].box.centre[1], x) for x in phrases]
    placed += [(_height_of(token, phrases, letter), token) for token in others]
    rows: list[Row] = []
    first = -letter
    for y, token in sorted(placed, key=lambda entry: entry[0]):
        if not rows or y - first > _SAME_ROW * letter:
            rows.append([])
            first = y
        rows[-1].append(token)
    return [sorted(row, key=lambda token: token.box.left) for row in rows]


def _height_of(token: Token, phrases: Sequence[Phrase], letter: float) -> float:
    """A slot is in the row of the words that lead up to it, however it is set beside them."""
    box = token.box
    if isinstance(token, Table):
        return box.top
    is_line = isinstance(token, Slot) and token.is_line
    top = box.bottom - 2 * letter if is_line else box.top
    beside = [x.words[0].box for x in phrases if top < x.words[0].box.centre[1] < box.bottom]
    beside = [x for x in beside if x.left < box.left] or beside
    if isinstance(token, Slot) and beside:
        near = min(beside, key=lambda x: distance(x, box))
        return near.centre[1]
    return box.bottom - letter if is_line else min(box.centre[1], box.top + 2 * letter)


def _join_words(row: Row, letter: float) -> Row:
    joined: Row = row[:1]
    for token in row[1:]:
        last = joined[-1]
        if isinstance(last, Phrase) and isinstance(token, Phrase) and _runs_on(last, token, letter):
            joined[-1] = replace(last, words=last.words + token.words)
        else:
            joined.append(token)
    return [part for x in joined for part in (_split_options(x) if isinstance(x, Phrase) else [x])]


def _runs_on(one: Phrase, other: Phrase, letter: float) -> bool:
    is_marker = find_marker(one.text).length >= len(one.text) or len(one.text) == 1
    reach = _PHRASE_GAP * letter * (2 if is_marker else 1)
    return one.cell == other.cell and other.box.left - one.box.right < reach


def _split_options(phrase: Phrase) -> list[Phrase]:
    """Options may be set no further apart than words. Their letters give them away."""
    labels = [
        (at, ord((found[1] or found[2]).lower()))
        for at, word in enumerate(phrase.words)
        if (found := _OPTION_LABEL.fullmatch(word.text))
    ]
    in_order = len(labels) > 1 and all(b - a == 1 < j - i for (i, a), (j, b) in pairwise(labels))
    cuts = sorted({0, len(phrase.words), *(at for at, _ in labels if in_order)})
    return [replace(phrase, words=phrase.words[start:stop]) for start, stop in pairwise(cuts)]


def _fill_cells(tokens: Sequence[Token], cells: Sequence[Box], letter: float) -> list[Token]:
    """A table's cell that holds nothing but words is one phrase, over however many lines."""
    filled = list(tokens)
    for cell in cells:
        inside = [token for token in filled if cell.holds(*token.box.centre)]
        phrases = [token for token in inside if isinstance(token, Phrase)]
        in_row = any(
            abs(x.top - cell.top) < letter and 0 < distance(x, cell) < letter for x in cells
        )
        if (
            in_row
            and len(phrases) == len(inside) > 1
            and not any(find_marker(x.text).parts for x in phrases[1:])
        ):
            filled = [token for token in filled if token not in inside]
            filled.append(Phrase(tuple(word for x in phrases for word in x.words), cell))
    return filled


def lift_captions(rows: Sequence[Row], letter: float) -> list[Row]:
    """A short label under its line, as "Signature" often is, goes before it."""
    lifted = [list(row) for row in rows]
    for row, below in pairwise(lifted):
        if len(row) == len(below) and all(
            _is_caption(*x, letter) for x in zip(row, below, strict=True)
        ):
            row[:] = [token for pair in zip(below, row, strict=True) for token in pair]
            below.clear()
    return [row for row in lifted if row]


def _is_caption(line: Token, phrase: Token, letter: float) -> bool:
    return (
        isinstance(line, Slot)
        and isinstance(phrase, Phrase)
        and len(phrase.words) <= _CAPTION_WORDS
        and phrase.text[0].isalpha()
        and not (find_marker(phrase.text).length or phrase.text.endswith(("?", ".")))
        and line.is_line
        and line.box.left - letter < phrase.box.left < phrase.box.right < line.box.right + letter
        and phrase.box.top - line.box.bottom < 0.9 * letter
    )


def stack_columns(rows: Sequence[Row], letter: float) -> list[Row]:
    """Where numbered questions stand side by side, one column is read before the next."""
    for at, row in enumerate(rows):
        for token in row[1:]:
            if not (
                opens_question(token)
                and any(x.box.right < token.box.left - letter for x in row[:1])
            ):
                continue
            gutter = token.box.left - 1.2 * letter
            crossed = [any(x.box.left < gutter < x.box.right for x in each) for each in rows]
            start = max((i + 1 for i in range(at) if crossed[i]), default=0)
            stop = next((i for i in range(at, len(rows)) if crossed[i]), len(rows))
            start = next((i for i in range(start, at) if any(map(opens_question, rows[i]))), at)
            sides = [
                [
                    part
                    for each in rows[start:stop]
                    if (part := [x for x in each if (x.box.left < gutter) == side])
                ]
                for side in (True, False)
            ]
            if stop > at and any(opens_question(each[0]) for each in sides[0]):
                parts = (*sides, rows[stop:])
                return [*rows[:start], *(x for part in parts for x in stack_columns(part, letter))]
    return list(rows)


def opens_question(token: Token) -> bool:
    return isinstance(token, Phrase) and bool(re.match(r"Q\w*\W{0,2}\d|\d+[.)](?!\d)", token.text))
