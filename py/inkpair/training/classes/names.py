"""python -m inkpair.training.classes.names FOLDER: it has labels.tsv and images.zip of names."""

import asyncio
import csv
import random
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from inkpair.document import Page
from inkpair.engines import Scan
from inkpair.hosts.native.reader import open_engines
from inkpair.marking.classroom import Student
from inkpair.marking.matching import Claim, match_students
from inkpair.marking.names import find_names
from inkpair.pipeline import draft_page

_TUNING = 384
"""The matcher's constants were chosen on so many names from the start, which are left out here."""
_CLASS, _CLASSES = 32, 200
_SIZE, _ROW, _ON_A_PAGE = (1240, 1754), 144, 12

Named = tuple[str, Page]


def read_names(folder: Path, first: int = _TUNING) -> Iterator[Named]:
    """Names are read twelve to a page, and each then has a page with its own lines alone."""
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[first:]
    engines = open_engines()
    with zipfile.ZipFile(folder / "images.zip") as images:
        for start in range(0, len(rows), _ON_A_PAGE):
            some, sheet = rows[start : start + _ON_A_PAGE], Image.new("RGB", _SIZE, "white")
            for place, row in enumerate(some):
                crop = Image.open(images.open(row["file"])).convert("RGB")
                doubled = crop.resize((2 * crop.width, 2 * crop.height), Image.Resampling.LANCZOS)
                sheet.paste(doubled, (_ROW, 20 + place * _ROW))
            page = asyncio.run(draft_page(Scan("names", np.array(sheet)), engines))
            for place, row in enumerate(some):
                lines = tuple(x for x in page.lines if (x.box.centre[1] - 10) // _ROW == place)
                yield row["text"], replace(page, lines=lines)


def score_matching(named: Sequence[Named], strangers: int = 0) -> Counter[str]:
    """Random classes of different names. `strangers` scripts take the place of absent students'."""
    claims = {name: Claim(find_names([page])) for name, page in named}
    chance, counts = random.Random(0), Counter[str]()
    for _ in range(_CLASSES):
        drawn = chance.sample(sorted(claims), _CLASS + strangers)
        roster = [Student(name, name, (), row) for row, name in enumerate(drawn[:_CLASS])]
        matches = match_students([claims[name] for name in drawn[strangers:]], roster)
        for name, match in zip(drawn[strangers:], matches, strict=True):
            right = match.student == name
            counts[("right" if right else "wrong") if match.settled else "queued"] += 1
    return counts


if __name__ == "__main__":
    read = list(read_names(Path(sys.argv[1])))
    print("everyone on the roster:", dict(score_matching(read)))
    print("two scripts from outside it:", dict(score_matching(read, strangers=2)))
