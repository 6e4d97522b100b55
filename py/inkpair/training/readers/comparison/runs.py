"""Training every architecture at every level and seed. A finished run is never repeated."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path

import cattrs
import numpy as np
import torch
from PIL import ImageFont

from inkpair.errors import InkpairError
from inkpair.training.readers import public
from inkpair.training.readers.augment import LEVELS
from inkpair.training.readers.batches import Source
from inkpair.training.readers.fonts import SIZE, Font
from inkpair.training.readers.learning import Plan, learn
from inkpair.training.readers.networks import ARCHITECTURES, Design, Network
from inkpair.training.readers.numerals import SETS
from inkpair.training.readers.samples import Sample, alphabet_of, fit_all
from inkpair.training.readers.scoring import Reading, read_samples, score
from inkpair.training.readers.strings import LATIN, number, pasted_strings, print_text

_LENGTHS = range(2, 8)
_CURVE_POINTS = 5
_CURVE_SAMPLES = 100


@dataclass(frozen=True)
class Task:
    description: str
    training: Sequence[Sample]
    validation: Sequence[Sample]
    showable: int | None = None
    """The report quotes only the first so many held-out labels."""

    @property
    def alphabet(self) -> str:
        return alphabet_of([*self.training, *self.validation])


@dataclass(frozen=True)
class Budget:
    steps: int = 500
    batch: int = 16
    channels: int = 16
    rate: float = 5e-3
    seeds: int = 3
    levels: tuple[str, ...] = tuple(LEVELS)
    architectures: tuple[str, ...] = tuple(ARCHITECTURES)


SMOKE = Budget(steps=2, batch=4, channels=4, seeds=2, levels=("none", "heavy"))


@dataclass(frozen=True)
class Point:
    step: int
    loss: float
    character_error: float


@dataclass(frozen=True)
class Run:
    architecture: str
    level: str
    seed: int
    seconds: float
    curve: tuple[Point, ...]
    readings: tuple[Reading, ...]


def numerals_task(data: Path) -> Task:
    def strings(split: public.Split, count: int) -> list[Sample]:
        random = np.random.default_rng(0)
        digits = [public.digits(data, name, split, 3000) for name in SETS.values()]
        pasted = [each for own in digits for each in pasted_strings(own, count, _LENGTHS, random)]
        return fit_all(pasted + public.digits(data, "orand-car-a", split))

    about = "real cheque amounts (ORAND), and strings pasted from MNIST, DHCD and NumtaDB digits"
    return Task(about, strings("train", 500), strings("validation", 150), 3 * 150)


def smoke_task() -> Task:
    random, font = np.random.default_rng(0), ImageFont.load_default(SIZE)
    assert isinstance(font, Font)
    texts = [number(LATIN, 1 + index % 6, random) for index in range(48)]
    strings = fit_all(print_text(text, font, random) for text in texts)
    return Task("printed digits, which only show that the tool runs", strings[12:], strings[:12])


def run_all(task: Task, budget: Budget, folder: Path) -> Iterator[Run]:
    _claim(folder, task, budget)
    grid = product(range(budget.seeds), budget.levels, budget.architectures)
    for seed, level, architecture in grid:
        path = folder / f"{architecture}-{level}-{seed}.json"
        if not path.exists():
            run = _train(task, budget, architecture, level, seed)
            path.with_suffix(".part").write_text(json.dumps(asdict(run)), "utf-8")
            path.with_suffix(".part").replace(path)
        yield cattrs.structure(json.loads(path.read_text("utf-8")), Run)


def _claim(folder: Path, task: Task, budget: Budget) -> None:
    """Runs on other data or another budget must not be mixed into one report."""
    texts = "\n".join(sample.text for sample in [*task.training, *task.validation])
    terms = f"{budget.steps} {budget.batch} {budget.channels} {budget.rate} "
    terms += str(zlib.crc32(texts.encode()))
    path = folder / "terms.txt"
    if path.exists() and path.read_text("utf-8") != terms:
        raise InkpairError(f"{folder} holds runs on other data or steps. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(terms, "utf-8")


def _train(task: Task, budget: Budget, architecture: str, level: str, seed: int) -> Run:
    torch.manual_seed(seed)
    network = Network(Design(architecture, task.alphabet, budget.channels))
    every = max(1, budget.steps // _CURVE_POINTS)
    plan = Plan(budget.steps, budget.rate, budget.batch, level, seed, report_every=every)
    watched = task.validation[:: max(1, len(task.validation) // _CURVE_SAMPLES)]
    curve = []
    for progress in learn(network, [Source(task.training)], plan):
        error = score(read_samples(network, watched)).character_error
        curve.append(Point(progress.step, progress.loss, error))
    readings = read_samples(network, task.validation)
    return Run(architecture, level, seed, progress.seconds, tuple(curve), tuple(readings))
