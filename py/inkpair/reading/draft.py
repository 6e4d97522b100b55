"""The first reading of a page: each strip goes to the reader that suits it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.correction import correct_words
from inkpair.document import Language, Pen, Piece, Track, Word, confidence_of
from inkpair.engines import Engines, PdfText, Pixels
from inkpair.imaging.sheet import Sheet
from inkpair.layout.bands import Band
from inkpair.layout.look import Look
from inkpair.layout.strips import cut_strip, lay_track
from inkpair.reading import ctc, printed
from inkpair.reading.beam import read_words
from inkpair.reading.indic import IndicDrafter, judged_pens
from inkpair.reading.pen import judge_pen
from inkpair.reading.small.cutting import find_line_ink
from inkpair.reading.small.hand import open_hand_reader
from inkpair.reading.struck import mark_struck
from inkpair.reading.unaided import read_unaided

_TYPED_SHARE = 0.9
"""A page is typed when this much of its writing, by length, looks printed."""
_SURE_PRINT = 0.75
"""Below this mean confidence, Tesseract was shown handwriting, a symbol or a smudge."""
# Probabilities of print. Neat handwriting often passes a half, and short print often does not.
_PLAINLY_PRINT, _MAYBE_PRINT, _PLAINLY_BY_HAND = 0.9, 0.35, 0.05


@dataclass(frozen=True, slots=True)
class Cutting:
    """A track, cut out and looked at but not yet read."""

    track: Track
    strip: Pixels
    pen: Pen


def cut(sheet: Sheet, track: Track) -> Cutting:
    strip = cut_strip(sheet.grey, track, ctc.STRIP_HEIGHT)
    return Cutting(track, strip, judge_pen(sheet, track, strip))


def cut_bands(look: Look, bands: Sequence[Band]) -> list[Cutting]:
    return [cut(look.sheet, lay_track(band, look.view)) for band in bands]


def printed_share(cuttings: Sequence[Cutting]) -> float:
    """How much of the writing, by length, looks printed."""
    length = sum(cutting.strip.shape[1] * cutting.track.height for cutting in cuttings)
    in_print = sum(
        c.strip.shape[1] * c.track.height for c in cuttings if c.pen.printed > _MAYBE_PRINT
    )
    return in_print / length if any(c.pen.printed > _PLAINLY_PRINT for c in cuttings) else 0


def is_typed(cuttings: Sequence[Cutting]) -> bool:
    return printed_share(cuttings) > _TYPED_SHARE


@dataclass(frozen=True, slots=True)
class Drafter:
    sheet: Sheet
    pdf_text: Sequence[PdfText]
    engines: Engines
    known_words: frozenset[str]
    language: Language = "en"
    mixed: bool = False
    """Whether the page has handwriting too, though these cuttings may all be print."""

    async def read(self, cuttings: Sequence[Cutting]) -> list[Piece]:
        """The PDF's own text comes first, then Tesseract's, then the handwriting reader's."""
        tracks = [cutting.track for cutting in cuttings]
        lifted = printed.lift_pdf_text(self.pdf_text, tracks)
        found = {
            track: Piece(track, words, "pdf")
            for track, words in zip(tracks, lifted, strict=True)
            if _fills_track(words)
        }
        if self.language != "en":
            own_text = [found[track].words if track in found else () for track in tracks]
            indic = IndicDrafter(self.sheet.grey, self.engines, self.language)
            return await indic.read(tracks, [cutting.pen for cutting in cuttings], own_text)
        found |= await self._read_print(
            [c for c in self._for_tesseract(cuttings) if c.track not in found]
        )
        # The longest go first, so that no core is left with a long line at the end.
        queue = sorted(cuttings, key=lambda cutting: -cutting.strip.shape[1])
        read = await asyncio.gather(*(self._finish(c, found.get(c.track), cuttings) for c in queue))
        pieces = {piece.track: piece for piece in read}
        return [pieces[track] for track in tracks]

    def judge_again(self, cuttings: Sequence[Cutting], pieces: Sequence[Piece]) -> list[Cutting]:
        """Hindi and Bangla print is known from handwriting only once it has been read."""
        if self.language == "en":
            return list(cuttings)
        pens = judged_pens([cutting.pen for cutting in cuttings], pieces)
        return [replace(cutting, pen=pen) for cutting, pen in zip(cuttings, pens, strict=True)]

    def _for_tesseract(self, cuttings: Sequence[Cutting]) -> Sequence[Cutting]:
        """On a mixed page the draft reader takes the print too, which spares a second engine."""
        if not self.engines.offers("tesseract"):
            return []
        if is_typed(cuttings) and not self.mixed:
            return [cutting for cutting in cuttings if cutting.pen.printed > _PLAINLY_BY_HAND]
        return [] if self.engines.offers("ppocr") else [c for c in cuttings if c.pen.is_print]

    async def _read_print(self, cuttings: Sequence[Cutting]) -> dict[Track, Piece]:
        lines = await printed.read_printed([cutting.strip for cutting in cuttings], self.engines)
        return {
            cutting.track: Piece(cutting.track, correct_words(words), "tesseract")
            for cutting, words in zip(cuttings, lines, strict=True)
        }

    async def _finish(
        self, cutting: Cutting, piece: Piece | None, page: Sequence[Cutting]
    ) -> Piece:
        if piece and confidence_of(piece.words) >= _SURE_PRINT:
            return piece
        if cutting.pen.printed < _PLAINLY_PRINT and (
            own := await open_hand_reader(self.engines, self.language)
        ):
            ink = find_line_ink(self.sheet.grey, cutting.track)
            return Piece(cutting.track, tuple(await own.read(ink)) if ink else (), "own")
        return await self._read_by_stock(cutting, piece, page)

    async def _read_by_stock(
        self, cutting: Cutting, piece: Piece | None, page: Sequence[Cutting]
    ) -> Piece:
        if self.engines.offers("ppocr"):
            return await self._read_draft(cutting)
        if not self.engines.offers("trocr"):
            return piece or Piece(cutting.track, (), "none")
        if piece and cutting.pen.printed > _MAYBE_PRINT and is_typed(page):
            return piece
        tracks = [other.track for other in page]
        words = await read_unaided(self.sheet.grey, cutting.track, tracks, self.engines)
        if piece and cutting.pen.printed > _PLAINLY_PRINT:
            return max(piece, Piece(cutting.track, words, "careful"), key=_confidence)
        return Piece(cutting.track, words, "careful")

    async def _read_draft(self, cutting: Cutting) -> Piece:
        words = read_words(await ctc.weigh_strip(cutting.strip, self.engines), self.known_words)
        if not cutting.pen.is_print:
            words = mark_struck(cutting.strip, words)
        return Piece(cutting.track, words, "draft")


def _confidence(piece: Piece) -> float:
    return confidence_of(piece.words)


def _fills_track(words: Sequence[Word]) -> bool:
    """Where a PDF's text leaves much of a track empty, someone has written there."""
    return sum(word.stop - word.start for word in words) > (0.55 if len(words) > 1 else 0.2)
