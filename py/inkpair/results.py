"""What a user gets, derived from pages and edits. The JSON export is these types, key for key.

A box is in fractions of its page's width and height. Pages and lines are counted from 0.
"""

from dataclasses import dataclass
from typing import Literal

from inkpair.document import Box, Flag

Part = Literal["question", "answer", "figure"]

State = Literal["answered", "blank", "unread", "missing", "waiting"]
"""Answered, left blank, could not be read, on a page that may be missing, or not yet read."""


@dataclass(frozen=True, slots=True)
class Region:
    """One line of a pair."""

    page: int
    line: int
    box: Box
    part: Part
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
    paper_number: str | None = None
    """In a class, the number of the paper's question that this answers."""
    paper_question: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """One question of a class's paper."""

    number: str
    """Unique in its paper, as "2b". Where sections count afresh, the section leads: "B.2b"."""
    text: str = ""
    maximum: float | None = None


@dataclass(frozen=True, slots=True)
class Crop:
    page: int
    box: Box


@dataclass(frozen=True, slots=True)
class Answer:
    """All that one script has for one question of the paper."""

    number: str
    state: State
    text: str
    machine_text: str
    """What was read on the same lines, before the teacher's changes."""
    pairs: tuple[int, ...]
    """Indices into its script's pairs."""
    ink: tuple[Crop, ...]
    doubtful: bool
    """Whether it may belong to another question."""
    mark: float | None = None
    comment: str = ""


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
    student_id: str | None = None
    answers: tuple[Answer, ...] = ()
    """In a class, one for each question of the paper, in the paper's order."""
    total: float | None = None
    """The sum of the teacher's marks, if there are any."""


@dataclass(frozen=True, slots=True)
class Absentee:
    """A student on the roster to whom no script has been matched."""

    student: str
    student_id: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    format: int = 1
    scripts: tuple[Script, ...]
    errors: tuple[str, ...] = ()
    """A message for each file or page that could not be read."""
    paper: tuple[Question, ...] = ()
    absent: tuple[Absentee, ...] = ()
