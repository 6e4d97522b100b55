"""What is measured about each line of a script, against its own page and its own writer."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from statistics import median
from typing import TypedDict

from inkpair.document import Box, Line, Page, Word, confidence_of
from inkpair.numbering.markers import Marker, find_marker, marks_start
from inkpair.numbering.readings import Reading, readings_of
from inkpair.numbering.sequence import Candidate
from inkpair.worksheets.labels import is_sum

Hue = tuple[float, float]
_BODY_WORDS = 4
"""Lines of this many words show where a page's text really lies."""
_NEARBY = 5
"""Lines to either side that give the local margin, which drifts down a tilted photograph."""
_EDGE_LINES = 8


@dataclass(frozen=True, slots=True)
class Frame:
    """A page's own measures, in page widths."""

    text: Box
    margin: float
    """Where words usually start."""
    height: float
    pitch: float
    weight: float


@dataclass(frozen=True, slots=True)
class Facts:
    line: Line
    page: int
    frame: Frame
    down: float
    """How far down its page it is, from 0 to 1."""
    text: str
    marker: Marker
    readings: tuple[Reading, ...]
    body: str
    """The text without its marker and marks."""
    indent: float
    """In line heights from where the nearby lines' text starts. A margin number is negative."""
    hue: Hue
    repeated: bool
    """Whether another page has the same words near the same edge."""

    @property
    def box(self) -> Box:
        return self.line.level

    def further_in(self, other: "Facts") -> float:
        """How many line heights right of the other it starts."""
        if self.page == other.page:
            return (self.box.left - other.box.left) / self.frame.height
        return self.offset - other.offset

    @property
    def is_clear(self) -> bool:
        """Specks and the edge of the facing page are read as characters, but seldom surely."""
        return confidence_of(self.line.words) > 0.85

    @property
    def is_verbatim(self) -> bool:
        """A blank gave it its words or number, or a mark did, so none of its text is a marker."""
        numbered = self.line.given is not None and self.line.given.number is not None
        return numbered or any(piece.reader in ("blank", "mark") for piece in self.line.pieces)

    @property
    def at_edge(self) -> bool:
        return _at_edge(self.down)

    @property
    def lead(self) -> float:
        """Line heights from its first ink to its first word."""
        return (_text_left(self.line) - self.box.left) / self.frame.height

    @property
    def offset(self) -> float:
        """Line heights from its page's margin line or, with none, from where its text starts."""
        margin = self.frame.margin if self.line.margin is None else self.line.margin
        return (self.box.left - margin) / self.frame.height

    def as_candidate(self, index: int, gain: float | None) -> Candidate:
        confidence = confidence_of(self.line.words[:1])
        return Candidate(index, self.readings, confidence, self.offset, gain)

    def reworded(self, words: tuple[Word, ...]) -> "Facts":
        """The same line with the teacher's words in it, which settle any doubt about them."""
        given = self.line.given and replace(self.line.given, flags=())
        line = replace(self.line, pieces=(replace(self.line.pieces[0], words=words),), given=given)
        return replace(self, line=line, **_wording(line))

    @property
    def is_aside(self) -> bool:
        """A label or a speck, which lines look past to find their neighbours."""
        speck = len(self.text) < 3 and not self.marker.length and self.box.width < 0.06
        off_text = self.box.left > self.frame.text.right and len(self.text) < 3
        off_text &= not self.is_clear
        speck |= marks_start(self.text) == 0
        return self.line.figure is not None or speck or off_text or self.repeated


def gather_facts(pages: Sequence[Page]) -> list[Facts]:
    repeated = _repeated(pages)
    facts = []
    for number, page in enumerate(pages):
        if page.lines:
            frame = _frame(page.lines)
            indents = _indents(page.lines, frame)
            facts += [
                _facts(line, number, page, frame, indent, (number, index) in repeated)
                for index, (line, indent) in enumerate(zip(page.lines, indents, strict=True))
            ]
    return facts


class _Wording(TypedDict):
    text: str
    marker: Marker
    readings: tuple[Reading, ...]
    body: str


def _wording(line: Line) -> _Wording:
    text = line.text
    if not (end := marks_start(text)) or (line.pen.is_print and is_sum(text)):
        return _Wording(text=text, marker=find_marker(""), readings=(), body=text[:end])
    marker = find_marker(text)
    readings = readings_of(line.words)
    garbled = next((r.length for r in readings if r.style.startswith("Q")), 0)
    body = text[marker.length or garbled : end].strip()
    return _Wording(text=text, marker=marker, readings=readings, body=body)


def _facts(
    line: Line, number: int, page: Page, frame: Frame, indent: float, repeated: bool
) -> Facts:
    down = line.box.centre[1] / page.height
    return Facts(
        line,
        number,
        frame,
        down,
        indent=indent,
        hue=line.pen.hue,
        repeated=repeated,
        **_wording(line),
    )


def _body(lines: Sequence[Line]) -> Sequence[Line]:
    return [line for line in lines if len(line.words) >= _BODY_WORDS] or lines


def _frame(lines: Sequence[Line]) -> Frame:
    body = _body(lines)
    height = median(line.level.height for line in body)
    steps = [b.level.centre[1] - a.level.centre[1] for a, b in pairwise(lines)]
    steps = sorted(step for step in steps if step > 0.6 * height)
    pitch = min(steps[len(steps) // 3], 2.5 * height) if steps else 1.3 * height
    weight = median(line.pen.weight for line in body)
    lefts = sorted(map(_text_left, body))
    text = Box.around(line.level for line in body)
    return Frame(text, lefts[len(lefts) // 4], height, pitch, max(weight, 0.1))


def _text_left(line: Line) -> float:
    """Where its words start: after its marker, and after any ink that was not read."""
    skipped = len(line.text[: find_marker(line.text).length].split())
    placed = ((piece.track, word) for piece in line.pieces for word in piece.words)
    track, word = next(islice(placed, skipped, None), (None, None))
    if track is None or word is None:
        return line.level.left
    x = track.points[0][0] + word.start * (track.points[-1][0] - track.points[0][0])
    return line.level.left + max(0, x - line.box.left) * line.level.width / max(1, line.box.width)


def _indents(lines: Sequence[Line], frame: Frame) -> list[float]:
    """A table's further cells start nowhere near the margin, and say nothing of it."""
    lefts = [
        left if len(line.words) > 2 and (left := _text_left(line)) < frame.margin + 0.15 else None
        for line in lines
    ]
    indents = []
    for index, line in enumerate(lines):
        around = lefts[max(0, index - _NEARBY) : index] + lefts[index + 1 : index + 1 + _NEARBY]
        near = sorted([left for left in around if left is not None] + [frame.margin])
        indents.append((line.level.left - near[len(near) // 3]) / frame.height)
    return indents


def _at_edge(down: float) -> bool:
    """Where headers, footers and page numbers are."""
    return not 0.13 < down < 0.88


def _repeated(pages: Sequence[Page]) -> set[tuple[int, int]]:
    places: dict[tuple[str, bool], list[tuple[int, int]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for index, line in enumerate(page.lines):
            y = line.box.centre[1] / page.height
            at_edge = min(index, len(page.lines) - index) < _EDGE_LINES and _at_edge(y)
            letters = re.sub(r"[\W\d]", "", line.text.casefold())[:16]
            if at_edge and len(letters) > 2 and not find_marker(line.text).length:
                places[letters, y < 0.5].append((number, index))
    return {place for same in places.values() if same[0][0] != same[-1][0] for place in same}
