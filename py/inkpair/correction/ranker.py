"""Ranks each suspect token's candidates in their context."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import NamedTuple, Self

import numpy as np

from inkpair.correction.candidates import Candidate, propose
from inkpair.correction.confusions import Confusions
from inkpair.correction.forest import Forest
from inkpair.correction.suspects import is_protected, is_suspect, rarest_frequency
from inkpair.engines import Tensor
from inkpair.language.letters import letter_runs
from inkpair.language.lexicon import english
from inkpair.language.line_model import line_model

FILE_NAME = "corrector.npz"
_REMEMBERED_TOKENS = 50_000
_NO_RIVAL = 20.0
"""In nats: the lead of a candidate that is the only one."""
_CLEAN_TOKENS_ASSUMED = 20
"""Added to a text when its damage is judged, so that one odd word does not damn a short one."""


class Choice(NamedTuple):
    text: str
    probability: float


class Row(NamedTuple):
    """One candidate for the token at one place, as the forest sees it."""

    at: int
    text: str
    features: tuple[float, ...]


class Proposer:
    """Finds and describes the candidates of a text. Training shares it with `Corrector`."""

    def __init__(self, confusions: Confusions) -> None:
        self._confusions = confusions
        remember = lru_cache(_REMEMBERED_TOKENS)
        self._propose: Callable[[str], list[Candidate]] = remember(
            partial(propose, confusions=confusions)
        )
        self._cost = remember(line_model().cost)

    def rows(self, tokens: Sequence[str], suspects: Container[int]) -> list[Row]:
        candidates = [
            self._propose(token) if at in suspects and not is_protected(token) else []
            for at, token in enumerate(tokens)
        ]
        guesses = [*map(self._guess, tokens, candidates)]
        damage = self._damage(tokens, guesses)
        as_seen, as_guessed = Counter(map(_key, tokens)), Counter(map(_key, guesses))
        rows = []
        for at, (token, offered) in enumerate(zip(tokens, candidates, strict=True)):
            around = guesses[at - 1] if at else "", guesses[at + 1] if at + 1 < len(tokens) else ""
            fits = [_fit(candidate.text, *around) for candidate in offered]
            costs = [candidate.cost - fit for candidate, fit in zip(offered, fits, strict=True)]
            for rank, candidate in enumerate(offered):
                context = (
                    damage,
                    fits[rank],
                    fits[rank] - _fit(token, *around),
                    min(costs[:rank] + costs[rank + 1 :], default=costs[rank] + _NO_RIVAL)
                    - costs[rank],
                    as_seen[_key(token)],
                    as_seen[_key(candidate.text)],
                    as_guessed[_key(candidate.text)],
                )
                rows.append(Row(at, candidate.text, candidate.features + context))
        return rows

    def suspects(self, tokens: Sequence[str]) -> set[int]:
        """The places of the tokens that look misread, for when the OCR gives no confidence."""
        odd = {
            token for token in set(tokens) if token in self._confusions.tokens or is_suspect(token)
        }
        return {at for at, token in enumerate(tokens) if token in odd}

    def _guess(self, token: str, offered: Sequence[Candidate]) -> str:
        """What a token probably is, to serve as its neighbours' context."""
        return offered[0].text if offered and offered[0].cost < self._cost(token) else token

    @staticmethod
    def _damage(tokens: Sequence[str], guesses: Sequence[str]) -> float:
        """The share of unknown words that a slip explains. In clean text, odd words are meant."""
        explained = sum(
            guess != token and not rarest_frequency(token)
            for token, guess in zip(tokens, guesses, strict=True)
        )
        return explained / (len(tokens) + _CLEAN_TOKENS_ASSUMED)


@dataclass(frozen=True)
class Corrector:
    proposer: Proposer
    forest: Forest

    @classmethod
    def from_tables(cls, tables: dict[str, Tensor]) -> Self:
        confusions = Confusions(**json.loads(tables["confusions"].tobytes()))
        return cls(Proposer(confusions), Forest(*(tables[name] for name in Forest._fields)))

    def rank(self, tokens: Sequence[str], suspects: Container[int]) -> dict[int, list[Choice]]:
        """For the place of each token that has candidates, those candidates, best first."""
        rows = self.proposer.rows(tokens, suspects)
        if not rows:
            return {}
        chances = self.forest.probabilities(np.array([row.features for row in rows], np.float32))
        choices = defaultdict(list)
        for at in np.argsort(-chances, kind="stable").tolist():
            choices[rows[at].at].append(Choice(rows[at].text, float(chances[at])))
        return dict(choices)


@cache
def shipped_corrector() -> Corrector:
    with (files(__package__) / FILE_NAME).open("rb") as file, np.load(file) as tables:
        return Corrector.from_tables(dict(tables))


def _key(token: str) -> str:
    return token.strip(".,;:()\"'").lower()


def _fit(text: str, before: str, after: str) -> float:
    """How much likelier than usual, in nats, a text is between two others."""
    lexicon = english()
    runs = letter_runs(text) or [""]
    last, first = (letter_runs(before) or [""])[-1], (letter_runs(after) or [""])[0]
    pairs = ((last, runs[0]), (runs[-1], first))
    return sum(lexicon.pair_gain(lexicon.index(one), lexicon.index(two)) for one, two in pairs)
