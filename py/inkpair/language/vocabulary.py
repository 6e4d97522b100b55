"""The words of one exam, which the draft reader then expects to meet again."""

from collections.abc import Iterable

from inkpair.document import Edits, Page, Word
from inkpair.language.letters import letter_runs

CLEAR_WORD = 0.8
"""The confidence at which a word is taken as read. Below it, misreadings would breed."""
_SHORTEST = 3
"""Shorter runs of letters are in the dictionary already, or are scraps."""


def gather_known_words(
    pages: Iterable[Page] = (), edits: Iterable[Edits] = (), paper: str = ""
) -> frozenset[str]:
    """From the question paper's text, the pages' clear words and the teacher's corrections.

    The vocabularies of several calls can be joined with `|`.
    """
    read = (word for page in pages for line in page.lines for word in line.words)
    corrected = (word for edit in edits for line in edit.words.values() for word in line)
    return clear_words([*read, *corrected]) | _long_runs(paper)


def clear_words(words: Iterable[Word]) -> frozenset[str]:
    """A word that the teacher typed has a confidence of 1, and so is among them."""
    clear = (word.text for word in words if word.confidence >= CLEAR_WORD and not word.struck)
    return _long_runs(" ".join(clear))


def _long_runs(text: str) -> frozenset[str]:
    return frozenset(run for run in letter_runs(text) if len(run) >= _SHORTEST)
