"""Which of a question's options, or of its own words, the student has marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkpair.document import UNREAD, Box, Line, Pen, Piece, Track, Word
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import Mask
from inkpair.numbering.markers import marks_start
from inkpair.worksheets.cells import in_one_row, word_boxes
from inkpair.worksheets.closeup import fill, grown
from inkpair.worksheets.marks import judge_marks
from inkpair.worksheets.options import Option
from inkpair.worksheets.plan import Plan

# In heights of the print's small letters.
_GAP = 0.3
_LARGEST_TICK = 6
_TICK_REACH = 4
_TALLEST_LETTER = 1.9
_HUGGED, _TOUCHED = 0.45, 0.25
"""Shares of a stroke's length: near print, and on it, as the tops of capitals are."""
_SHORT_OPTION = 3
"""Words."""
_MARKED_BY_HAND = Pen(0, (0.1, 0.1, 0.1), 2)


@dataclass(frozen=True, slots=True)
class Choice:
    anchor: Line
    """The last of the print that offers it."""
    answer: Line
    several: bool
    unclear: bool


@dataclass(frozen=True, slots=True)
class _Offer:
    """An option in the closeup's pixels."""

    words: tuple[Word, ...]
    box: Box
    target: Box


class Marks:
    """The writer's strokes in clusters, from which those that mark an option are taken."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._letter = plan, plan.inks.letter
        inks = plan.inks
        # A long ring's sides, and an underline, are straight enough to pass for ruling.
        short = [line for line in inks.ruling.lines if self._hugs_print(line.box)]
        self._ink = inks.written | (inks.ruling.solid & paint(short, inks.written.shape))
        self._reach = round(_GAP * self._letter)
        self._free = find_blobs(grown(self._ink, self._reach))
        self._taken: list[Blob] = []

    @property
    def writing(self) -> Mask:
        """What was written, other than marks."""
        return self._plan.inks.written & ~paint(self._taken, self._ink.shape)

    def _hugs_print(self, rule: Box) -> bool:
        left, top, right, bottom = (max(0, round(edge)) for edge in rule)
        reach = round(1.3 * self._letter)
        near = self._plan.inks.printed[max(0, top - reach) : bottom + reach, left:right]
        touching = self._plan.inks.printed[max(0, top - 1) : bottom + 1, left:right]
        return bool(near.any(axis=0).mean() > _HUGGED and touching.any(axis=0).mean() < _TOUCHED)

    def _box(self, cluster: Blob) -> Box:
        return cluster.box.grown(-self._reach)

    def are_written_beside(self, options: Sequence[Option]) -> bool:
        """Then they are parts of a question, each with its own answer."""
        boxes = [self._plan.in_closeup(option.lines[-1].level) for option in options]
        rooms = [
            box._replace(left=box.right + self._letter, right=box.right + 25 * self._letter)
            for box in boxes
        ]
        clusters = [self._box(x) for x in self._free if x.box.height > 1.5 * self._letter]
        answered = sum(any(room.holds(*box.centre) for box in clusters) for room in rooms)
        in_a_column = not any(in_one_row(boxes[0], box) for box in boxes[1:])
        return in_a_column and answered > max(1, len(options) / 2)

    def among_options(self, options: Sequence[Option]) -> Choice | None:
        offers = [
            _Offer(
                tuple(word for line in option.lines for word in line.words),
                self._plan.in_closeup(Box.around([option.words, option.target])),
                self._plan.in_closeup(option.target),
            )
            for option in options
        ]
        marks = [x for x in self._free if any(self._may_mark(x, offer) for offer in offers)]
        anchor = options[-1].lines[-1]
        return self._judge(marks, offers, anchor) or self._suspect(offers, anchor)

    def _suspect(self, offers: Sequence[_Offer], anchor: Line) -> Choice | None:
        """A small stroke through one option's letter is for the teacher to confirm."""
        doubtful = self._plan.inks.doubtful
        odd = [offer for offer in offers if any(map(offer.target.overlap, doubtful))]
        if len(odd) != 1:
            return None
        level = self._plan.level(odd[0].box)
        return Choice(
            anchor, _line_of(odd, level, self._plan.on_page(level)), several=False, unclear=True
        )

    def among_words(self, cells: Sequence[Line]) -> Iterator[Choice]:
        """Any word may be ringed. One that is set out as an option may be underlined or ticked."""
        for cell in (cell for cell in cells if marks_start(cell.text)):
            words = list(self._words_of(cell))
            rings = [x for x in self._free if any(self._rings(x, word.box) for word, _ in words)]
            ringed = [word for word, _ in words if any(self._rings(x, word.box) for x in rings)]
            offers = [word for word, is_offered in words if is_offered]
            if words and not offers and len(bare_options(cell, cells)) > 1:
                offers = [_joined([word for word, _ in words])]
            if ringed:
                runs = ([x for x in ringed if self._rings(ring, x.box)] for ring in rings)
                choice = self._judge(rings, [_joined(run) for run in runs], cell)
                choice = choice and replace(choice, several=choice.several and bool(offers))
            else:
                lines = [x for x in self._free if any(self._underlines(x, y.box) for y in offers)]
                choice = self._judge(lines, offers, cell)
            if choice:
                yield choice

    def _words_of(self, cell: Line) -> Iterator[tuple[_Offer, bool]]:
        """Each word, and whether a slash sets it off as an option."""
        text, at = cell.text, 0
        for word, level in zip(cell.words, word_boxes(cell), strict=True):
            box = self._plan.in_closeup(level)
            for part in re.finditer(r"[^/()\[\]]*\w[^/()\[\]]*", word.text):
                left, right = (box.left + box.width * end / len(word.text) for end in part.span())
                own = box._replace(left=left, right=right)
                before, after = text[: at + part.start()], text[at + part.end() :]
                by_a_slash = before.rstrip().endswith("/") or after.lstrip().startswith("/")
                offer = _Offer((replace(word, text=part[0]),), own, own)
                yield offer, by_a_slash and part[0][0].isalpha()
            at += len(word.text) + 1

    def _may_mark(self, cluster: Blob, offer: _Offer) -> bool:
        box, letter = self._box(cluster), self._letter
        is_a_letter = max(box.width, box.height) < _TALLEST_LETTER * letter
        if is_a_letter and offer.box.holds(*box.centre) and not offer.target.holds(*box.centre):
            return False  # a printed X or O
        if offer.target.overlap(box) and box.width < offer.box.width + _LARGEST_TICK * letter:
            return True
        in_row = offer.box.top < box.bottom and box.centre[1] < offer.box.bottom
        near = (
            offer.box.left - _TICK_REACH * letter
            < box.left
            < offer.box.right + _TICK_REACH * letter
        )
        is_tick = box.width < _LARGEST_TICK * letter and not self._is_in_writing(cluster)
        on_words = self._rings(cluster, offer.box) or self._underlines(cluster, offer.box)
        through = offer.box.holds(*box.centre) and box.height < 2 * offer.box.height
        return on_words or through or (in_row and near and is_tick)

    def _is_in_writing(self, cluster: Blob) -> bool:
        box = cluster.box
        row = box._replace(left=box.left - self._letter, right=box.right + self._letter)
        others = (
            x.box for x in self._free if x is not cluster and x.box.height > 1.5 * self._letter
        )
        on_a_rule = self._plan.is_on_a_rule(self._plan.level(self._box(cluster)))
        return on_a_rule or any(row.overlap(x) and in_one_row(box, x) for x in others)

    def _rings(self, cluster: Blob, word: Box) -> bool:
        x, y = word.centre
        if not cluster.box.grown(-self._reach - self._letter / 3).holds(x, y):
            return False
        over = cluster.rows[(cluster.starts <= x) & (x < cluster.stops)] - y
        clear = self._reach + 0.55 * self._letter
        return bool(over.size and over.min() < -clear and over.max() > clear)

    def _underlines(self, cluster: Blob, word: Box) -> bool:
        box = self._box(cluster)
        under = word._replace(top=word.centre[1], bottom=word.bottom + self._letter)
        fits = min(word.width / 2, 3 * self._letter) < box.width < word.width + 4 * self._letter
        return (
            fits
            and under.holds(*box.centre)
            and box.height < min(1.5 * self._letter, box.width / 2.5)
        )

    def _judge(
        self, marks: Sequence[Blob], offers: Sequence[_Offer], anchor: Line
    ) -> Choice | None:
        if not marks:
            return None
        room = Box.around(mark.box for mark in marks)
        left, top, right, bottom = map(int, room)
        ink = (self._ink & paint(marks, self._ink.shape))[top:bottom, left:right]
        boxes = [offer.box.moved(-left, -top) for offer in offers]
        targets = [offer.target.moved(-left, -top) for offer in offers]
        rows = fill([box.grown(-0.05 * box.height) for box in boxes], ink.shape)
        verdict = judge_marks(ink, boxes, targets, self._letter, mixed=rows)
        if not (verdict.chosen or verdict.unclear):
            return None
        used = [
            x
            for x in marks
            if np.any(paint([x], self._ink.shape)[top:bottom, left:right] & verdict.used)
        ]
        self._taken += used
        self._free = [x for x in self._free if not any(x is mark for mark in used)]
        chosen = [offers[index] for index in verdict.chosen]
        level = self._plan.level(Box.around([*map(self._box, used), *(x.box for x in chosen)]))
        answer = _line_of(chosen, level, self._plan.on_page(level))
        return Choice(anchor, answer, len(chosen) > 1, verdict.unclear)


def bare_options(cell: Line, cells: Sequence[Line]) -> list[Line]:
    """Short cells side by side are options, even with no letter or box: these are the cell's."""
    row = [x for x in cells if in_one_row(x.level, cell.level)]
    short = [
        x for x in row if len(x.words) <= _SHORT_OPTION and not re.search(r"[?:=]|\.$", x.text)
    ]
    return short if cell in short else []


def _joined(words: Sequence[_Offer]) -> _Offer:
    box = Box.around(word.box for word in words)
    return _Offer(tuple(word for offer in words for word in offer.words), box, box)


def _line_of(chosen: Sequence[_Offer], level: Box, box: Box) -> Line:
    words: list[Word] = []
    for offer in chosen:
        words[-1:] = [replace(word, text=word.text + ";") for word in words[-1:]]
        words += [replace(word, start=0, stop=1) for word in offer.words]
    track = Track(((box.left, box.centre[1]), (box.right, box.centre[1])), box.height)
    piece = Piece(track, tuple(words) or (Word(UNREAD, 0, 1, 0),), "mark")
    return Line((piece,), box, level, _MARKED_BY_HAND)
