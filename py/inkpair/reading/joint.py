"""Choose between the readings of each stretch of ink, and say how sure the choice is."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise

from inkpair.document import Word, text_of
from inkpair.reading.beam import MOST_SUGGESTIONS
from inkpair.reading.joint_clues import Clues, Hand, hand_of, option_clues, setting_of, word_clues
from inkpair.reading.joint_hearing import Hearing, Option, Stretch
from inkpair.reading.joint_rules import fair_options

FILE_NAME = "joint.json"

Ranking = list[tuple[Option, float]]
"""Options with their probabilities, best first."""


@dataclass(frozen=True, slots=True)
class Judge:
    """Two linear models, which `inkpair.training.joint.train` fits."""

    choice: Mapping[str, Clues]
    """For each part of the setting, the weights of an option's clues."""
    confidence: Clues
    """The weights of a word's clues, in log odds that it is right."""

    def decide(self, hearings: Sequence[Hearing]) -> list[tuple[Word, ...]]:
        """The words of each line. The lines are all in one hand."""
        hand = hand_of(hearings)
        return [tuple(word for word, _ in self.weigh(hearing, hand)) for hearing in hearings]

    def weigh(self, hearing: Hearing, hand: Hand) -> Iterator[tuple[Word, Clues]]:
        """Each word, with the clues behind its confidence: none, if the draft simply stands."""
        for stretch, fair in zip(hearing.stretches, fair_options(hearing, hand), strict=True):
            if not any(fair):
                yield from ((word, {}) for word in stretch.draft)
                continue
            ranking = self._rank(stretch, fair, setting_of(hearing, hand), hand)
            for word in _words_of(stretch, ranking):
                share = sum(chance for each, chance in ranking if _has(each.text, word.text))
                clues = word_clues(word.text, share, ranking[0][0], stretch, hand)
                odds = math.exp(_dot(self.confidence, clues))
                yield replace(word, confidence=odds / (1 + odds)), clues

    def _rank(self, stretch: Stretch, fair: Sequence[bool], setting: Clues, hand: Hand) -> Ranking:
        scores = [
            sum(factor * _dot(self.choice[part], clues) for part, factor in setting.items())
            if may
            else -math.inf
            for may, clues in zip(fair, option_clues(stretch, hand), strict=True)
        ]
        weights = [math.exp(score - max(scores)) for score in scores]
        chances = [weight / sum(weights) for weight in weights]
        return sorted(zip(stretch.options, chances, strict=True), key=lambda pair: -pair[1])


@cache
def shipped_judge() -> Judge:
    return Judge(**json.loads((files(__package__) / FILE_NAME).read_bytes()))


def _dot(weights: Clues, clues: Clues) -> float:
    return sum(weights.get(name, 0) * value for name, value in clues.items())


def _has(text: str, word: str) -> bool:
    """Case and punctuation apart."""
    return set(re.findall(r"\w+", word.lower())) <= set(re.findall(r"\w+", text.lower()))


def _words_of(stretch: Stretch, ranking: Ranking) -> list[Word]:
    """The best option's words. The reader that lost comes first among their suggestions."""
    chosen, *others = (option.text for option, _ in ranking)
    rivals = [text.split() for text in (text_of(stretch.draft), stretch.second, *others)]
    words = _place(chosen.split(), stretch.draft)
    return [
        replace(word, suggestions=_suggestions(word, index, len(words), rivals))
        for index, word in enumerate(words)
    ]


def _place(texts: Sequence[str], draft: Sequence[Word]) -> list[Word]:
    if len(texts) == len(draft):
        return [replace(word, text=text) for word, text in zip(draft, texts, strict=True)]
    start, stop = (draft[0].start, draft[-1].stop) if draft else (0, 1)
    ends = list(accumulate(map(len, texts), initial=0))
    places = [start + (stop - start) * end / max(1, ends[-1]) for end in ends]
    return [Word(text, *bounds, 0) for text, bounds in zip(texts, pairwise(places), strict=True)]


def _suggestions(word: Word, index: int, count: int, rivals: list[list[str]]) -> tuple[str, ...]:
    """What each rival has in the word's place, where that can be told."""
    texts = [
        " ".join(rival) if count == 1 else rival[index]
        for rival in rivals
        if count in (1, len(rival))
    ]
    distinct = dict.fromkeys([*texts[:2], *word.suggestions, *texts[2:]])
    return tuple(text for text in distinct if text not in ("", word.text))[:MOST_SUGGESTIONS]
