"""The probability that a word of the draft is read rightly, by logistic regression."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import NamedTuple

DOUBTFUL_WORD = 0.8
"""The editor underlines a word whose confidence is below this."""
FILE_NAME = "confidence.json"
_LEAST_DOUBT = 1e-3


class Clues(NamedTuple):
    text: str
    rivalry: float
    """The share of the search's probability that goes to other letters."""
    inks: Sequence[float]
    """The log probability of each character, in the frame where it is first seen."""
    blur: float
    """How unsure the reader is over the word's frames, in nats."""
    known: bool
    cost: float
    """How unlikely a word it is, in nats."""


class Features(NamedTuple):
    bias: float
    rivalry: float
    log_rivalry: float
    faintest: float
    log_blur: float
    line_blur: float
    unknown: float
    cost: float
    log_length: float
    has_digit: float
    at_edge: float


def confidences(line: Sequence[Clues]) -> list[float]:
    odds = (sum(map(math.prod, zip(row, _weights(), strict=True))) for row in features_of(line))
    return [round(0.5 + math.tanh(each / 2) / 2, 3) for each in odds]


def features_of(line: Sequence[Clues]) -> list[Features]:
    return [
        Features(
            bias=1,
            rivalry=word.rivalry,
            log_rivalry=math.log(word.rivalry + _LEAST_DOUBT),
            faintest=min(word.inks),
            log_blur=math.log(word.blur + _LEAST_DOUBT),
            line_blur=math.log(fmean(each.blur / len(each.text) for each in line) + _LEAST_DOUBT),
            unknown=not word.known,
            cost=math.log1p(max(0, word.cost)),
            log_length=math.log(len(word.text)),
            has_digit=any(map(str.isdigit, word.text)),
            at_edge=at in (0, len(line) - 1),
        )
        for at, word in enumerate(line)
    ]


@cache
def _weights() -> Features:
    return Features(**json.loads((files(__package__) / FILE_NAME).read_bytes()))
