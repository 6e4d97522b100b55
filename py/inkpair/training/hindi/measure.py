"""Measures the Hindi reader on held-out words and whole pages of the CVIP forms."""

import argparse
import asyncio
import csv
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from rapidfuzz.distance import Levenshtein

from inkpair.engines import Engines, Scan
from inkpair.hosts.native.reader import open_engines
from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.shipped import small_readers
from inkpair.pipeline import Setup, draft_page
from inkpair.reading.small.dictionary import LETTERS
from inkpair.reading.small.hand import HandReader, open_hand_reader
from inkpair.reading.small.words import spell_word
from inkpair.training.readers.public import Split, hindi_words
from inkpair.training.readers.samples import Sample

_COPY_TOPS: dict[Split, dict[int, int]] = {
    "validation": {8: 328, 43: 316, 44: 346},
    "test": {0: 240, 4: 230, 13: 214, 25: 418, 31: 271, 38: 248, 49: 231}
    | {56: 140, 57: 268, 58: 181, 59: 239, 60: 256, 61: 213},
}
"""For each form of hindi-cvip-pages, the row below which its printed passage is copied by hand.
No training word was cut from any of them."""
_UNLABELLED = re.compile("[.,-]")
"""The words' labels mostly leave these out, though the ink has them."""
_STOPS = re.compile(r"[।,.?!:;'\"‘’()-]")


class Form(NamedTuple):
    path: Path
    top: int
    text: str


def errors(read: Sequence[str], truths: Sequence[str]) -> str:
    """Character error counts code points in NFC. Word error leaves punctuation out."""
    pairs = [(text, unicodedata.normalize("NFC", x)) for text, x in zip(read, truths, strict=True)]
    words = [(_words(text), _words(truth)) for text, truth in pairs]
    return f"character error {_rate(pairs):.1%}, word error {_rate(words):.1%}"


def _words(text: str) -> list[str]:
    return _STOPS.sub(" ", text).split()


def _rate(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    edits = sum(Levenshtein.distance(text, truth) for text, truth in pairs)
    return edits / sum(len(truth) for _, truth in pairs)


async def measure_words(samples: Sequence[Sample], hand: HandReader) -> None:
    weighed = [await hand.network.weigh(sample.grey) for sample in samples]
    truths = [_UNLABELLED.sub("", unicodedata.normalize("NFC", sample.text)) for sample in samples]
    unlisted = np.array([not _is_listed(truth, hand) for truth in truths])
    print(f"{len(samples)} words, of which the dictionary lacks {unlisted.sum()}")
    for title, dictionary in (("ink alone", None), ("word beam search", hand.dictionary)):
        read = [_UNLABELLED.sub("", spell_word(each, dictionary).text) for each in weighed]
        right = np.array(read) == np.array(truths)
        print(
            f"  {title}: character error {_rate([*zip(read, truths, strict=True)]):.2%}, "
            f"words right {right.mean():.1%}, unlisted words right {right[unlisted].mean():.1%}"
        )


def _is_listed(text: str, hand: HandReader) -> bool:
    return all(word in (hand.dictionary or ()) for word in LETTERS.findall(text))


def whole_pages(folder: Path, split: Split) -> list[Form]:
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    tops = _COPY_TOPS[split]
    return [
        Form(path, tops[number], row["text"].replace("\\n", " "))
        for row in rows
        if (number := int((path := folder / row["file"]).stem[-4:])) in tops
    ]


async def read_copy(form: Form, engines: Engines) -> str:
    """The whole page is read, and the lines below its printed passage are kept."""
    pixels = np.array(Image.open(form.path).convert("RGB"))
    page = await draft_page(Scan(form.path.name, pixels), engines, Setup(language="hi"))
    return " ".join(line.text for line in page.lines if line.box.centre[1] > form.top)


async def measure(data: Path, split: Split, own: Path | None) -> None:
    engines = open_engines("hi", own)
    samples = hindi_words(data, split)
    if not (hand := await open_hand_reader(engines, "hi")):
        raise SystemExit("There is no Hindi reader to measure.")
    await measure_words(samples, hand)
    pages = whole_pages(data / "hindi-cvip-pages", split)
    print(f"{len(pages)} whole pages")
    finders = {"our own line finder": NativeEngines(small_readers(own), printed="hin")}
    if engines.offers("ppocr"):
        finders["PP-OCR's lines"] = engines
    for title, finder in finders.items():
        read = [await read_copy(form, finder) for form in pages]
        print(f"  {title}: {errors(read, [form.text for form in pages])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds hindi-cvip-words and hindi-cvip-pages")
    parser.add_argument("--split", choices=list(_COPY_TOPS), default="test")
    parser.add_argument("--reader", type=Path, metavar="FILE", help="instead of the shipped one")
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.data, arguments.split, arguments.reader))
