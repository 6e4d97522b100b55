"""Two ways to a text mask, in which each line of writing is a thin stripe along its middle."""

from collections.abc import Sequence

import numpy as np

from inkpair.engines import Engines, PdfText
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur, dilate, erode, keep_long, resize
from inkpair.imaging.view import INK, View

_DETECTOR_STEP = 32
_DETECTOR_LETTER = 9
"""Pixels. The detector is shown the page at the size that makes letters about this tall."""
_DETECTOR_SCALES = (0.55, 1.0)
_IS_TEXT = 0.25
_TALLEST_WORD = 150
_MARGIN = 0.25
"""Of the page's width. A line this far left is the paper's margin, which writers write across."""
_CLEAR = 0.45
"""The share of the writing's density that is left right beside a table's line."""
_MOST_COLUMNS = 14
"""More upright lines than this are squared paper."""
# In letter heights. A shorter or narrower gutter may be word gaps that line up by chance.
_RULE_LENGTH = 7
_GUTTER_WIDTH = 1.1
_GUTTER_LENGTH = 26


def sift_letters(strokes: Mask) -> tuple[Mask, float]:
    """The strokes less specks and dotted lines, and the height of the usual letter in pixels."""
    blobs = [blob for blob in find_blobs(strokes, least_area=6) if blob.box.height > 3]
    letters = [blob for blob in blobs if blob.box.height < _TALLEST_WORD]
    heights = [blob.box.height for blob in letters] or [_DETECTOR_LETTER]
    weights = [min(blob.area, 100) for blob in letters] or [1]
    return paint(blobs, strokes.shape), float(np.median(np.repeat(heights, weights)))


async def detect_text(view: View, letter: float, engines: Engines) -> Mask:
    scale = float(np.clip(_DETECTOR_LETTER / letter, *_DETECTOR_SCALES))
    height, width = (
        max(1, round(size * scale / _DETECTOR_STEP)) * _DETECTOR_STEP for size in view.grey.shape
    )
    grey = resize(view.grey, height, width)
    async with engines.session("ppocr") as session:
        (text,) = await session.run("ppocr-detector", {"grey": grey}, ["text"])
    return resize((text * 255).astype(np.uint8), *view.grey.shape) > 255 * _IS_TEXT


def smear_text(strokes: Mask, letter: float) -> Mask:
    """Smear the strokes sideways, and keep the ridges where they lie thickest."""
    step = 4
    width = strokes.shape[1]
    padded = np.pad(strokes, ((0, 0), (0, -width % step))).view(np.uint8)
    columns = sum(padded[:, offset::step] for offset in range(step))
    density = np.asarray(columns)
    for _ in range(2):
        density = blur(blur(density, 1.3 * letter / step, ACROSS), 0.25 * letter, DOWN)
    ridges = (density > 0.62 * dilate(density, 0.9 * letter, DOWN)) & (density > 0.03 * step)
    inked = dilate(ridges & (columns > 0), 0.7 * letter, DOWN)
    reach = 0.6 * letter / step
    words = erode(dilate(inked, reach, ACROSS), reach, ACROSS)
    mask: Mask = np.repeat(ridges & words, step, ACROSS)[:, :width]
    return mask


def _column_rules(view: View, letter: float, step: int) -> Mask:
    """Upright lines, in pencil too, that the writing keeps clear of. It runs across a fold."""
    lines = dilate(view.ink.upright[::step] > 0.45 * INK, 3, DOWN)
    lines[:, : round(_MARGIN * lines.shape[1])] = False
    long = [rule for rule in find_blobs(lines) if rule.box.height * step > _RULE_LENGTH * letter]

    def is_kept_clear(rule: Blob) -> bool:
        offsets = np.arange(-4 * int(letter), 4 * int(letter) + 1)
        columns = ((rule.starts + rule.stops) // 2)[:, None] + offsets
        inked = view.ink.strokes[step * rule.rows[:, None], columns.clip(0, lines.shape[1] - 1)]
        near = np.abs(offsets) <= max(5, letter / 2)
        return bool(inked[:, near].mean() <= _CLEAR * inked[:, ~near].mean())

    return paint([*filter(is_kept_clear, long)] if len(long) <= _MOST_COLUMNS else [], lines.shape)


def find_walls(view: View, text: Mask, letter: float) -> Mask:
    """What parts two columns: a line down a table, or a white gutter between blocks of text."""
    step = 4
    rules = _column_rules(view, letter, step)
    wide, tall = _GUTTER_WIDTH * letter / 2, _GUTTER_LENGTH * letter / 2 / step
    white = ~dilate(dilate(view.ink.strokes, step // 2, DOWN)[::step], wide, ACROSS)
    reach = round(2.5 * letter)
    full = dilate(blur(text[::step], tall, DOWN) > 0.15, reach, ACROSS)
    between = np.roll(full, reach, ACROSS) & np.roll(full, -reach, ACROSS)
    gutters = keep_long(white & between, tall, DOWN)
    return np.repeat(rules | gutters, step, DOWN)[: text.shape[0]]


def pdf_text_mask(view: View, runs: Sequence[PdfText]) -> Mask:
    """A stripe along each run of a PDF's own text that shows, however pale or small it is."""
    mask = np.zeros(view.grey.shape, bool)
    for run in runs if not view.angle else ():
        left, top, right, bottom = (max(0, round(edge)) for edge in view.box_from_page(run.box))
        if (
            run.text.strip()
            and view.paper.holds(*run.box.centre)
            and view.grey[top : bottom + 1, left : right + 1].min(initial=255) < 240
        ):
            middle = (top + bottom) // 2
            mask[max(0, middle - 2) : middle + 3, max(0, left - 2) : right + 3] = True
    return mask


def has_pencil(view: View, text: Mask, letter: float) -> bool:
    """Whether there are pale marks as large as writing, away from the text already found."""
    away = view.ink.faint & ~dilate(text, letter, DOWN)
    return any(min(blob.box.width, blob.box.height) > 0.7 * letter for blob in find_blobs(away, 20))
