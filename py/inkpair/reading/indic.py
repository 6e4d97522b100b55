"""The first reading of a page in Hindi or Bangla.

The shapes that tell Latin print from handwriting do not tell these scripts', so Tesseract is shown
every line, and what it is sure of is print. English on the page is laid over either reading.
"""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from math import dist, inf
from typing import Literal

from rapidfuzz.distance import Indel

from inkpair.document import UNREAD, Pen, Piece, Reader, Track, Word, confidence_of, text_of
from inkpair.engines import Engines, Pixels
from inkpair.layout.strips import cut_strip
from inkpair.reading import ctc, printed
from inkpair.reading.mixed import Words, beside, is_english, overlay, plain_english, put_over
from inkpair.reading.small.cutting import LineInk, find_line_ink
from inkpair.reading.small.digits import find_numbers
from inkpair.reading.small.hand import attach_stops, open_hand_reader
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import SCRIPTS_OF
from inkpair.reading.unaided import is_stray

TESSERACT_CODES = {"en": "eng", "hi": "hin", "bn": "ben"}
# Confidences. On real Hindi pages Tesseract gave print at least 0.85, and handwriting at most 0.77.
_SURE_PRINT, _POOR_PRINT, _SURE_WORD, _NONSENSE = 0.82, 0.6, 0.9, 0.3
_PLAINLY_PRINT, _BY_HAND = 0.9, 0.1
_STRAIGHT, _LONG_LINE = 0.95, 4
"""A headline that hardly any hand matches, over so many track heights."""
_WITH_SIGNS = 1.35
"""In track heights."""
_FEWEST_CHARACTERS = 6
"""Tesseract may be sure of fewer, though they are written by hand."""
_JOINER = re.compile("(?<=[\u094d\u09cd])[\u200c\u200d]")
_DIGIT = re.compile(r"\d")
_SAME_TEXT = 0.9
_OUT_OF_ORDER = re.compile("(?:^|[\\sअ-औा-्অ-ঔা-্])[ा-्া-্]")
"""A vowel sign with no consonant before it."""


@dataclass(frozen=True, slots=True)
class _Strip:
    track: Track
    pen: Pen
    ink: LineInk | None

    @property
    def looks_typed(self) -> bool:
        straight = self.ink and _is_line(self.track) and self.ink.headline > _STRAIGHT
        return bool(straight) or self.pen.printed > _PLAINLY_PRINT


