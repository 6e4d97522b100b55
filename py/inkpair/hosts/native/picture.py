"""The developer's picture of a page, which tells a cropping fault from a reading fault."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkpair.document import Line, LineId, Page, Piece, Tag, Track
from inkpair.engines import Pixels, Scan
from inkpair.hosts.native.reader import TaggedScript
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.reading.ctc import STRIP_HEIGHT
from inkpair.reading.upright import turn_scan

_TAG_COLOURS: dict[Tag, str] = {
    "B-Q": "#0048d0",
    "I-Q": "#4a9be8",
    "B-A": "#00702a",
    "I-A": "#4fb85a",
    "O": "#808080",
}
_FIGURE_COLOUR = "#d0189a"
_TEXT_SIZE = 22
_GAP = 10


def draw_script(script: TaggedScript) -> Image.Image:
    """Each page with its tracks, tags and figures, and beside it each strip over its reading."""
    tags = dict(zip(script.tagging.ids, script.tagging.tags, strict=True))
    pictures = [
        _draw_page(stored.decode(), page, [tags[LineId(n, i)] for i in range(len(page.lines))])
        for n, (stored, page) in enumerate(zip(script.stored, script.pages, strict=True))
    ]
    return _joined(pictures, axis=1)


def _draw_page(scan: Scan, page: Page, tags: Sequence[Tag]) -> Image.Image:
    scan = turn_scan(scan, page.turns)
    grey = clean_page(scan.pixels).grey
    rows = [
        _strip_row(grey, piece, f"{index} {tag}", _TAG_COLOURS[tag])
        for index, (line, tag) in enumerate(zip(page.lines, tags, strict=True))
        for piece in line.pieces
    ]
    return _joined([_marked_page(scan, page, tags), _joined(rows, axis=1)], axis=0)


def _marked_page(scan: Scan, page: Page, tags: Sequence[Tag]) -> Image.Image:
    picture = Image.fromarray(scan.pixels)
    canvas = ImageDraw.Draw(picture)
    for index, figure in enumerate(page.figures):
        canvas.rectangle(figure.box, outline=_FIGURE_COLOUR, width=4)
        _label(canvas, figure.box.left, figure.box.top, f"figure {index}", _FIGURE_COLOUR)
    for index, (line, tag) in enumerate(zip(page.lines, tags, strict=True)):
        _mark_line(canvas, line, f"{index} {tag}", _TAG_COLOURS[tag])
    return picture


def _mark_line(canvas: ImageDraw.ImageDraw, line: Line, label: str, colour: str) -> None:
    for piece in line.pieces:
        canvas.polygon(_outline(piece.track), outline=colour, width=2)
    room = canvas.textlength(label, ImageFont.load_default(_TEXT_SIZE))
    _label(canvas, max(0, line.box.left - room - _GAP), line.box.top, label, colour)


def _outline(track: Track) -> list[float]:
    middle = np.array(track.points)
    along = middle[-1] - middle[0]
    across = np.array([-along[1], along[0]]) * track.height / 2 / np.hypot(*along)
    return [float(value) for value in np.vstack([middle - across, middle[::-1] + across]).flat]


def _label(canvas: ImageDraw.ImageDraw, x: float, y: float, text: str, colour: str) -> None:
    canvas.text((x, y), text, colour, font_size=_TEXT_SIZE, stroke_width=2, stroke_fill="white")


def _strip_row(grey: Pixels, piece: Piece, label: str, colour: str) -> Image.Image:
    strip = Image.fromarray(cut_strip(grey, piece.track, STRIP_HEIGHT))
    words = " ".join(f"~{word.text}~" if word.struck else word.text for word in piece.words)
    caption = f"{label} {piece.reader}:  {words}"
    width = max(strip.width, ImageFont.load_default(_TEXT_SIZE).getlength(caption))
    row = Image.new("RGB", (int(width) + _GAP, STRIP_HEIGHT + _TEXT_SIZE + _GAP), "white")
    row.paste(strip)
    canvas = ImageDraw.Draw(row)
    canvas.rectangle((0, 0, strip.width, STRIP_HEIGHT), outline=colour)
    canvas.text((0, STRIP_HEIGHT), caption, colour, font_size=_TEXT_SIZE)
    return row


def _joined(pictures: Sequence[Image.Image], axis: int) -> Image.Image:
    """Side by side for axis 0, and one under another for axis 1."""
    sizes = np.array([(0, 0), *(picture.size for picture in pictures)]) + _GAP
    starts = np.zeros_like(sizes)
    starts[:, axis] = sizes[:, axis].cumsum()
    width, height = np.maximum(starts[-1], sizes.max(axis=0)).tolist()
    whole = Image.new("RGB", (width, height), "white")
    for picture, (x, y) in zip(pictures, starts.tolist(), strict=False):
        whole.paste(picture, (x, y))
    return whole
