"""How a strip of writing looks: print or handwriting, its colour and its weight."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from inkpair.document import Pen, Track
from inkpair.engines import Pixels
from inkpair.imaging.filters import DOWN, Floats, Mask, keep_long
from inkpair.imaging.sheet import Sheet
from inkpair.layout.strips import points_along

WEIGHTS = "pen.json"
SAMPLE = 10
"""In strip heights."""
_ENOUGH_LETTERS = 4
"""In strip heights. A shorter strip says less about its pen, and its odds shrink to match."""


def judge_pen(sheet: Sheet, track: Track, strip: Pixels) -> Pen:
    strip = sample_of(strip)
    return Pen(
        printed=round(_printed(strip), 3),
        colour=_colour(sheet, track),
        weight=round(_stroke_width(strip) * track.height / len(strip), 2),
    )


def sample_of(strip: Pixels) -> Pixels:
    """A few words from the middle show the pen as well as the whole line does."""
    spare = max(0, strip.shape[1] - SAMPLE * len(strip)) // 2
    return strip[:, spare : strip.shape[1] - spare]


def shape_features(strip: Pixels) -> Floats:
    """Print sits on one sharp baseline, and is made of upright stems and level bars."""
    # An opening down the strip wipes out answer lines and underlines, and leaves the stems.
    stemmed = keep_long(255 - strip, 2, DOWN)
    darkness = (255 - strip).astype(np.float32)
    darkness /= max(1, darkness.max())
    ink = darkness > 0.5
    across = darkness[1:-1, 2:] - darkness[1:-1, :-2]
    down = darkness[2:, 1:-1] - darkness[:-2, 1:-1]
    edges = (across * across + down * down) > 0.1
    turns = np.arctan2(down[edges], across[edges]) % np.pi
    directions = np.bincount(((turns / np.pi * 16 + 0.5) % 16).astype(np.intp), minlength=16)
    directions = directions / max(1, directions.sum())
    stems = np.abs(np.diff(stemmed[1:-1].astype(np.float32))).sum(axis=1)
    stems /= max(1e-3, stems.max())
    rises = stems[2:] - stems[:-2]
    letters = stemmed > stemmed.max() // 2
    feet, heads = _letter_ends(letters[::-1]), _letter_ends(letters)
    return np.array(
        [
            *directions[[0, 8]],
            directions[[1, 15]].sum(),
            directions[[7, 9]].sum(),
            abs(directions[2:7].sum() - directions[10:15].sum()),
            rises.max(),
            -rises.min(),
            np.square(rises).sum(),
            (stems > 0.7).sum() / max(1, (stems > 0.2).sum()),
            feet,
            heads,
            ink.mean(axis=1)[stems.argmax() + 1],
            _upright_share(ink),
            directions[0] * directions[8] * 10,
            np.sqrt(feet * -rises.min().clip(max=0)),
            _stroke_width(strip) / max(1, (stems > 0.5).sum()),
        ]
    )


def _upright_share(ink: Mask) -> float:
    """How much of the ink is in straight stems, at least a quarter of the strip tall."""
    return int(keep_long(ink, len(ink) / 8, DOWN).sum()) / max(1, int(ink.sum()))


def _letter_ends(ink: Mask) -> float:
    """The share of inked columns whose first ink is in the same two rows."""
    firsts = np.bincount(ink.argmax(axis=0)[ink.any(axis=0)], minlength=2)
    return float((firsts[1:] + firsts[:-1]).max() / max(1, firsts.sum()))


@cache
def _weights() -> Floats:
    return np.array(json.loads((files("inkpair.reading") / WEIGHTS).read_text()))


def _printed(strip: Pixels) -> float:
    if np.count_nonzero((strip < 128).mean(axis=1) > 0.02) < len(strip) / 5:
        return 0.5  # a row of dashes or dots
    odds = np.append(shape_features(strip), 1) @ _weights()
    odds *= min(1, strip.shape[1] / len(strip) / _ENOUGH_LETTERS)
    return float(0.5 + 0.5 * np.tanh(odds / 2))


def _stroke_width(strip: Pixels) -> float:
    """Ink over the number of times that the middle rows cross a stroke."""
    middle = strip[len(strip) // 3 : -len(strip) // 3]
    ink = middle < (255 + int(middle.min())) // 2
    crossings = int((ink[:, 1:] & ~ink[:, :-1]).sum())
    return int(ink.sum()) / max(1, crossings)


def _colour(sheet: Sheet, track: Track) -> tuple[float, float, float]:
    """The darkest points of the band, against the lightest, which are its paper."""
    xs, ys = points_along(track, np.linspace(0, 1, 250))
    height, width = sheet.grey.shape
    rows = (ys + np.linspace(-0.2, 0.2, 7)[:, None] * track.height).clip(0, height - 1)
    columns = np.broadcast_to(xs.clip(0, width - 1), rows.shape)
    points = rows.astype(np.intp).ravel(), columns.astype(np.intp).ravel()
    greys, colours = sheet.grey[points].astype(int), sheet.colour[points]
    darkest, lightest = greys.min(), greys.max()
    ink = colours[greys <= darkest + 0.35 * (lightest - darkest)].mean(axis=0)
    paper = colours[greys >= lightest - 20].mean(axis=0)
    red, green, blue = (ink / np.maximum(paper, 1)).clip(0, 1).round(3).tolist()
    return red, green, blue
