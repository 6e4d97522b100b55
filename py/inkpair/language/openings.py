"""The markers that a line may start with, as an automaton: "Q.10", "2b)", "(ii)", "Ans:", "①".

Prose knows nothing of these, and would turn "Q4" into "04" and "b)" into "6)". What a marker means
is for numbering to say; this only keeps its characters from being thought unlikely.
"""

from typing import NamedTuple


class Marker(NamedTuple):
    """How far a line is through the marker that it may start with."""

    state: str = "start"
    lead: float = 1.0
    """How many times likelier the text so far is as a marker than as ordinary text."""


_Moves = dict[str, tuple[str, float]]


def _moves(*groups: tuple[str, str, float]) -> _Moves:
    """Each group is some characters, the state that they lead to, and the probability of each."""
    return {each: (state, chance) for characters, state, chance in groups for each in characters}


_LETTER = ("abcdefghBCDEFGH", "letter", 0.08)
_ROMAN = ("ivx", "roman", 0.15)
_BRACKET = ("(", "bracket", 0.15)
_CLOSE = (").]", "closed", 0.6)
_A = ("A", "A", 0.15)
_ARROW = ("→⇒", "closed", 0.5)
_AFTER_NUMBER = (_LETTER, _BRACKET, _CLOSE, _A, (" :", "closed", 0.3))
_AFTER_WORD = (("123456789", "number", 0.3), (" .:-)", "word", 0.4), _ARROW)

_STATES: dict[str, _Moves] = {
    "start": _moves(
        *(_LETTER, _ROMAN, _BRACKET, _A, _ARROW),
        ("Q", "Q", 0.5),
        ("S", "S", 0.03),
        ("123456789", "number", 0.08),
        ("①②③④⑤⑥⑦⑧⑨⑩•", "closed", 0.5),
    ),
    # A Q alone is no likelier than the answers C, D and 0, which it resembles.
    "Q": _moves(*_AFTER_WORD, (" ", "word", 0.02)),
    "word": _moves(*_AFTER_WORD),
    "number": _moves(*_AFTER_NUMBER, ("0123456789", "numbers", 0.15)),
    "numbers": _moves(*_AFTER_NUMBER),
    "bracket": _moves(_LETTER, _ROMAN, _A, ("123456789", "number", 0.08)),
    "letter": _moves(_CLOSE, (" ", "closed", 0.15)),
    "roman": _moves(_CLOSE, ("ivx", "roman", 0.4)),
    "closed": _moves(_LETTER, _ROMAN, _BRACKET, _A, _ARROW, (" ", "closed", 0.5)),
    "A": _moves(_CLOSE, ("n", "An", 0.6), (":", "word", 0.3)),
    "An": _moves(("s", "word", 0.9)),
    "S": _moves(("o", "So", 0.5)),
    "So": _moves(("l", "Sol", 0.5)),
    "Sol": _moves(*_AFTER_WORD, ("n", "word", 0.5)),
}
_COMPLETE = ("word", "number", "closed")


def follow_marker(marker: Marker, character: str, chance: float) -> tuple[Marker | None, float]:
    """The marker after a character, if it goes on, and that character's probability.

    `chance` is its probability as ordinary text. The line is as likely as the better of the two
    accounts of it, so a marker that breaks off unfinished gives back what it had gained.
    """
    state, as_marker = _STATES[marker.state].get(character, ("", 0.0))
    lead = marker.lead * as_marker / chance
    chance *= max(1, lead) / max(1, marker.lead)
    if not state:
        return None, chance
    return Marker(state, min(1, lead) if state in _COMPLETE else lead), chance
