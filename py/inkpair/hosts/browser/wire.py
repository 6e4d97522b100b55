"""What passes between Python and the page, besides the document and result types."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

import cattrs

from inkpair.document import Edits, LineId, Tag, Word
from inkpair.results import Script

T = TypeVar("T")

Format = Literal["json", "csv", "pairs", "raw"]


@dataclass(frozen=True, slots=True)
class LineEdit:
    """What the teacher changed on one line."""

    page: int
    line: int
    tag: Tag | None = None
    words: tuple[Word, ...] | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """A script as the editor shows it."""

    script: Script
    tags: tuple[tuple[Tag, ...], ...]
    """For each line of each page."""
    corrected_words: tuple[str, ...]
    """From the lines that the teacher corrected, for the readers of later pages to expect."""


@dataclass(frozen=True, slots=True)
class Ground:
    """One thing that spoke for a line's tag or, with a weight below zero, against it."""

    text: str
    weight: float


@dataclass(frozen=True, slots=True)
class Explanation:
    probability: float
    grounds: tuple[Ground, ...]


# numpy's scalars pass for numbers everywhere but in `json`.
_converter = cattrs.Converter(detailed_validation=False)
_converter.register_unstructure_hook(float, float)
_converter.register_unstructure_hook(int, int)
_converter.register_unstructure_hook(bool, bool)


def encode(value: object) -> str:
    return json.dumps(_converter.unstructure(value))


def decode(text: str, kind: type[T]) -> T:
    return _converter.structure(json.loads(text), kind)


def gather_edits(changes: Iterable[LineEdit]) -> Edits:
    by_line = {LineId(change.page, change.line): change for change in changes}
    return Edits(
        tags={line: change.tag for line, change in by_line.items() if change.tag},
        words={line: change.words for line, change in by_line.items() if change.words is not None},
    )
