"""A training run as its user sees it: progress, held-out scores, and a file that always loads."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from inkpair.training.readers.batches import Source
from inkpair.training.readers.learning import Plan, learn
from inkpair.training.readers.networks import Network
from inkpair.training.readers.onnx_file import export
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.scoring import read_samples, score

ARCHITECTURE = "crnn-large"
"""The comparison's winner."""
CHANNELS = 24
"""The most with which it stays under 5 MB."""

Watched = Mapping[str, Sequence[Sample]]

_log = logging.getLogger("inkpair.training")


def train_to_file(
    network: Network,
    sources: Sequence[Source],
    watched: Watched,
    plan: Plan,
    target: Path,
    checkpoint: Path | None = None,
) -> None:
    for progress in learn(network, sources, plan, checkpoint):
        scores = describe_scores(network, watched)
        _log.info("Step %d of %d: loss %.3f. %s", progress.step, plan.steps, progress.loss, scores)
        _write(network, target)
    _write(network, target)


def describe_scores(network: Network, watched: Watched) -> str:
    return "; ".join(
        f"{name}: {score(read_samples(network, samples))}"
        for name, samples in watched.items()
        if samples
    )


def _write(network: Network, target: Path) -> None:
    unfinished = target.with_name(f".{target.name}.part")
    unfinished.write_bytes(export(network))
    unfinished.replace(target)
