"""The training loop."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from inkpair.training.readers.augment import LEVELS, augment
from inkpair.training.readers.batches import Source, draw_batches, stack_ink
from inkpair.training.readers.networks import Network
from inkpair.training.readers.samples import SEPARATORS, Sample

_WARM_UP = 20
"""Steps."""
_COOLING = 0.7
"""The last share of a run, over which the rate falls to nothing."""
_SETTLED = 0.9
"""From here, batch normalisation uses the running statistics that reading will use."""
_DECAY = 0.05
_NEVER = -1e4
"""A logit."""


@dataclass(frozen=True)
class Plan:
    steps: int
    rate: float = 3e-3
    batch: int = 32
    augmentation: str = "heavy"
    seed: int = 0
    minutes: float = float("inf")
    """On a slow machine the schedule is hurried, to end within this time."""
    report_every: int = 250
    eased_from: float = 1.0
    """The share of the run after which augmentation has half its strength."""


@dataclass(frozen=True)
class Progress:
    step: int = 0
    seconds: float = 0.0
    loss: float = 0.0
    """For each character, since the last report."""

    def share_of(self, plan: Plan) -> float:
        return max(self.step / plan.steps, self.seconds / 60 / plan.minutes)


def learn(
    network: Network, sources: Sequence[Source], plan: Plan, checkpoint: Path | None = None
) -> Iterator[Progress]:
    """Trains in place, pausing to report. With a checkpoint, a stopped run goes on from there."""
    optimisers = _optimisers(network)
    progress = _resume(checkpoint, network, optimisers) if checkpoint else Progress()
    torch.manual_seed(plan.seed + progress.step)
    batches = draw_batches(sources, plan.batch, plan.seed + progress.step)
    losses: list[float] = []
    while (share := progress.share_of(plan)) < 1:
        began = time.monotonic()
        _set_mode(network, settled=share > _SETTLED)
        rate = plan.rate * min((progress.step + 1) / _WARM_UP, 1, (1 - share) / _COOLING)
        strength = LEVELS[plan.augmentation] / (2 if share > plan.eased_from else 1)
        losses.append(_step(network, optimisers, next(batches), rate, strength))
        seconds = progress.seconds + time.monotonic() - began
        progress = Progress(progress.step + 1, seconds, sum(losses) / len(losses))
        if progress.step % plan.report_every == 0 or progress.share_of(plan) >= 1:
            if checkpoint:
                _save(checkpoint, network, optimisers, progress)
            losses.clear()
            yield progress


def ctc_loss(logits: Tensor, samples: Sequence[Sample], alphabet: str) -> Tensor:
    """For each character. On a loosely labelled sample, a separator is as good as a blank."""
    optional = torch.tensor([False, *(letter in SEPARATORS for letter in alphabet)])
    free = optional & torch.tensor([sample.loose for sample in samples]).view(-1, 1, 1)
    blank = logits[..., :1].logaddexp(logits.masked_fill(~free, _NEVER).logsumexp(2, keepdim=True))
    logits = torch.cat([blank, logits.masked_fill(free, _NEVER)[..., 1:]], 2)
    labels = [1 + alphabet.index(letter) for sample in samples for letter in sample.text]
    total = functional.ctc_loss(
        logits.log_softmax(2).transpose(0, 1),
        torch.tensor(labels, dtype=torch.long),
        torch.full((len(samples),), logits.shape[1]),
        torch.tensor([len(sample.text) for sample in samples]),
        reduction="sum",
        zero_infinity=True,
    )
    return total / max(1, len(labels))


def _step(
    network: Network,
    optimisers: Sequence[torch.optim.Optimizer],
    samples: Sequence[Sample],
    rate: float,
    strength: float,
) -> float:
    ink = augment(stack_ink(samples), strength)
    with torch.autocast("cpu", enabled=has_bfloat16()):
        logits = network(ink)
    loss = ctc_loss(logits.float(), samples, network.design.alphabet)
    network.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), 2.0)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = rate
        optimiser.step()
    return loss.item()


def has_bfloat16() -> bool:
    """It is several times faster where the CPU has it, and far slower where it is emulated."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon needs fewer steps than Adam, but is for the inner matrices alone."""
    ends = ("trunk.0.", "classes.")
    inner: list[Tensor] = []
    rest: list[Tensor] = []
    for name, weights in network.named_parameters():
        (inner if weights.ndim == 2 and not name.startswith(ends) else rest).append(weights)
    return [
        torch.optim.Muon(inner, weight_decay=_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0, fused=True),
    ]


def _set_mode(network: Network, settled: bool) -> None:
    for module in network.modules():
        module.training = not (settled and isinstance(module, nn.BatchNorm2d))


def _save(
    path: Path, network: Network, optimisers: Sequence[torch.optim.Optimizer], progress: Progress
) -> None:
    states = [network.state_dict(), *(optimiser.state_dict() for optimiser in optimisers)]
    unfinished = path.with_suffix(".part")
    torch.save({"states": states, "step": progress.step, "seconds": progress.seconds}, unfinished)
    unfinished.replace(path)


def _resume(path: Path, network: Network, optimisers: Sequence[torch.optim.Optimizer]) -> Progress:
    if not path.exists():
        return Progress()
    saved = torch.load(path)
    network.load_state_dict(saved["states"][0])
    for optimiser, state in zip(optimisers, saved["states"][1:], strict=True):
        optimiser.load_state_dict(state)
    return Progress(saved["step"], saved["seconds"])
