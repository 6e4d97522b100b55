"""Fit the joint reading: `python -m inkpair.training.joint.train LINES [MORE...]`."""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from inkpair.engines import Engines
from inkpair.hosts.native.reader import open_engines
from inkpair.reading import joint
from inkpair.reading.careful import hear_lines
from inkpair.training.joint.fit import Heard, fit_judge
from inkpair.training.joint.samples import (
    Sample,
    by_hand,
    draft_samples,
    exam_samples,
    public_samples,
)

_MOST_LINES = 70
"""Of any one writer, so that the few who wrote many pages do not set the weights."""


def thin_out(samples: Sequence[Sample]) -> list[Sample]:
    steps = {
        writer: -(-count // _MOST_LINES)
        for writer, count in Counter(sample.writer for sample in samples).items()
    }
    return [
        sample
        for writer, step in steps.items()
        for sample in [sample for sample in samples if sample.writer == writer][::step]
    ]


async def hear_hand(samples: Sequence[Sample], engines: Engines) -> list[Heard]:
    drafts, _ = await draft_samples(samples, engines)
    hearings = await hear_lines(drafts, engines, frozenset())
    return [
        Heard(hearing, sample.truth, sample.opens)
        for hearing, sample in zip(hearings, samples, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path, help="the folder that exam_lines wrote")
    parser.add_argument("more", type=Path, nargs="*", help="folders with a labels.tsv")
    parser.add_argument("-o", type=Path, default=Path(joint.__file__).with_name(joint.FILE_NAME))
    given = parser.parse_args()
    samples = exam_samples(given.lines) + [
        each for path in given.more for each in public_samples(path)
    ]
    hands = by_hand(thin_out([sample for sample in samples if not sample.held_out]))
    engines = open_engines()
    judge = fit_judge([asyncio.run(hear_hand(hand, engines)) for hand in tqdm(hands, unit="page")])
    given.o.write_text(json.dumps(asdict(judge), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
