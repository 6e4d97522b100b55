"""What a blank page is made of: phrases, slots to write in, check boxes and tables.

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

_PHRASE_GAP = 2.6
"""A wider gap parts two phrases. A question's number may stand twice as far from its words."""
_HAND = 3.2
"""The height that handwriting takes above a line."""
_LARGEST_LETTER_BOX = 5.5
_OPTION_LABEL = re.compile(r"\(?([a-hA-H])\)|([A-H])\.")
_QUESTION_NUMBER = re.compile(r"Q\w*\W{0,2}\d|\d+[.)](?!\d)")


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


def opens_question(token: Token) -> bool:
    return isinstance(token, Phrase) and _QUESTION_NUMBER.match(token.text) is not None


def line_slots(rules: Sequence[Box], words: Sequence[Print], letter: float) -> Iterator[Slot]:
    """Each reaches up as far as a hand writes. A line with no room above it is an ornament."""
    ceilings = [*rules, *(word.box for word in words)]
    for rule in rules:
        y, middle = rule.centre[1], rule.grown(-letter)
        over = [box.bottom for box in ceilings if box.bottom < y - 1 and share_columns(box, middle)]
        top = max([y - _HAND * letter, *over])
        if y - top > letter:
            yield Slot(Box(rule.left, top, rule.right, y + letter / 3), is_line=True)


def box_slots(boxes: Sequence[Box], letter: float) -> Iterator[Slot]:
    """Small boxes in a row are one slot, with a box for each letter."""
    runs: list[list[Box]] = []
    for box in sorted(boxes):
        if run := next((run for run in runs if is_next_letter_box(run[-1], box, letter)), None):
            run.append(box)
        else:
            runs.append([box])
    return (Slot(Box.around(run), cells=len(run) if run[1:] else 0) for run in runs)


def is_next_letter_box(one: Box, other: Box, letter: float) -> bool:
    return (
        max(one.width, one.height) < _LARGEST_LETTER_BOX * letter
        and one.width < 1.4 * one.height
        and max(abs(one.top - other.top), abs(one.width - other.width)) < letter / 2
        and -1 <= other.left - one.right < 0.4 * one.width
    )


def make_phrases(
    words: Sequence[Print], others: Sequence[Token], cells: Sequence[Box], letter: float
) -> list[Phrase]:
    phrases: list[Phrase] = []
    for word in sorted(words, key=lambda word: word.box.left):
        around = (cell for cell in cells if cell.holds(*word.box.centre))
        cell = min(around, key=lambda cell: cell.width * cell.height, default=None)
        for at, phrase in reversed(list(enumerate(phrases))):
            if phrase.cell == cell and _runs_on(phrase, word, others, letter):
                phrases[at] = Phrase((*phrase.words, word), cell)
                break
        else:
            phrases.append(Phrase((word,), cell))
    parts = [part for phrase in phrases for part in _split_options(phrase)]
    return _join_cells(parts, others, cells, letter)


def _runs_on(phrase: Phrase, word: Print, others: Sequence[Token], letter: float) -> bool:
    last = phrase.words[-1].box
    if abs(last.centre[1] - word.box.centre[1]) > max(last.height, word.box.height) / 2:
        return False
    is_marker = len(phrase.text) <= max(1, find_marker(phrase.text).length)
    between = last._replace(left=last.right, right=word.box.left)
    is_near = -letter < between.width < _PHRASE_GAP * letter * (2 if is_marker else 1)
    middle = between.centre
    return is_near and not (between.width > letter and any(x.box.holds(*middle) for x in others))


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


def _join_cells(
    phrases: list[Phrase], others: Sequence[Token], cells: Sequence[Box], letter: float
) -> list[Phrase]:
    """A table's cell that holds nothing but words is one phrase, over however many lines."""
    for cell in cells:
        inside = sorted((x for x in phrases if x.cell == cell), key=lambda x: x.box.top)
        has_neighbour = any(
            abs(other.top - cell.top) < letter and 0 < distance(other, cell) < letter
            for other in cells
        )
        is_plain = not any(find_marker(phrase.text).parts for phrase in inside[1:])
        if inside and has_neighbour and is_plain and not any(x.box.overlap(cell) for x in others):
            whole = Phrase(tuple(word for phrase in inside for word in phrase.words), cell)
            phrases = [whole, *(phrase for phrase in phrases if phrase.cell != cell)]
    return phrases
