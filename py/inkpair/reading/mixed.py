"""Lines that mix scripts: the English in a Latin reader's words, and one reading over another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inkpair.document import Word, confidence_of
from inkpair.language.lexicon import english
from inkpair.numbering.markers import find_marker

Words = tuple[Word, ...]

_SURE, _LIKELY = 0.9, 0.6
_NAMED_MARKER = 0.99
"""The confidence in a "Q1." or an "Ans:", which no other script's ink happens to spell."""
_LONG_WORD = 7
"""Letters. So many do not spell a word by chance."""
_COMMON = 1e-7
_FULL_LINE = 0.7
_COVERED = 0.4
"""The share of a word's length that another must lie over to take its place."""


def is_english(words: Words) -> bool:
    """Whether a line is so from end to end."""
    filled = sum(word.stop - word.start for word in words)
    known = sum(word.stop - word.start for word in words if _is_english_word(word))
    return filled > _FULL_LINE and known > filled / 2 and confidence_of(words) > _LIKELY


def plain_english(words: Words, *, with_numbers: bool) -> list[Word]:
    """A Latin reader makes letters of any ink, but seldom a marker or a word, and surely.

    Its numbers are trusted only in print. It is sure that a handwritten ৪ is an 8.
    """
    found = []
    for index, word in enumerate(words):
        marker = find_marker(word.text)
        opens = index < 2 and marker.length == len(word.text)
        named = marker.exact and (marker.parts or len(word.text) > 2)
        listed = marker.style.endswith((".", ")")) and (with_numbers or "1" not in marker.style)
        if opens and named and word.confidence > _LIKELY:
            found.append(replace(word, confidence=_NAMED_MARKER))
        elif len(word.text) >= _LONG_WORD and _is_english_word(word):
            found.append(replace(word, confidence=max(word.confidence, _LIKELY)))
        elif word.confidence > _SURE and ((opens and listed) or _is_english_word(word)):
            found.append(word)
    return found


def overlay(words: Sequence[Word], others: Iterable[Word]) -> Words:
    """Each of the others takes the place of the words that it covers, if it is surer than they."""

    def rivals(other: Word) -> list[Word]:
        return [word for word in words if _covers(other, word) or _covers(word, other)]

    return put_over(words, [x for x in others if x.confidence > confidence_of(rivals(x))])


def put_over(words: Sequence[Word], others: Sequence[Word]) -> Words:
    both = [*beside(words, others), *others]
    return tuple(sorted(both, key=lambda word: word.start + word.stop))


def beside(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    """The words that none of the others covers."""
    return [word for word in words if not any(_covers(other, word) for other in others)]


def _covers(other: Word, word: Word) -> bool:
    shared = min(word.stop, other.stop) - max(word.start, other.start)
    return shared > _COVERED * (word.stop - word.start)


def _is_english_word(word: Word) -> bool:
    letters = word.text.strip(".,:;?()").lower()
    return len(letters) > 2 and letters.isalpha() and english().frequency(letters) > _COMMON
