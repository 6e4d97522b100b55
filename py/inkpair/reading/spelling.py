"""Tells a writer's misspelling, which must stay, from a reader's misreading, which need not.

Clear ink alone does not tell them apart, for the reader is often sure of a wrong letter. The kind
of slip does. Writers drop, add and swap letters that sound alike; readers swap those that look so.
"""

import math

from rapidfuzz.distance import OSA, Levenshtein

from inkpair.language.letters import letter_runs
from inkpair.language.lexicon import english
from inkpair.language.line_model import LineModel

SLIP_LEAD = 2.0
"""In nats. With this lead in the ink, a slip that a writer would make is taken to be theirs."""
VOWEL_LEAD = 4.0
"""Other vowels are misread far more often than they are misspelt."""
UNKNOWN_LEAD = 0.5
"""Letter n-grams alone are little reason to leave the ink."""
_RARE = 1e-6
"""A word with a lower frequency is no likelier than a misspelling."""
_SHORTEST = 4
"""In letters. Shorter words are seldom misspelt."""
_SOUND_ALIKES = frozenset(map(frozenset, ["ae", "ai", "ei", "iy", "ck", "cs", "sz"]))


def lead_to_stay(seen: str, mended: str, model: LineModel) -> float:
    """By how much the ink must favour the word `seen` over `mended` for it to be left as it is.

    It is infinite where `seen` is no misspelling, and the language may have its way.
    """
    seen_runs, mended_runs = letter_runs(seen), letter_runs(mended)
    if len(seen_runs) != 1 or len(mended_runs) != 1:
        return math.inf
    (written,), (proper,) = seen_runs, mended_runs
    if len(written) < _SHORTEST or written == proper or model.knows(written):
        return math.inf
    if not model.knows(proper):
        return UNKNOWN_LEAD
    return SLIP_LEAD if 0 < english().frequency(proper) < _RARE else _lead_for(written, proper)


def _lead_for(written: str, proper: str) -> float:
    if OSA.distance(written, proper) > 1:
        return math.inf
    if len(written) != len(proper) or Levenshtein.distance(written, proper) > 1:
        return SLIP_LEAD
    swapped = next(
        frozenset(pair) for pair in zip(written, proper, strict=True) if len(set(pair)) > 1
    )
    if swapped in _SOUND_ALIKES:
        return SLIP_LEAD
    return VOWEL_LEAD if swapped <= set("aeiou") else math.inf
