"""Reading a candidate's number again, with the reader that knows nothing but digits."""

from dataclasses import replace
from itertools import accumulate

from inkpair.document import Language, Line, Page, Piece, Word, confidence_of, text_of
from inkpair.engines import Engines, Pixels
from inkpair.layout.splits import part_of
from inkpair.layout.strips import cut_strip
from inkpair.marking.names import number_fields
from inkpair.numbering.scripts import in_script
from inkpair.reading.small.numerals import SCRIPTS_OF, read_numerals

_HEIGHT = 64
"""Of the crop, in pixels."""
_CLEAR_CODE = 0.9
"""The confidence at which letters in a number, as in 21CS042, are believed."""
_LEGIBLE = 0.5
_WORTH_KEEPING = -5.0
"""The log probability of another value."""
_EXACT = ("pdf", "numerals")
"""Readers that there is no bettering."""


async def reread_numbers(page: Page, grey: Pixels, engines: Engines, language: Language) -> Page:
    """The likelier of the two readings stands, and the other stays among its suggestions."""
    if not engines.offers("numerals"):
        return page
    lines = {id(line): line for line in page.lines}
    for first_read, start, stop in reversed(dict.fromkeys(number_fields(page))):
        line = lines[id(first_read)]
        found = _locate(line, start, stop)
        if found and (parts := _set_apart(line.pieces[found[0]], found[1])):
            place, own = found[0], int(found[1].start > 0)
            if number := await _reread(parts[own], grey, engines, language):
                parts[own] = number
                pieces = (*line.pieces[:place], *parts, *line.pieces[place + 1 :])
                lines[id(first_read)] = replace(line, pieces=pieces)
    return replace(page, lines=tuple(lines.values()))


def _locate(line: Line, start: int, stop: int) -> tuple[int, slice] | None:
    """The piece and the words that lie within those characters of the line's text."""
    places = [
        (piece, index)
        for piece, each in enumerate(line.pieces)
        for index, word in enumerate(each.words)
        if not word.struck
    ]
    starts = accumulate((len(word.text) + 1 for word in line.words), initial=0)
    inside = [place for place, at in zip(places, starts, strict=False) if start <= at < stop]
    if not inside or inside[0][0] != inside[-1][0]:
        return None
    return inside[0][0], slice(inside[0][1], inside[-1][1] + 1)


def _set_apart(piece: Piece, among: slice) -> list[Piece] | None:
    """The number takes the room up to its neighbours, since the draft may have missed a digit."""
    before, own, after = piece.words[: among.start], piece.words[among], piece.words[among.stop :]
    start = (before[-1].stop + own[0].start) / 2 if before else 0
    stop = (own[-1].stop + after[0].start) / 2 if after else 1
    parts = [(before, 0, start), (own, start, stop), (after, stop, 1)]
    if any(words and left >= right for words, left, right in parts):
        return None
    return [part_of(piece, *part) for part in parts if part[0]]


async def _reread(piece: Piece, grey: Pixels, engines: Engines, language: Language) -> Piece | None:
    drafted, confidence = text_of(piece.words), confidence_of(piece.words)
    is_code = any(map(str.isalpha, drafted))
    is_settled = piece.reader in _EXACT or (is_code and confidence >= _CLEAR_CODE)
    if is_settled or any(word.struck for word in piece.words):
        return None
    read = await read_numerals(cut_strip(grey, piece.track, _HEIGHT), engines, SCRIPTS_OF[language])
    # The draft reader knows no other digits than Latin ones, and is sure that Bangla's 4 is an 8.
    is_latin = read.script == "latin"
    if not read.value or read.confidence < _LEGIBLE or (is_code and is_latin):
        return None
    text = drafted
    if not is_latin or read.confidence > confidence:
        text, confidence = read.text, read.confidence
    likely = [in_script(x, read.script) for x, odds in read.alternatives if odds > _WORTH_KEEPING]
    others = (
        x for x in dict.fromkeys([*likely, drafted]) if x != text and any(map(str.isdigit, x))
    )
    return Piece(piece.track, (Word(text, 0, 1, round(confidence, 3), tuple(others)),), "numerals")
