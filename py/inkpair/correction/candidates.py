"""What a suspect token may have been, whatever its context."""

import math
from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from rapidfuzz.distance import JaroWinkler, Levenshtein

from inkpair.correction.confusions import Confusions
from inkpair.correction.suspects import core_span, garbage_signs, rarest_frequency
from inkpair.language.letters import letter_runs
from inkpair.language.lexicon import english
from inkpair.language.line_model import line_model
from inkpair.language.neighbours import english_neighbours, skeleton

_LONGEST_TOKEN = 30
_MOST_COMPARED = 12
_MOST_KEPT = 4
_ROUGH_EDIT_COST = 6.0
"""In nats: enough to shortlist by, before the real slips are priced."""
_TINY = 1e-10


class Candidate(NamedTuple):
    text: str
    """The whole token, with the punctuation around it."""
    cost: float
    """In nats: how unlikely the text is, and how unlikely to be misread as the token."""
    features: tuple[float, ...]


def propose(token: str, confusions: Confusions) -> list[Candidate]:
    """The likeliest few, best first."""
    if len(token) > _LONGEST_TOKEN:
        return []
    texts = {*confusions.tokens.get(token, ()), *_respellings(token, confusions)} - {token}
    model = line_model()
    best = nsmallest(
        _MOST_KEPT,
        ((_slip_cost(text, token, confusions) + model.cost(text), text) for text in texts),
    )
    own = _describe_token(token, confusions)
    own_cost = model.cost(token)
    return [
        Candidate(text, cost, (*own, own_cost - cost, *_compare(text, token, confusions)))
        for cost, text in best
    ]


def _slip_cost(text: str, token: str, confusions: Confusions) -> float:
    """A token that is known to stand for a text is one slip, however unlike the two are."""
    cost = sum(confusions.costs(text, token))
    share = confusions.tokens.get(token, {}).get(text)
    return min(cost, _ROUGH_EDIT_COST - math.log(share)) if share else cost


def _respellings(token: str, confusions: Confusions) -> Iterator[str]:
    start, stop = core_span(token)
    if not letter_runs(token):
        return
    yield from _respell(token, start, stop, confusions)
    # A last letter is often read as a colon or a bracket.
    if token[stop : stop + 1] not in ("", ",", "."):
        yield from _respell(token, start, stop + 1, confusions)


def _respell(token: str, start: int, stop: int, confusions: Confusions) -> Iterator[str]:
    seen, lexicon = token[start:stop], english()
    shape = skeleton(seen)

    def rough_cost(word: str) -> float:
        edits = Levenshtein.distance(skeleton(word), shape)
        return edits * _ROUGH_EDIT_COST - math.log(lexicon.frequency(word))

    near = english_neighbours().near([seen, *confusions.undoings(seen)])
    for word in nsmallest(_MOST_COMPARED, near, key=rough_cost):
        yield token[:start] + _in_case_of(seen, word) + token[stop:]


def _in_case_of(seen: str, word: str) -> str:
    capitals = sum(map(str.isupper, seen))
    if capitals > max(1, sum(map(str.islower, seen))):
        return word.upper()
    return word.capitalize() if seen[0].isupper() else word


def _describe_token(token: str, confusions: Confusions) -> tuple[float, ...]:
    runs = letter_runs(token)
    letters = sum(map(len, runs))
    return (
        len(token),
        letters,
        sum(map(str.isdigit, token)),
        sum(map(str.isupper, token)),
        math.log(rarest_frequency(token) + _TINY),
        sum(map(english().spelling_cost, runs)) / (letters + 1),
        sum(confusions.tokens.get(token, {}).values()),
        *garbage_signs(token),
    )


def _compare(text: str, token: str, confusions: Confusions) -> tuple[float, ...]:
    costs = confusions.costs(text, token)
    return (
        Levenshtein.distance(text, token),
        Levenshtein.distance(skeleton(text), skeleton(token)),
        JaroWinkler.similarity(text, token),
        len(text) - len(token),
        sum(costs),
        max(costs),
        confusions.tokens.get(token, {}).get(text, 0.0),
        math.log(rarest_frequency(text) + _TINY),
    )
