"""Writes a worksheet into a folder: unfilled, filled in, and badly scanned."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from pages import BLACK, BLUE, photograph
from pages.pen import Pen, load_font
from pages.sheet import HEIGHT, WIDTH

GASES = {"Oxygen": 220, "Neon": 560, "Nitrogen": 900}
METALS = {"Iron": 220, "Chalk": 560, "Glass": 900}
BOX = 34


def blank():
    page = Image.new("RGB", (WIDTH, HEIGHT), "white")
    draw, font = ImageDraw.Draw(page), load_font("tinos", 36)

    def say(text, x, y):
        draw.text((x, y), text, BLACK, font, anchor="ls")

    say("Year 7 science: end of term quiz", 160, 330)
    for y, text, start in (
        (460, "Name:", 280),
        (620, "1. The planet that we live on is called", 740),
        (1220, "4. Why does ice float on water?", 660),
    ):
        say(text, 160, y)
        draw.line([(start, y + 6), (1330, y + 6)], BLACK, 2)
    for y, text, options in (
        (780, "2. Which of these is a noble gas?", GASES),
        (1000, "3. Which of these is a metal?", METALS),
    ):
        say(text, 160, y)
        for name, x in options.items():
            draw.rectangle([x, y + 50, x + BOX, y + 50 + BOX], outline=BLACK, width=2)
            say(name, x + BOX + 18, y + 80)
    say("This is the end of the quiz. Check all of your answers.", 160, 1900)
    return page


def filled():
    """Question 3 has two ticks, and there is a note above all the print."""
    page = blank()
    pen = Pen(page, load_font("kalam", 49, 300), BLUE, 1, np.random.default_rng(0))
    pen.write("Ada Lovelace", 320, 452)
    pen.write("Earth", 790, 612)
    pen.write("It is less dense", 700, 1212)
    pen.write("salt water", 960, 170)
    for x, y in ((GASES["Neon"], 830), (METALS["Iron"], 1050), (METALS["Glass"], 1050)):
        pen.stroke(np.array([(x + 5, y + 14), (x + 15, y + 29), (x + 40, y - 10)], float))
    return page


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    blank().save(folder / "quiz.png")
    photograph(filled(), curl=0).save(folder / "quiz-filled.jpg")
    filled().filter(ImageFilter.GaussianBlur(5)).save(folder / "quiz-blurred.jpg")
    Image.new("RGB", (WIDTH, HEIGHT), "white").save(folder / "quiz-reverse.png")
