"""Reading a field whose kind is known: a number, a date, one of a list, or a letter to a box.

The kind settles what the ink leaves open. Where the ink plainly says something else, that is
kept, and flagged.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from inkpair.document import UNREAD, Given, Line, Piece, Word, text_of
from inkpair.engines import Pixels
from inkpair.forms.blank import Field
from inkpair.forms.letter_boxes import pack_letters, read_letters
from inkpair.forms.pixels import crop
from inkpair.imaging.blobs import Blob
from inkpair.language.letters import letter_runs
from inkpair.language.lexicon import english
from inkpair.layout.strips import cut_strip
from inkpair.reading import ctc
from inkpair.reading.alphabet import ALPHABET, BLANK
from inkpair.reading.draft import Drafter
from inkpair.reading.joint_ink import loose_support, support
from inkpair.reading.small.numerals import SCRIPTS_OF, read_numerals

_DIGITS = "0123456789"
_SIGNS = " .,-+/:%"
_LOOK_LIKE = {
    "0": "OoD°",
    "1": "Il|!i",
    "2": "Zz",
    "5": "Ss",
    "6": "bG",
    "7": "T",
    "8": "B",
    "9": "gq",
}
_TWINS = "OoIl|"
"""These are written just as a digit is. Other look-alikes only resemble one."""
_RESEMBLING = 1.0
"""Nats that it costs to take a look-alike that is no twin for its digit."""
_NO_NUMBER = re.compile(rf"[^\d{re.escape(_SIGNS + _TWINS)}]")
_OF_NO_NUMBER = np.array([bool(_NO_NUMBER.match(sign)) for sign in ALPHABET])
_OF_NO_NUMBER[BLANK] = False
_LITRES = re.compile(r"\d ?l$")
_LONE_LOOK_ALIKE = re.compile(r"\S+ [159]")
"""A last digit that stands apart may be a unit that was read as one: l, s or g."""
_PLAINLY_ELSE = 7.0
"""Nats. Where the free reading beats the best that fits by more, the ink says something else."""
_OTHER_WORD, _NO_WORD = 2.0, 6.0
"""Nats against a reading that is not in a field's list: of real words, and of anything else."""
_SURE = 0.8
_DATE = re.compile(
    r"(?:0?[1-9]|[12]\d|3[01])([./-]| )(?:0?[1-9]|[12]\d|3[01])(?:[./ -](?:19|20)?\d\d)?"
    r"|(?:19|20)\d\d[./-](?:0?[1-9]|1[012])[./-](?:0?[1-9]|[12]\d|3[01])"
)
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
_LONGEST_DATE = 10


async def constrain(
    line: Line, field: Field, grey: Pixels, blobs: Sequence[Blob], drafter: Drafter
) -> Line:
    """`line` is the field's one line, as it was read with no knowledge of its kind."""
    is_free = field.kind in ("text", "choice") or (field.kind == "list" and not field.values)
    if (is_free and not field.cells) or (field.kind == "date" and _MONTH.search(line.text)):
        return line
    engines, (piece,) = drafter.engines, line.pieces
    is_latin = drafter.language == "en" or line.text.isascii()
    packed = pack_letters(grey, blobs, field) if field.cells else None
    strip = packed.strip if packed else cut_strip(grey, piece.track, ctc.STRIP_HEIGHT)
    evidence = await ctc.weigh_strip(strip, engines) if engines.offers("ppocr") else None
    if field.kind == "number":
        ink = packed.strip if packed else crop(grey, line.box.grown(4))
        length = len(packed.spans) if packed else 0
        found = await _read_number(ink, evidence, line.text, length, drafter)
        if not found and packed and evidence is not None:
            found = replace(read_letters(evidence, packed), confidence=_SURE / 2)
    elif evidence is None or not is_latin:
        return line
    elif field.kind == "list" and field.values:
        found = _pick(evidence, field.values)
    elif packed:
        digits = field.kind == "date"
        found = read_letters(_as_digits(evidence) if digits else evidence, packed)
    else:
        found = _read_date(evidence)
    if found and found.text:
        line = replace(line, pieces=(Piece(piece.track, (found,), "field"),))
    doubted = not found or found.confidence < _SURE
    return replace(line, given=Given("I-A", flags=("doubtful",))) if doubted else line


