"""The first reading of a page in Hindi or Bangla.

The shapes that tell Latin print from handwriting do not tell these scripts', so Tesseract is shown
every line, and what it is sure of is print. English on the page is laid over either reading.
"""

import asyncio
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Literal

from rapidfuzz.distance import Indel

from inkpair.document import UNREAD, Pen, Piece, Reader, Track, Word, confidence_of, text_of
from inkpair.engines import Engines, Pixels
from inkpair.language.lexicon import english
from inkpair.layout.strips import cut_strip
from inkpair.numbering.markers import find_marker
from inkpair.reading import ctc, printed
from inkpair.reading.small.cutting import LineInk, find_line_ink
from inkpair.reading.small.digits import find_numbers, word_columns
from inkpair.reading.small.hand import attach_stops, open_hand_reader
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import SCRIPTS_OF

Words = tuple[Word, ...]

TESSERACT_CODES = {"en": "eng", "hi": "hin", "bn": "ben"}
_TALL = 1.25
"""In track heights. Vowel signs reach further than Latin's tails."""
# Confidences. On real Hindi pages Tesseract gave print at least 0.85, and handwriting at most 0.77.
_SURE_PRINT, _POOR_PRINT, _SURE_WORD, _NONSENSE = 0.82, 0.6, 0.9, 0.3
_PLAINLY_PRINT = 0.9
_FEWEST_CHARACTERS = 6
"""Tesseract may be sure of fewer, though they are written by hand."""
_COMMON_ENGLISH = 1e-7
_SAME_TEXT = 0.9
_OUT_OF_ORDER = re.compile("(?:^|[\\sअ-औा-्অ-ঔা-্])[ा-्া-্]")
"""A vowel sign with no consonant before it."""


@dataclass(frozen=True, slots=True)
class IndicDrafter:
    page: Pixels
    engines: Engines
    language: Literal["hi", "bn"]

    async def read(
        self, tracks: Sequence[Track], pens: Sequence[Pen], pdf_text: Sequence[Words]
    ) -> list[Piece]:
        """`pdf_text` has the PDF's own words for each track that they fill."""
        typed = await self._read_print(tracks, TESSERACT_CODES[self.language])
        trusted = _is_sound(pdf_text, typed)

        async def finish(track: Track, pen: Pen, lifted: Words, words: Words) -> Piece:
            if lifted and trusted:
                return Piece(track, tuple(map(_tidied, lifted)), "pdf")
            return await self._read_line(track, pen, words)

        return await asyncio.gather(*map(finish, tracks, pens, pdf_text, typed))

    async def _read_print(self, tracks: Sequence[Track], code: str) -> list[Words]:
        if not self.engines.offers("tesseract"):
            return [()] * len(tracks)
        tall = [replace(track, height=_TALL * track.height) for track in tracks]
        strips = [cut_strip(self.page, track, ctc.STRIP_HEIGHT) for track in tall]
        lines = await printed.read_printed(strips, self.engines, code)
        return [tuple(map(_tidied, words)) for words in lines]

    async def _read_line(self, track: Track, pen: Pen, typed: Words) -> Piece:
        if _is_long(typed) and all(word.confidence > _SURE_PRINT for word in typed):
            return Piece(track, attach_stops(typed), "tesseract")
        latin = await self._read_latin(track, pen)
        if _is_english(latin):
            return Piece(track, latin, "draft" if self.engines.offers("ppocr") else "tesseract")
        latin = tuple(_plain_english(latin))
        least = _POOR_PRINT if pen.printed > _PLAINLY_PRINT else _SURE_PRINT
        is_print = confidence_of(_beside(typed, latin)) > least
        if is_print and _is_long(typed):
            typed = await self._with_gaps_filled(track, typed)
            return Piece(track, attach_stops(_overlay(typed, latin)), "tesseract")
        written, reader = await self._read_hand(track)
        if is_print and confidence_of(typed) > confidence_of(written):
            written, reader = typed, "tesseract"
        label = takewhile(lambda word: word.confidence > _SURE_WORD and len(word.text) > 2, typed)
        return Piece(track, _finished(_overlay(_overlay(written, label), latin)), reader)

    async def _with_gaps_filled(self, track: Track, typed: Words) -> Words:
        """What Tesseract can make nothing of, in a printed line, was written in by hand."""
        lost = [word for word in typed if word.confidence < _NONSENSE]
        if not lost:
            return typed
        written, _ = await self._read_hand(track)
        filled = [word for word in written if any(_overlap(word, gap) for gap in lost)]
        return _in_order([*_beside(typed, filled), *filled])

    async def _read_latin(self, track: Track, pen: Pen) -> Words:
        """Word for word as the ink has it: no model of English is let near the page."""
        if self.engines.offers("ppocr"):
            strip = cut_strip(self.page, track, ctc.STRIP_HEIGHT)
            return ctc.best_path(await ctc.weigh_strip(strip, self.engines))
        return (await self._read_print([track], "eng"))[0] if pen.is_print else ()

    async def _read_hand(self, track: Track) -> tuple[Words, Reader]:
        if not (ink := find_line_ink(self.page, track)):
            return (), "numerals"
        numbers: list[Word] = []
        if self.engines.offers("numerals"):
            network = await Network.open("numerals", self.engines)
            numbers = await find_numbers(ink, network, SCRIPTS_OF[self.language])
        if not (hand := await open_hand_reader(self.engines, self.language)):
            return _overlay(_unread(ink), numbers), "numerals"
        reader: Reader = "own" if hand.network.engine == "own" else "hindi"
        return _overlay(await hand.read(ink), numbers), reader


