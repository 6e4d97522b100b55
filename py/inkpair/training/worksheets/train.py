"""Trains the forests that tell a sheet's print from its handwriting, glyph by glyph."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from inkpair.correction.forest import Forest
from inkpair.engines import Pixels
from inkpair.hosts.native.files import list_pages
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import Floats, Mask
from inkpair.imaging.sheet import clean_page
from inkpair.layout.look import Look
from inkpair.reading.upright import turn_scan
from inkpair.tagging.facts import gather_facts
from inkpair.training.tagger.alignment import align_tags
from inkpair.training.tagger.cases import ReadCase, find_cases
from inkpair.training.tagger.reading import read_cases
from inkpair.training.words.corrector import fit_forest
from inkpair.training.worksheets.canvas import Picture
from inkpair.training.worksheets.generator import generate_worksheet
from inkpair.training.worksheets.hands import FontHand, Hand, real_hands
from inkpair.worksheets import telling
from inkpair.worksheets.closeup import Closeup, resample
from inkpair.worksheets.glyphs import SMALLEST_GLYPH, Glyphs, measure_glyphs
from inkpair.worksheets.ruling import find_ruling

_SHEETS = 480
_IN_A_FONT = 0.2
"""The share of sheets that a handwriting font fills."""
_BY_HAND = 0.25
"""A glyph with this much of its ink from the pen counts as the writer's."""
_TREES, _DEPTH = 90, 7


@dataclass(frozen=True, slots=True)
class Sample:
    glyphs: Glyphs
    features: Floats
    shape: tuple[int, ...]
    by_hand: Mask
    marked: Mask
    known: Mask
    """Which of those labels can be trusted."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+", help="folders of labelled cases")
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="print fonts")
    parser.add_argument("--hand-fonts", type=Path, nargs="+", required=True)
    parser.add_argument("--measure-only", nargs="*", default=[], metavar="WRITER")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save and reuse readings here")
    arguments = parser.parse_args()
    found = find_cases(arguments.cases, arguments.measure_only)
    cases = [case for case in found if case.may_train and case.kind != "worksheet"]
    read = read_cases(cases, "draft", arguments.keep)
    hands = list(real_hands(read).values())
    samples = [*_real(read), *_generated(arguments.fonts, arguments.hand_fonts, hands)]
    with (Path(telling.__file__).parent / telling.WEIGHTS).open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **fit_teller(samples).to_arrays())


def _real(cases: Sequence[ReadCase]) -> Iterator[Sample]:
    """A typed page is all print. On a written one, only what is in a pair is surely by hand."""
    for read in cases:
        page = read.pages[0]
        pixels = turn_scan(list_pages(read.case.images)[0][0].decode(), page.turns).pixels
        hand = np.zeros(pixels.shape[:2], np.uint8)
        if read.case.kind == "typed":
            yield sample_of(Picture(pixels, hand, hand))
        if read.case.kind == "typed" or not read.case.pairs:
            continue
        for line, tag in zip(
            page.lines, align_tags(gather_facts(read.pages), read.case), strict=False
        ):
            left, top, right, bottom = map(int, line.box)
            hand[top:bottom, left:right] |= 255 * (tag != "O")
        sample = sample_of(Picture(pixels, hand, np.zeros_like(hand)))
        yield replace(sample, known=sample.by_hand)


def _generated(
    fonts: Sequence[Path], hand_fonts: Sequence[Path], hands: Sequence[Hand]
) -> Iterator[Sample]:
    chance = Random(0)
    for seed in range(_SHEETS):
        in_a_font = FontHand(chance.choice(hand_fonts), shake=chance.uniform(0.3, 2))
        hand = in_a_font if chance.random() < _IN_A_FONT else chance.choice(hands)
        yield sample_of(generate_worksheet(seed, fonts, hand).picture)


def sample_of(picture: Picture) -> Sample:
    look = Look.at(clean_page(picture.pixels))
    closeup = Closeup.of(look)
    ruling = find_ruling(closeup.ink)
    blobs = find_blobs(closeup.ink & ~ruling.solid & ~ruling.rest, SMALLEST_GLYPH)
    glyphs = measure_glyphs(blobs, closeup, look.sheet.colour)

    def holding(ink: Pixels) -> Mask:
        sums = np.pad(resample(255 - ink, look.view) < 200, ((0, 0), (1, 0))).cumsum(1, np.int16)
        held = [(sums[x.rows, x.stops] - sums[x.rows, x.starts]).sum() for x in blobs]
        return np.asarray(held > _BY_HAND * glyphs.areas)

    features, known = telling.own_features(glyphs, ruling.along), np.ones(len(blobs), bool)
    return Sample(
        glyphs, features, ruling.along.shape, holding(picture.hand), holding(picture.marks), known
    )


def fit_teller(samples: Sequence[Sample]) -> telling.Teller:
    """The final forest learns from glances at sheets that the glancing forest had not seen."""

    def fit(features: Sequence[Floats], samples: Sequence[Sample]) -> Forest:
        labels = np.concatenate([sample.by_hand for sample in samples])
        known = np.concatenate([sample.known for sample in samples])
        return fit_forest(np.concatenate(features)[known], labels[known], _TREES, _DEPTH)

    def glance(samples: Sequence[Sample]) -> Forest:
        return fit([sample.features for sample in samples], samples)

    unseen = glance(samples[1::2]), glance(samples[::2])
    features = [
        telling.all_features(x.glyphs, x.features, unseen[i % 2].probabilities(x.features), x.shape)
        for i, x in enumerate(samples)
    ]
    return telling.Teller(glance(samples), fit(features, samples), _fit_marks(features, samples))


def _fit_marks(features: Sequence[Floats], samples: Sequence[Sample]) -> Forest:
    """It parts marks from print, and may say what it likes of other writing."""
    rows, labels = [], []
    for own, sample in zip(features, samples, strict=True):
        kept = (
            telling.may_be_marks(sample.glyphs) & sample.known & (sample.marked | ~sample.by_hand)
        )
        rows.append(telling.mark_features(sample.glyphs, own)[kept])
        labels.append(sample.marked[kept])
    return fit_forest(np.concatenate(rows), np.concatenate(labels), _TREES, _DEPTH)


if __name__ == "__main__":
    main()
