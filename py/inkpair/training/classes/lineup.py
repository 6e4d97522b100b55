"""python -m inkpair.training.classes.lineup CLASSES: each folder has a paper.txt, and cases."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import LCSseq

from inkpair.document import Edits, Page
from inkpair.hosts.native.files import list_pages
from inkpair.hosts.native.reader import Options, read_pages
from inkpair.marking.classroom import Paper, PilePage, Submission
from inkpair.marking.overview import paper_words
from inkpair.marking.paper import load_paper
from inkpair.marking.review import prepare_script, review_script
from inkpair.pairing.script import pair_script
from inkpair.pipeline import Setup
from inkpair.results import Script
from inkpair.tagging.tagger import Tagger
from inkpair.training.tagger.cases import Case, find_cases
from inkpair.training.tagger.scoring import essence, tally


def score_script(case: Case, pages: Sequence[Page], paper: Paper) -> Counter[str]:
    """The same readings, paired alone and with the paper."""
    stored = tuple(PilePage(str(place), page.name, "") for place, page in enumerate(pages))
    script = Submission("", "", stored)
    prepared = prepare_script(script, {x.id: page for x, page in zip(stored, pages, strict=True)})
    scripts = {
        "alone": pair_script(pages, Tagger(pages).decode(), Edits()),
        "lined up": review_script(script, prepared, paper).script,
    }
    labels = json.loads((case.folder / "truth.json").read_bytes())["pairs"]
    answers = [(x.get("paper_number") or x["number"], x["answer"]) for x in labels if x["answer"]]
    counts = Counter(answers=len(answers))
    for way, found in scripts.items():
        pairs = tally(found.pairs, case.pairs)
        counts[f"{way} right"], counts[f"{way} pairs"] = pairs["right"], pairs["pairs"]
        counts[f"{way} landed"] = sum(_has_landed(found, *answer) for answer in answers)
    return counts


def describe(counts: Counter[str]) -> str:
    return "; ".join(
        f"{way}: {counts[f'{way} landed']} of {counts['answers']} under the right question, "
        f"pair F1 {counts[f'{way} right'] / max(1, counts[f'{way} pairs']):.3f}"
        for way in ("alone", "lined up")
    )


def _has_landed(script: Script, number: str, answer: str) -> bool:
    """Under its number is over half of the answer, in order, and at most half as much again."""
    under = [pair.answer for pair in script.pairs if (pair.paper_number or pair.number) == number]
    found, wanted = essence(" ".join(under)), essence(answer)
    return 2 * LCSseq.similarity(found, wanted) > len(wanted) and len(found) <= 1.5 * len(wanted)


def _main(classes: Path) -> None:
    total = Counter[str]()
    for file in sorted(classes.glob("*/paper.txt")):
        paper, counts = load_paper(file.name, file.read_bytes()), Counter[str]()
        known = paper_words(paper)
        for case in find_cases([file.parent]):
            stored, _ = list_pages(case.images)
            readings = read_pages(stored, Options(careful=False, progress=False), Setup(known))
            counts += score_script(case, [x.page for x in readings if x.page], paper)
        print(file.parent.name, describe(counts))
        total += counts
    print("all", describe(total))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
