"""How likely a line of writing is, a character at a time. No text is impossible.

A run of letters is a dictionary word, a word known from this exam, or anything else, spelt by
the letter n-grams. Case, digits and signs are judged by their kind alone, so that which digit or
which sign it is stays with the ink. The allowances for markers and formulae are added on top, so
the probabilities rank readings but do not quite sum to 1.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from inkpair.language.letters import EDGE, Kind, base_letter, kind_of, symbol_of
from inkpair.language.lexicon import english
from inkpair.language.openings import Marker, follow_marker
from inkpair.numbering.markers import ROMANS

UNKNOWN_SHARE = 0.1
"""Of a script's words: misspellings, names, initials, variables and halves of broken words."""
KNOWN_SHARE = 0.1
"""Of a script's words, shared evenly among those known from the exam."""
_FEWEST_KNOWN = 200
"""A short list of known words gets only part of the share, or each would outweigh the ink."""
_KIND_WEIGHT = 0.5
"""A power on the n-grams of character kinds, which come from prose and know little of scripts."""
_KIND_FACTORS = {Kind.SPACE: 0.4, Kind.DIGIT: 0.25, Kind.OPENING: 0.4}
"""The reader sees these where there is only a gap or a letter. Other signs cost nothing more."""
_ACCENT_CHANCE = 0.3
_INITIAL_CHANCE = 0.1
"""The least for a capital after a capital: any letters make an abbreviation."""
_ABRUPT_END_CHANCE = 0.1
"""The least for a word to end in a capital, or before one of these: "NaOH", "sinθ", "perfor-"."""
_FORMULA_KINDS = (Kind.DIGIT, Kind.SIGN, Kind.JOINER)
_MARKERS = frozenset([*"abcdefgh", *ROMANS, "ans", "soln", "ex", "eg"])
_MARKER_CHANCE = 0.05
"""For each marker, where no word comes before it."""
_LONE_LETTER_CHANCE = 0.002
"""For each letter, as a variable or an initial."""
_LONGEST_RUN = 40
"""Letters beyond this start another word, which keeps probabilities from underflowing."""
_REMEMBERED_RUNS = 50_000


class Context(NamedTuple):
    """All that the model remembers of the text so far."""

    word_before: int | None = None
    """Its index in the dictionary, if there is one and no punctuation has come since."""
    run: str = ""
    """The letters of the word being written."""
    kind_before: Kind = Kind.SPACE
    kind: Kind = Kind.SPACE
    marker: Marker | None = None


NEW_LINE = Context(marker=Marker())
WITHIN_LINE = Context()


class _Run(NamedTuple):
    opening: float
    """The probability that a word begins with these letters."""
    whole: float
    """The probability that a word is exactly these letters."""
    entry: int | None
    spelling: float
    history: int
    listed: bool
    """Whether some dictionary word begins so."""


class LineModel:
    def __init__(self, known_words: frozenset[str]) -> None:
        self._lexicon = english()
        self._kind_chances = (self._lexicon.kind_chances**_KIND_WEIGHT).tolist()
        self._known = known_words
        self._known_prefixes = Counter(
            word[:length] for word in known_words for length in range(1, len(word) + 1)
        )
        self._known_chance = KNOWN_SHARE / max(len(known_words), _FEWEST_KNOWN)
        self._listed_share = 1 - UNKNOWN_SHARE - self._known_chance * len(known_words)
        self._run = lru_cache(_REMEMBERED_RUNS)(self._weigh_run)

    def knows(self, run: str) -> bool:
        return run in self._known or run in self._lexicon

    def extend(self, context: Context, character: str) -> tuple[Context, float]:
        """The context after a character, and that character's probability."""
        word_before, run, kind_before, last_kind, marker = context
        kind, letter, chance = _describe(character)
        chance *= self._kind_chances[kind_before][last_kind][kind]
        # A capital after a small letter starts a word, as in ClassLoader.
        hump = kind is Kind.CAPITAL and last_kind is Kind.SMALL
        if run and (not letter or hump or len(run) == _LONGEST_RUN):
            chance *= self._ending(context, kind)
            word_before, run = self._run(run).entry, ""
        if letter:
            chance *= self._spelling(run, letter, in_capitals=kind is last_kind is Kind.CAPITAL)
        elif kind is not Kind.SPACE and kind is not Kind.JOINER:
            word_before = None
        if marker:
            marker, chance = follow_marker(marker, character, chance)
        return Context(word_before, run + letter, last_kind, kind, marker), chance

    def _spelling(self, run: str, letter: str, *, in_capitals: bool) -> float:
        """The probability of a word's next letter."""
        before = self._run(run).opening
        chance = self._run(run + letter).opening / before
        if not in_capitals:
            return chance
        # The second capital shows that the first was an initial too, however few words it starts.
        return max(chance, _INITIAL_CHANCE**2 / before if len(run) == 1 else _INITIAL_CHANCE)

    def _ending(self, context: Context, next_kind: Kind) -> float:
        """The probability that the run of letters is a whole word, and the one that comes here."""
        run = self._run(context.run)
        whole = run.whole * math.exp(self._lexicon.pair_gain(context.word_before, run.entry))
        if context.word_before is None and context.run in _MARKERS:
            whole += _MARKER_CHANCE
        elif len(context.run) == 1:
            whole += _LONE_LETTER_CHANCE
        in_formula = next_kind in _FORMULA_KINDS or context.kind is Kind.CAPITAL
        return max(whole / run.opening, _ABRUPT_END_CHANCE if in_formula else 0.0)

    def gain_before(self, context: Context, following: str) -> float:
        """How much likelier than usual the word `following` is after a space here."""
        entry = self._lexicon.index(following)
        return math.exp(self._lexicon.pair_gain(context.word_before, entry)) if following else 1.0

    def cost(self, text: str, context: Context = WITHIN_LINE) -> float:
        """The negative log probability of some words, in nats."""
        cost = 0.0
        for character in text + " ":
            context, chance = self.extend(context, character)
            cost -= math.log(chance)
        return cost

    def _weigh_run(self, run: str) -> _Run:
        if not run:
            return _Run(1.0, 1.0, None, UNKNOWN_SHARE, 0, listed=True)
        lexicon, shorter = self._lexicon, self._run(run[:-1])
        history, chance = lexicon.spell(shorter.history, symbol_of(run[-1]))
        spelling = shorter.spelling * chance
        opening = spelling + self._known_chance * self._known_prefixes.get(run, 0)
        whole = spelling * lexicon.spell(history, EDGE)[1] + self._known_chance * (
            run in self._known
        )
        listed = lexicon.prefix_frequency(run) if shorter.listed else 0.0
        entry = lexicon.index(run) if listed else None
        if entry is not None:
            whole += self._listed_share * lexicon.frequency(run)
        return _Run(
            opening + self._listed_share * listed, whole, entry, spelling, history, listed > 0
        )


@lru_cache(maxsize=2)
def line_model(known_words: frozenset[str] = frozenset()) -> LineModel:
    """A shared model, which gets faster as it meets the same words again."""
    return LineModel(known_words)


@lru_cache(maxsize=1024)
def _describe(character: str) -> tuple[Kind, str, float]:
    """A character's kind, its letter, and its probability given the two."""
    kind, letter = kind_of(character), base_letter(character)
    accented = letter and not character.isascii()
    return kind, letter, _ACCENT_CHANCE if accented else _KIND_FACTORS.get(kind, 1.0)
