"""Labelled lines, grouped by writer and drafted as the pipeline would draft them."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from inkpair.document import text_of
from inkpair.engines import Engines, Pixels
from inkpair.reading import ctc, trocr
from inkpair.reading.beam import read_words
from inkpair.reading.careful import Drafted
from inkpair.training.words.exam_lines import load_lines


@dataclass(frozen=True, slots=True)
class Sample:
    hand: str
    """Lines of one hand are judged together, like those of a page."""
    writer: str
    held_out: bool
    truth: str
    cut: Callable[[int], Pixels]
    opens: bool = False
    """Whether it may start with a marker that the truth leaves out."""


def exam_samples(folder: Path) -> list[Sample]:
    """From the folder that `inkpair.training.words.exam_lines` wrote."""
    heights = ctc.STRIP_HEIGHT, trocr.STRIP_HEIGHT
    return [
        Sample(line.page, line.writer, line.held_out, line.truth, strips.__getitem__, line.opens)
        for line in load_lines(folder)
        if (strips := {height: line.strip(folder, height) for height in heights})
    ]


def read_labels(folder: Path) -> list[dict[str, str]]:
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def public_samples(folder: Path) -> list[Sample]:
    """From pictures and their labels. All are held out but those with an even `page`."""
    samples = []
    for row in read_labels(folder):
        writer = row.get("writer") or row.get("page") or row["file"]
        cut = partial(load_strip, folder / row["file"])
        samples.append(Sample(writer, writer, int(row.get("page", 1)) % 2 == 1, row["text"], cut))
    return samples


def load_strip(path: Path, height: int) -> Pixels:
    picture = Image.open(path).convert("L")
    width = max(height // 3, round(picture.width * height / picture.height))
    return np.asarray(picture.resize((width, height), Image.Resampling.BILINEAR))


def by_hand(samples: Iterable[Sample]) -> list[list[Sample]]:
    hands = defaultdict(list)
    for sample in samples:
        hands[sample.hand].append(sample)
    return list(hands.values())


async def draft_samples(
    samples: Sequence[Sample], engines: Engines
) -> tuple[list[Drafted], list[str]]:
    """The drafts, and the draft reader's plain output for each."""
    drafts, plain = [], []
    for sample in samples:
        evidence = await ctc.weigh_strip(sample.cut(ctc.STRIP_HEIGHT), engines)
        drafts.append(Drafted(read_words(evidence), sample.cut))
        plain.append(text_of(ctc.best_path(evidence)))
    return drafts, plain
