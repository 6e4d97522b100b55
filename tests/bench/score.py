"""Scores a folder of CASE.json against the cases' labels."""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

import cattrs

from inkpair.results import Result
from inkpair.training.tagger.cases import find_cases
from inkpair.training.tagger.scoring import rates, tally


def pairs_in(path):
    result = cattrs.structure(json.loads(path.read_bytes()), Result)
    return [pair for script in result.scripts for pair in script.pairs]


def print_table(headings, counts_by_kind, cells):
    """A row for each kind of case and one for all, with the cells that `cells` makes of counts."""
    counts = {**counts_by_kind, "all": sum(counts_by_kind.values(), Counter())}
    rows = [["Kind", *headings], ["---"] * (1 + len(headings))]
    for row in rows + [[kind, *cells(counted)] for kind, counted in counts.items()]:
        print("|", " | ".join(map(str, row)), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("results", type=Path)
    arguments = parser.parse_args()
    by_kind = defaultdict(Counter)
    for case in find_cases([arguments.cases]):
        pairs = pairs_in(arguments.results / f"{case.folder.name}.json")
        by_kind[case.kind] += tally(pairs, case.pairs)
    headings = ["Pair F1", "Numbers", "Text error"]
    print_table(headings, by_kind, lambda counts: [f"{rate:.3f}" for rate in rates(counts)])
