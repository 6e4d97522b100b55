"""The numbers that the start of a line could be, given how readers garble them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from inkpair.document import UNREAD, Word
from inkpair.numbering.markers import find_marker

# Each is a pattern at the start of a line, what was meant, and a cost in nats.
_GARBLES = [
    (re.compile(pattern), meant, cost)
    for pattern, meant, cost in [
        (r"[0O@θØ](?=\W{0,2}\d+(?!\d| [a-z]))", "Q", 0.2),
        (r"[9823a4epPρgGD①④(](?=\.? ?\d+(?!\d| [a-z]))", "Q", 1.0),
        (re.escape(UNREAD) + r"(?= \d)", "Q", 1.0),
        (r"\w{3,8}\d[0O](?=\d$)", "Q", 1.0),
        (r"(\d\d?)[71](?=\s[A-Z])", r"\1)", 1.2),
        (r"(\d\d?\W{0,2})[029](?=[)\]]|\s[A-Z])", r"\1a", 1.2),
        (r"(\d\d?\W{0,2}|\(?)6(?=[.)\]]|\s[A-Z])", r"\1b", 1.0),
        (r"(\d\d?\W{0,2})[0(](?=[)\]]|\s[A-Z])", r"\1c", 1.4),
        (r"(\d\d?\W{0,2})0(?=[)\]]|\s[A-Z])", r"\1d", 1.4),
        (r"(\d\d?\W{0,2})6(?=[)\]]|\s[A-Z])", r"\1g", 1.4),
        (r"D(?=\)?[a-e]?[.)\s])\)?", "1)", 0.8),
        (r"\((?=\))", "c", 0.8),
        (r"(\(?)1(?=\))", r"\1i", 1.0),
        (r"(\(?)11(?=\))", r"\1ii", 1.0),
        (r"(Q\W{0,2})?[lI|][oO](?=[a-e]?[.)\]])", r"\g<1>10", 0.8),
        (r"(Q\W{0,2})[lILi|](?=[a-e]?[.):\]]|\s[A-Z])", r"\g<1>1", 0.1),
        (r"(\(?)[lIi|](?=[a-e]?[.):\]]|\s[A-Z])", r"\g<1>1", 0.8),
        (r"(Q\W{0,2}|\(?)[zZ](?=[a-e]?[.):\]\s])", r"\g<1>2", 0.4),
        (r"(Q\W{0,2}|\(?)B(?=[a-e]?[.):\]])", r"\g<1>3", 1.5),
        (r"(Q\W{0,2}|\(?)[sS](?=[a-e]?[.):\]\s])", r"\g<1>5", 0.4),
        (r"(Q\W{0,2}|\(?)[bG](?=[.):\]\s])", r"\g<1>6", 1.2),
        (r"(Q\W{0,2})[FT+](?![a-z])", r"\g<1>7", 0.8),
        (r"(Q\W{0,2})[gq](?![a-z])", r"\g<1>9", 0.8),
    ]
]
_AS_TEXT = {
    "one of several": -1,
    "first roman": -0.1,
    "capital": 0.2,
    "small letter": 0.6,
    "joined": 1.7,
}
"""The cost of leaving a number's last part in the text. Below zero, that is likelier."""
_SUGGESTED = 1.0
_HEAD = 48
"""No marker is longer, marks included."""


@dataclass(frozen=True, slots=True)
class Reading:
    parts: tuple[str, ...]
    style: str
    length: int
    """How many characters of the line it accounts for."""
    cost: float


def readings_of(words: tuple[Word, ...]) -> tuple[Reading, ...]:
    """Each number once, cheapest first. What a teacher typed or a PDF holds is beyond doubt."""
    if not words:
        return ()
    head = " ".join(word.text for word in words[:8])[:_HEAD]
    return _readings(head, words[0].text, words[0].suggestions, sure=words[0].confidence >= 1)


@lru_cache(maxsize=8192)
def _readings(
    head: str, first: str, suggestions: tuple[str, ...], sure: bool
) -> tuple[Reading, ...]:
    texts = [(head, 0.0)]
    if not sure and find_marker(head).role != "answer":
        texts += _mended(head)
        if sum(map(str.isalpha, first)) < 3:
            texts += [(other + head[len(first) :], _SUGGESTED) for other in suggestions]
    best: dict[tuple[str, ...], Reading] = {}
    for text, cost in sorted(texts, key=lambda option: option[1]):
        marker = find_marker(text)
        parts, shift = marker.parts, len(head) - len(text)
        if parts and parts[0] != "0":
            best.setdefault(parts, Reading(parts, marker.style, marker.length + shift, cost))
            if len(parts) > 1 and (
                spare := _cost_of_last_as_text(parts, text[marker.ends[-2] - 1 :])
            ):
                style, length = (
                    marker.style + " and option" * (parts[-1] != "i"),
                    marker.ends[-2] + shift,
                )
                best.setdefault(parts[:-1], Reading(parts[:-1], style, length, cost + spare))
    return tuple(best.values())


def _cost_of_last_as_text(parts: tuple[str, ...], tail: str) -> float | None:
    """The "c)" of "2 c)" may be the option chosen, and the "(i)" of "5a (i)" may start a list.

    `tail` is the line from the character before that last part.
    """
    if re.match(r"\s\(?\w\)\s?(?:,|&|and |or )", tail):
        return _AS_TEXT["one of several"]
    if parts[-1] == "i":
        return _AS_TEXT["first roman"]
    if len(parts) == 2 and parts[1] in "abcde":
        apart = "capital" if tail.lstrip(" (")[:1].isupper() else "small letter"
        return _AS_TEXT[apart if tail[0].isspace() else "joined"]
    return None


def _mended(head: str) -> Iterator[tuple[str, float]]:
    for pattern, meant, cost in _GARBLES:
        if found := pattern.match(head):
            yield found.expand(meant) + head[found.end() :], cost
