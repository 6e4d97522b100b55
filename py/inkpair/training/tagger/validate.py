"""Measures pairing by cross-validation over writers, from the images, and prints the tables."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np

from inkpair.document import TAGS, Edits
from inkpair.pairing.script import pair_script
from inkpair.results import Pair
from inkpair.tagging.tagger import Tagger, Tagging
from inkpair.training.tagger.alignment import align_tags
from inkpair.training.tagger.baselines import fit_twelve, tag_by_rules, tag_by_twelve
from inkpair.training.tagger.cases import ReadCase, find_cases
from inkpair.training.tagger.fitting import fit_crf
from inkpair.training.tagger.folds import fit_folds
from inkpair.training.tagger.reading import Way, read_cases
from inkpair.training.tagger.scoring import match_pairs, rates, tally
from inkpair.training.tagger.train import calibrate

Tagged = Sequence[tuple[ReadCase, Tagging]]
_RESAMPLES = 2000


def main() -> None:
    arguments = _parse_arguments()
    scored = find_cases(arguments.cases, arguments.measure_only)
    cases = scored + find_cases(arguments.extra, arguments.measure_only)
    # Careful reading leaves lines and markers as drafted, so it has nothing new to teach.
    taught: set[Way] = {"draft" if way == "careful" else way for way in arguments.ways}
    readings = {way: read_cases(cases, way, arguments.keep) for way in sorted(taught)}
    everything = [read for of_way in readings.values() for read in of_way]
    crf, twelve = fit_folds(fit_crf, everything), fit_folds(fit_twelve, everything)
    for way in arguments.ways:
        of_way = readings.get(way) or read_cases(scored, way, arguments.keep)
        ours = [(r, Tagger(r.pages, crf(r.case)).decode()) for r in of_way[: len(scored)]]
        taggers: dict[str, Tagged] = {
            "Inkpair": ours,
            "Twelve features": [
                (r, replace(t, tags=tuple(tag_by_twelve(t.facts, twelve(r.case))))) for r, t in ours
            ],
            "Rules only": [(r, replace(t, tags=tuple(tag_by_rules(t.facts)))) for r, t in ours],
            "Aligned tags": [
                (r, replace(t, tags=tuple(align_tags(t.facts, r.case)))) for r, t in ours
            ],
        }
        print(f"\n### Reading: {way}")
        _print_table(
            ["Kind", "Tagger", "Pair F1 (95%)", "Numbers", "Text error"], _by_kind(taggers)
        )
        del taggers["Aligned tags"]
        _print_table(
            ["Precision / recall", *TAGS], (_by_tag(*tagger) for tagger in taggers.items())
        )
        _print_table(["Confidence", "Pairs", "Mean", "Right"], _by_confidence(ours))


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+", help="folders of labelled cases to score")
    parser.add_argument("--extra", type=Path, nargs="*", default=[], help="more, to train on only")
    parser.add_argument("--ways", nargs="+", choices=get_args(Way), default=["draft"])
    parser.add_argument("--measure-only", nargs="*", default=[], metavar="WRITER")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save and reuse readings here")
    return parser.parse_args()


def _pairs(read: ReadCase, tagging: Tagging) -> Sequence[Pair]:
    return pair_script(read.pages, tagging, Edits()).pairs


def _by_kind(taggers: dict[str, Tagged]) -> Iterator[list[str]]:
    for kind in sorted({read.case.kind for read, _ in taggers["Inkpair"]}):
        for name, tagged in taggers.items():
            by_writer: dict[str, Counter[str]] = defaultdict(Counter)
            for read, tagging in tagged:
                if read.case.kind == kind:
                    by_writer[read.case.writer] += tally(_pairs(read, tagging), read.case.pairs)
            f1, numbers, error = rates(sum(by_writer.values(), Counter()))
            low, high = _interval(list(by_writer.values()))
            yield [kind, name, f"{f1:.2f} ({low:.2f}–{high:.2f})", f"{numbers:.2f}", f"{error:.3f}"]


def _interval(writers: Sequence[Counter[str]]) -> list[float]:
    """Writers are resampled, not pairs: one writer's pairs succeed or fail together."""
    draw = Random(0).choices
    scores = [rates(sum(draw(writers, k=len(writers)), Counter()))[0] for _ in range(_RESAMPLES)]
    return [float(bound) for bound in np.percentile(scores, [2.5, 97.5])]


def _by_tag(name: str, tagged: Tagged) -> list[str]:
    found = np.array([tag for _, tagging in tagged for tag in tagging.tags])
    true = np.array(
        [tag for read, tagging in tagged for tag in align_tags(tagging.facts, read.case)]
    )
    shares = [
        [
            ((found == tag) & (true == tag)).sum() / max(1, (side == tag).sum())
            for side in (found, true)
        ]
        for tag in TAGS
    ]
    return [name, *(f"{precision:.2f} / {recall:.2f}" for precision, recall in shares)]


def _by_confidence(tagged: Tagged) -> Iterator[list[str]]:
    """Each half of the writers is given the calibration that the other half yields."""
    writers = sorted({read.case.writer for read, _ in tagged})
    outcomes = []
    for half in (writers[::2], writers[1::2]):
        calibration = calibrate(each for each in tagged if each[0].case.writer not in half)
        for read, tagging in (each for each in tagged if each[0].case.writer in half):
            pairs = _pairs(read, replace(tagging, calibration=calibration))
            right = match_pairs(pairs, read.case.pairs)
            outcomes += [(pair.confidence, index in right) for index, pair in enumerate(pairs)]
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        if band := [outcome for outcome in outcomes if low < outcome[0] <= high]:
            yield [f"{low} to {high}", str(len(band)), *(f"{x:.2f}" for x in np.mean(band, axis=0))]


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print()
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
