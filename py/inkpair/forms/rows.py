"""A blank page's tokens in reading order, row by row and column by column.

Lengths are in letter heights.
"""

from collections.abc import Sequence
from itertools import pairwise, permutations

from inkpair.document import Box
from inkpair.forms.blank import Print
from inkpair.forms.furniture import Furniture
from inkpair.forms.pixels import crop, distance, encloses
from inkpair.forms.tables import find_tables
from inkpair.forms.tokens import (
    Check,
    Phrase,
    Row,
    Slot,
    Table,
    Token,
    box_slots,
    is_next_letter_box,
    line_slots,
    make_phrases,
    opens_question,
)
from inkpair.numbering.markers import find_marker

_SAME_ROW = 0.9
_SMALLEST_LETTER_BOX = 1.8
_CAPTION_WORDS = 4
_GUTTER = 1.2
"""How far to the left of a second column's number its gutter is looked for."""


def read_rows(words: Sequence[Print], furniture: Furniture) -> list[Row]:
    letter = furniture.letter
    tables = find_tables(furniture.cells, words, furniture.checks, letter)

    def is_free(box: Box) -> bool:
        return not any(table.box.holds(*box.centre) for table in tables)

    words = [word for word in words if is_free(word.box)]
    small = [*filter(is_free, furniture.checks)]
    letter_boxes = {
        box
        for pair in permutations(small, 2)
        if is_next_letter_box(*pair, letter) and pair[0].width > _SMALLEST_LETTER_BOX * letter
        for box in pair
        if box not in furniture.bubbles
    }
    boxes = [cell for cell in furniture.cells if is_free(cell) and _is_empty(cell, furniture)]
    others: list[Token] = [
        *line_slots([*filter(is_free, furniture.rules)], words, letter),
        *box_slots([*boxes, *letter_boxes], letter),
        *(Check(box) for box in small if box not in letter_boxes),
        *tables,
    ]
    phrases = make_phrases(words, others, furniture.cells, letter)
    return _lift_captions(_by_columns([*phrases, *others], letter), letter)


def _is_empty(cell: Box, furniture: Furniture) -> bool:
    inside = (*furniture.rules, *furniture.checks, *furniture.cells)
    if any(box != cell and encloses(cell, box) for box in inside):
        return False
    return bool((crop(furniture.bare, cell.grown(-3)) < 128).sum() < furniture.letter)


def _by_columns(tokens: Sequence[Token], letter: float) -> list[Row]:
    """Where numbered questions stand side by side, one column is read before the next."""
    numbers = sorted((token.box for token in tokens if opens_question(token)), key=lambda x: x.top)
    for number in numbers:
        gutter = number.left - _GUTTER * letter
        across = [x.box for x in tokens if x.box.left < gutter < x.box.right]
        top = max((box.bottom for box in across if box.top < number.bottom), default=0)
        bottom = min((box.top for box in across if box.top >= number.bottom), default=float("inf"))
        beside = [box for box in numbers if box.right < gutter and top < box.centre[1] < bottom]
        if beside and top < number.centre[1]:
            top = min(beside[0].top, number.top) - letter
            parts: list[list[Token]] = [[], [], [], []]
            for token in tokens:
                x, y = token.box.centre
                parts[0 if y < top else 3 if y > bottom else 1 + (x > gutter)].append(token)
            return [row for part in parts for row in _by_columns(part, letter)]
    return _by_rows(tokens, letter)


def _by_rows(tokens: Sequence[Token], letter: float) -> list[Row]:
    starts = [token.words[0].box for token in tokens if isinstance(token, Phrase)]
    rows: list[Row] = []
    first = 0.0
    for y, token in sorted(((_level(x, starts, letter), x) for x in tokens), key=lambda x: x[0]):
        if not rows or y - first > _SAME_ROW * letter:
            rows.append([])
            first = y
        rows[-1].append(token)
    return [sorted(row, key=lambda token: token.box.left) for row in rows]


def _level(token: Token, starts: Sequence[Box], letter: float) -> float:
    """A slot is in the row of the words that lead up to it, however it is set beside them."""
    box = token.box
    if isinstance(token, Phrase):
        return token.words[0].box.centre[1]
    if not isinstance(token, Slot):
        return box.top if isinstance(token, Table) else box.centre[1]
    top = box.bottom - 2 * letter if token.is_line else box.top
    beside = [word for word in starts if top < word.centre[1] < box.bottom]
    if leading := [word for word in beside if word.left < box.left] or beside:
        return min(leading, key=lambda word: distance(word, box)).centre[1]
    return box.bottom - letter if token.is_line else min(box.centre[1], box.top + 2 * letter)


def _lift_captions(rows: list[Row], letter: float) -> list[Row]:
    """A short label under its line, as "Signature" often is, goes before it."""
    for row, below in pairwise(rows):
        pairs = list(zip(below, row, strict=False))
        if len(row) == len(below) and all(_is_caption(*pair, letter) for pair in pairs):
            row[:] = [token for pair in pairs for token in pair]
            below.clear()
    return [row for row in rows if row]


def _is_caption(phrase: Token, line: Token, letter: float) -> bool:
    return (
        isinstance(phrase, Phrase)
        and isinstance(line, Slot)
        and line.is_line
        and len(phrase.words) <= _CAPTION_WORDS
        and not (find_marker(phrase.text).length or phrase.text.endswith(("?", ".", "]")))
        and line.box.left - letter < phrase.box.left < phrase.box.right < line.box.right + letter
        and phrase.box.top - line.box.bottom < _SAME_ROW * letter
    )
