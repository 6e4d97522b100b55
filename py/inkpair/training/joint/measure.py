"""Measure the joint reading: `python -m inkpair.training.joint.measure LINES [MORE...]`.

Only writers who were left out of training are read.
"""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from inkpair.document import Word
from inkpair.engines import Engines
from inkpair.hosts.native.reader import open_engines
from inkpair.reading import trocr
from inkpair.reading.careful import Readings, reread_lines
from inkpair.training.joint.samples import (
    Sample,
    by_hand,
    draft_samples,
    exam_samples,
    public_samples,
)
from inkpair.training.words.measure import report, report_confidence
from inkpair.training.words.scoring import Tally


async def tally_hand(samples: Sequence[Sample], engines: Engines, tallies: dict[str, Tally]) -> int:
    """Read one hand's lines in every way. Returns how many TrOCR was asked about."""
    drafts, plain = await draft_samples(samples, engines)
    joint: Readings = {}
    async for readings, _ in reread_lines(drafts, engines):
        joint = readings
    for index, sample in enumerate(samples):
        ways = {
            "best path": [Word(text, 0, 1, 1) for text in plain[index].split()],
            "word search": drafts[index].words,
            "TrOCR alone": await trocr.read_strip(sample.cut(trocr.STRIP_HEIGHT), engines),
            "joint": joint.get(index, drafts[index].words),
        }
        for way, words in ways.items():
            tallies[way].add(words, sample.truth, plain[index], opens=sample.opens)
    return len(joint)


async def measure(name: str, samples: Sequence[Sample], engines: Engines) -> None:
    held_out = [sample for sample in samples if sample.held_out]
    tallies: dict[str, Tally] = defaultdict(Tally)
    hands = tqdm(by_hand(held_out), name, leave=False, disable=None)
    asked = sum([await tally_hand(hand, engines, tallies) for hand in hands])
    print(f"{name}: {len(held_out)}, of which TrOCR was asked about {asked}")
    for way, tally in tallies.items():
        report(way, tally)
    report_confidence(tallies["joint"].words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path, help="the folder that exam_lines wrote")
    parser.add_argument("more", type=Path, nargs="*", help="folders with a labels.tsv")
    given = parser.parse_args()
    engines = open_engines()
    asyncio.run(measure("exam lines", exam_samples(given.lines), engines))
    for folder in given.more:
        asyncio.run(measure(folder.name, public_samples(folder), engines))


if __name__ == "__main__":
    main()
