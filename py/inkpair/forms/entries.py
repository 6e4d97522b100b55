"""Rows of a blank gathered into entries: some words, with the slots and options that they lead to.

Lengths are in letter heights.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inkpair.document import Box
from inkpair.forms.blank import Option
from inkpair.forms.furniture import Furniture
from inkpair.forms.openers import Opener, find_opener
from inkpair.forms.tokens import Check, Phrase, Row, Slot, Table, Token, opens_question
from inkpair.numbering.markers import marks_start

GAP = "____"
"""What stands for a gap in a question's sentence."""
ROOM = 4.5
"""So much white under a question is meant for its answer. A paragraph break is less."""
_LINE_GAP = 1.3
"""The most white between two lines of one paragraph."""
_LABEL_WORDS = 4
_RIGHT_MARGIN = 0.85
"""Of the page's width. A bare number beyond this gives a question's marks."""
_SECTION = re.compile(r"(?:section|part)\s+(?:[A-H]|[IVX]+|\d)\b", re.IGNORECASE)
_TERM = re.compile(r"[a-z]+(?: [a-z]+){0,2}(?: ?[=:])?|[A-Za-z] ?=")
_TOTAL = re.compile(r"[(\[]total\b.{1,24}[)\]]", re.IGNORECASE)
_PROMPT = re.compile(
    r"(?:your |final |write your )?(?:ans|answers?|solution|working)(?: here)?\W*", re.IGNORECASE
)


@dataclass(slots=True)
class Entry:
    opener: Opener | None = None
    phrases: list[Phrase] = field(default_factory=list)
    text: str = ""
    """Less its opener."""
    slots: list[Slot] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    table: Table | None = None

    @property
    def question(self) -> str:
        return self.text[: marks_start(self.text)].strip()

    @property
    def label(self) -> Box | None:
        return Box.around(phrase.box for phrase in self.phrases) if self.phrases else None

    @property
    def box(self) -> Box:
        tokens: list[Token | None] = [*self.phrases, *self.slots, *self.options, self.table]
        return Box.around(token.box for token in tokens if token)

    @property
    def is_answerable(self) -> bool:
        return bool(self.slots or self.options or self.table)


def gather_entries(rows: Sequence[Row], furniture: Furniture) -> list[Entry]:
    gatherer = _Gatherer(furniture)
    for row in map(_question_first, rows):
        for at, token in enumerate(row):
            if not isinstance(token, Phrase):
                gatherer.take(token, starts_row=not at)
            elif not gives_marks(token, furniture):
                gatherer.take_phrase(token, row[:at], row[at + 1 :])
    return gatherer.entries


def gives_marks(phrase: Phrase, furniture: Furniture) -> bool:
    in_margin = phrase.box.left > _RIGHT_MARGIN * furniture.bare.shape[1]
    is_number = re.fullmatch(r"\W?\d\d?\W?", phrase.text) is not None
    return (
        marks_start(phrase.text) == 0
        or (in_margin and is_number)
        or bool(_TOTAL.match(phrase.text))
    )


def _question_first(row: Row) -> Row:
    """The line for a "true" or a letter is often set before its question's number."""
    if row[1:] and isinstance(row[0], Slot | Check) and opens_question(row[1]):
        return [*row[1:], row[0]]
    return row


