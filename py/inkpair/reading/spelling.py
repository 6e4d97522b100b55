"""Tells a writer's misspelling, which must stay, from a reader's misreading, which need not.

Clear ink does not tell them apart, for the reader is often sure of a wrong letter. The kind of
slip does. Writers drop, add and swap letters that sound alike; readers swap those that look alike.
"""

from rapidfuzz.distance import OSA, Levenshtein

from inkpair.language.letters import letter_runs
from inkpair.language.line_model import LineModel

CLEAR_INK = 0.6
"""The least probability of each letter of a word that is to be taken as its writer's spelling."""
_SHORTEST = 5
"""In letters. Shorter words are seldom misspelt."""
_SOUND_ALIKES = frozenset(map(frozenset, ["ei", "iy", "ai", "cs", "ck", "sz"]))


def may_be_misspelling(seen: str, mended: str, model: LineModel) -> bool:
    """Whether turning the word `seen` into `mended` might improve on what the student wrote."""
    seen_runs, mended_runs = letter_runs(seen), letter_runs(mended)
    if len(seen_runs) != 1 or len(mended_runs) != 1:
        return False
    (written,), (proper,) = seen_runs, mended_runs
    if len(written) < _SHORTEST or written == proper or model.knows(written):
        return False
    # Letter n-grams alone are no reason to trade one unknown word for another.
    return not model.knows(proper) or _is_spelling_slip(written, proper)


def _is_spelling_slip(written: str, proper: str) -> bool:
    if OSA.distance(written, proper) != 1:
        return False
    if len(written) != len(proper) or Levenshtein.distance(written, proper) > 1:
        return True
    return any(frozenset(pair) in _SOUND_ALIKES for pair in zip(written, proper, strict=True))