def _word(texts: Sequence[str], scores: Sequence[float]) -> Word:
    """The likeliest, with its share of the probability, and its rivals as suggestions."""
    ranked = sorted(zip(scores, texts, strict=True), reverse=True)
    share = math.exp(ranked[0][0] - np.logaddexp.reduce(scores))
    return Word(ranked[0][1], 0, 1, round(share, 3), tuple(text for _, text in ranked[1:4]))


def _as_digits(evidence: ctc.Evidence) -> ctc.Evidence:
    """Letters that look like digits count for them, and no other letter can be read."""
    folded = np.full_like(evidence, -30)
    folded[:, BLANK] = evidence[:, BLANK]
    for sign in _DIGITS + _SIGNS:
        alike = sign + _LOOK_LIKE.get(sign, "")
        costs = [_RESEMBLING * (each not in sign + _TWINS) for each in alike]
        chances = evidence[:, [ALPHABET.index(each) for each in alike]] - costs
        folded[:, ALPHABET.index(sign)] = np.logaddexp.reduce(chances, axis=1)
    return folded


def _spell_digits(evidence: ctc.Evidence) -> str:
    """Nothing where the ink is plainly no number."""
    folded = _as_digits(evidence)
    if (evidence.max(axis=1) - folded.max(axis=1)).sum() > _PLAINLY_ELSE:
        return ""
    return text_of(ctc.best_path(folded))


def _has_sure_letter(evidence: ctc.Evidence) -> bool:
    """As a unit has, or a code such as B1042."""
    is_sure = bool((evidence[:, _OF_NO_NUMBER] > math.log(_SURE)).any())
    return is_sure or bool(_LITRES.search(text_of(ctc.best_path(evidence))))


async def _read_number(
    ink: Pixels, evidence: ctc.Evidence | None, free: str, length: int, drafter: Drafter
) -> Word | None:
    """`free` is the first reading, and `length` is how many letter boxes are filled, or 0."""
    numerals = None
    if drafter.engines.offers("numerals"):
        numerals = await read_numerals(ink, drafter.engines, SCRIPTS_OF[drafter.language])
        is_indic = drafter.language != "en" and numerals.script != "latin"
        if is_indic or (evidence is None and not _says_more(free)):
            return Word(numerals.text, 0, 1, numerals.confidence)
    if evidence is None or _has_sure_letter(evidence):
        return None
    spelt = _spell_digits(evidence).strip(" .,:")
    if not spelt or (not length and _LONE_LOOK_ALIKE.fullmatch(spelt)):
        return None
    digits, folded = spelt.replace(" ", ""), _as_digits(evidence)
    if not (numerals and digits.isdigit()):
        return Word(spelt, 0, 1, min(word.confidence for word in ctc.best_path(folded)))
    values = sorted({digits, *(value for value, _ in numerals.alternatives if value)})
    values = [value for value in values if len(value) == length] or values
    scores = numerals.log_likelihoods(values) + loose_support(folded, values)
    best = _word(values, scores.tolist())
    fit = math.exp(min(0, (folded.max(axis=1) - evidence.max(axis=1)).min()))
    return replace(best, confidence=round(best.confidence * fit, 3))


def _says_more(free: str) -> bool:
    """Than a number can. Writing that no reader knows says nothing."""
    return free != UNREAD and bool(_NO_NUMBER.search(free) or _LITRES.search(free))


def _read_date(evidence: ctc.Evidence) -> Word | None:
    """A slash and a 1 are one stroke, so each is tried for the other until there is a date."""
    spelt = re.sub(r" ?([./-]) ?", r"\1", _spell_digits(evidence).replace(",", ".")).strip(".")
    if len(spelt) > _LONGEST_DATE:
        return None
    spellings = map("".join, product(*("1/" if sign in "1/" else sign for sign in spelt)))
    dates = [text for text in spellings if _DATE.fullmatch(text)]
    return _word(dates, support(_as_digits(evidence), dates).tolist()) if dates else None


def _pick(evidence: ctc.Evidence, values: Sequence[str]) -> Word | None:
    """The free reading competes with the values, since sulphite is no misspelt sulphate."""
    free = text_of(ctc.best_path(evidence)).strip(".,")
    *scores, as_written = loose_support(evidence, [*values, free]).tolist()
    if any(math.isclose(score, as_written) for score in scores):
        return _word(values, scores)
    is_worded = all(run.lower() in english() for run in letter_runs(free))
    best = _word([*values, free], [*scores, as_written - (_OTHER_WORD if is_worded else _NO_WORD)])
    return best if best.text in values else None
