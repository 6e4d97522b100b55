"""The chance that a pair is right: that it has its own lines, all of them, and they were read."""

import math

import numpy as np

from inkpair.document import TAGS, confidence_of
from inkpair.pairing.groups import Group
from inkpair.tagging.chain import Scores
from inkpair.tagging.tagger import Tagging

DOUBTFUL_PAIR = 0.7


def evidence(group: Group, tagging: Tagging) -> Scores:
    """The terms that a CRF's `calibration` weighs."""
    members = group.question + group.answer
    following = range(max(members) + 1, len(tagging.tags))
    closing = next((index for index in following if tagging.tags[index] != "O"), members[-1])
    least = min(tagging.marginals[i, TAGS.index(tagging.tags[i])] for i in [*members, closing])
    legibility = min(
        confidence_of([word for index in part for word in tagging.facts[index].line.words])
        for part in (group.question, group.answer)
        if part
    )
    return np.array([1, _log_odds(least), _log_odds(legibility), group.guessed], float)


def confidence(group: Group, tagging: Tagging) -> float:
    return round(0.5 + 0.5 * math.tanh(evidence(group, tagging) @ tagging.calibration / 2), 3)


def _log_odds(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return math.log(chance / (1 - chance))
