"""Measure the word search: `python -m inkpair.training.words.measure LINES [--data DATA]`."""

import argparse
import asyncio
import csv
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from PIL import Image

from inkpair.document import Word, text_of
from inkpair.engines import Engines
from inkpair.language.vocabulary import clear_words
from inkpair.reading.beam import read_words
from inkpair.reading.confidence import DOUBTFUL_WORD
from inkpair.reading.ctc import STRIP_HEIGHT, Evidence, best_path, weigh_strip
from inkpair.training.words.exam_lines import draft_engines, load_lines, weigh_lines
from inkpair.training.words.scoring import Marked, Tally

_PUBLIC_SETS = ("iam-lines", "wild-lines", "wild-words")
_CALIBRATION_BINS = 5


class Sample(NamedTuple):
    evidence: Evidence
    truth: str
    opens: bool = False
    script: str = ""
    page: str = ""


def tally(samples: Sequence[Sample], read: Callable[[Evidence], Sequence[Word]]) -> Tally:
    total = Tally()
    for sample in samples:
        _add(total, sample, read(sample.evidence))
    return total


def tally_with_known_words(samples: Sequence[Sample]) -> Tally:
    """Each page is read knowing the clear words of its script's earlier pages."""
    total = Tally()
    for _, script in groupby(samples, lambda sample: sample.script):
        known: frozenset[str] = frozenset()
        for _, page in groupby(script, lambda sample: sample.page):
            readings = [(sample, read_words(sample.evidence, known)) for sample in page]
            for sample, words in readings:
                _add(total, sample, words)
                known |= clear_words(words)
    return total


def _add(total: Tally, sample: Sample, words: Sequence[Word]) -> None:
    total.add(words, sample.truth, text_of(best_path(sample.evidence)), opens=sample.opens)


async def exam_samples(folder: Path, engines: Engines, *, held_out: bool) -> list[Sample]:
    lines = [line for line in load_lines(folder) if line.held_out == held_out]
    return [
        Sample(evidence, line.truth, line.opens, line.case, line.page)
        for line, evidence in zip(lines, await weigh_lines(lines, folder, engines), strict=True)
    ]


async def public_samples(folder: Path, engines: Engines) -> list[Sample]:
    """Where a set numbers its pages, the even ones are for tuning and are left out."""
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    samples = []
    for row in (row for row in rows if int(row.get("page", 1)) % 2):
        image = Image.open(folder / row["file"]).convert("L")
        width = max(STRIP_HEIGHT // 3, round(image.width * STRIP_HEIGHT / image.height))
        strip = np.asarray(image.resize((width, STRIP_HEIGHT), Image.Resampling.BILINEAR))
        samples.append(Sample(await weigh_strip(strip, engines), row["text"]))
    return samples


def report(name: str, total: Tally) -> None:
    print(
        f"  {name:18} characters {total.character_error:6.2%}, letters {total.letter_error:6.2%};"
        f" misspellings kept {total.misspellings_kept} of {total.misspellings};"
        f" wrong words in the doubtful fifth {total.wrong_among_doubtful:.0%}"
    )


def report_confidence(words: Sequence[Marked]) -> None:
    underlined = [marked for marked in words if marked.word.confidence < DOUBTFUL_WORD]
    caught = [marked for marked in underlined if not marked.right]
    print(
        f"  underlined: {len(underlined)} of {len(words)} words,"
        f" {len(caught)} of the {sum(not marked.right for marked in words)} wrong ones;"
        f" {sum(marked.suggested for marked in caught)} of those have the right suggestion"
    )
    ranked = sorted(words, key=lambda marked: marked.word.confidence)
    for _, group in groupby(ranked, _confidence_bin):
        alike = list(group)
        expected = fmean(marked.word.confidence for marked in alike)
        right = fmean(marked.right for marked in alike)
        print(f"  {len(alike):5} words of mean confidence {expected:.2f} are {right:.0%} right")


def _confidence_bin(marked: Marked) -> int:
    return min(int(marked.word.confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)


async def _measure(lines: Path, data: Path | None, *, held_out: bool) -> None:
    engines = draft_engines()
    samples = await exam_samples(lines, engines, held_out=held_out)
    print(f"exam lines: {len(samples)}")
    report("best path", tally(samples, best_path))
    report("word search", searched := tally(samples, read_words))
    report("with known words", tally_with_known_words(samples))
    report_confidence(searched.words)
    for folder in [data / name for name in _PUBLIC_SETS] if data else []:
        samples = await public_samples(folder, engines)
        print(f"{folder.name}: {len(samples)}")
        report("best path", tally(samples, best_path))
        report("word search", tally(samples, read_words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path, help="the folder that exam_lines wrote")
    parser.add_argument("--data", type=Path, help=f"holds {', '.join(_PUBLIC_SETS)}")
    parser.add_argument("--tuning", action="store_true", help="use the writers meant for tuning")
    given = parser.parse_args()
    asyncio.run(_measure(given.lines, given.data, held_out=not given.tuning))


if __name__ == "__main__":
    main()
