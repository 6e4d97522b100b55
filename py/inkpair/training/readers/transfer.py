"""What pre-training on Latin digits gives Devanagari digits, when there are few of them."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from inkpair.training.readers import public
from inkpair.training.readers.batches import Source
from inkpair.training.readers.learning import Plan, learn
from inkpair.training.readers.networks import Design, Network
from inkpair.training.readers.samples import Sample, fit_all
from inkpair.training.readers.scoring import read_samples, score
from inkpair.training.readers.session import ARCHITECTURE
from inkpair.training.readers.strings import DEVANAGARI, LATIN

_EXAMPLES = (1, 5, 20)
"""Of each digit."""
_SEEDS = 3
_CHANNELS = 16
_PRE_TRAINING = Plan(steps=500, rate=5e-3)
_TRAINING = Plan(steps=150, rate=3e-3, batch=16)


def compare_starts(data: Path) -> Iterator[str]:
    """Both starts get the same examples and the same steps on them."""
    latin = _fresh(seed=0)
    _train(latin, fit_all(public.digits(data, "mnist", "train")), _PRE_TRAINING)
    pool = fit_all(public.digits(data, "devanagari-dhcd", "train", 1000))
    test = fit_all(public.digits(data, "devanagari-dhcd", "test"))
    for count in _EXAMPLES:
        exact = np.zeros((2, _SEEDS))
        for seed in range(_SEEDS):
            few = _draw(pool, count, seed)
            for row, network in enumerate([_fresh(seed), deepcopy(latin)]):
                _train(network, few, replace(_TRAINING, seed=seed))
                exact[row, seed] = score(read_samples(network, test)).exact
        plain, helped = (f"{row.mean():.1f} ± {row.std(ddof=1):.1f}%" for row in exact)
        yield f"{count} of each digit: {plain} from nothing, {helped} after Latin digits"


def _fresh(seed: int) -> Network:
    torch.manual_seed(seed)
    return Network(Design(ARCHITECTURE, LATIN + DEVANAGARI, _CHANNELS))


def _train(network: Network, samples: Sequence[Sample], plan: Plan) -> None:
    for _ in learn(network, [Source(samples)], plan):
        pass


def _draw(pool: Sequence[Sample], count: int, seed: int) -> list[Sample]:
    shuffled = [pool[index] for index in np.random.default_rng(seed).permutation(len(pool))]
    return [
        sample
        for digit in DEVANAGARI
        for sample in [each for each in shuffled if each.text == digit][:count]
    ]
