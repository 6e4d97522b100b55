"""Reads cases as the command line does, and reports how far its pairs are from the site's."""

import argparse
import json
import time
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import inkpair
from inkpair.export import to_json

MOST_DISTANCE = 0.1
"""Two hosts decode and round a little differently, which changes a doubtful letter or two."""


def pairs_in(text):
    return [pair for script in json.loads(text)["scripts"] for pair in script["pairs"]]


def agree(one, other):
    return one["number"] == other["number"] and all(
        Levenshtein.normalized_distance(one[part], other[part]) <= MOST_DISTANCE
        for part in ("question", "answer")
    )


def count_agreement(native, site):
    unmatched = list(site)
    for pair in native:
        if twin := next((other for other in unmatched if agree(pair, other)), None):
            unmatched.remove(twin)
    texts = [" ".join(f"{p['question']} {p['answer']}" for p in pairs) for pairs in (native, site)]
    return Counter(
        native=len(native),
        site=len(site),
        agreed=len(site) - len(unmatched),
        edits=Levenshtein.distance(*texts),
        characters=max(map(len, texts)),
    )


def compare_case(case, site_result, target, quick):
    truth = json.loads((case / "truth.json").read_bytes())
    start = time.perf_counter()
    result = inkpair.read([case / page for page in truth["pages"]], quick=quick, progress=False)
    cost = Counter(seconds=time.perf_counter() - start, pages=len(truth["pages"]))
    (target / site_result.name).write_text(text := to_json(result), "utf-8")
    return truth["kind"], cost + count_agreement(pairs_in(text), pairs_in(site_result.read_bytes()))


def print_table(by_kind):
    print(
        "| Kind | Pairs, site | Pairs, command line | The same in both | Text that differs "
        "| Seconds a page, command line |\n|" + " --- |" * 6
    )
    for kind, n in {**by_kind, "all": sum(by_kind.values(), Counter())}.items():
        print(
            f"| {kind} | {n['site']} | {n['native']} | {n['agreed']} "
            f"| {n['edits'] / max(1, n['characters']):.1%} | {n['seconds'] / n['pages']:.2f} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("site", type=Path, help="the site's CASE.json for each case")
    parser.add_argument("target", type=Path, help="where the command line's go")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    if not (site_results := sorted(arguments.site.glob("*.json"))):
        parser.error(f'{arguments.site} has no results. Run the "site" part first.')
    arguments.target.mkdir(parents=True, exist_ok=True)
    by_kind = defaultdict(Counter)
    for path in site_results:
        kind, counts = compare_case(
            arguments.cases / path.stem, path, arguments.target, arguments.quick
        )
        by_kind[kind] += counts
    print_table(by_kind)
