"""The text that a born-digital PDF holds."""

import math
import unicodedata
from collections.abc import Iterator

import pypdfium2 as pdfium
from pypdfium2 import raw

from inkpair.document import Box
from inkpair.engines import PdfText
from inkpair.intake import MOST_GARBLED, MOST_TILT, SCANNED_SHARE

_LINE_END_HYPHEN = 2


def is_scanned(page: pdfium.PdfPage) -> bool:
    hidden_text = any(
        raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    )
    covered = sum(map(_area, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
    return hidden_text or bool(covered > SCANNED_SHARE * math.prod(page.get_size()))


def _area(image: pdfium.PdfObject | None) -> float:
    """An image is a unit square, scaled by its own matrix and by that of each form around it."""
    if image is None:
        return 1
    matrix = image.get_matrix()
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c) * _area(image.container))


def own_text(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap) -> tuple[PdfText, ...]:
    to_pixels = bitmap.get_posconv(page).to_bitmap
    visible = Box(0, 0, bitmap.width, bitmap.height)
    runs = []
    for text, (x0, y0, x1, y1) in _words(page):
        box = Box.around(Box(*to_pixels(*at), *to_pixels(*at)) for at in ((x0, y0), (x1, y1)))
        if visible.holds(*box.centre):
            runs.append(PdfText(text, box))
    letters = "".join(run.text for run in runs)
    garbled = sum(unicodedata.category(letter).startswith("C") for letter in letters)
    return () if garbled > MOST_GARBLED * len(letters) else tuple(runs)


def _words(page: pdfium.PdfPage) -> Iterator[tuple[str, Box]]:
    """Each level word, with its bounds in the PDF's own space."""
    word: list[tuple[str, Box]] = []
    for letter, box in [*_letters(page), (" ", Box(0, 0, 0, 0))]:
        # PDFium puts no space between numbers that stand one above the other.
        if word and (
            letter.isspace() or not word[-1][1].grown(box.height / 2).overlap(box.grown(1))
        ):
            letters, boxes = zip(*word, strict=True)
            # On Windows, a letter beyond the first plane comes as two halves.
            joined = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield joined, Box.around(boxes)
            word = []
        if not letter.isspace():
            word.append((letter, box))


def _letters(page: pdfium.PdfPage) -> Iterator[tuple[str, Box]]:
    text, turn = page.get_textpage(), page.get_rotation()
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        box = Box(*text.get_charbox(index, loose=True))
        tilt = math.remainder(math.degrees(raw.FPDFText_GetCharAngle(text, index)) + turn, 360)
        if abs(tilt) > MOST_TILT:
            yield " ", box
        elif code == _LINE_END_HYPHEN:
            # PDFium would join the two halves of the word, across the end of the line.
            yield from (("-", box), (" ", box))
        else:
            yield chr(code), box
