"""Print: Tesseract's reading of it, or better, a born-digital PDF's own text."""

import asyncio
import unicodedata
from collections.abc import Sequence

import numpy as np

from inkpair.document import Track, Word
from inkpair.engines import Engines, PdfText, Pixels
from inkpair.imaging.filters import dilate, resize

_HEIGHT = 38
_CONDENSED = 0.82
"""Tesseract's time goes by a line's width, and it reads English this narrow as well as any."""
_BORDER = 6
"""White pixels around each strip, without which Tesseract runs lines together."""
_FEWEST_LINES = 6
"""A call has a fixed cost, so a few strips are not worth sharing out."""
_WORD_LEVEL = "5"


async def read_printed(
    strips: Sequence[Pixels], engines: Engines, code: str = "eng"
) -> list[tuple[Word, ...]]:
    """Stack the strips into a block for each core, which spares Tesseract any layout work."""
    strips = [_condensed(strip) for strip in strips] if code == "eng" else strips
    count = max(1, min(engines.cores, len(strips) // _FEWEST_LINES))
    shares = [share for first in range(count) if (share := strips[first::count])]
    read = await asyncio.gather(*(_read_block(share, engines, code) for share in shares))
    return [read[index % count][index // count] for index in range(len(strips))]


def _condensed(strip: Pixels) -> Pixels:
    return resize(strip, _HEIGHT, round(strip.shape[1] * _HEIGHT / len(strip) * _CONDENSED))


async def _read_block(
    strips: Sequence[Pixels], engines: Engines, code: str
) -> list[tuple[Word, ...]]:
    pitch = len(strips[0]) + 2 * _BORDER
    width = max(strip.shape[1] for strip in strips) + 2 * _BORDER
    block = np.full((len(strips), pitch, width), 255, np.uint8)
    for slot, strip in zip(block, strips, strict=True):
        slot[_BORDER:-_BORDER, _BORDER : _BORDER + strip.shape[1]] = _without_rules(strip)
    lines: list[list[Word]] = [[] for _ in strips]
    for row in (await engines.run_tesseract(block.reshape(-1, width), code)).splitlines():
        if row.startswith(_WORD_LEVEL):
            *_, left, top, across, down, confidence, text = row.split("\t", 11)
            index = (int(top) + int(down) // 2) // pitch
            start, stop = (
                min(1, max(0, (x - _BORDER) / strips[index].shape[1]))
                for x in (int(left), int(left) + int(across))
            )
            if text.strip():
                lines[index].append(Word(text.strip(), start, stop, float(confidence) / 100))
    return [tuple(sorted(words, key=lambda word: word.start)) for words in lines]


def _without_rules(strip: Pixels) -> Pixels:
    """A table's borders would be read as "|", "[" or "l"."""
    dark = strip < 160
    upright = dilate(dark.mean(axis=0) > 0.95, 1, 0)
    level = dilate(dark.mean(axis=1) > 0.95, 1, 0)
    return np.where(upright | level[:, None], np.uint8(255), strip)


def lift_pdf_text(runs: Sequence[PdfText], tracks: Sequence[Track]) -> list[tuple[Word, ...]]:
    """Give each word to the track that it lies on. A word with no ink under it is hidden text."""
    lines: list[list[Word]] = [[] for _ in tracks]
    ends = np.reshape([(*track.points[0], *track.points[-1]) for track in tracks], (-1, 4))
    lefts, rights, middles = ends[:, 0], ends[:, 2], ends[:, 1::2].mean(axis=1)
    heights = np.array([track.height for track in tracks])
    for run in runs if tracks else ():
        for text, left, right in _place_words(run):
            apart = np.abs(middles - run.box.centre[1]) / np.maximum(heights, run.box.height)
            apart[(right < lefts) | (left > rights)] = np.inf
            if apart[nearest := apart.argmin()] < 0.5:
                span = (np.array([left, right]) - lefts[nearest]) / (rights - lefts)[nearest]
                start, stop = span.clip(0, 1).tolist()
                lines[nearest].append(Word(text, start, stop, 1))
    return [tuple(sorted(words, key=lambda word: word.start + word.stop)) for words in lines]


def _place_words(run: PdfText) -> list[tuple[str, float, float]]:
    """A font with no Unicode map gives private-use or control codes, which are no text at all."""
    pitch = run.box.width / max(1, len(run.text))
    words, offset = [], 0
    for word in run.text.split():
        offset = run.text.index(word, offset)
        left = run.box.left + offset * pitch
        offset += len(word)
        if text := "".join(filter(str.isprintable, word)).replace("\ufffd", ""):
            words.append((_unligate(text), left, run.box.left + offset * pitch))
    return words


def _unligate(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", c) if "ﬀ" <= c <= "ﬆ" else c for c in text)
