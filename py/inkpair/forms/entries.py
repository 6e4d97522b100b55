"""Rows of a blank gathered into entries: some words, with the slots and options that they lead to.

Lengths are in letter heights.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from inkpair.document import Box
from inkpair.forms.blank import Option
from inkpair.forms.pixels import crop
from inkpair.forms.tokens import Check, Phrase, Row, Slot, Table, Token, opens_question
from inkpair.imaging.filters import Mask
from inkpair.numbering.markers import ROMANS, find_marker, marks_start
from inkpair.numbering.sequence import Number

GAP = "____"
"""What stands for a gap in a question's sentence."""
ROOM = 4.5
"""So much white under a question is meant for its answer. A paragraph break is less."""
_NEXT_LINE = 2.2
_SET_OFF = 0.9
"""The gap that makes a bare "2" or "B" a label rather than a word."""
_SECTION = re.compile(r"(?:section|part)\s+(?:[A-H]|[IVX]+|\d)\b", re.IGNORECASE)
_PROMPT = re.compile(
    r"(?:your |final |write your )?(?:ans|answers?|solution|working)(?: here)?\W*", re.I
)


@dataclass(slots=True)
class Entry:
    parts: Number = ()
    """Its own marker: ("b",) for "(b)"."""
    is_part: bool = False
    """Whether that is a sub-part's or an option's, rather than a question's."""
    phrases: list[Phrase] = field(default_factory=list)
    text: str = ""
    """Less its marker."""
    slots: list[Slot] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    table: Table | None = None

    @property
    def label(self) -> Box | None:
        return Box.around(phrase.box for phrase in self.phrases) if self.phrases else None

    @property
    def box(self) -> Box:
        tokens: list[Token] = [*self.phrases, *self.slots, *self.options]
        return Box.around(token.box for token in (*tokens, *filter(None, [self.table])))

    @property
    def is_answerable(self) -> bool:
        return bool(self.slots or self.options or self.table)


def widest_white(printed: Mask, box: Box) -> int:
    """The most rows on end that have no print within the box."""
    rows = np.flatnonzero(np.pad(crop(printed, box).sum(axis=1) > 2, 1, constant_values=True))
    return int(np.diff(rows).max()) - 1


