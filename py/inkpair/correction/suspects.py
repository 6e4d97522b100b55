"""Which tokens look misread, and which look like code that no dictionary should touch."""

import re

from inkpair.language.letters import letter_runs
from inkpair.language.lexicon import english

_GARBAGE_RULES = tuple(
    map(
        re.compile,
        [
            r"([A-Za-z])\1\1",  # a run of one letter
            r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}",  # mixed case
            r"\d[A-Za-z]{2}|[A-Za-z]\d+[A-Za-z]",  # digits among letters
            r"[A-Za-z][^\w'’.-]+[A-Za-z]",  # signs among letters
            r"[b-df-hj-np-tv-xz]{5}|[aeiou]{4}|q[a-tv-z]",  # patterns that English lacks
            r"^[b-df-hj-np-tv-xz]{2,}$",  # no vowel
        ],
    )
)
_CODE = re.compile(r"[_=@\\^<>{}]|://|\w[(\[]|\w\w\.[A-Za-z]{2}|^[a-z]{2,}([A-Z][a-z]+)+\W*$")
_CORE = re.compile(r"[^\W_](.*[^\W_])?")
_RARE = 1e-6
"""A word as rare as this, such as "tho" or "lime", is often a misreading of a common one."""


def garbage_signs(token: str) -> list[bool]:
    return [rule.search(token) is not None for rule in _GARBAGE_RULES]


def is_protected(token: str) -> bool:
    """Code, formulae, addresses and other languages' words, for which English is no guide."""
    foreign = any(each.isalpha() and not each.isascii() and each not in "ﬁﬂ" for each in token)
    return foreign or _CODE.search(token) is not None


def core_span(token: str) -> tuple[int, int]:
    """Where the token lies without the punctuation around it."""
    match = _CORE.search(token)
    return match.span() if match else (0, 0)


def rarest_frequency(text: str) -> float:
    """That of the text's rarest word; 1 if it has no letters."""
    return min(map(english().frequency, letter_runs(text)), default=1.0)


def is_suspect(token: str) -> bool:
    mixed = any(map(str.isdigit, token)) and any(map(str.isalpha, token))
    return mixed or rarest_frequency(token) < _RARE or any(garbage_signs(token))
