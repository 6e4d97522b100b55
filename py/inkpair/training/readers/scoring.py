"""Reading samples with a network in training, and scoring readings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from rapidfuzz.distance import Levenshtein
from torch import Tensor

from inkpair.training.readers.batches import stack_ink
from inkpair.training.readers.learning import has_bfloat16
from inkpair.training.readers.networks import Network
from inkpair.training.readers.samples import Sample, without_separators

_BATCH = 32


@dataclass(frozen=True)
class Reading:
    truth: str
    text: str
    confidence: float = 1.0
    """The probability of the least sure frame's choice."""
    entropy: float = 0.0
    """Bits, as a mean over the frames."""

    @property
    def right(self) -> bool:
        return self.text == self.truth


@dataclass(frozen=True)
class Scores:
    """In percent."""

    exact: float
    character_error: float
    word_error: float

    def __str__(self) -> str:
        return f"{self.exact:.2f}% exact, {self.character_error:.2f}% character error"


def read_samples(network: Network, samples: Sequence[Sample]) -> list[Reading]:
    """By the best path, which needs no dictionary and so shows what the network itself knows."""
    network.eval()
    order = sorted(range(len(samples)), key=lambda index: samples[index].grey.shape)
    readings = {}
    for start in range(0, len(order), _BATCH):
        indices = order[start : start + _BATCH]
        with torch.no_grad(), torch.autocast("cpu", enabled=has_bfloat16()):
            logits = network(stack_ink([samples[index] for index in indices]))
        for index, frames in zip(indices, logits.float().softmax(2), strict=True):
            readings[index] = _best_path(frames, samples[index], network.design.alphabet)
    return [readings[index] for index in range(len(samples))]


def score(readings: Sequence[Reading]) -> Scores:
    return Scores(
        100 * sum(reading.right for reading in readings) / len(readings),
        _error([(reading.truth, reading.text) for reading in readings]),
        _error([(reading.truth.split(), reading.text.split()) for reading in readings]),
    )


def _best_path(frames: Tensor, sample: Sample, alphabet: str) -> Reading:
    best = frames.max(1)
    text = "".join(alphabet[index - 1] for index, _ in groupby(best.indices.tolist()) if index)
    entropy = -(frames * frames.clamp(min=1e-9).log2()).sum(1).mean()
    text = without_separators(text) if sample.loose else text
    return Reading(sample.text, text, round(float(best.values.min()), 4), round(float(entropy), 4))


def _error(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    edits = sum(Levenshtein.distance(truth, text) for truth, text in pairs)
    return 100 * edits / max(1, sum(len(truth) for truth, _ in pairs))
