"""From the scan of an unfilled sheet to a page of a blank."""

import math
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Page, Track, Word
from inkpair.engines import PdfText, Pixels, Scan
from inkpair.errors import UnreadableFileError
from inkpair.forms.blank import BlankPage, Field, Print
from inkpair.forms.furniture import WORDS, Furniture, find_furniture
from inkpair.forms.picture import load_picture, store_picture
from inkpair.forms.pixels import crop, distance, inked_part, share_columns
from inkpair.forms.proposal import propose_fields
from inkpair.forms.rows import read_rows
from inkpair.forms.tokens import Phrase
from inkpair.imaging.filters import resize, sample
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import points_along
from inkpair.reading.upright import turn_scan

SIDE = 1800
"""Pixels along a blank page's picture: 154 dpi on A4, which is all that the readers use."""
_TILTS = (np.arange(-40, 41) / 2, np.arange(-10, 11) / 20)
"""Degrees to try, roughly and then finely. A box's side must stay within a pixel or two."""
_INKED = 0.76
"""The share of a track's height that print takes, tails included."""
_SAME_LINE = 2
"""Letter heights. Words further apart may be of two columns, which a reader took for one line."""
_FILLER = re.compile(r"__|\.{4}|…|-{4}|[☐□○◯❏\ue000-\uf8ff]")

Draft = Callable[[Scan], Awaitable[Page]]
"""Reads a page with no blank."""


async def make_blank_page(scan: Scan, draft: Draft) -> BlankPage:
    grey, furniture, page = await _read_print(scan, draft)
    if page.turns:
        grey, furniture, page = await _read_print(turn_scan(scan, page.turns), draft)
    if page.awaits_reader and not any(line.words for line in page.lines):
        raise UnreadableFileError(scan.name, "No model could be had to read this blank's print.")
    rows = read_rows(list(_words_of(page, furniture)), furniture)
    lines = tuple(Print(x.text, x.box) for row in rows for x in row if isinstance(x, Phrase))
    height, width = grey.shape
    return BlankPage(width, height, store_picture(grey), lines, propose_fields(rows, furniture))


async def _read_print(scan: Scan, draft: Draft) -> tuple[Pixels, Furniture, Page]:
    sheet = clean_page(scan.pixels)
    paper = sheet.grey if scan.text else crop(sheet.grey, sheet.paper)
    scale = SIDE / max(paper.shape)
    grey = resize(paper, *(max(64, round(size * scale)) for size in paper.shape))
    grey = grey if scan.text else _levelled(grey)
    furniture = find_furniture(grey)
    text = tuple(PdfText(x.text, Box(*(scale * edge for edge in x.box))) for x in _plain(scan.text))
    bare = np.repeat(furniture.bare[..., None], 3, axis=2)
    return grey, furniture, await draft(Scan(scan.name, bare, text))


def _plain(runs: Sequence[PdfText]) -> list[PdfText]:
    """A PDF does not say where in "is_____." the gap is, so such rows are read from the pixels."""
    rows = [run.box for run in runs if _FILLER.search(run.text)]
    return [x for x in runs if not any(row.top < x.box.centre[1] < row.bottom for row in rows)]


def _levelled(grey: Pixels) -> Pixels:
    ys, xs = np.nonzero(grey < 128)
    ys, xs = ys[:: 1 + ys.size // 20_000], xs[:: 1 + xs.size // 20_000]

    def sharpness(degrees: float) -> float:
        down = ys * math.cos(math.radians(degrees)) - xs * math.sin(math.radians(degrees))
        return float(np.square(np.bincount((down + SIDE + 0.5).astype(np.intp), minlength=1)).sum())

    tilt = 0.0
    for steps in _TILTS:
        tilt = max(sorted((tilt + steps).tolist(), key=abs), key=sharpness)
    if not tilt:
        return grey
    height, width = grey.shape
    middle = complex(width, height) / 2
    points = np.arange(width) + 1j * np.arange(height)[:, None] - middle
    turned = (points * np.exp(1j * math.radians(tilt)) + middle).astype(np.complex64)
    return sample(grey, turned.real, turned.imag)


def _words_of(page: Page, furniture: Furniture) -> Iterator[Print]:
    """Each is as tall as the ink of its line. A word with no ink under it was dreamt up."""
    ink = furniture.bare < WORDS
    for piece in (piece for line in page.lines for piece in line.pieces):
        inked = [
            (_tidied(word), inked_part(ink, _box_of(word, piece.track))) for word in piece.words
        ]
        found = [(text, box) for text, box in inked if box and text.strip()]
        for text, box in found:
            near = Box.around(
                x for _, x in found if distance(x, box) < _SAME_LINE * furniture.letter
            )
            yield Print(text, box._replace(top=near.top, bottom=near.bottom))


def _tidied(word: Word) -> str:
    """Readers take a sans-serif I for a bar, and a wide gap for an underscore."""
    return "I" if word.text == "|" else word.text.strip("_|")


def _box_of(word: Word, track: Track) -> Box:
    xs, ys = points_along(track, np.array([word.start, word.stop]))
    middle, reach = float(ys.mean()), _INKED * track.height / 2
    return Box(float(xs[0]), middle - reach, float(xs[1]), middle + reach)


def describe_region(page: BlankPage, box: Box) -> Field:
    """A field for a box that the teacher drew, named after the print that leads up to it."""
    furniture = find_furniture(load_picture(page.picture))
    leading = [
        line
        for line in page.lines
        if line.box.top < box.bottom and line.box.left < box.centre[0]
        if share_columns(line.box, box) or line.box.bottom > box.top
    ]
    inside = [line for line in page.lines if box.holds(*line.box.centre)]
    outside = [line for line in leading if line not in inside]
    nearest = sorted(outside, key=lambda line: distance(line.box, box))[:1]
    words = [word for line in (*nearest, *inside) for word in _split(line)]

    def within(boxes: Sequence[Box]) -> list[Box]:
        return [each for each in boxes if box.holds(*each.centre)]

    near = replace(
        furniture, rules=[], cells=within(furniture.cells), checks=within(furniture.checks)
    )
    for field in propose_fields(read_rows(words, near), near)[:1]:
        return replace(field, box=box, role="answer")
    labels = [*nearest, *inside]
    return Field(box, question=labels[0].text, label=labels[0].box) if labels else Field(box)


def _split(line: Print) -> Iterator[Print]:
    pitch = line.box.width / max(1, len(line.text))
    for word in re.finditer(r"\S+", line.text):
        left, right = (line.box.left + pitch * at for at in word.span())
        yield Print(word[0], line.box._replace(left=left, right=right))
