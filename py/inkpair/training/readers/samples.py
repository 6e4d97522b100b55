"""Labelled crops."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inkpair.engines import Pixels
from inkpair.reading.small.fitting import fit_crop

HEIGHT = 32
"""Pixels. Enough for a vowel sign, and the cost of training grows with its square."""
SEPARATORS = ".,-/"
"""Public sets often leave these out of their labels."""


@dataclass(frozen=True)
class Sample:
    grey: Pixels
    text: str
    loose: bool = False
    """The ink may hold separators that the text leaves out."""


def fitted(grey: Pixels, text: str, loose: bool = False) -> Sample:
    return Sample(fit_crop(grey, HEIGHT), text, loose and not set(text) & set(SEPARATORS))


def fit_all(samples: Iterable[Sample], loose: bool = False) -> list[Sample]:
    return [fitted(sample.grey, sample.text, loose) for sample in samples]


def alphabet_of(samples: Iterable[Sample]) -> str:
    return "".join(sorted({letter for sample in samples for letter in sample.text}))


def kept(path: Path, make: Callable[[], Sequence[Sample]]) -> list[Sample]:
    """Fitted samples that are slow to make, made once."""
    if not path.exists():
        made = make()
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part.npz")
        np.savez(
            unfinished,
            strip=np.hstack([sample.grey for sample in made]),
            ends=np.cumsum([sample.grey.shape[1] for sample in made]),
            texts=[sample.text for sample in made],
            loose=[sample.loose for sample in made],
        )
        unfinished.replace(path)
    with np.load(path) as stored:
        greys = np.hsplit(stored["strip"], stored["ends"][:-1])
        return list(map(Sample, greys, stored["texts"].tolist(), stored["loose"].tolist()))


def without_separators(text: str) -> str:
    return "".join(letter for letter in text if letter not in SEPARATORS)
