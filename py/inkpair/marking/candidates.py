"""Reading a candidate's number again, with the reader that knows nothing but digits."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from inkpair.document import Language, Line, Page, Piece, Track, Word, confidence_of, text_of
from inkpair.engines import Engines, Pixels
from inkpair.layout.strips import cut_strip, points_along
from inkpair.marking.names import number_fields
from inkpair.reading.small.numerals import SCRIPTS_OF, read_numerals

_HEIGHT = 64
"""Of the crop, in pixels."""
_ROOM = 0.3
"""On either side of a word, in heights of its track. A reader places a word's ends roughly."""
_CLEAR_CODE = 0.9
"""The confidence at which letters in a number, as in 21CS042, are believed."""
_LEGIBLE = 0.5
_WORTH_KEEPING = -5.0
"""The log probability of another value."""
_EXACT = ("pdf", "numerals", "blank")
"""Readers that there is no bettering."""


async def reread_numbers(page: Page, grey: Pixels, engines: Engines, language: Language) -> Page:
    """The likelier of the two readings stands, and the other stays among its suggestions."""
    if not engines.offers("numerals"):
        return page
    lines = {id(line): line for line in page.lines}
    for line, start, stop in reversed(dict.fromkeys(number_fields(page))):
        found = _locate(line, start, stop)
        if found and line.pieces[found[0]].reader not in _EXACT:
            place, words = found
            pieces = list(lines[id(line)].pieces)
            pieces[place] = await _reread(pieces[place], words, grey, engines, language)
            lines[id(line)] = replace(line, pieces=tuple(pieces))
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


async def _reread(
    piece: Piece, among: slice, grey: Pixels, engines: Engines, language: Language
) -> Piece:
    words = list(piece.words)
    old, drafted = words[among], text_of(words[among])
    confidence = confidence_of(old)
    is_code = any(map(str.isalpha, drafted))
    if any(word.struck for word in old) or (is_code and confidence >= _CLEAR_CODE):
        return piece
    crop = cut_strip(grey, _track_of(piece, among), _HEIGHT)
    read = await read_numerals(crop, engines, SCRIPTS_OF[language])
    if not read.value or read.confidence < _LEGIBLE:
        return piece
    # The draft reader knows only Latin digits, and is sure that Bangla's 4 is an 8.
    keeps_draft = read.script == "latin" and not is_code and confidence > read.confidence
    text = drafted if keeps_draft else read.text
    values = [value for value, odds in read.alternatives if odds > _WORTH_KEEPING]
    others = tuple(x for x in dict.fromkeys([*values, drafted]) if x != text)
    surest = confidence if keeps_draft else read.confidence
    words[among] = [Word(text, old[0].start, old[-1].stop, round(surest, 3), others)]
    return replace(piece, words=tuple(words))


def _track_of(piece: Piece, among: slice) -> Track:
    """Out to the piece's ends where no word is there, since the draft may have missed a digit."""
    words, track = piece.words, piece.track
    room = _ROOM * track.height / track.length
    start, stop = 0.0, 1.0
    if among.start:
        start = max(words[among.start - 1].stop, words[among.start].start - room)
    if among.stop < len(words):
        stop = min(words[among.stop].start, words[among.stop - 1].stop + room)
    xs, ys = points_along(track, np.linspace(start, stop, len(track.points), dtype=np.float32))
    return Track(tuple(zip(xs.tolist(), ys.tolist(), strict=True)), track.height)
