"""Documents of OCR output beside their truth, for training and measuring the post-corrector."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

_HELD_OUT_EVERY = 4
_LEAST_LIKENESS = 0.5


class Document(NamedTuple):
    seen: str
    meant: str
    """It has the same number of lines."""


def load_documents(folder: Path, *, held_out: bool) -> list[Document]:
    """`folder` holds tesseract/ and ground_truth_trimmed/, with files of the same names."""
    paths = sorted((folder / "tesseract").glob("*.txt"))
    return [
        Document(_read(path), _read(folder / "ground_truth_trimmed" / path.name))
        for at, path in enumerate(paths)
        if (at % _HELD_OUT_EVERY == 0) == held_out
    ]


def _read(path: Path) -> str:
    return "\n".join(line for line in path.read_text(encoding="utf-8").split("\n") if line.strip())


def pair_tokens(seen: Sequence[str], meant: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """Each token of a line as seen, with the one that it stands for, if that is clear."""
    if (
        len(seen) == len(meant)
        and Levenshtein.normalized_similarity(" ".join(seen), " ".join(meant)) > _LEAST_LIKENESS
    ):
        yield from zip(seen, meant, strict=True)
        return
    truth = " ".join(meant)
    places = _places_in(" ".join(seen), truth)
    start = 0
    for token in seen:
        first, last = places[start], places[start + len(token)]
        whole = truth[first - 1 : first] in ("", " ") and truth[last : last + 1] in ("", " ")
        found = truth[first:last]
        yield token, found if whole and found and " " not in found else None
        start += len(token) + 1


def _places_in(text: str, other: str) -> list[int]:
    """For each place in one text and for its end, the matching place in the other."""
    places = [len(other)] * (len(text) + 1)
    for step in Levenshtein.opcodes(text, other):
        for at in range(step.src_start, step.src_end):
            places[at] = min(step.dest_start + at - step.src_start, step.dest_end)
    return places
