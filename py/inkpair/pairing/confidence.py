"""The chance that a pair is right: that it has its own lines, all of them, and they were read."""

import math

import numpy as np

from inkpair.document import TAGS, confidence_of
from inkpair.numbering.markers import marks_start
from inkpair.pairing.groups import Group
from inkpair.tagging.chain import Scores
from inkpair.tagging.tagger import Tagging

DOUBTFUL_PAIR = 0.7
_EVEN = 0.5


def evidence(group: Group, tagging: Tagging) -> Scores:
    """The terms that a CRF's `calibration` weighs."""
    members = group.question + group.answer
    following = range(max(members) + 1, len(tagging.tags))
    closing = next((index for index in following if tagging.tags[index] != "O"), members[-1])
    least = min(tagging.marginals[i, TAGS.index(tagging.tags[i])] for i in [*members, closing])
    parts = (
        [word for index in part for word in tagging.facts[index].line.words]
        for part in (group.question, group.answer)
        if part
    )
    # A blank's region may have a number and no question.
    legibility = min((confidence_of(x) for x in parts if x or not group.given), default=1)
    return np.array([1, _log_odds(least), _log_odds(legibility), group.guessed], float)


def confidence(group: Group, tagging: Tagging) -> float:
    chance = round(0.5 + 0.5 * math.tanh(evidence(group, tagging) @ tagging.calibration / 2), 3)
    return min(chance, _EVEN) if _may_have_lost_its_answer(group, tagging) else chance


def _may_have_lost_its_answer(group: Group, tagging: Tagging) -> bool:
    """It is unanswered, yet what follows it was set aside, and is neither marks nor a footer."""
    after = max(group.question, default=0) + 1
    if group.answer or group.given or after >= len(tagging.tags) or tagging.tags[after] != "O":
        return False
    line = tagging.facts[after]
    return line.line.figure is None and marks_start(line.text) > 0 and not line.at_edge


def _log_odds(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return math.log(chance / (1 - chance))
