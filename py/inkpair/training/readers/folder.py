"""A user's own examples: images, and a labels.tsv with the columns `file` and `text`."""

import csv
import io
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from inkpair.errors import InkpairError, UnreadableFileError
from inkpair.hosts.native.files import list_pages
from inkpair.marking.tables import decode_text
from inkpair.training.readers.samples import Sample, fitted

_HELD_OUT = 10
"""One in so many."""
_FORM = "It needs a first row with the columns file and text, and tabs between its columns."

Example = tuple[str, Sample]
"""With the name of the group that it must stay in: its writer or page, if the labels say."""


def read_examples(paths: Sequence[Path]) -> tuple[list[Sample], list[Sample]]:
    """Those to train on, and those held out. Under ten groups, none is held out."""
    examples = [example for path in paths for example in _open(path)]
    if not examples:
        raise InkpairError("No image has a label. Fill in the text column of labels.tsv.")
    groups = sorted({group for group, _ in examples})
    shuffled = np.random.default_rng(0).permutation(groups)
    held = set(shuffled[: len(groups) // _HELD_OUT].tolist())
    return (
        [sample for group, sample in examples if group not in held],
        [sample for group, sample in examples if group in held],
    )


def _open(path: Path) -> list[Example]:
    if not zipfile.is_zipfile(path):
        return list(_examples(path, path))
    with tempfile.TemporaryDirectory() as unpacked, zipfile.ZipFile(path) as archive:
        try:
            archive.extractall(unpacked)
        except (zipfile.BadZipFile, RuntimeError) as error:
            cause = "This zip is damaged or locked. Unpack it and give its folder."
            raise UnreadableFileError(str(path), cause) from error
        return list(_examples(Path(unpacked), path))


def _examples(folder: Path, given: Path) -> Iterator[Example]:
    labels, name = folder / "labels.tsv", str(given / "labels.tsv")
    if not labels.is_file():
        raise UnreadableFileError(str(given), "Give a folder or a zip that holds a labels.tsv.")
    for line, row in _rows(name, labels.read_bytes()):
        text = unicodedata.normalize("NFC", " ".join(row["text"].split()))
        image = folder / row["file"].replace("\\", "/")
        if not image.is_file():
            raise UnreadableFileError(name, f"Line {line} names {row['file']!r}, which is missing.")
        if text:
            yield row.get("writer") or row.get("page") or row["file"], _sample(image, text)


def _rows(name: str, content: bytes) -> Iterator[tuple[int, Mapping[str, str]]]:
    """Nothing is quoted, since a student's words may start with a quotation mark."""
    lines = io.StringIO(decode_text(name, content).text, newline="")
    table = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = ([cell.strip() for cell in row] for row in table if "".join(row).strip())
    columns = [cell.casefold() for cell in next(rows, [])]
    if not {"file", "text"} <= set(columns):
        raise UnreadableFileError(name, _FORM)
    for cells in rows:
        row = dict(zip(columns, cells, strict=False))
        if not {"file", "text"} <= set(row) or any(cells[len(columns) :]):
            raise UnreadableFileError(name, f"Line {table.line_num} has the wrong number of tabs.")
        yield table.line_num, row


def _sample(image: Path, text: str) -> Sample:
    pages, errors = list_pages([image])
    if errors:
        raise errors[0]
    sample = fitted(pages[0].decode().pixels.mean(axis=2).astype(np.uint8), text)
    if sample.grey.min() == 255:
        raise UnreadableFileError(image.name, "It has a label but no ink. Remove its row.")
    return sample