def judged_pen(pen: Pen, piece: Piece) -> Pen:
    """Who could read a line says more than its shapes do."""
    if piece.reader == "draft":
        return pen
    if piece.reader in ("pdf", "tesseract"):
        return replace(pen, printed=max(pen.printed, _PLAINLY_PRINT))
    return replace(pen, printed=min(pen.printed, 1 - _PLAINLY_PRINT))


def _is_sound(pdf_text: Sequence[Words], typed: Sequence[Words]) -> bool:
    """Many PDFs hold these scripts' glyphs in the order drawn, or under Latin letters' codes."""
    if any(_OUT_OF_ORDER.search(_composed(text_of(words))) for words in pdf_text):
        return False
    agreement = [
        Indel.normalized_similarity(_composed(text_of(own)), text_of(seen))
        for own, seen in zip(pdf_text, typed, strict=True)
        if own and _is_long(seen) and confidence_of(seen) > _SURE_WORD
    ]
    return sum(agreement) >= _SAME_TEXT * len(agreement)


def _is_long(words: Words) -> bool:
    return sum(len(word.text) for word in words) >= _FEWEST_CHARACTERS


def _is_english(words: Words) -> bool:
    """Whether a line is so from end to end."""
    filled = sum(word.stop - word.start for word in words)
    known = sum(word.stop - word.start for word in words if _is_english_word(word))
    return filled > 0.7 and known > filled / 2 and confidence_of(words) > _POOR_PRINT


def _is_english_word(word: Word) -> bool:
    letters = word.text.strip(".,:;?()").lower()
    return len(letters) > 2 and letters.isalpha() and english().frequency(letters) > _COMMON_ENGLISH


def _plain_english(words: Words) -> Iterable[Word]:
    """A Latin reader makes letters of any ink, but seldom a marker or a word, and surely."""
    for index, word in enumerate(words):
        marker = find_marker(word.text)
        is_marker = marker.exact or marker.style.endswith((".", ")"))
        opens = index < 2 and is_marker and marker.length == len(word.text)
        if word.confidence > (_POOR_PRINT if opens else _SURE_WORD) and (
            opens or _is_english_word(word)
        ):
            yield replace(word, confidence=max(word.confidence, _SURE_WORD))


def _unread(ink: LineInk) -> list[Word]:
    return [Word(UNREAD, *ink.span(*columns), 0) for columns in word_columns(ink)]


def _overlay(words: Sequence[Word], others: Iterable[Word]) -> Words:
    """Each of the others takes the place of the words that it covers, if it is surer than they."""

    def rivals(other: Word) -> list[Word]:
        return [word for word in words if _overlap(word, other) or _overlap(other, word)]

    surer = [other for other in others if other.confidence > confidence_of(rivals(other))]
    return _in_order([*_beside(words, surer), *surer])


def _beside(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    return [word for word in words if not any(_overlap(word, other) for other in others)]


def _overlap(word: Word, other: Word) -> bool:
    """Whether the other covers much of the word."""
    shared = min(word.stop, other.stop) - max(word.start, other.start)
    return shared > 0.4 * (word.stop - word.start)


def _in_order(words: Iterable[Word]) -> Words:
    return tuple(sorted(words, key=lambda word: word.start + word.stop))


def _finished(words: Words) -> Words:
    """A run of unread words is marked once."""
    kept: list[Word] = []
    for unread, group in groupby(attach_stops(words), key=lambda word: UNREAD in word.text):
        run = list(group)
        kept += [Word(UNREAD, run[0].start, run[-1].stop, 0)] if unread else run
    return tuple(kept)


def _tidied(word: Word) -> Word:
    """Tesseract gives a danda as a bar about as often as not."""
    return replace(word, text=_composed(word.text).replace("|", "।"))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
