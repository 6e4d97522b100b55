"""A first look at a sheet, which needs no model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from inkpair.imaging.filters import Mask
from inkpair.imaging.sheet import Sheet
from inkpair.imaging.view import View, level_view
from inkpair.layout.bands import Band, rough_bands
from inkpair.layout.masks import sift_letters, smear_text

_SHORTEST_LINE = 18
"""In letter heights. Across sideways writing, stripes are seldom longer."""


@dataclass(frozen=True)
class Look:
    sheet: Sheet
    view: View
    letters: Mask
    letter: float
    """The height of the usual letter, in the view's pixels."""

    @classmethod
    def at(cls, sheet: Sheet) -> Self:
        view = level_view(sheet)
        return cls(sheet, view, *sift_letters(view.ink.strokes))

    @cached_property
    def smeared(self) -> Mask:
        return smear_text(self.letters, self.letter)

    @cached_property
    def bands(self) -> list[Band]:
        """Longest first."""
        return rough_bands(self.smeared, self.letter)

    @property
    def longest(self) -> list[Band]:
        return self.bands[:3]

    @property
    def has_long_lines(self) -> bool:
        return any(band.box.width > _SHORTEST_LINE * self.letter for band in self.longest)
