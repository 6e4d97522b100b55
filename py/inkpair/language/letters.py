"""Characters as the language model sees them: 26 letters, and a few kinds of everything else."""

import re
import string
import unicodedata
from enum import IntEnum
from functools import cache

LETTER_RUN = re.compile("[a-z]+")
EDGE = 0
"""The spelling model's symbol for either end of a word. The letters are 1 to 26."""
SYMBOLS = 27
SPELLING_ORDER = 4


class Kind(IntEnum):
    SPACE = 0
    SMALL = 1
    CAPITAL = 2
    DIGIT = 3
    STOP = 4
    OPENING = 5
    CLOSING = 6
    JOINER = 7
    SIGN = 8


_PUNCTUATION = {
    **dict.fromkeys(".,:;?!", Kind.STOP),
    **dict.fromkeys("([{", Kind.OPENING),
    **dict.fromkeys(")]}", Kind.CLOSING),
    **dict.fromkeys("-_/'’", Kind.JOINER),
}
# Unicode does not take these apart into a letter and a mark.
_STROKED = dict(zip("æðøþßđıłœ", "adotsdilo", strict=True))


@cache
def base_letter(character: str) -> str:
    """The letter from a to z under a character's case and accent, or "" if there is none."""
    small = unicodedata.normalize("NFD", character.lower())[0]
    return small if small in string.ascii_lowercase else _STROKED.get(small, "")


@cache
def kind_of(character: str) -> Kind:
    if base_letter(character):
        return Kind.CAPITAL if character.isupper() else Kind.SMALL
    if character.isspace():
        return Kind.SPACE
    return Kind.DIGIT if character.isdigit() else _PUNCTUATION.get(character, Kind.SIGN)


def letter_runs(text: str) -> list[str]:
    """The text's words in the dictionary's form: "Don't, café" gives don, t and cafe."""
    if text.isascii():
        return LETTER_RUN.findall(text.lower())
    return "".join(base_letter(character) or " " for character in text).split()


def symbol_of(letter: str) -> int:
    return ord(letter) - ord("a") + 1
