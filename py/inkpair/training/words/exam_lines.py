"""Handwritten lines of labelled cases: `python -m inkpair.training.words.exam_lines DATA FOLDER`.

A case's truth is its pairs, not its lines. Each line gets the stretch of that truth which is
nearest to the draft reader's plain output, so that no later stage has a say in its own marking.
"""

import argparse
import asyncio
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product
from pathlib import Path

import cattrs
import numpy as np
from PIL import Image
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from inkpair.document import Track, text_of
from inkpair.engines import Engines, Pixels
from inkpair.hosts.native.files import list_pages
from inkpair.hosts.native.runtime import NativeEngines
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.models.recipes import RECIPES
from inkpair.models.store import built_files
from inkpair.pipeline import draft_page
from inkpair.reading import ctc

_MEASURE_ONLY = ("C01", "C05")
_LONGEST_MARKER = 12
"""In characters. The truth leaves out the "Q2." or "Ans:" that opens a passage."""
_SHORTEST_LINE = 8
"""In characters. A shorter one could match by chance."""
_MOST_ERROR = 0.5
_SLACK_WORDS = 3


@dataclass(frozen=True, slots=True)
class ExamLine:
    case: str
    writer: str
    page: str
    """The name of its light-corrected page in the data set's folder."""
    track: Track
    truth: str
    opens: bool
    """Whether it opens a question or an answer, and so may start with a marker."""

    @property
    def held_out(self) -> bool:
        return is_held_out(self.writer)

    def strip(self, folder: Path, height: int) -> Pixels:
        return cut_strip(load_page(folder / self.page), self.track, height)

    def without_marker(self, text: str) -> str:
        """The part of a reading that the truth covers."""
        return without_marker(text, self.truth) if self.opens else text


def is_held_out(writer: str) -> bool:
    """Half of the writers, by a rule that new cases do not disturb."""
    return writer in _MEASURE_ONLY or zlib.crc32(writer.encode()) % 2 == 1


def load_lines(folder: Path) -> list[ExamLine]:
    return cattrs.structure(json.loads((folder / "lines.json").read_bytes()), list[ExamLine])


@lru_cache(maxsize=2)
def load_page(path: Path) -> Pixels:
    return np.asarray(Image.open(path))


def locate(text: str, passages: Sequence[str]) -> tuple[str, bool] | None:
    """The whole words of a passage that a line spells, and whether they open the passage."""
    matches = [match for passage in passages for match in _stretches_near(text, passage)]
    if not matches:
        return None
    _, edits, truth, opens = min(matches)
    return (
        (truth, opens)
        if len(truth) >= _SHORTEST_LINE and edits <= _MOST_ERROR * len(truth)
        else None
    )


def _stretches_near(text: str, passage: str) -> Iterator[tuple[int, int, str, bool]]:
    """Each with a rank, by which two matched characters make up for one wrong one."""
    near = fuzz.partial_ratio_alignment(text.lower(), passage.lower(), score_cutoff=40)
    if near is None:
        return
    words = passage.split()
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    first, last = np.searchsorted(starts, [near.dest_start, near.dest_end]).tolist()
    for start, stop in product(_around(first, len(words)), _around(last, len(words))):
        if truth := " ".join(words[start:stop]):
            read = without_marker(text, truth) if start == 0 else text
            edits = Levenshtein.distance(read.lower(), truth.lower())
            yield 3 * edits - len(truth), edits, truth, start == 0


def _around(at: int, most: int) -> range:
    return range(max(0, at - _SLACK_WORDS), min(most, at + _SLACK_WORDS) + 1)


def without_marker(text: str, truth: str) -> str:
    starts = [at for at in range(1, min(len(text), _LONGEST_MARKER)) if not text[at - 1].isalpha()]
    return min(
        (text[at:] for at in [0, *starts]), key=lambda rest: Levenshtein.distance(rest, truth)
    )


async def cut_lines(cases: Sequence[Path], engines: Engines, folder: Path) -> list[ExamLine]:
    """Writes each page into `folder`. A page that two cases share is taken once."""
    lines = []
    seen: set[int] = set()
    for case in cases:
        truth = json.loads((case / "truth.json").read_bytes())
        if truth["kind"] == "typed":
            continue
        texts = [pair[part] for pair in truth["pairs"] for part in ("question", "answer")]
        passages = [" ".join(text.split()) for text in texts + truth["other"] if text]
        for stored in list_pages(case / name for name in truth["pages"])[0]:
            scan = stored.decode()
            if (checksum := zlib.crc32(scan.pixels.tobytes())) in seen:
                continue
            seen.add(checksum)
            name, grey = f"{len(seen):03}.png", clean_page(scan.pixels).grey
            Image.fromarray(grey).save(folder / name, compress_level=1)
            page = await draft_page(scan, engines)
            tracks = [p.track for line in page.lines if not line.pen.is_print for p in line.pieces]
            for track in tracks:
                evidence = await ctc.weigh_strip(cut_strip(grey, track, ctc.STRIP_HEIGHT), engines)
                if found := locate(text_of(ctc.best_path(evidence)), passages):
                    title = f"{case.parent.name}/{case.name}"
                    lines.append(ExamLine(title, truth["writer"], name, track, *found))
    return lines


async def weigh_lines(
    lines: Sequence[ExamLine], folder: Path, engines: Engines
) -> list[ctc.Evidence]:
    return [await ctc.weigh_strip(line.strip(folder, ctc.STRIP_HEIGHT), engines) for line in lines]


def draft_engines() -> NativeEngines:
    return NativeEngines({"ppocr": built_files(RECIPES["ppocr"])}, cores=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds labelled cases, at any depth")
    parser.add_argument("folder", type=Path, help="where to write the pages and lines.json")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    cases = sorted(path.parent for path in given.data.rglob("truth.json"))
    lines = asyncio.run(cut_lines(cases, draft_engines(), given.folder))
    (given.folder / "lines.json").write_text(
        json.dumps(cattrs.unstructure(lines)), encoding="utf-8"
    )
    print(f"{len(lines)} lines by {len({line.writer for line in lines})} writers")


if __name__ == "__main__":
    main()
