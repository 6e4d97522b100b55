"""A filled sheet, read against its blank. What comes out is a page like any other."""

import math
from dataclasses import replace

from inkpair.document import (
    Box,
    Fault,
    Figure,
    Flag,
    Given,
    Line,
    Page,
    Pen,
    Piece,
    Reader,
    Tag,
    Track,
    Word,
)
from inkpair.engines import Scan
from inkpair.forms.alignment import align
from inkpair.forms.blank import Blank, BlankPage, Field
from inkpair.forms.choices import Marked, find_marks
from inkpair.forms.ink import lift_ink
from inkpair.forms.placing import place_page
from inkpair.forms.sharing import STRAY, share_out
from inkpair.forms.writing import Scribe, Written
from inkpair.reading.draft import Drafter

_PRINT = Pen(printed=1, colour=(0, 0, 0), weight=2)
_ALIGNED = 0.85
"""The share of the print in view that is found where it should be, on a page that lines up."""
_ALL_IN_VIEW = 0.97
_FIELD_IN_VIEW = 0.75
"""The white under a last question runs to the blank's margin, which a scan may well lack."""
_AROUND = 6
"""Letter heights around a field, within which print vouches for its alignment."""


async def read_filled(scan: Scan, blank: Blank, drafter: Drafter) -> Page | None:
    """None for a scan of some other sheet. `drafter.sheet` is the scan, cleaned."""
    alignment = align(drafter.sheet, blank)
    if not alignment:
        return None
    page, letter = blank.pages[alignment.sheet], alignment.pattern.letter
    ink = lift_ink(drafter.sheet.grey, alignment)
    inks = share_out(ink.blobs, [field.box for field in page.fields], letter)
    fields, marks = dict(enumerate(page.fields)), {}
    for at, field in fields.items():
        if field.kind == "choice" and field.options:
            marks[at], inks[at] = find_marks(ink, inks.get(at, []), field, letter)
    inks = {at: blobs for at, blobs in inks.items() if blobs}
    written = await Scribe(ink.grey, letter, drafter).read(inks, fields)

    shape = drafter.sheet.grey.shape
    hidden = [alignment.share_in_view(field.box, shape) < _FIELD_IN_VIEW for field in page.fields]
    unsure = [not alignment.holds_near(x.box.grown(_AROUND * letter)) for x in page.fields]
    composer = _Composer(page)
    for at, field in fields.items():
        composer.add(
            field, written.get(at, Written()), marks.get(at), trusted=not (hidden[at] or unsure[at])
        )
    stray = written.get(STRAY, Written())
    composer.finish(stray)
    checks: dict[Fault, bool] = {
        "cut-off": any(hidden) or bool(alignment.in_view.mean() < _ALL_IN_VIEW),
        "misaligned": bool(alignment.found[alignment.in_view].mean() < _ALIGNED),
        "stray-ink": STRAY in written,
    }
    faults = tuple(fault for fault, found in checks.items() if found)
    read = Page(
        scan.name,
        page.width,
        page.height,
        tuple(composer.lines),
        tuple(composer.figures),
        sheet=alignment.sheet,
        faults=faults,
    )
    return place_page(read, alignment.warp, shape)


class _Composer:
    """Sets a page's lines in order: each question, then its answer, with headings in between."""

    def __init__(self, page: BlankPage) -> None:
        self.width = page.width
        self.lines: list[Line] = []
        self.figures: list[Figure] = []
        taken = [
            box for x in page.fields for box in (x.label, x.box, *(o.box for o in x.options)) if box
        ]
        self.headings = [
            x for x in page.lines if not any(box.holds(*x.box.centre) for box in taken)
        ]

    def add(self, field: Field, written: Written, marked: Marked | None, *, trusted: bool) -> None:
        label = field.label or field.box
        self._add_headings(above=label.top)
        if field.role == "detail":
            self._add_detail(field, written)
            return
        flags: tuple[Flag, ...] = ()
        if not trusted:
            flags = ("doubtful",) if marked or written.lines or written.figures else ("unread",)
        if field.role == "answer":
            self.lines.append(
                self._line(field.question, label, Given("B-Q", field.number or None, flags))
            )
            self.lines += [
                self._line(x.text, x.box, Given("I-Q"))
                for x in field.options
                if field.kind == "choice"
            ]
        elif flags == ("unread",):
            self.lines.append(self._line("", field.box, Given(self._answer_tag(), flags=flags)))
        if marked:
            given = Given(self._answer_tag(), flags=("unclear-choice",) * marked.unclear)
            box = Box.around([marked.box, *(option.box for option in marked.options)])
            self.lines.append(
                self._line("; ".join(x.text for x in marked.options), box, given, "mark")
            )
        self._add_written(written, None)

    def finish(self, stray: Written) -> None:
        """Stray ink goes first, where no pair can claim its figures."""
        self._add_headings(above=math.inf)
        count = len(stray.lines)
        self.figures = [replace(figure, after=figure.after + count) for figure in self.figures]
        rest, self.lines = self.lines, []
        self._add_written(stray, "O")
        self.lines += rest

    def _answer_tag(self) -> Tag:
        tags = (line.given.tag for line in reversed(self.lines) if line.given)
        return "B-A" if next((tag for tag in tags if tag != "O"), "").endswith("Q") else "I-A"

    def _add_written(self, written: Written, tag: Tag | None) -> None:
        first, before = len(self.figures), len(self.lines)
        self.figures += [replace(figure, after=before + figure.after) for figure in written.figures]
        for line in written.lines:
            flags = line.given.flags if line.given else ()
            if line.figure is None:
                self.lines.append(
                    replace(line, given=Given(tag or self._answer_tag(), flags=flags))
                )
            else:
                self.lines.append(replace(line, figure=first + line.figure, given=Given("O")))

    def _add_detail(self, field: Field, written: Written) -> None:
        """On one line with its label, which is where a roster's names are looked for."""
        if field.question or written.lines:
            text = field.question.rstrip(": ") + ":" * bool(field.question)
            label = self._line(text, field.label or field.box, Given("O"))
            pieces = (*label.pieces, *(piece for line in written.lines for piece in line.pieces))
            box = Box.around(line.box for line in (label, *written.lines))
            pen = next((line.pen for line in written.lines), _PRINT)
            self.lines.append(
                replace(label, pieces=pieces, box=box, level=self._level(box), pen=pen)
            )
        self._add_written(Written(figures=tuple(replace(x, after=0) for x in written.figures)), "O")

    def _add_headings(self, above: float) -> None:
        due = [line for line in self.headings if line.box.centre[1] < above]
        self.lines += [self._line(line.text, line.box, Given("O")) for line in due]
        self.headings = [line for line in self.headings if line not in due]

    def _line(self, text: str, box: Box, given: Given, reader: Reader = "blank") -> Line:
        y, spelt = box.centre[1], text.split()
        words = tuple(
            Word(x, at / len(spelt), (at + 1) / len(spelt), 1) for at, x in enumerate(spelt)
        )
        piece = Piece(Track(((box.left, y), (box.right, y)), box.height), words, reader)
        return Line((piece,), box, self._level(box), _PRINT, given=given)

    def _level(self, box: Box) -> Box:
        return Box(*(round(edge / self.width, 4) for edge in box))
