"""Training or fine-tuning a reader on a user's own examples."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch

from inkpair.errors import InkpairError
from inkpair.training.readers import onnx_file
from inkpair.training.readers.batches import Source
from inkpair.training.readers.folder import read_examples
from inkpair.training.readers.learning import Plan
from inkpair.training.readers.networks import Design, Network, with_letters
from inkpair.training.readers.samples import alphabet_of
from inkpair.training.readers.session import CHANNELS, describe_scores, train_to_file

_ROUNDS, _FEWEST_STEPS, _MOST_STEPS = 20, 300, 10_000
"""By default each example is seen so many times, within these bounds."""
_FROM_NOTHING = 4
"""A new network gets this many times the steps, and this many times the rate."""

_log = logging.getLogger("inkpair.training")


def train_own(
    paths: Sequence[Path], start: Path | str, target: Path, steps: int | None, augmentation: str
) -> None:
    """`start` is a reader's file, or the name of an architecture."""
    tuning = isinstance(start, Path)
    if isinstance(start, Path) and target.exists() and target.samefile(start):
        raise InkpairError(f"{target} is the reader to start from. Give the new one another name.")
    training, held = read_examples(paths)
    watched = {"held out": held}
    _log.info("%d examples to learn from, and %d held out.", len(training), len(held))
    torch.manual_seed(0)
    if isinstance(start, Path):
        network = with_letters(onnx_file.load(start), alphabet_of(training))
    else:
        network = Network(Design(start, alphabet_of(training), CHANNELS))
    if tuning and held:
        _log.info("Before training. %s", describe_scores(network, watched))
    usual = max(_FEWEST_STEPS, _ROUNDS * len(training) // Plan.batch)
    plan = Plan(
        steps=steps or min(_MOST_STEPS, usual if tuning else usual * _FROM_NOTHING),
        rate=Plan.rate / _FROM_NOTHING if tuning else Plan.rate,
        augmentation=augmentation,
        report_every=100,
    )
    train_to_file(network, [Source(training)], watched, plan, target)
