"""The comparison's report: README.md, with each table also as CSV and LaTeX."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from inkpair.export.data import to_csv
from inkpair.training.readers.comparison import figures, plots
from inkpair.training.readers.comparison.figures import Table, by_architecture, by_level
from inkpair.training.readers.comparison.runs import Budget, Run, Task

_SHOWN = 8
"""Right readings, and as many wrong ones."""
_LATEX_WORDS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


class _Report:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parts = ["# Comparison of small readers"]
        (folder / "tables").mkdir(parents=True, exist_ok=True)

    def say(self, *paragraphs: str) -> None:
        self.parts += paragraphs

    def table(self, name: str, table: Table) -> None:
        (self.folder / "tables" / f"{name}.csv").write_bytes(to_csv(table).encode())
        (self.folder / "tables" / f"{name}.tex").write_text(to_latex(table), "utf-8")
        self.say(to_markdown(table))

    def plot(self, name: str, caption: str, figure: Figure) -> None:
        figure.savefig(self.folder / f"{name}.png", dpi=90)
        self.say(f"![{caption}]({name}.png)")


def write_report(task: Task, budget: Budget, runs: Sequence[Run], folder: Path) -> Path:
    report = _Report(folder)
    winner = figures.best(runs, by_architecture)
    own = figures.grouped(runs, by_architecture)[winner]
    _method(report, task, budget, runs)
    _accuracy(report, runs, winner)
    _certainty(report, runs, own)
    _confusions(report, own)
    report.say(
        "## Size and speed",
        f"For one crop of 32 by {figures.WIDTH} pixels, in ONNX Runtime on one thread.",
    )
    report.table("costs", figures.costs(task.alphabet, budget.channels))
    report.say("## Learning curves", "Means over levels and seeds.")
    report.plot("curves", "Loss and held-out error by step", plots.plot_curves(runs))
    _samples(report, task, own[-1])
    (folder / "README.md").write_text("\n\n".join(report.parts) + "\n", "utf-8")
    return folder / "README.md"


def to_markdown(table: Table) -> str:
    rows = [[re.sub(r"[|\\`*_<\[]", r"\\\g<0>", cell) for cell in row] for row in table]
    rows.insert(1, ["---"] * len(table[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def to_latex(table: Table) -> str:
    """For booktabs, and an engine that reads Unicode."""

    def escape(cell: str) -> str:
        return re.sub(r"[\\~^&%$#_{}]", lambda at: _LATEX_WORDS.get(at[0], "\\" + at[0]), cell)

    heading, *body = (" & ".join(map(escape, row)) + r" \\" for row in table)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}"
    lines = [opening, r"\toprule", heading, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _method(report: _Report, task: Task, budget: Budget, runs: Sequence[Run]) -> None:
    report.say(
        "Written by `python -m inkpair.training.readers compare`. Each table is also in `tables/`, "
        "as CSV and LaTeX.",
        f"The data is {task.description}: {len(task.training):,} crops to train on and "
        f"{len(task.validation):,} held out. Each of the {len(runs)} runs had {budget.steps} steps "
        f"of {budget.batch} crops, with {budget.channels} channels in the first layer. So small a "
        "budget ranks networks by how fast they learn, and may not rank them as long training "
        "would. Readings are best paths, and must be in the right script.",
    )


def _accuracy(report: _Report, runs: Sequence[Run], winner: str) -> None:
    report.say(
        "## Accuracy",
        f"By mean exact match, the best architecture is **{winner}** and the best augmentation "
        f"is **{figures.best(runs, by_level)}**. Figures are mean ± standard deviation over seeds. "
        "Where a crop is one word, word error is what exact match leaves.",
    )
    report.plot("accuracy", "Exact match of each architecture", plots.plot_accuracy(runs))
    report.table("accuracy", figures.accuracy(runs))
    report.say(
        "## Paired t-tests",
        "Architectures are paired by level and seed, and levels by architecture and seed. All runs "
        "share one held-out set, so the tests allow for chance in training and not in the data.",
    )
    with warnings.catch_warnings(action="ignore"):  # SciPy warns when two groups are equal.
        report.table("architecture-tests", figures.paired_tests(runs, by_architecture))
        report.table("augmentation-tests", figures.paired_tests(runs, by_level))
    report.say("## Difficulty", "Exact match in percent, by length (and the number of crops).")
    report.table("lengths", figures.by_length(runs))


def _certainty(report: _Report, runs: Sequence[Run], own: Sequence[Run]) -> None:
    report.say(
        "## Confidence and entropy",
        "Confidence is the probability of the least sure frame's choice. Entropy is the mean over "
        f"frames. The plot is of {own[0].architecture}.",
    )
    report.table("certainty", figures.certainty(runs))
    plot = plots.plot_certainty(figures.readings_of(own))
    report.plot("certainty", "Confidence and entropy of right and wrong readings", plot)


def _confusions(report: _Report, own: Sequence[Run]) -> None:
    confusions = figures.count_confusions(figures.readings_of(own))
    report.say(
        "## Confusions",
        f"Over all {len(own)} runs of {own[0].architecture}. {figures.NOTHING} stands for a "
        "character that was dropped or added.",
    )
    report.plot("confusions", "Slips by character", plots.plot_confusions(confusions))
    report.table("characters", figures.by_character(confusions))
    report.say("Slips by group:")
    report.table("groups", figures.by_group(confusions))
    report.say("Look-alikes, within a script and between scripts:")
    report.table("look-alikes", figures.look_alikes(confusions))


def _samples(report: _Report, task: Task, run: Run) -> None:
    pairs = list(zip(task.validation, run.readings, strict=True))[: task.showable]
    sides = [[pair for pair in pairs if pair[1].right == side] for side in (True, False)]
    shown = [pair for side in sides for pair in side[:: max(1, len(side) // _SHOWN)][:_SHOWN]]
    report.say(
        "## Sample readings",
        f"From {run.architecture}, with {run.level} augmentation and seed {run.seed}. The crops "
        "themselves are in `runs/samples.png`, apart from the report, as they may be private.",
    )
    rows = [
        [str(place), reading.truth, reading.text, f"{reading.confidence:.2f}"]
        for place, (_, reading) in enumerate(shown, 1)
    ]
    report.table("samples", [["Crop", "Written", "Read", "Confidence"], *rows])
    plots.plot_samples(shown).savefig(report.folder / "runs" / "samples.png", dpi=90)
