"""What a user gets, derived from pages and edits. The JSON export is these types, key for key.

A box is in fractions of its page's width and height. Pages and lines are counted from 0.
"""

from dataclasses import dataclass
from typing import Literal

from inkpair.document import Box

Flag = Literal["doubtful", "unanswered", "continues-missing-page", "number-guessed", "unread"]


@dataclass(frozen=True, slots=True)
class Region:
    """One line of a pair."""

    page: int
    line: int
    box: Box
    part: Literal["question", "answer", "figure"]
    start: int
    """The pair has the line's text from this character on. What comes before is its marker."""
    stop: int
    """What comes from this character on, such as "[2 marks]", is left out too."""


@dataclass(frozen=True, slots=True)
class Picture:
    page: int
    box: Box
    text: str
    """The words inside the drawing."""
    picture: str
    """A PNG, as a data URL."""


@dataclass(frozen=True, slots=True)
class Pair:
    number: str | None
    question: str
    answer: str
    confidence: float
    flags: tuple[Flag, ...]
    regions: tuple[Region, ...]
    figures: tuple[Picture, ...]


@dataclass(frozen=True, slots=True)
class Other:
    """A line or figure in no pair: a heading, a page number, a teacher's mark."""

    page: int
    line: int | None
    box: Box
    text: str
    picture: str | None = None


@dataclass(frozen=True, slots=True)
class Script:
    student: str | None
    pages: tuple[str, ...]
    """The name of each page."""
    pairs: tuple[Pair, ...]
    other: tuple[Other, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    format: int = 1
    scripts: tuple[Script, ...]
    errors: tuple[str, ...] = ()
    """A message for each file or page that could not be read."""
