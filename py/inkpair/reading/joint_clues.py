"""What the joint reading weighs, as named numbers. Training finds a weight for each name."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from inkpair.document import text_of
from inkpair.reading.joint_hearing import Hearing, Option, Stretch

Clues = dict[str, float]

_USUAL_DOUBT = 0.15
_PRIOR_WORDS = 4
"""A hand is taken to be of the usual hardness as firmly as if this many words had shown it."""
_WORD = re.compile(r"\w{3,}")
_PROSE_MARKS = ".,;:!?'\"-"


class Hand(NamedTuple):
    """How hard each reader finds one writer: the log of its doubt of a word, against the usual."""

    draft: float
    trocr: float
    agreed: Counter[str]
    """The words that both readers have found in this hand, letter for letter."""


def hand_of(hearings: Iterable[Hearing]) -> Hand:
    stretches = [each for hearing in hearings for each in hearing.stretches if each.options]
    return Hand(
        draft=_hardness([word.confidence for each in stretches for word in each.draft]),
        trocr=_hardness([math.exp(each.second_option.trocr) for each in stretches]),
        agreed=Counter(word for each in stretches for word in _agreed(each)),
    )


def _agreed(stretch: Stretch) -> set[str]:
    return set(_WORD.findall(text_of(stretch.draft))) & set(_WORD.findall(stretch.second))


def _count_seen(text: str, stretch: Stretch, hand: Hand) -> int:
    here = _agreed(stretch)
    return sum(hand.agreed[word] > (word in here) for word in _WORD.findall(text))


def _hardness(confidences: Sequence[float]) -> float:
    doubt = _USUAL_DOUBT * _PRIOR_WORDS + sum(1 - confidence for confidence in confidences)
    return math.log(doubt / (len(confidences) + _PRIOR_WORDS) / _USUAL_DOUBT)


def option_clues(stretch: Stretch, hand: Hand) -> list[Clues]:
    """For each option: how far it lags the best with each judge, and what it does to the draft."""
    options, draft = stretch.options, stretch.options[0].text
    lags = {
        "ink": _lags([option.ink for option in options]),
        "loose ink": _lags([option.loose_ink for option in options]),
        "language": _lags([option.language for option in options]),
        "trocr": _lags([option.trocr + option.trocr_after for option in options]),
    }
    return [
        {
            **{f"{judge} lag": lag[index] / 4 for judge, lag in lags.items()},
            **{f"{judge} log lag": math.log1p(lag[index]) for judge, lag in lags.items()},
            **Counter(_changes(draft, option.text)),
            "unknown words": option.unknown,
            "seen elsewhere": _count_seen(option.text, stretch, hand),
            "is draft": option.text == draft,
            "is second": option.text == stretch.second,
            "trocr is sure": math.exp(option.trocr + option.trocr_after),
        }
        for index, option in enumerate(options)
    ]


def _lags(scores: Sequence[float]) -> list[float]:
    return [max(scores) - score for score in scores]


def _changes(draft: str, text: str) -> Iterator[str]:
    for edit in Levenshtein.editops(draft, text):
        old = draft[edit.src_pos] if edit.tag != "insert" else ""
        new = text[edit.dest_pos] if edit.tag != "delete" else ""
        if old.lower() == new.lower():
            yield "raises case" if new.isupper() else "lowers case"
            continue
        if old:
            yield f"takes {_kind(draft, edit.src_pos)}"
        if new:
            yield f"adds {_kind(text, edit.dest_pos)}"


def _kind(text: str, at: int) -> str:
    character = text[at]
    if character == " ":
        return "space" if text[at - 1].isalpha() and text[at + 1].isalpha() else "loose space"
    if character.isalnum():
        return "letter" if character.isalpha() else "digit"
    return "stop" if character == "." else "mark" if character in _PROSE_MARKS else "sign"


def setting_of(hearing: Hearing, hand: Hand) -> Clues:
    """What bears on whom to trust. Each part has its own weight for each of an option's clues."""
    return {
        "always": 1,
        "draft's doubt": hand.draft,
        "trocr's doubt": hand.trocr,
        "short": hearing.short,
    }


def word_clues(word: str, share: float, chosen: Option, stretch: Stretch, hand: Hand) -> Clues:
    """`share` is the probability of all the options that have this word."""
    drafted = [each.confidence for each in stretch.draft if each.text == word]
    draft_confidence = min((each.confidence for each in stretch.draft), default=0)
    in_second = letters_of(word) in map(letters_of, stretch.second.split())
    return {
        "always": 1,
        "share": _log_odds(share),
        "in draft": bool(drafted),
        "in second": in_second,
        "in both": bool(drafted) and in_second,
        "draft's confidence": _log_odds(drafted[0] if drafted else draft_confidence),
        "draft's confidence, if kept": _log_odds(drafted[0]) if drafted else 0,
        "ink": math.log1p(abs(chosen.loose_ink)),
        "trocr": math.log1p(abs(chosen.trocr)),
        "trocr after": math.log1p(abs(chosen.trocr_after)),
        "trocr's own": math.log1p(abs(stretch.second_option.trocr)),
        "unknown": chosen.unknown > 0,
        "seen elsewhere": _count_seen(word, stretch, hand) > 0,
        "length": math.log(len(word)),
        "one letter": len(letters_of(word)) == 1,
        "digits": any(map(str.isdigit, word)),
        "words in stretch": math.log(len(chosen.text.split())),
        "readers differ": Levenshtein.normalized_distance(
            letters_of(text_of(stretch.draft)), letters_of(stretch.second)
        ),
        "draft's doubt": hand.draft,
        "trocr's doubt": hand.trocr,
    }


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _log_odds(chance: float) -> float:
    return math.log((chance + 0.003) / (1.003 - chance))
