"""The markers that a line may start with, as an automaton: "Q.10", "2b)", "(ii)", "Ans:", "①".

Prose knows nothing of these, and would turn "Q4" into "04" and "b)" into "6)". What a marker means
is for `inkpair.markers` to say; this only keeps its characters from being thought unlikely.
"""

from typing import Final

LINE_START: Final = "start"
NO_MARKER: Final = ""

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
    LINE_START: _moves(
        *(_LETTER, _ROMAN, _BRACKET, _A, _ARROW),
        ("Q", "word", 0.5),
        ("S", "S", 0.03),
        ("123456789", "number", 0.08),
        ("①②③④⑤⑥⑦⑧⑨⑩•", "closed", 0.5),
    ),
    "word": _moves(*_AFTER_WORD),
    "number": _moves(*_AFTER_NUMBER, ("0123456789", "numbers", 0.02)),
    "numbers": _moves(*_AFTER_NUMBER),
    "bracket": _moves(_LETTER, _ROMAN, _A, ("123456789", "number", 0.08)),
    "letter": _moves(_CLOSE),
    "roman": _moves(_CLOSE, ("ivx", "roman", 0.4)),
    "closed": _moves(_LETTER, _ROMAN, _BRACKET, _A, _ARROW, (" ", "closed", 0.5)),
    "A": _moves(_CLOSE, ("n", "An", 0.6), (":", "word", 0.3)),
    "An": _moves(("s", "word", 0.9)),
    "S": _moves(("o", "So", 0.5)),
    "So": _moves(("l", "Sol", 0.5)),
    "Sol": _moves(*_AFTER_WORD, ("n", "word", 0.5)),
    NO_MARKER: {},
}


def follow_marker(state: str, character: str) -> tuple[str, float]:
    """The next state, and the character's probability as part of a marker: 0 if it is none."""
    return _STATES[state].get(character, (NO_MARKER, 0.0))
