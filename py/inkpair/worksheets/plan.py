"""Where things lie on the flattened sheet, in the units of `Line.level`."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import Blob
from inkpair.imaging.filters import Mask
from inkpair.layout.flow import Flow
from inkpair.worksheets.closeup import ZOOM
from inkpair.worksheets.inks import Inks

# In heights of the line of print.
_NEXT_TO = 2.5
_UNDER_ROW = 0.7
_TALLEST_CELL = 6
_SPECKS = 0.004
"""The share of an empty cell that they may cover."""


@dataclass(frozen=True)
class Plan:
    inks: Inks
    flow: Flow

    @property
    def unit(self) -> float:
        """Pixels of the closeup in a page width."""
        return float(self.inks.closeup.view.grey.shape[1] * ZOOM)

    @property
    def letter(self) -> float:
        return self.inks.letter / self.unit

    @cached_property
    def rules(self) -> list[Box]:
        return [self.level(_middle_of(line)) for line in self.inks.ruling.lines]

    @cached_property
    def walls(self) -> list[Box]:
        return [self.level(wall.box) for wall in self.inks.ruling.walls]

    @cached_property
    def boxes(self) -> list[Box]:
        return [self.level(box) for box in self.inks.boxes]

    def level(self, box: Box) -> Box:
        return Box(*(edge / self.unit for edge in box.moved(0, -self._rise(box))))

    def in_closeup(self, level: Box) -> Box:
        box = Box(*(edge * self.unit for edge in level))
        return box.moved(0, self._rise(box))

    def on_page(self, level: Box) -> Box:
        box = Box(*(edge / ZOOM for edge in self.in_closeup(level)))
        return self.inks.closeup.view.box_on_page(box)

    def _rise(self, box: Box) -> float:
        x, y = np.array(box.centre)[:, None] / ZOOM
        return ZOOM * float(self.flow.rise(x, y)[0])

    def gap_after(self, line: Box) -> Box | None:
        """The answer line, or the foot of the box, that follows this print in its row."""
        near = (
            x for x in self.in_row(line) if -0.5 < (x.left - line.right) / line.height < _NEXT_TO
        )
        return next(near, None)

    def gap_before(self, line: Box) -> Box | None:
        near = (
            x for x in self.in_row(line) if -0.5 < (line.left - x.right) / line.height < _NEXT_TO
        )
        return next(near, None)

    def in_row(self, line: Box) -> list[Box]:
        lowest = line.bottom + _UNDER_ROW * line.height
        return [rule for rule in self.rules if line.centre[1] < rule.top < lowest]

    def is_on_a_rule(self, line: Box) -> bool:
        return any(rule.left < line.centre[0] < rule.right for rule in self.in_row(line))

    def is_at_an_edge(self, line: Box, edge: float) -> bool:
        """Within this share of the page's height from its top or its foot."""
        down = line.centre[1] * self.unit / len(self.inks.printed)
        return not edge < down < 1 - edge

    def share_written(self, level: Box) -> float:
        return _share(self.crop(self.inks.written, level))

    def share_printed(self, level: Box) -> float:
        return _share(self.crop(self.inks.printed, level))

    def crop(self, mask: Mask, level: Box) -> Mask:
        left, top, right, bottom = (max(0, round(edge)) for edge in self.in_closeup(level))
        return mask[top:bottom, left:right]

    def walls_around(self, line: Box) -> tuple[float, float]:
        """The nearest on either side, or infinitely far."""
        x, y = line.centre
        sides = [wall.centre[0] for wall in self.walls if wall.top < y < wall.bottom]
        return max((s for s in sides if s < x), default=-inf), min(
            (s for s in sides if s > x), default=inf
        )

    def has_cell_to_fill(self, line: Box) -> bool:
        """Whether it is in a table, beside a cell with no print in it."""
        wall = self.walls_around(line)[1]
        if self.row_top(line) == line.top:
            return False
        cell = line._replace(left=wall + self.letter, right=wall + 2 * self.letter)
        right = min(1, self.walls_around(cell)[1]) - self.letter
        return self.share_printed(cell._replace(right=right)) < _SPECKS

    def row_top(self, line: Box) -> float:
        """In a table, an answer may start above the print in the cell beside it."""
        rule = self.table_rule_over(line)
        return min(line.top, rule.top) if rule else line.top

    def table_rule_over(self, line: Box) -> Box | None:
        """The top of its row, if it is in a table and has another cell to its right."""
        x, y = line.centre
        sides = (wall for wall in self.walls if wall.top < y < wall.bottom and wall.left > x)
        if not (side := min(sides, default=None)):
            return None
        beyond = side.right + line.height
        highest = max(side.top - line.height / 2, y - _TALLEST_CELL * line.height)
        over = (r for r in self.rules if r.left < x and beyond < r.right and highest < r.top < y)
        return max(over, key=lambda rule: rule.top, default=None)


def _share(mask: Mask) -> float:
    return int(mask.sum()) / max(1, mask.size)


def _middle_of(line: Blob) -> Box:
    y = float(np.average(line.rows, weights=line.stops - line.starts))
    return line.box._replace(top=y, bottom=y + 1)
