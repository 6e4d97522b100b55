"""Labelled cases: a folder of page images and a truth.json with their pairs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from inkpair.document import Page
from inkpair.errors import UnreadableFileError


@dataclass(frozen=True, slots=True)
class Label:
    number: str | None
    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class Case:
    folder: Path
    kind: str
    writer: str
    images: tuple[Path, ...]
    pairs: tuple[Label, ...]
    other: tuple[str, ...]
    may_train: bool
    """False where the case's licence allows measuring only."""


@dataclass(frozen=True, slots=True)
class ReadCase:
    case: Case
    pages: Sequence[Page]


def find_cases(folders: Sequence[Path], measure_only: Sequence[str] = ()) -> list[Case]:
    """Every case at any depth. `measure_only` names writers who are never trained on."""
    cases = []
    for folder in folders:
        found = sorted(folder.rglob("truth.json"))
        if not found:
            raise UnreadableFileError(
                str(folder), "there is no truth.json in or under this folder."
            )
        cases += [_load(path, measure_only) for path in found]
    return cases


def _load(path: Path, measure_only: Sequence[str]) -> Case:
    try:
        truth = json.loads(path.read_bytes())
        writer = truth.get("writer") or str(path.parent)
        return Case(
            folder=path.parent,
            kind=truth["kind"],
            writer=writer,
            images=tuple(path.parent / name for name in truth["pages"]),
            pairs=tuple(Label(p["number"], p["question"], p["answer"]) for p in truth["pairs"]),
            other=tuple(truth.get("other", ())),
            may_train=writer not in measure_only,
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UnreadableFileError(str(path), f"this is not a labelled case ({error!r}).") from None
