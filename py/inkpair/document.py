"""What the machine read on a page, and what the teacher changed. This is all that is stored.

Coordinates are pixels of the page as its host decoded it, after `Page.turns`: x grows to the right
and y downwards, from the top left corner. The one exception is `Line.level`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, get_args

Tag = Literal["B-Q", "I-Q", "B-A", "I-A", "O"]
"""Begins a question, is inside one, begins an answer, is inside one, or is none of these."""
TAGS: tuple[Tag, ...] = get_args(Tag)

Reader = Literal[
    "pdf",
    "tesseract",
    "draft",
    "careful",
    "numerals",
    "hindi",
    "own",
    "blank",
    "mark",
    "field",
    "none",
]
"""Who read a piece. A "blank" piece has the words of the unfilled sheet, and a "mark" those of the
option that it chooses. A "field" was read as a number, a date, one of a list or a letter to a box.
It is "none" while handwriting waits for a model to be downloaded."""

Language = Literal["en", "hi", "bn"]

UNREAD = "[…]"
"""The word that stands for handwriting that no reader knows, such as Bangla's letters."""

Flag = Literal[
    "doubtful", "unanswered", "continues-missing-page", "number-guessed", "unread", "unclear-choice"
]
"""Why a pair needs the teacher's eye."""

Fault = Literal["blurred", "dark", "cut-off", "other-sheet", "misaligned", "stray-ink"]
"""What is wrong with a scan."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, width) * max(0, height)


@dataclass(frozen=True, slots=True)
class Track:
    """The band that a run of writing lies in, which may slant and curve."""

    points: tuple[tuple[float, float], ...]
    """Evenly spaced along its middle, in the direction of reading. There are at least two."""
    height: float

    @property
    def length(self) -> float:
        return math.dist(self.points[0], self.points[-1])


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: float
    """Where the word starts along its piece's track, from 0 to 1."""
    stop: float
    confidence: float
    suggestions: tuple[str, ...] = ()
    struck: bool = False
    """Crossed out by its writer, and so no part of the line's text."""


@dataclass(frozen=True, slots=True)
class Piece:
    """Writing that is read in one go: a margin number, a table cell, most often a whole line."""

    track: Track
    words: tuple[Word, ...]
    reader: Reader


@dataclass(frozen=True, slots=True)
class Pen:
    """How a line looks, whatever it says."""

    printed: float
    """The probability that it is print rather than handwriting."""
    colour: tuple[float, float, float]
    """Red, green and blue from 0 to 1, as on white paper in even light."""
    weight: float
    """The width of its strokes, in pixels."""

    @property
    def is_print(self) -> bool:
        return self.printed > 0.5

    @property
    def hue(self) -> tuple[float, float]:
        """How much bluer and how much redder than black the ink is, however dark it is."""
        red, green, blue = (1 - channel for channel in self.colour)
        darkness = max(0.15, (red + green + blue) / 3)
        return ((red + green) / 2 - blue) / darkness, (green - red) / darkness


@dataclass(frozen=True, slots=True)
class Given:
    """What a printed sheet shows a line to be. It outranks the CRF, and yields to the teacher."""

    tag: Tag
    number: str | None = None
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    pieces: tuple[Piece, ...]
    box: Box
    level: Box
    """Its place once the page is flat and level and its columns are stacked, in page widths."""
    pen: Pen
    figure: int | None = None
    """The index on its page of the figure that it lies in."""
    margin: float | None = None
    """The x of the paper's margin line beside it, if it has one, in the units of `level`."""
    given: Given | None = None

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for piece in self.pieces for word in piece.words if not word.struck)

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def awaits_reader(self) -> bool:
        return any(piece.reader == "none" for piece in self.pieces)

    @property
    def is_unread(self) -> bool:
        """In whole or in part, until the teacher types what it says."""
        return self.awaits_reader or any(word.text == UNREAD for word in self.words)


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing, or any other ink that no line covers."""

    box: Box
    after: int
    """How many of its page's lines come before it in reading order."""
    picture: str
    """A PNG, as a data URL."""


@dataclass(frozen=True, slots=True)
class Page:
    name: str
    width: int
    height: int
    lines: tuple[Line, ...]
    """In reading order. A second reading changes their words, never their number or order."""
    figures: tuple[Figure, ...] = ()
    turns: int = 0
    """Quarter turns clockwise that set its scan upright."""
    sheet: int | None = None
    """The index of the blank's page that it was read against."""
    faults: tuple[Fault, ...] = ()
    facing: int | None = None
    """A second page of the blank, where the scan is of two side by side."""

    @property
    def sheets(self) -> tuple[int, ...]:
        """Every page of the blank that it shows, in the order of its lines."""
        return tuple(sheet for sheet in (self.sheet, self.facing) if sheet is not None)

    @property
    def is_empty(self) -> bool:
        """Whether it has no ink at all, like the back of a sheet."""
        return not (self.lines or self.figures)

    @property
    def awaits_reader(self) -> bool:
        return any(line.awaits_reader for line in self.lines)


class LineId(NamedTuple):
    """A line of a script, by two indices from 0."""

    page: int
    line: int


@dataclass(frozen=True, slots=True)
class Edits:
    """The teacher's changes to one script. They outrank any reading, earlier or later."""

    tags: Mapping[LineId, Tag] = field(default_factory=dict)
    words: Mapping[LineId, tuple[Word, ...]] = field(default_factory=dict)


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def confidence_of(words: Sequence[Word]) -> float:
    """The mean over their characters."""
    length = sum(len(word.text) for word in words)
    return sum(len(word.text) * word.confidence for word in words) / max(1, length)