class Gatherer:
    def __init__(self, printed: Mask, letter: float) -> None:
        self.printed, self.letter = printed, letter
        self.entries: list[Entry] = []

    def gather(self, rows: Sequence[Row]) -> list[Entry]:
        for row in map(_question_first, rows):
            for at, token in enumerate(row):
                if isinstance(token, Phrase):
                    self._take_phrase(token, row[:at], row[at + 1 :])
                else:
                    self._take(token, row[:at])
        return self.entries

    def _take(self, token: Slot | Check | Option | Table, before: Row) -> None:
        entry = self.entries[-1] if self.entries else None
        if not entry or entry.table or (not before and self._is_apart(token, entry)):
            self.entries.append(entry := Entry())
        if isinstance(token, Option):
            entry.options.append(token)
        elif isinstance(token, Table):
            entry.table = token
        else:
            entry.slots.append(token if isinstance(token, Slot) else Slot(token.box))

    def _is_apart(self, token: Token, entry: Entry) -> bool:
        """Whether a row that starts with no words has nothing to do with the entry before it."""
        if isinstance(token, Slot):
            return False
        after_answer = bool(entry.slots or (entry.options and isinstance(token, Table)))
        return after_answer or self._white_above(token, entry) > ROOM * self.letter

    def _take_phrase(self, phrase: Phrase, before: Row, after: Row) -> None:
        entry = self.entries[-1] if self.entries else None
        is_marks = marks_start(phrase.text) == 0 or (
            before and not after and self._is_in_margin(phrase, before)
        )
        if is_marks:
            return
        if entry and _PROMPT.fullmatch(phrase.text):
            if phrase.cell and not after and not any(x.cell == phrase.cell for x in entry.phrases):
                entry.slots.append(Slot(phrase.cell))
        elif opened := self._open(phrase, before):
            self.entries.append(opened)
        elif entry and not before and self._continues_option(phrase, entry):
            last = entry.options[-1]
            box = Box.around([last.box, phrase.box])
            entry.options[-1] = replace(last, text=f"{last.text} {phrase.text}", box=box)
        elif entry and self._continues(phrase, entry, before, after):
            last = Box.around(x.box for x in entry.phrases[-1:])
            in_sentence = [
                x
                for x in entry.slots
                if x.box.bottom > last.top and (x.box.left > last.left or before)
            ]
            gap = [GAP] if in_sentence and entry.text.count(GAP) < len(entry.slots) else []
            entry.text = " ".join([entry.text, *gap, phrase.text]).strip()
            entry.phrases.append(phrase)
        else:
            self.entries.append(Entry(phrases=[phrase], text=phrase.text))

    def _is_in_margin(self, phrase: Phrase, before: Row) -> bool:
        """A bare number at the far right gives a question's marks."""
        at_edge = phrase.box.left > 0.85 * self.printed.shape[1]
        return at_edge and re.fullmatch(r"\W?\d\d?\W?", phrase.text) is not None

    def _open(self, phrase: Phrase, before: Row) -> Entry | None:
        """The entry that the phrase's marker opens, if it has one."""
        numbered = [entry for entry in self.entries if entry.parts and not entry.is_part]
        text = phrase.text if numbered else re.sub(r"^[lI|](?=\. )", "1", phrase.text)
        text = re.sub(r"^(\(?)[¢€]c?(?=[.)])", r"\1c", text)
        if re.fullmatch(r"[QO][lIiSZz]\W?", text):
            text = f"Q{int(numbered[-1].parts[0]) + 1 if numbered else 1}"
        words, marker = phrase.words, find_marker(text)
        set_off = not words[1:] or words[1].box.left - words[0].box.right > _SET_OFF * self.letter
        if re.match(r"[A-E] ", text) and set_off:
            return Entry((text[0].lower(),), True, [phrase], text[2:])
        if not marker.parts or marker.role == "answer" or not (marker.exact or not marker.role):
            return None
        if not re.match(r"[\w(\[]", text) or re.match(r"[A-Za-z]{3,} \d+ [a-z]", text):
            return None
        entry = Entry(marker.parts, not marker.parts[0].isdigit(), [phrase], text[marker.length :])
        if entry.is_part:
            return entry
        last = numbered[-1] if numbered else None
        if marker.style in ("1", "1.1"):
            follows = int(marker.parts[0]) - (int(last.parts[0]) if last else 0) in (0, 1)
            starts_sentence = entry.text[:1].isupper() or marker.parts[1:]
            return (
                entry
                if not before
                and (set_off or starts_sentence)
                and (follows or (set_off and not last and entry.text))
                else None
            )
        if (
            last
            and marker.style.endswith(")")
            and find_marker(last.phrases[0].text).style != marker.style
        ):
            entry.is_part = marker.parts[0] == "1" or self.entries[-1].is_part
        return entry

    def _continues_option(self, phrase: Phrase, entry: Entry) -> bool:
        if not entry.options or entry.slots or not (target := entry.options[-1].target):
            return False
        under = 0 < phrase.box.left - target.right < 3 * self.letter
        return under and self._white_above(phrase, entry) < _NEXT_LINE / 2 * self.letter

    def _continues(self, phrase: Phrase, entry: Entry, before: Row, after: Row) -> bool:
        if entry.options or entry.table or not entry.phrases or _SECTION.match(phrase.text):
            return False
        is_label = phrase.text.endswith(":") or bool(after and not isinstance(after[0], Phrase))
        if before:
            mid_sentence = not phrase.text[0].isupper() or not (
                is_label or entry.text.endswith(":")
            )
            return (
                bool(entry.parts)
                or (mid_sentence and not entry.text.endswith(":"))
                or not any(map(str.isalpha, phrase.text))
            )
        white = self._white_above(phrase, entry)
        last = entry.phrases[-1]
        if entry.slots:
            on_last_row = entry.slots[-1].box.top < last.box.bottom
            unfinished = phrase.text[0].islower() or (
                bool(entry.parts)
                and last.box.left > entry.slots[-1].box.left
                and last.text[-1] not in ".?"
            )
            return white < ROOM * self.letter and (
                unfinished
                if entry.parts
                else on_last_row and phrase.text[0].islower() and not is_label
            )
        if entry.parts:
            outdented = entry.is_part and phrase.box.left < entry.phrases[0].box.left - self.letter
            return white < ROOM * self.letter and not outdented
        is_field = is_label and len(phrase.words) < 5 and phrase.text[0].isupper()
        same_size = last.cell == phrase.cell and not last.text.endswith(":")
        return white < _NEXT_LINE / 2 * self.letter and same_size and not is_field

    def _white_above(self, token: Token, entry: Entry) -> float:
        both = Box.around([token.box, entry.box])
        if token.box.bottom < entry.box.top:
            return np.inf
        return widest_white(self.printed, both._replace(top=entry.box.bottom, bottom=token.box.top))


def _question_first(row: Row) -> Row:
    """The line for a "true" or a letter is often set before its question's number."""
    if len(row) > 1 and isinstance(row[0], Slot | Check) and opens_question(row[1]):
        return [*row[1:], row[0]]
    return row


def level_of(entry: Entry, number: Number) -> int:
    """How many parts of the last number an entry keeps. "(i)" after "(h)" is a letter."""
    if not entry.is_part:
        return 0
    last = number[-1] if number else ""
    after_its_letter = (
        len(last) == 1 and len(entry.parts[0]) == 1 and ord(entry.parts[0]) == ord(last) + 1
    )
    top = sum(part.isdigit() for part in number[:1])
    if entry.parts[0] in ROMANS and not after_its_letter:
        return top + sum(part not in ROMANS and part.isalpha() for part in number[top : top + 1])
    return top
