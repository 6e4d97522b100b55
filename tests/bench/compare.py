"""Reads cases as the command line does, and reports how far its pairs are from the site's."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import inkpair
from bench.score import pairs_in, print_table
from inkpair.export import to_json
from inkpair.training.tagger.cases import find_cases

MOST_DISTANCE = 0.1
"""Two hosts decode and round a little differently, which changes a doubtful letter or two."""

HEADINGS = [
    "Pairs, site",
    "Pairs, command line",
    "The same in both",
    "Text that differs",
    "Seconds a page, command line",
]


def agree(one, other):
    texts = ((one.question, other.question), (one.answer, other.answer))
    distance = max(Levenshtein.normalized_distance(*both) for both in texts)
    return one.number == other.number and distance <= MOST_DISTANCE


def count_agreement(native, site):
    unmatched = list(site)
    for pair in native:
        if twin := next((other for other in unmatched if agree(pair, other)), None):
            unmatched.remove(twin)
    texts = [" ".join(f"{p.question} {p.answer}" for p in pairs) for pairs in (native, site)]
    return Counter(
        native=len(native),
        site=len(site),
        agreed=len(site) - len(unmatched),
        edits=Levenshtein.distance(*texts),
        characters=max(map(len, texts)),
    )


def compare_case(case, arguments):
    name = f"{case.folder.name}.json"
    start = time.perf_counter()
    result = inkpair.read(case.images, quick=arguments.quick, progress=False)
    cost = Counter(seconds=time.perf_counter() - start, pages=len(case.images))
    (arguments.target / name).write_text(to_json(result), "utf-8")
    return cost + count_agreement(
        pairs_in(arguments.target / name), pairs_in(arguments.site / name)
    )


def cells(counts):
    differs = counts["edits"] / max(1, counts["characters"])
    seconds = counts["seconds"] / counts["pages"]
    return [counts["site"], counts["native"], counts["agreed"], f"{differs:.1%}", f"{seconds:.2f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("site", type=Path, help="the site's CASE.json for each case")
    parser.add_argument("target", type=Path, help="where the command line's go")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    if not arguments.site.is_dir():
        parser.error(f'{arguments.site} has no results. Run the "site" part first.')
    arguments.target.mkdir(parents=True, exist_ok=True)
    by_kind = defaultdict(Counter)
    for case in find_cases([arguments.cases]):
        by_kind[case.kind] += compare_case(case, arguments)
    print_table(HEADINGS, by_kind, cells)
