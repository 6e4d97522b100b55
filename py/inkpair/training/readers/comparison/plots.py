"""The comparison's pictures."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from inkpair.numbering.scripts import latin_digits
from inkpair.training.readers.comparison.figures import (
    NOTHING,
    Confusions,
    by_architecture,
    by_level,
    exact,
    grouped,
)
from inkpair.training.readers.comparison.runs import Run
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.scoring import Reading
from inkpair.training.readers.strings import BANGLA, DEVANAGARI

_PREFIXES = dict.fromkeys(DEVANAGARI, "d") | dict.fromkeys(BANGLA, "b")
"""Matplotlib's font has neither script."""


def plot_accuracy(runs: Sequence[Run]) -> Figure:
    figure = Figure((8, 3.5), layout="constrained")
    axes = figure.subplots()
    for place, (level, own) in enumerate(grouped(runs, by_level).items()):
        scores = np.array([exact(seeds) for seeds in grouped(own, by_architecture).values()])
        spread = scores.std(1, ddof=1) if scores.shape[1] > 1 else None
        places = np.arange(len(scores)) + 0.15 * (place - 1)
        axes.errorbar(places, scores.mean(1), spread, fmt="o", label=level)
    names = list(grouped(runs, by_architecture))
    axes.set_xticks(range(len(names)), names, fontsize="small")
    axes.set_ylabel("Exact, %")
    axes.legend(title="Augmentation")
    return figure


def plot_curves(runs: Sequence[Run]) -> Figure:
    figure = Figure((9, 3.5), layout="constrained")
    losses, errors = figure.subplots(1, 2)
    for name, own in grouped(runs, by_architecture).items():
        points = [[(p.step, p.loss, p.character_error) for p in run.curve] for run in own]
        steps, loss, error = np.mean(points, axis=0).T
        losses.plot(steps, loss, label=name)
        errors.plot(steps, error)
    losses.set(xlabel="Step", ylabel="Training loss for each character", yscale="log")
    errors.set(xlabel="Step", ylabel="Held-out character error, %")
    losses.legend(fontsize="small")
    return figure


def plot_certainty(readings: Sequence[Reading]) -> Figure:
    figure = Figure((9, 3), layout="constrained")
    for axes, name in zip(figure.subplots(1, 2), ("confidence", "entropy"), strict=True):
        sides = [[getattr(r, name) for r in readings if r.right == side] for side in (True, False)]
        axes.hist(sides, 20, label=["right", "wrong"])
        axes.set(xlabel=name.capitalize(), ylabel="Readings")
        axes.legend()
    return figure


def plot_confusions(confusions: Confusions) -> Figure:
    characters = sorted({character for pair in confusions for character in pair})
    counts = [[confusions[a, b] * (a != b) for b in characters] for a in characters]
    labels = [_label(character) for character in characters]
    figure = Figure((8, 7), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(counts, cmap="Blues"), label="Slips")
    axes.set_xticks(range(len(labels)), labels, fontsize="small", rotation=90)
    axes.set_yticks(range(len(labels)), labels, fontsize="small")
    axes.set(xlabel="Read (d: Devanagari, b: Bangla)", ylabel="Written")
    return figure


def plot_samples(shown: Sequence[tuple[Sample, Reading]]) -> Figure:
    figure = Figure((9, 4), layout="constrained")
    for place, (sample, reading) in enumerate(shown):
        axes = figure.add_subplot(4, 4, place + 1)
        axes.imshow(sample.grey, cmap="gray")
        axes.set_title(f"{place + 1}: {'right' if reading.right else 'wrong'}", fontsize="small")
        axes.axis("off")
    return figure


def _label(character: str) -> str:
    if character.isascii() or character == NOTHING:
        return character.replace("$", r"\$")
    if character in _PREFIXES:
        return _PREFIXES[character] + latin_digits(character)
    return f"{ord(character):04X}"