class _Gatherer:
    def __init__(self, furniture: Furniture) -> None:
        self.furniture = furniture
        self.entries: list[Entry] = []

    def take(self, token: Slot | Check | Option | Table, *, starts_row: bool) -> None:
        entry = self.entries[-1] if self.entries else None
        if not entry or entry.table or (starts_row and self._stands_alone(token, entry)):
            self.entries.append(entry := Entry())
        if isinstance(token, Option):
            entry.options.append(token)
        elif isinstance(token, Table):
            entry.table = token
        else:
            entry.slots.append(token if isinstance(token, Slot) else Slot(token.box))

    def take_phrase(self, phrase: Phrase, before: Row, after: Row) -> None:
        entry = self.entries[-1] if self.entries else None
        earlier = [entry.opener for entry in self.entries if entry.opener]
        if entry and _is_prompt(phrase, entry, before, after):
            if phrase.cell and not after and all(x.cell != phrase.cell for x in entry.phrases):
                entry.slots.append(Slot(phrase.cell))
        elif opener := find_opener(phrase, earlier, self.furniture.letter, starts_row=not before):
            self.entries.append(Entry(opener, [phrase], opener.rest))
        elif entry and not before and self._continues_option(phrase, entry):
            last = entry.options[-1]
            box = Box.around([last.box, phrase.box])
            entry.options[-1] = replace(last, text=f"{last.text} {phrase.text}", box=box)
        elif entry and self._continues(phrase, entry, before, after):
            gaps = [GAP] * (entry.text.count(GAP) < len(entry.slots))
            entry.text = " ".join([entry.text, *gaps, phrase.text]).strip()
            entry.phrases.append(phrase)
        else:
            self.entries.append(Entry(phrases=[phrase], text=phrase.text))

    def _stands_alone(self, token: Token, entry: Entry) -> bool:
        """Whether a row that starts with no words has nothing to do with the entry before it."""
        if isinstance(token, Slot):
            return False
        in_line = any(x.box.top < y.box.bottom for x in entry.options[:1] for y in entry.phrases)
        is_answered = bool(entry.slots or (entry.options and isinstance(token, Table)) or in_line)
        return is_answered or self._white_above(token, entry) > ROOM

    def _continues_option(self, phrase: Phrase, entry: Entry) -> bool:
        if entry.slots or not (entry.options and (target := entry.options[-1].target)):
            return False
        is_under_its_words = 0 < phrase.box.left - target.right < 3 * self.furniture.letter
        return is_under_its_words and self._white_above(phrase, entry) < _LINE_GAP

    def _continues(self, phrase: Phrase, entry: Entry, before: Row, after: Row) -> bool:
        if entry.options or entry.table or not entry.phrases or _SECTION.match(phrase.text):
            return False
        leads_on = phrase.text.endswith(":") or bool(after and not isinstance(after[0], Phrase))
        is_label = leads_on and phrase.text[0].isupper() and len(phrase.words) <= _LABEL_WORDS
        if before:
            has_words = any(map(str.isalpha, phrase.text))
            return bool(entry.opener) or not has_words or not (is_label or entry.text[-1:] == ":")
        white = self._white_above(phrase, entry)
        if entry.slots:
            return white < ROOM and _is_unfinished(entry, phrase)
        if entry.opener:
            outdented = phrase.box.left < entry.box.left - self.furniture.letter
            return white < ROOM and not (entry.opener.is_part and outdented)
        last = entry.phrases[-1]
        return white < _LINE_GAP and last.cell == phrase.cell and not is_label

    def _white_above(self, token: Token, entry: Entry) -> float:
        return self.furniture.white_between(entry.box, token.box)


def _is_prompt(phrase: Phrase, entry: Entry, before: Row, after: Row) -> bool:
    """As "Answer:", "mass =" before a line, or the stroke between a date's boxes."""
    before_slot = bool(after) and isinstance(after[0], Slot)
    if before:
        is_stroke = len(phrase.text) == 1 and before_slot and entry.slots and entry.slots[-1].cells
        return bool(is_stroke or _PROMPT.fullmatch(phrase.text))
    is_term = before_slot and entry.text[-1:] in ".?" and _TERM.fullmatch(phrase.text)
    return bool((is_term and entry.opener) or _PROMPT.fullmatch(phrase.text))


def _is_unfinished(entry: Entry, phrase: Phrase) -> bool:
    """Whether a sentence with a gap in it goes on in this phrase, on the next row."""
    last, slot = entry.phrases[-1], entry.slots[-1].box
    goes_on_after_gap = last.box.left > slot.left and last.box.top > slot.top
    if entry.opener and goes_on_after_gap and last.text[-1] not in ".?!":
        return True
    return phrase.text[0].islower() and (
        bool(entry.opener) or goes_on_after_gap or phrase.text[-1] == "."
    )
