"""Tagging a script: features once, then a decoding for each change that the teacher makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import TAGS, UNREAD, LineId, Page, Tag
from inkpair.tagging.chain import Scores
from inkpair.tagging.crf import Crf, shipped_crf
from inkpair.tagging.facts import Facts, gather_facts
from inkpair.tagging.features import local_features
from inkpair.tagging.habits import habit_features

_FULL_LINE = 0.3
"""Page widths. So much unread handwriting is shown in a pair, whatever the CRF makes of it."""
_MOST_REASONS = 5
_ANSWER_TAGS = [TAGS.index("B-A"), TAGS.index("I-A")]


@dataclass(frozen=True, slots=True)
class Tagging:
    """Parallel sequences, with an entry for every line of the script in reading order."""

    ids: tuple[LineId, ...]
    tags: tuple[Tag, ...]
    marginals: Scores
    """Shape (lines, tags)."""
    facts: Sequence[Facts]
    calibration: Scores


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    weight: float
    """How much more the feature speaks for the tag than for the best other one, in nats."""


class Tagger:
    def __init__(self, pages: Sequence[Page], crf: Crf | None = None) -> None:
        self._crf = crf or shipped_crf()
        self._ids = tuple(
            LineId(number, index)
            for number, page in enumerate(pages)
            for index in range(len(page.lines))
        )
        self._places = {line: place for place, line in enumerate(self._ids)}
        self._facts = gather_facts(pages)
        self._given = {
            line: facts.line.given.tag
            for line, facts in zip(self._ids, self._facts, strict=True)
            if facts.line.given
        }
        self._asking = _print_of_filled_sheets(self._facts)
        self._unread = [x.text == UNREAD and x.box.width > _FULL_LINE for x in self._facts]
        local, glance = local_features(self._facts), self._crf.glance
        self._features = all_features(self._facts, local, glance.marginals(glance.score(local)))
        self._scores = self._crf.final.score(self._features)

    def decode(self, fixed: Mapping[LineId, Tag] | None = None) -> Tagging:
        """The likeliest tags among those that agree with the `fixed` ones, then the given ones."""
        scores = self._scores.copy()
        scores[np.ix_(self._asking, _ANSWER_TAGS)] = -np.inf
        scores[self._unread, TAGS.index("O")] = -np.inf
        for line, tag in {**self._given, **(fixed or {})}.items():
            place = self._places[line]
            scores[place] = np.where(np.array(TAGS) == tag, self._scores[place], -np.inf)
        chain = self._crf.final
        tags = tuple(TAGS[index] for index in chain.best_path(scores))
        return Tagging(self._ids, tags, chain.marginals(scores), self._facts, self._crf.calibration)

    def explain(self, line: LineId, tag: Tag) -> list[Reason]:
        """The features that speak most for this tag, against its closest rival."""
        place, chosen, chain = self._places[line], TAGS.index(tag), self._crf.final
        ranked = np.argsort(-chain.marginals(self._scores)[place])
        rival = next(index for index in ranked if index != chosen)
        reasons = [
            Reason(name, round(float(weights[chosen] - weights[rival]), 2))
            for name in chain.known(self._features[place])
            for weights in [chain.weights[chain.rows[name]]]
        ]
        reasons.sort(key=lambda reason: -reason.weight)
        return [reason for reason in reasons[:_MOST_REASONS] if reason.weight > 0]


def _print_of_filled_sheets(facts: Sequence[Facts]) -> list[bool]:
    """Where the answers are by hand, no print is one."""
    filled = {x.page for x in facts if x.line.given and x.line.given.tag == "B-A"}
    return [x.page in filled and x.line.pen.is_print for x in facts]


def all_features(
    facts: Sequence[Facts], local: Sequence[Sequence[str]], glanced: Scores
) -> list[list[str]]:
    habits = habit_features(facts, local, glanced)
    return [[*near, *far] for near, far in zip(local, habits, strict=True)]
