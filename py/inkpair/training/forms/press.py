"""Printing a blank, down one column at a time."""

from dataclasses import dataclass
from typing import Literal

from PIL import ImageDraw, ImageFont

from inkpair.document import Box

Ruling = Literal["solid", "dotted", "dashed", "underscores"]
_FILLERS = {"dotted": ".", "dashed": "-", "underscores": "_"}


@dataclass(slots=True)
class Press:
    draw: ImageDraw.ImageDraw
    font: ImageFont.FreeTypeFont
    leading: float
    """Pixels from one baseline to the next."""
    ruling: Ruling
    left: float
    right: float
    y: float
    """The baseline that is printed on next."""

    @property
    def em(self) -> float:
        return self.font.size

    def say(self, text: str, x: float) -> Box:
        """On the present line. The box is as tall as a capital and a tail."""
        self.draw.text((x, self.y), text, 0, self.font, anchor="ls")
        return Box(
            x, self.y - 0.72 * self.em, x + self.font.getlength(text), self.y + 0.15 * self.em
        )

    def flow(self, text: str, x: float, indent: float) -> float:
        """Word by word, over as many lines as it takes. Returns the x that it stops at."""
        for word in text.split():
            if x + self.font.getlength(word) > self.right:
                x, self.y = indent, self.y + self.leading
            x = self.say(word, x).right + self.font.getlength(" ")
        return x

    def rule(self, left: float, right: float) -> None:
        if filler := _FILLERS.get(self.ruling):
            drop = 0.3 * self.em * (filler == "-")
            self.y += drop
            self.say(filler * int((right - left) / self.font.getlength(filler)), left)
            self.y -= drop
        else:
            self.draw.line((left, self.y + 3, right, self.y + 3), 0, 2)

    def frame(self, box: Box) -> None:
        self.draw.rectangle([round(edge) for edge in box], outline=0, width=2)

    def check(self, x: float, size: float, *, round_: bool, letter: str = "") -> Box:
        middle = self.y - 0.35 * self.em
        box = Box(x, middle - size / 2, x + size, middle + size / 2)
        (self.draw.ellipse if round_ else self.draw.rectangle)(box, outline=0, width=2)
        self.draw.text(box.centre, letter, 0, self.font.font_variant(size=0.6 * size), anchor="mm")
        return box
