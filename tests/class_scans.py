"""Scans of small classes. Run as a module, it writes them into a folder for the browser tests."""

import io
import sys
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pages import Text, indic
from pages.pen import FONTS

SHEETS = [
    ["1. Why does ice float on water? [2]", "2. Name a noble gas. [1]"],
    ["3. What do bees collect from flowers? [1]", "4. Which planet is nearest to the Sun? [1]"],
]
TITLES = ["Year 7 Science: end of term test", "Living things, and the solar system"]
ANSWERS = [["It is less dense", "Neon"], ["Nectar", "Mercury"]]
NUMBERS = {"মিতা দাস": "২০৪৭", "রিনা সেন": "৩১৫৮", "অমল রায়": "৬৬৯৩"}


def _font(family, size):
    return ImageFont.truetype(FONTS / family / "files" / f"{family}-latin-400-normal.woff", size)


def worksheet(sheet, student=None):
    page = Image.new("RGB", (1240, 1754), "white")
    draw, typed, hand = ImageDraw.Draw(page), _font("tinos", 32), _font("patrick-hand", 48)
    draw.text((120, 110), TITLES[sheet], "black", _font("tinos", 44))
    blanks = [("Name:", student, (230, 250))] * (sheet == 0)
    for row, (question, answer) in enumerate(zip(SHEETS[sheet], ANSWERS[sheet], strict=True)):
        draw.text((120, top := 380 + 420 * row + 90 * sheet), question, "black", typed)
        blanks.append(("", answer, (160, top + 130)))
    for label, answer, (left, base) in blanks:
        draw.text((120, base), label, "black", typed, "ls")
        draw.line([(left, base + 4), (1100, base + 4)], "black", 2)
        if student:
            draw.text((left + 30, base - 8), answer, (20, 40, 150), hand, "ls")
    draw.text((560, 1640), f"Page {sheet + 1} of 2", "black", typed)
    return page


def write_worksheets(folder):
    """The second of three scripts has lost its last sheet, and the third's is upside down."""
    first, second = worksheet(0), worksheet(1)
    first.save(folder / "blank.pdf", save_all=True, append_images=[second], resolution=150)
    pile = [worksheet(0, "Ada Okafor"), worksheet(1, "Ada"), worksheet(0, "Ben Ito")]
    pile += [worksheet(0, "Cy Novak"), worksheet(1, "Cy").rotate(180)]
    pile[0].save(folder / "pile.tif", save_all=True, append_images=pile[1:], compression="tiff_lzw")


def write_numbered(folder):
    """A zip with a folder for each of two students, who give only their numbers. One is absent."""
    with zipfile.ZipFile(folder / "numbered.zip", "w") as archive:
        for place, number in enumerate(list(NUMBERS.values())[:2]):
            head = Text(f"Roll no: {number}", style=indic.BANGLA_HAND)
            asked = Text("Q1. Name a noble gas."), Text("Ans: Neon", style=indic.BANGLA_HAND)
            png = io.BytesIO()
            indic.render([head, *asked], indic.BANGLA_HAND, place).save(png, "PNG")
            archive.writestr(f"7A/desk {'ab'[place]}/page.png", png.getvalue())
    latin = (f"{name},{int(number)}" for name, number in NUMBERS.items())
    (folder / "numbered.csv").write_text("\n".join(["নাম,রোল", *latin]), "utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    write_worksheets(target)
    write_numbered(target)
