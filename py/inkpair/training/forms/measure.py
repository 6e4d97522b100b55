"""Reads generated sheets against their blanks, with the regions as proposed, and scores them."""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from rapidfuzz.distance import Levenshtein

from inkpair.document import Edits
from inkpair.engines import Engines, Scan
from inkpair.forms.joining import join_pages
from inkpair.forms.making import make_blank_page
from inkpair.hosts.native.reader import open_engines
from inkpair.pairing.script import pair_script
from inkpair.pipeline import Setup, draft_page
from inkpair.results import Pair
from inkpair.tagging.tagger import Tagger
from inkpair.training.forms.camera import photograph
from inkpair.training.forms.samples import Samples
from inkpair.training.forms.sheets import Asked, Worksheet, make_sheet
from inkpair.training.tagger.cases import Label
from inkpair.training.tagger.scoring import essence, rates, tally

_SAME_TEXT = 0.3
"""The share of characters that may be misread in a printed question or option."""


async def score_sheet(sheet: Worksheet, seed: int, engines: Engines) -> Counter[str]:
    unfilled = Scan("blank", np.asarray(sheet.blank.convert("RGB")))
    blank = join_pages([await make_blank_page(unfilled, partial(draft_page, engines=engines))])
    photo = Scan("photo", photograph(sheet.filled, Random(seed)))
    page = await draft_page(photo, engines, Setup(blank=blank))
    pairs = pair_script([page], Tagger([page]).decode({}), Edits()).pairs
    labels = [
        Label(x.number or None, x.question, x.answer) for x in sheet.truth if x.kind != "unclear"
    ]
    counts = tally([pair for pair in pairs if "unclear-choice" not in pair.flags], labels)
    counts.update(["sheets", *(f"sheets: {fault}" for fault in page.faults)])
    counts.update(x for found in line_up(sheet.truth, pairs) for x in outcomes(*found))
    return counts


def line_up(truth: Sequence[Asked], pairs: Sequence[Pair]) -> Iterator[tuple[Asked, Pair | None]]:
    """By number, or for a table's later rows by their words, in order."""
    start = 0
    for asked in truth:
        for at, pair in enumerate(pairs):
            if asked.number:
                found = pair.number == asked.number
            else:
                found = at >= start and not pair.number and _alike(pair.question, asked.question)
            if found:
                start = at + 1
                yield asked, pair
                break
        else:
            yield asked, None


def outcomes(asked: Asked, pair: Pair | None) -> tuple[str, str]:
    kind = {"choice": "choices", "unclear": "spoilt choices"}.get(asked.kind)
    kind = kind or ("written answers" if asked.answer else "empty answers")
    if not pair:
        outcome = "no pair"
    elif kind.endswith("answers"):
        outcome = "called blank" if "unanswered" in pair.flags else "not called blank"
    elif {"unclear-choice", "unread", "doubtful"} & set(pair.flags):
        outcome = "flagged"
    else:
        outcome = (
            "right" if asked.kind == "choice" and _alike(pair.answer, asked.answer) else "wrong"
        )
    return kind, f"{kind}: {outcome}"


def _alike(one: str, other: str) -> bool:
    return Levenshtein.normalized_distance(essence(one), essence(other)) <= _SAME_TEXT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, nargs="+", required=True, help="fonts for the print")
    ink = parser.add_mutually_exclusive_group(required=True)
    ink.add_argument("--data", type=Path, help="a folder with wild-words, iam-lines and mnist")
    ink.add_argument("--hand", type=Path, help="a handwriting font, in place of real ink")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sheets", type=int, default=100)
    given = parser.parse_args()
    samples = Samples.from_sets(given.data) if given.data else Samples.from_font(given.hand)
    engines, counts = open_engines(), Counter[str]()
    for seed in range(given.first_seed, given.first_seed + given.sheets):
        counts += asyncio.run(score_sheet(make_sheet(seed, given.font, samples), seed, engines))
    for name in sorted(name for name in counts if ": " in name):
        total = counts[name.split(":")[0]]
        print(f"{name:40}{counts[name]:6} of {total:<6}{counts[name] / total:7.1%}")
    print(f"Pair F1 {rates(counts)[0]:.3f}")


if __name__ == "__main__":
    main()
