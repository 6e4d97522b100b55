"""The probability that a word of the draft is read rightly."""

from collections.abc import Sequence
from typing import NamedTuple

DOUBTFUL_WORD = 0.7
"""The editor underlines a word whose confidence is below this."""


class Clues(NamedTuple):
    text: str
    agreement: float
    inks: list[float]
    known: bool
    cost: float


def confidences(line: Sequence[Clues]) -> list[float]:
    return [word.agreement * min(word.inks) ** 0.25 for word in line]
