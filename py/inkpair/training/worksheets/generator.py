"""Whole worksheets, filled in, with their true pairs and the place of the writer's ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from inkpair.training.tagger import phrases
from inkpair.training.tagger.cases import Label
from inkpair.training.worksheets.canvas import PAGE, Canvas, Picture
from inkpair.training.worksheets.hands import Hand
from inkpair.training.worksheets.layouts import LAYOUTS, Column

_NUMBERINGS = ("{}.", "{}.", "{})", "Q{}.", "{}", "({})", "")
_RUBRICS = ("Answer all the questions.", "Fill in the blanks.", "Write neatly, in the spaces.")
_TALLEST = {
    "in_parts": 700,
    "essay": 650,
    "with_formulae": 600,
    "table": 420,
    "ticked_table": 360,
    "choice": 340,
    "written_below": 360,
}
"""The room in pixels that a layout may need, where that is more than a few lines."""
_GUTTER = 90


@dataclass(frozen=True, slots=True)
class Worksheet:
    picture: Picture
    pairs: tuple[tuple[str, Label], ...]
    """Each with the name of its layout."""


def generate_worksheet(
    seed: int, fonts: Sequence[Path], hand: Hand, layouts: Sequence[str] = (), wear: float = 1
) -> Worksheet:
    """With no `layouts`, a few are chosen by chance."""
    chance = Random(seed)
    canvas = Canvas(fonts, hand, chance)
    names = list(layouts) or _choose_layouts(chance)
    numbering = "" if "fields" in names else chance.choice(_NUMBERINGS)
    margin = chance.uniform(110, 190)
    page = Column(canvas, margin, PAGE[0] - margin, 170, numbering)
    _head(page, is_form="fields" in names)
    columns = [page]
    if numbering and chance.random() < 0.15:
        page.right = (PAGE[0] - _GUTTER) / 2
        columns.append(Column(canvas, page.right + _GUTTER, PAGE[0] - margin, page.y, numbering))
    pairs = []
    for column in columns:
        column.count = page.count
        while column.y + _TALLEST.get(name := chance.choice(names), 150) < PAGE[1] - 220:
            pairs += [(name, label) for label in LAYOUTS[name](column)]
            column.y += chance.uniform(70, 100)
    canvas.type(chance.choice(["Page 1", "1", "Turn over", ""]), PAGE[0] / 2, PAGE[1] - 90, 0.8)
    return Worksheet(canvas.picture(wear), tuple(pairs))


def _choose_layouts(chance: Random) -> list[str]:
    if chance.random() < 0.12:
        return ["fields", "fields", "fields", "choice"]
    return chance.sample([*(name for name in LAYOUTS if name != "fields"), *["choice"] * 3], 3)


def _head(page: Column, *, is_form: bool) -> None:
    canvas, chance = page.canvas, page.canvas.chance
    canvas.type(phrases.title(chance), chance.choice([page.left, 550]), page.y, accent=1.5)
    page.y += 100
    if not is_form:
        for label, left, right in (("Name: ", page.left, 900), ("Date: ", 1000, page.right)):
            x = canvas.type(label, left, page.y)
            canvas.rule(x, right, page.y)
            page.answer(x, right - x, 2)
        page.y += 85
        canvas.type(chance.choice(_RUBRICS), page.left, page.y, accent=1)
        page.y += 95
