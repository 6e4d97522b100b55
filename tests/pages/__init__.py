"""Exam pages of our own making, for tests, the benchmark and the site's samples.

page = render([Text("Why is ice slippery?", margin="Q1."), Text("It melts.", margin="Ans")])
photograph(page).save("page.jpg")
"""

from pages.camera import photograph
from pages.pen import BLACK, BLUE, PENCIL, RED
from pages.sheet import CURSIVE, HANDWRITTEN, ROUNDED, TYPED, Drawing, Gap, Style, Text, render

__all__ = [
    "BLACK",
    "BLUE",
    "CURSIVE",
    "HANDWRITTEN",
    "PENCIL",
    "RED",
    "ROUNDED",
    "TYPED",
    "Drawing",
    "Gap",
    "Style",
    "Text",
    "photograph",
    "render",
]