@dataclass(frozen=True, slots=True)
class IndicDrafter:
    page: Pixels
    engines: Engines
    language: Literal["hi", "bn"]

    async def read(
        self, tracks: Sequence[Track], pens: Sequence[Pen], pdf_text: Sequence[Words]
    ) -> list[Piece]:
        """`pdf_text` has the PDF's own words for each track that they fill."""
        # The mask may take a vowel sign for a line of its own.
        reaches = [replace(track, height=_WITH_SIGNS * track.height) for track in tracks]
        inks = (
            None if is_stray(track, reaches, self.page.shape) else find_line_ink(self.page, track)
            for track in tracks
        )
        strips = list(map(_Strip, tracks, pens, inks))
        typed = await self._read_print(strips, TESSERACT_CODES[self.language])
        trusted = _is_sound(pdf_text, typed)

        async def finish(strip: _Strip, lifted: Words, words: Words) -> Piece:
            if lifted and trusted:
                own = (replace(word, text=_composed(word.text)) for word in lifted)
                return Piece(strip.track, tuple(own), "pdf")
            return Piece(strip.track, *await self._read_line(strip, words))

        return await asyncio.gather(*map(finish, strips, pdf_text, typed))

    async def _read_print(self, strips: Sequence[_Strip], code: str) -> list[Words]:
        if not self.engines.offers("tesseract"):
            return [()] * len(strips)
        inked = [strip.ink.crop(0, strip.ink.width) for strip in strips if strip.ink]
        lines = iter(await printed.read_printed(inked, self.engines, code))
        return [tuple(map(_tidied, next(lines))) if strip.ink else () for strip in strips]

    async def _read_line(self, strip: _Strip, typed: Words) -> tuple[Words, Reader]:
        if _is_line(strip.track) and _is_beyond_doubt(typed):
            return attach_stops(typed), "tesseract"
        latin = await self._read_latin(strip)
        if is_english(latin):
            return latin, "draft" if self.engines.offers("ppocr") else "tesseract"
        english = plain_english(latin, with_numbers=True)
        confidence = confidence_of(beside(typed, english))
        if strip.looks_typed and confidence > _POOR_PRINT:
            return attach_stops(overlay(typed, english)), "tesseract"
        written, reader = await self._read_hand(strip)
        contested = reader != "numerals" and _is_line(strip.track)
        rival = _SURE_WORD if contested else confidence_of(written)
        if confidence > max(_SURE_PRINT, rival):
            return _finished(_with_gaps_filled(overlay(typed, english), written)), "tesseract"
        label = takewhile(lambda word: word.confidence > _SURE_WORD and len(word.text) > 2, typed)
        english = plain_english(latin, with_numbers=False)
        return _finished(overlay(overlay(written, label), english)), reader

    async def _read_latin(self, strip: _Strip) -> Words:
        """Letter for letter as the ink has it, with no help from the model of English."""
        if not (self.engines.offers("ppocr") and strip.ink):
            return (await self._read_print([strip], "eng"))[0] if strip.pen.is_print else ()
        pixels = cut_strip(self.page, strip.track, ctc.STRIP_HEIGHT)
        # A marker is read alone too, since the letters after it throw the reader off.
        share = strip.ink.parts()[0][1] / strip.ink.width
        head = pixels[:, : max(len(pixels), round(share * pixels.shape[1]))]
        weighed = await asyncio.gather(*(ctc.weigh_strip(x, self.engines) for x in (pixels, head)))
        line, alone = map(ctc.best_path, weighed)
        alone = tuple(replace(x, start=x.start * share, stop=x.stop * share) for x in alone)
        return put_over(line, plain_english(alone, with_numbers=False))

    async def _read_hand(self, strip: _Strip) -> tuple[Words, Reader]:
        if not (ink := strip.ink):
            return (), "numerals"
        numbers: list[Word] = []
        if self.engines.offers("numerals"):
            network = await Network.open("numerals", self.engines)
            numbers = await find_numbers(ink, network, SCRIPTS_OF[self.language])
        if not (hand := await open_hand_reader(self.engines, self.language)):
            unread = [
                Word(UNREAD, *ink.span(*columns), 0) for columns in ink.parts(least_odds=-inf)
            ]
            return overlay(unread, numbers), "numerals"
        reader: Reader = "own" if hand.network.engine == "own" else "hindi"
        words = await hand.read(ink)
        # The numerals reader knows no letters, and takes "है।" for "३।".
        spelt = [word for word in words if word.text != UNREAD and not _DIGIT.search(word.text)]
        return overlay(words, beside(numbers, spelt)), reader


def judged_pens(pens: Sequence[Pen], pieces: Sequence[Piece]) -> list[Pen]:
    """Who could read a line says more than its shapes do.

    Tesseract can read a neat word or two by hand, so those go by the line most like in ink.
    """
    judged = list(map(_by_reader, pens, pieces))
    long = [pen for pen, piece in zip(judged, pieces, strict=True) if _is_line(piece.track)]

    def settled(pen: Pen, piece: Piece) -> Pen:
        if piece.reader != "tesseract" or _is_line(piece.track) or not long:
            return pen
        likest = min(long, key=lambda other: dist(other.colour, pen.colour))
        return replace(pen, printed=likest.printed)

    return list(map(settled, judged, pieces))


def _by_reader(pen: Pen, piece: Piece) -> Pen:
    if piece.reader == "draft":
        return pen
    if piece.reader in ("pdf", "tesseract"):
        return replace(pen, printed=max(pen.printed, _PLAINLY_PRINT))
    return replace(pen, printed=min(pen.printed, _BY_HAND))


def _is_line(track: Track) -> bool:
    return track.length > _LONG_LINE * track.height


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


def _is_beyond_doubt(typed: Words) -> bool:
    """Tesseract's data for these scripts has no Latin letters, and is sure that "Q2" is "(१2"."""
    sure = all(word.confidence > _SURE_PRINT for word in typed)
    return sure and _is_long(typed) and typed[0].text[0].isalpha()


def _with_gaps_filled(typed: Words, written: Words) -> Words:
    """What Tesseract can make nothing of, in a printed line, was written in by hand."""
    lost = [word for word in typed if word.confidence < _NONSENSE]
    return put_over(typed, [word for word in written if not beside([word], lost)])


def _finished(words: Words) -> Words:
    """A run of unread words is marked once."""
    kept: list[Word] = []
    for unread, group in groupby(attach_stops(words), key=lambda word: UNREAD in word.text):
        run = list(group)
        kept += [Word(UNREAD, run[0].start, run[-1].stop, 0)] if unread else run
    return tuple(kept)


def _tidied(word: Word) -> Word:
    """Tesseract often gives a danda as a bar, and puts unseen joiners into conjuncts."""
    return replace(word, text=_JOINER.sub("", _composed(word.text)).replace("|", "।"))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
