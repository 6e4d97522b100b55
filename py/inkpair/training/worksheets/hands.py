"""What fills a generated worksheet: words cut from real pages, or set in a handwriting font."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Protocol

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkpair.document import Piece
from inkpair.engines import Pixels
from inkpair.hosts.native.files import list_pages
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, dilate, keep_long, sample
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.reading.upright import turn_scan
from inkpair.training.tagger import phrases
from inkpair.training.tagger.cases import ReadCase

HEIGHT = 96
"""Of every written word's picture, in pixels."""
BASELINE = 0.68
"""How far down its picture a word sits."""
_SURE = 0.9
_FEWEST_WORDS = 15


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    ink: Pixels
    """255 is full ink."""


class Hand(Protocol):
    def word(self, chance: Random, longest: int = 20) -> Written:
        """Any word of at most this many characters."""


@dataclass(frozen=True, slots=True)
class RealHand:
    words: Sequence[Written]

    def word(self, chance: Random, longest: int = 20) -> Written:
        longest = max(longest, min(len(word.text) for word in self.words))
        return chance.choice([word for word in self.words if len(word.text) <= longest])


@dataclass(frozen=True, slots=True)
class FontHand:
    font: Path
    shake: float = 1.5
    """How far its strokes stray, in pixels. No two of a writer's letters are alike."""

    def word(self, chance: Random, longest: int = 20) -> Written:
        words = [word for word in phrases.thing(chance).split() if 2 < len(word) <= longest]
        short = str(chance.randint(1, 99)) if chance.random() < 0.7 else chance.choice("ABCDTF")
        return self.write(chance.choice(words or [short]), chance)

    def write(self, text: str, chance: Random) -> Written:
        font = ImageFont.truetype(self.font, 0.75 * HEIGHT, layout_engine=ImageFont.Layout.BASIC)
        image = Image.new("L", (round(font.getlength(text)) + 16, HEIGHT), 255)
        ImageDraw.Draw(image).text((8, BASELINE * HEIGHT), text, 0, font, "ls")
        noise = np.random.default_rng(chance.getrandbits(32))
        coarse = noise.normal(0, self.shake, (2, 4, 2 + image.width // 24)).astype(np.float32)
        ys, xs = np.indices((HEIGHT, image.width), np.float32)
        down, across = (np.asarray(Image.fromarray(x).resize(image.size)) for x in coarse)
        return Written(text, 255 - sample(np.asarray(image), xs + across, ys + down))


def real_hands(cases: Sequence[ReadCase]) -> dict[str, RealHand]:
    """The words that were read surely, by writer, from the cases that are wholly by hand."""
    words: dict[str, list[Written]] = defaultdict(list)
    for read in (read for read in cases if read.case.kind in ("handwritten", "answers-only")):
        for stored, page in zip(list_pages(read.case.images)[0], read.pages[:2], strict=False):
            grey = clean_page(turn_scan(stored.decode(), page.turns).pixels).grey
            for line in (line for line in page.lines if line.pen.printed < _SURE):
                words[read.case.writer] += _cut_words(grey, line.pieces[-1])
    return {name: RealHand(found) for name, found in words.items() if len(found) >= _FEWEST_WORDS}


def _cut_words(grey: Pixels, piece: Piece) -> Iterator[Written]:
    ink = _own_ink(255 - cut_strip(grey, piece.track, HEIGHT))
    columns = (ink > 80).sum(axis=0)
    cuts = [0]
    for word, following in pairwise(piece.words):
        start, stop = sorted(round(at * len(columns)) for at in (word.stop, following.start))
        start = max(cuts[-1], start - 8)
        cuts.append(start + int(np.append(columns[start : stop + 8], HEIGHT).argmin()))
    for word, (start, stop) in zip(piece.words, pairwise([*cuts, len(columns)]), strict=False):
        inked = start + np.flatnonzero(columns[start:stop])
        if word.confidence > _SURE and word.text.isalnum() and inked.size > 4:
            yield Written(word.text, ink[:, max(0, inked[0] - 2) : inked[-1] + 3])


def _own_ink(ink: Pixels) -> Pixels:
    """Without the paper's ruling, or the tails of the lines above and below."""
    ink = ink - np.minimum(ink, keep_long(dilate(ink, 2, DOWN), HEIGHT, ACROSS))
    own = [
        blob
        for blob in find_blobs(ink > 50, least_area=12)
        if blob.box.bottom > 0.3 * HEIGHT and blob.box.top < 0.65 * HEIGHT
    ]
    kept = ink * dilate(dilate(paint(own, ink.shape), 2, DOWN), 2, ACROSS)
    return (kept * (255 / max(80, np.percentile(kept, 99)))).clip(0, 255).astype(np.uint8)
