"""Trains the weights that tell print from handwriting, on labelled cases and on print fonts."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from inkpair.engines import Pixels
from inkpair.hosts.native.files import list_pages
from inkpair.imaging.filters import Floats
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.reading import pen
from inkpair.reading.ctc import STRIP_HEIGHT
from inkpair.tagging.facts import gather_facts
from inkpair.training.logistic import fit_logistic
from inkpair.training.tagger import phrases
from inkpair.training.tagger.alignment import align_tags
from inkpair.training.tagger.cases import ReadCase, find_cases
from inkpair.training.tagger.reading import read_cases

Sample = tuple[str, Floats, bool]
"""A writer or a font, a strip's features, and whether it is print."""
_LINES_A_FONT = 30
_FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="print fonts")
    parser.add_argument("--measure-only", nargs="*", default=[], metavar="WRITER")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save and reuse readings here")
    arguments = parser.parse_args()
    cases = [case for case in find_cases(arguments.cases, arguments.measure_only) if case.may_train]
    real = [sample for read in read_cases(cases, "draft", arguments.keep) for sample in _cut(read)]
    typeset = [sample for font in arguments.fonts for sample in _typeset(font)]
    _report(real, typeset)
    weights = _fit(real + typeset).round(4).tolist()
    (Path(pen.__file__).parent / pen.WEIGHTS).write_text(json.dumps(weights) + "\n")


def _cut(read: ReadCase) -> Iterator[Sample]:
    """On a worksheet, the questions are the print."""
    greys = [clean_page(page.decode().pixels).grey for page in list_pages(read.case.images)[0]]
    lines, chance = gather_facts(read.pages), Random(0)
    for line, tag in zip(lines, align_tags(lines, read.case), strict=True):
        piece = max(line.line.pieces, key=lambda piece: len(piece.words))
        if tag != "O" and len(line.body) > 8 and piece.words[1:]:
            strip = pen.sample_of(cut_strip(greys[line.page], piece.track, STRIP_HEIGHT))
            printed = read.case.kind == "typed" or (read.case.kind == "worksheet" and "Q" in tag)
            yield read.case.writer, pen.shape_features(strip), printed
            yield read.case.writer, pen.shape_features(_on_a_line(strip, chance)), printed


def _on_a_line(strip: Pixels, chance: Random) -> Pixels:
    """An answer line, solid or dotted, gives any hand a baseline as sharp as print's."""
    ruled, top = strip.copy(), chance.randint(30, 42)
    period = chance.choice([1, 5, 6, 8, 10])
    inked = np.arange(strip.shape[1]) % period < max(1, period // 2)
    ruled[top : top + chance.randint(1, 3), inked] = chance.randint(0, 120)
    return ruled


def _typeset(path: Path) -> Iterator[Sample]:
    """Lines as blurred, tilted and loosely cut as a photograph of print gives them."""
    chance = Random(path.name)
    for _ in range(_LINES_A_FONT):
        size = chance.randint(22, 40)
        line = Image.new("L", (pen.SAMPLE * STRIP_HEIGHT, STRIP_HEIGHT), 255)
        text = chance.choice([phrases.statement, phrases.question, phrases.entry])(chance)
        middle = (4, STRIP_HEIGHT / 2 + chance.uniform(-4, 2))
        ImageDraw.Draw(line).text(middle, text, 0, ImageFont.truetype(path, size), "lm")
        line = line.rotate(chance.gauss(0, 0.25), Image.Resampling.BICUBIC, fillcolor=255)
        line = line.filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.6)))
        yield path.stem, pen.shape_features(np.asarray(line)), True


def _fit(samples: Sequence[Sample]) -> Floats:
    features = np.array([features for _, features, _ in samples])
    mean, spread = features.mean(axis=0), features.std(axis=0)
    terms = np.column_stack([(features - mean) / spread, np.ones(len(samples))])
    *weights, constant = fit_logistic(terms, [printed for *_, printed in samples])
    return np.append(weights / spread, constant - (weights * mean / spread).sum())


def _report(real: Sequence[Sample], typeset: Sequence[Sample]) -> None:
    writers = sorted({writer for writer, *_ in real})
    right: dict[bool, list[bool]] = {True: [], False: []}
    for unseen in (writers[fold::_FOLDS] for fold in range(_FOLDS)):
        weights = _fit([*typeset, *(sample for sample in real if sample[0] not in unseen)])
        for _, features, printed in (sample for sample in real if sample[0] in unseen):
            right[printed].append((np.append(features, 1) @ weights > 0) == printed)
    for name, outcomes in (("printed", right[True]), ("handwritten", right[False])):
        print(
            f"{np.mean(outcomes):.1%} of {len(outcomes)} {name} lines by unseen writers are right"
        )


if __name__ == "__main__":
    main()
