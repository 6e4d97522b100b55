"""Drawing samples from several sources, in batches of like width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from inkpair.training.readers.augment import WIDTH_STEP
from inkpair.training.readers.networks import FRAME
from inkpair.training.readers.samples import HEIGHT, Sample

_SORTED_TOGETHER = 12
"""Batches. More would save padding, but leave each batch with one kind of sample."""


@dataclass(frozen=True)
class Source:
    samples: Sequence[Sample]
    share: float = 1.0


def draw_batches(sources: Sequence[Source], size: int, seed: int) -> Iterator[list[Sample]]:
    """Endless. A source's samples all come up before any comes up again."""
    random = np.random.default_rng(seed)
    streams = [_shuffled(source.samples, random) for source in sources]
    shares = np.array([source.share for source in sources])
    while True:
        picks = random.choice(len(sources), size * _SORTED_TOGETHER, p=shares / shares.sum())
        drawn = sorted((next(streams[pick]) for pick in picks), key=lambda each: each.grey.shape)
        for start in size * random.permutation(_SORTED_TOGETHER):
            yield drawn[start : start + size]


def stack_ink(samples: Sequence[Sample]) -> Tensor:
    """(batch, 1, HEIGHT, width), paper 0 and ink 1, each crop in the middle."""
    widest = max(max(sample.grey.shape[1], FRAME * len(sample.text)) for sample in samples)
    width = -(-widest // WIDTH_STEP) * WIDTH_STEP
    greys = np.full((len(samples), 1, HEIGHT, width), 255, np.uint8)
    for grey, sample in zip(greys, samples, strict=True):
        left = (width - sample.grey.shape[1]) // 2
        grey[0, :, left : left + sample.grey.shape[1]] = sample.grey
    return 1 - torch.from_numpy(greys) / 255


def _shuffled(samples: Sequence[Sample], random: np.random.Generator) -> Iterator[Sample]:
    while True:
        yield from (samples[index] for index in random.permutation(len(samples)))
