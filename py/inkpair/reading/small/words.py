"""Word beam search: what a small reader's evidence spells, with or without a dictionary."""

import math
import unicodedata
from dataclasses import dataclass

import numpy as np

from inkpair.reading.small.decoding import Evidence
from inkpair.reading.small.dictionary import Dictionary

LANGUAGE_WEIGHT = 0.7
"""The power to which the dictionary's probabilities are raised beside the ink's."""
CHARACTER_BONUS = 1.5
"""In nats. It offsets what the dictionary charges for a letter, which would favour dropping one."""
CLEAR_INK = 0.8
"""A spelling that the ink alone makes this likely is the writer's, in the dictionary or not."""
_FIT = 0.1
"""The power of the ink's probability in a confidence: the best of bad readings is still bad."""
_SUGGESTIONS = 3
_WORTH_SUGGESTING = 0.002


@dataclass(frozen=True, slots=True)
class Spelling:
    text: str
    """In NFC."""
    score: float
    """In nats, of ink and language together, to compare ways of cutting a line."""
    confidence: float
    suggestions: tuple[str, ...]


def spell_word(evidence: Evidence, dictionary: Dictionary | None) -> Spelling:
    def language(text: str, *, finished: bool) -> float:
        if dictionary is None:
            return 0
        known = dictionary.log_probability(text, finished=finished)
        return LANGUAGE_WEIGHT * known + CHARACTER_BONUS * len(text)

    texts = evidence.search(lambda start: math.exp(language(start, finished=False)))
    texts = list(dict.fromkeys([*texts, evidence.best_path()]))
    inks = evidence.log_likelihoods(texts)
    scores = inks + [language(text, finished=True) for text in texts]
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    best = int(inks.argmax() if inks.max() > math.log(CLEAR_INK) else scores.argmax())
    others = [
        texts[at] for at in np.argsort(-shares) if at != best and shares[at] > _WORTH_SUGGESTING
    ]
    return Spelling(
        text=_composed(texts[best]),
        score=float(scores.max()),
        confidence=float(shares[best] * np.exp(_FIT * inks[best])),
        suggestions=tuple(map(_composed, filter(None, others)))[:_SUGGESTIONS],
    )


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
