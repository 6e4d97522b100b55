"""A filled page's lines in order: each question, then its answer, with headings in between."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.document import UNREAD, Box, Figure, Flag, Given, Line, Pen, Piece, Tag, Track, Word
from inkpair.forms.blank import BlankPage, Field
from inkpair.forms.choices import Marked
from inkpair.forms.writing import Written

_PRINT = Pen(printed=1, colour=(0, 0, 0), weight=2)
_DOUBTED = 0.3
"""The most confidence that a detail in doubt keeps. It makes no pair, which could be flagged."""


@dataclass(frozen=True, slots=True)
class Filling:
    """What was found in one field."""

    field: Field
    written: Written
    marked: Marked | None
    is_sure: bool = True
    """Whether that can be trusted to be all."""

    @property
    def is_empty(self) -> bool:
        return not (self.written or self.marked)


def compose(
    page: BlankPage, fillings: Sequence[Filling], stray: Written
) -> tuple[tuple[Line, ...], tuple[Figure, ...]]:
    """Stray ink goes first, where it is part of no pair on its page."""
    composer = _Composer(page)
    composer.add_written(stray, "O")
    for filling in fillings:
        composer.add_headings(above=(filling.field.label or filling.field.box).top)
        if filling.field.role == "detail":
            composer.add_detail(filling)
        else:
            composer.add_answer(filling)
    composer.add_headings(above=math.inf)
    return tuple(composer.lines), tuple(composer.figures)


class _Composer:
    def __init__(self, page: BlankPage) -> None:
        self.width = page.width
        self.lines: list[Line] = []
        self.figures: list[Figure] = []
        taken = [box for field in page.fields for box in (field.label, field.box) if box]
        self.headings = [x for x in page.lines if not any(b.holds(*x.box.centre) for b in taken)]

    def add_headings(self, above: float) -> None:
        due = [line for line in self.headings if line.box.centre[1] < above]
        self.lines += [self._printed(line.text, line.box, Given("O")) for line in due]
        self.headings = [line for line in self.headings if line not in due]

    def add_detail(self, filling: Filling) -> None:
        """On one line with its label, which is where a roster's names are looked for."""
        field, written = filling.field, filling.written
        text = field.question.rstrip(": ") + ":" * bool(field.question)
        label = self._printed(text, field.label or field.box, Given("O"))
        values = [self._marked(field, filling.marked)] if filling.marked else []
        values += written.lines
        if not filling.is_sure or any(line.given and line.given.flags for line in values):
            values = [_doubted(line) for line in values]
        if text or values:
            pieces = tuple(piece for line in (label, *values) for piece in line.pieces)
            box = Box.around(line.box for line in (label, *values))
            pen = written.lines[0].pen if written.lines else _PRINT
            self.lines.append(Line(pieces, box, self._level(box), pen, given=Given("O")))
        self.figures += [replace(figure, after=len(self.lines)) for figure in written.figures]

    def add_answer(self, filling: Filling) -> None:
        field = filling.field
        doubt: Flag = "unread" if filling.is_empty else "doubtful"
        flags = () if filling.is_sure else (doubt,)
        if field.role == "answer":
            given = Given("B-Q", field.number or None, flags)
            self.lines.append(self._printed(field.question, field.label or field.box, given))
            options = field.options if field.is_choice else ()
            self.lines += [self._printed(x.text, x.box, Given("I-Q")) for x in options]
        elif flags:
            self.lines.append(self._printed("", field.box, Given(self._answer_tag(), flags=flags)))
        if filling.marked:
            self.lines.append(self._marked(field, filling.marked))
        self.add_written(filling.written, None)

    def add_written(self, written: Written, tag: Tag | None) -> None:
        first, before = len(self.figures), len(self.lines)
        self.figures += [replace(figure, after=before + figure.after) for figure in written.figures]
        for line in written.lines:
            if line.figure is None:
                flags = line.given.flags if line.given else ()
                line = replace(line, given=Given(tag or self._answer_tag(), flags=flags))
            else:
                line = replace(line, figure=first + line.figure, given=Given("O"))
            self.lines.append(line)

    def _answer_tag(self) -> Tag:
        tags = (line.given.tag for line in reversed(self.lines) if line.given)
        return "B-A" if next((tag for tag in tags if tag != "O"), "").endswith("Q") else "I-A"

    def _marked(self, field: Field, marked: Marked) -> Line:
        """One word, whose suggestions are the options, so that the teacher can pick another."""
        text = "; ".join(option.text for option in marked.options) or UNREAD
        others = tuple(option.text for option in field.options if option.text != text)
        word = Word(text, 0, 1, 0 if marked.unclear else 1, others)
        box = Box.around([marked.box, *(option.box for option in marked.options)])
        given = Given(self._answer_tag(), flags=("unclear-choice",) if marked.unclear else ())
        piece = Piece(_along(box), (word,), "mark")
        return Line((piece,), box, self._level(box), _PRINT, given=given)

    def _printed(self, text: str, box: Box, given: Given) -> Line:
        spelt = text.split()
        words = (Word(x, at / len(spelt), (at + 1) / len(spelt), 1) for at, x in enumerate(spelt))
        piece = Piece(_along(box), tuple(words), "blank")
        return Line((piece,), box, self._level(box), _PRINT, given=given)

    def _level(self, box: Box) -> Box:
        return Box(*(round(edge / self.width, 4) for edge in box))


def _doubted(line: Line) -> Line:
    def doubt(piece: Piece) -> Piece:
        words = (replace(x, confidence=min(x.confidence, _DOUBTED)) for x in piece.words)
        return replace(piece, words=tuple(words))

    return replace(line, pieces=tuple(map(doubt, line.pieces)))


def _along(box: Box) -> Track:
    return Track(((box.left, box.centre[1]), (box.right, box.centre[1])), box.height)
