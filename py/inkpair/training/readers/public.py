"""The public sets that the shipped readers learn from and are measured on, and their splits.

Each is a folder with a labels.tsv, whose `file` is a member of images.zip or `NAME.npz#ROW`.
Every split is made here, before anything is composed or augmented.
"""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from inkpair.engines import Pixels
from inkpair.training.readers.samples import Sample

Split = Literal["train", "validation", "test"]
Row = dict[str, str]

HINDI_PAGES: dict[Split, tuple[int, ...]] = {
    "test": (3, 17, 19, 23, 24, 26, 27, 28, 29, 39, 41, 43),
    "validation": (6, 12, 15, 33, 36, 45, 49, 50),
}
"""Of hindi-cvip-words. The test pages are among those that hindi-cvip-pages has whole."""
_VALIDATION_EVERY = 12
"""Where a set names neither writers nor pages, one training row in so many is held out."""


def digits(data: Path, name: str, split: Split, most: int | None = None) -> list[Sample]:
    """MNIST's rows are all marked as test; nothing is measured on it, so they train."""
    rows = [row for row in _rows(data / name) if row["text"].isdigit()]
    rows = _held_out(rows, split) if name == "mnist" else _official(rows, split)
    return _load(data / name, rows[:: -(-len(rows) // most)] if most else rows)


def whole(data: Path, name: str, wanted: Callable[[Row], bool] = bool) -> list[Sample]:
    return _load(data / name, [row for row in _rows(data / name) if wanted(row)])


def hindi_words(data: Path, split: Split) -> list[Sample]:
    splits = {f"page{page}": name for name, pages in HINDI_PAGES.items() for page in pages}
    return whole(data, "hindi-cvip-words", lambda row: splits.get(row["page"], "train") == split)


def _official(rows: Sequence[Row], split: Split) -> list[Row]:
    if split == "test":
        return [row for row in rows if row["split"] == "test"]
    return _held_out([row for row in rows if row["split"] != "test"], split)


def _held_out(rows: Sequence[Row], split: Split) -> list[Row]:
    wanted = split == "validation"
    return [row for index, row in enumerate(rows) if (index % _VALIDATION_EVERY == 0) == wanted]


def _rows(folder: Path) -> list[Row]:
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def _load(folder: Path, rows: Sequence[Row]) -> list[Sample]:
    if (folder / "images.zip").exists():
        with zipfile.ZipFile(folder / "images.zip") as images:
            return [Sample(_decode(images.read(row["file"])), row["text"]) for row in rows]
    stacks = {path.name: _dark_on_light(np.load(path)["images"]) for path in folder.glob("*.npz")}
    places = [row["file"].split("#") for row in rows]
    return [
        Sample(stacks[name][int(index)], row["text"])
        for row, (name, index) in zip(rows, places, strict=True)
    ]


def _decode(content: bytes) -> Pixels:
    return np.array(Image.open(io.BytesIO(content)).convert("L"))


def _dark_on_light(stack: Pixels) -> Pixels:
    return stack if stack[:100].mean() > 127 else 255 - stack
