"""Options that a sheet sets out with check boxes, with bubbles or as "Yes / No"."""

import re
import string
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from inkpair.document import Box
from inkpair.forms.blank import Option, Print
from inkpair.forms.tokens import Check, Phrase, Row, Slot, opens_question

_EITHER = re.compile(
    r"(?<!\w)(?:(True)\W{1,3}(False)|(Yes)\W{1,3}(No)|(Male)\W{1,3}(Female)|(Agree)\W{1,3}(Disagree)"
    r"|(?-i:(T)\W{1,3}(F)|(Y)\W{1,3}(N)|(M)\W{1,3}(F)))[\s).\]]*$",
    re.IGNORECASE,
)
_WIDEST_HEADING = 12
"""In letter heights."""


def pick_options(rows: Sequence[Row], letter: float) -> list[Row]:
    """The rows, with each check box and its words made an option."""
    return [_pick(row, rows[:at], letter) for at, row in enumerate(rows)]


def _pick(row: Row, above: Sequence[Row], letter: float) -> Row:
    checks = [token for token in row if isinstance(token, Check)]
    if not checks:
        return row if any(isinstance(token, Slot) for token in row) else _either_or(row)
    if any(isinstance(a, Check) and isinstance(b, Check) for a, b in pairwise(row)):
        named = {x: _wordless(x, checks.index(x), above, letter) for x in checks}
        return [named[token] if isinstance(token, Check) else token for token in row]
    return _words_first(row) if isinstance(row[-1], Check) else _boxes_first(row)


def _option(check: Check, phrase: Phrase) -> Option:
    return Option(phrase.text, Box.around([check.box, phrase.box]), check.box)


def _boxes_first(row: Row) -> Row:
    picked: Row = []
    for token in row:
        last = picked[-1] if picked else None
        if isinstance(last, Check) and isinstance(token, Phrase) and not opens_question(token):
            picked[-1] = _option(last, token)
        else:
            picked.append(token)
    return picked


def _words_first(row: Row) -> Row:
    """In "Lunch: Hot ☐ Cold ☐", the first option's words run on from the question's."""
    several = sum(isinstance(token, Check) for token in row) > 1
    picked: Row = []
    for token in row:
        last = picked[-1] if picked else None
        if not (isinstance(token, Check) and isinstance(last, Phrase)):
            picked.append(token)
            continue
        ends = [at + 1 for at, word in enumerate(last.words[:-1]) if word.text[-1] in ":?."]
        cut = max(ends, default=0) * several
        if not several and (opens_question(last) or last.text[-1] in "=:?"):
            picked.append(Slot(token.box))
            continue
        asking = [replace(last, words=last.words[:cut])] if cut else []
        picked[-1:] = [*asking, _option(token, replace(last, words=last.words[cut:]))]
    return picked


def _wordless(check: Check, place: int, above: Sequence[Row], letter: float) -> Option:
    """A box in a grid goes by the heading of its column, or else by a letter."""
    x = check.box.centre[0]
    for token in (token for row in reversed(above) for token in row):
        box = token.box
        if isinstance(token, Phrase) and box.left - letter < x < box.right + letter:
            if box.width < _WIDEST_HEADING * letter and abs(box.centre[0] - x) < 1.5 * letter:
                return Option(token.text, check.box, check.box)
            break
    return Option(string.ascii_uppercase[place % 26], check.box, check.box)


def _either_or(row: Row) -> Row:
    """Two words at the end of a row, of which one is to be circled."""
    phrases = [token for token in row if isinstance(token, Phrase)]
    words = [word for phrase in phrases for word in phrase.words]
    found = _EITHER.search(" ".join(word.text for word in words))
    if not found or not found.lastindex or len(phrases) < len(row):
        return row
    pair = [_span(words, *found.span(group)) for group in (found.lastindex - 1, found.lastindex)]
    kept = [
        replace(phrase, words=before)
        for phrase in phrases
        if (before := tuple(x for x in phrase.words if x.box.right <= pair[0].box.left + 1))
    ]
    return [*kept, *(Option(word.text, word.box) for word in pair)]


def _span(words: Sequence[Print], start: int, stop: int) -> Print:
    """These characters of the words, which lie within one of them."""
    for word in words:
        if stop <= len(word.text):
            break
        start, stop = start - len(word.text) - 1, stop - len(word.text) - 1
    left, pitch = word.box.left, word.box.width / len(word.text)
    box = word.box._replace(left=left + start * pitch, right=left + stop * pitch)
    return Print(word.text[start:stop], box)
