"""Whether a printed phrase opens a question or a part of one, and what its full number is then."""

import re
from dataclasses import dataclass

from inkpair.forms.tokens import Phrase
from inkpair.numbering.markers import ROMANS, Marker, find_marker
from inkpair.numbering.sequence import Number
from inkpair.worksheets.labels import is_sum

_SET_OFF = 0.9
"""Letter heights. This gap makes a bare "2" or "B" a label rather than a word."""
_MISREAD = {
    r"^[lI|](?=\. )|^[lI|\]](?=\d[.)])": "1",
    r"^(\(?)(?:[¢€]c?|Cc)(?=[.)])": r"\1c",
    r"^([A-E]),(?= )": r"\1.",
}
_Q_NUMBER = re.compile(r"^Q[\dliIUoOSZ]{1,2}(?!\w)")
_DIGITS = str.maketrans(dict(zip("liIoOSZ", "1110052", strict=True)) | {"U": "11"})
_NOT_A_MARKER = re.compile(r"[^\w(\[]|[A-Za-z]{3,} \d+ [a-z]")
"""As in "# 1", or "Exercise 1 is on the back"."""


@dataclass(frozen=True, slots=True)
class Opener:
    parts: Number
    """("b",) for "(b)"."""
    is_part: bool
    """Whether it opens a sub-part or an option, rather than a question."""
    label: str
    """As it is printed."""
    rest: str

    @property
    def is_roman(self) -> bool:
        return self.parts[0] in ROMANS

    def number_after(self, last: Number) -> Number:
        """An "(i)" is a part of the part before it, unless that is "(h)"."""
        if not self.is_part:
            return self.parts
        top = last[:1] if last and last[0].isdigit() else ()
        letters = tuple(part for part in last[len(top) :][:1] if part not in ROMANS)
        is_nested = self.is_roman and (self.parts[0], *letters) != ("i", "h")
        return top + (letters if is_nested else ()) + self.parts


def find_opener(
    phrase: Phrase, earlier: list[Opener], letter: float, *, starts_row: bool
) -> Opener | None:
    question = next((opener for opener in reversed(earlier) if not opener.is_part), None)
    last = int(question.parts[0]) if question else 0
    text = _Q_NUMBER.sub(lambda found: found[0].translate(_DIGITS), phrase.text)
    for misread, meant in _MISREAD.items():
        text = re.sub(misread, meant, text)
    first, *others = (word.box for word in phrase.words)
    set_off = bool(others) and others[0].left - first.right > _SET_OFF * letter
    if set_off and re.match(r"[A-E] ", text):
        return Opener((text[0].lower(),), True, text[0], text[2:])
    marker = find_marker(text)
    if not marker.parts or _NOT_A_MARKER.match(text) or is_sum(text) or _is_other_word(marker):
        return None
    label, rest = text[: marker.length].strip(), text[marker.length :]
    if not marker.parts[0].isdigit():
        return Opener(marker.parts, True, label, rest)
    if marker.style in ("1", "1.1"):
        follows = int(marker.parts[0]) - last in (0, 1) or (set_off and not question)
        looks_like_one = set_off or rest[:1].isupper() or marker.parts[1:]
        if not (starts_row and follows and looks_like_one):
            return None
    other_style = question and find_marker(f"{question.label} A").style != marker.style
    is_part = (
        other_style and label.endswith(")") and (marker.parts == ("1",) or earlier[-1].is_part)
    )
    return Opener(marker.parts, bool(is_part), label, rest)


def _is_other_word(marker: Marker) -> bool:
    return marker.role == "answer" or (marker.role is not None and not marker.exact)
