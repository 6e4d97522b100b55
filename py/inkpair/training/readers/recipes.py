"""The two shipped readers, from the public sets and a folder of fonts."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch

from inkpair.training.readers import hindi, numerals
from inkpair.training.readers.learning import Plan
from inkpair.training.readers.networks import Design, Network
from inkpair.training.readers.session import ARCHITECTURE, CHANNELS, train_to_file

PLAN = Plan(steps=0, batch=48, report_every=500)
"""Each recipe gives its own steps."""
_NUMERALS_TUNING, _HINDI_TUNING = 0.277, 0.15
"""The share of each reader's steps that go to fine-tuning."""


@dataclass(frozen=True)
class Folders:
    data: Path
    fonts: Path
    work: Path
    """For made samples and checkpoints, from which a stopped build goes on."""


def build_numerals(folders: Folders, plan: Plan, target: Path) -> None:
    network, watched = _fresh(numerals.ALPHABET, plan), numerals.validation(folders.data)
    for name, stage in _stages(replace(plan, eased_from=0.75), _NUMERALS_TUNING).items():
        sources = numerals.sources(folders.data, folders.fonts, folders.work, name == "fine-tuning")
        checkpoint = folders.work / f"numerals-{name}.pt"
        train_to_file(network, sources, watched, stage, target, checkpoint)


def build_hindi(folders: Folders, plan: Plan, target: Path) -> None:
    network, watched = _fresh(hindi.ALPHABET, plan), hindi.validation(folders.data)
    for name, stage in _stages(plan, _HINDI_TUNING).items():
        sources = hindi.sources(folders.data, folders.fonts, folders.work, name == "fine-tuning")
        train_to_file(network, sources, watched, stage, target, folders.work / f"hindi-{name}.pt")


RECIPES = {"numerals": (build_numerals, 19_363), "hindi": (build_hindi, 15_000)}
"""With the steps that each shipped reader had."""


def _fresh(alphabet: str, plan: Plan) -> Network:
    torch.manual_seed(plan.seed)
    return Network(Design(ARCHITECTURE, alphabet, CHANNELS))


def _stages(plan: Plan, tuning: float) -> dict[str, Plan]:
    return {
        "pre-training": _part(plan, 1 - tuning),
        "fine-tuning": replace(_part(plan, tuning), rate=plan.rate / 4, seed=plan.seed + 1),
    }


def _part(plan: Plan, share: float) -> Plan:
    return replace(plan, steps=max(1, round(plan.steps * share)), minutes=plan.minutes * share)
