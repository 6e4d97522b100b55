"""Strings of digits, made from single digits and from fonts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from PIL import Image, ImageFilter

from inkpair.engines import Pixels
from inkpair.numbering.scripts import DIGITS
from inkpair.reading.small.fitting import stretch_contrast
from inkpair.training.readers.fonts import Font, set_text
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.strokes import (
    Points,
    Random,
    bend,
    line,
    pick,
    points_of,
    trace,
    unit_high,
    write,
)

LATIN, DEVANAGARI, BANGLA = DIGITS["latin"], DIGITS["devanagari"], DIGITS["bangla"]
SERIAL_LETTERS = "কখগঘঙচছজঝঞটঠডঢণতথদধনপফবভমযরলশষসহ"

Paths = Mapping[str, Sequence[Points]]

_HEIGHT = 44
"""Pixels, of a digit before its string is fitted."""
_REPEATED = 0.15
"""The share of digits that repeat the last, which CTC finds hardest."""
_SEPARATED = 0.07


def paste_digits(digits: Sequence[Sample], random: Random) -> Sample:
    """Real digits side by side, at uneven sizes and heights. Neighbours may touch."""
    row = np.full((2 * _HEIGHT, 3 * _HEIGHT * len(digits)), 255, np.uint8)
    left, spacing = _HEIGHT // 4, random.uniform(0.02, 0.35)
    wide = random.uniform(0.7, 1.1)
    for digit in digits:
        grey = _resized(digit.grey, _HEIGHT * random.uniform(0.8, 1.1), wide)
        top = round((len(row) - len(grey)) / 2 + random.normal(0, 0.05) * _HEIGHT)
        place = row[top : top + len(grey), left : left + grey.shape[1]]
        np.minimum(place, grey, out=place)
        left += max(1, grey.shape[1] + round(_HEIGHT * (spacing + random.uniform(-0.08, 0.08))))
    return Sample(row[:, : left + _HEIGHT // 4], "".join(digit.text for digit in digits))


def pasted_strings(
    digits: Iterable[Sample], count: int, lengths: range, random: Random
) -> list[Sample]:
    kinds = defaultdict(list)
    for digit in digits:
        kinds[digit.text].append(Sample(_trimmed(digit.grey), digit.text))
    texts = [number("".join(sorted(kinds)), pick(lengths, random), random) for _ in range(count)]
    return [paste_digits([pick(kinds[each], random) for each in text], random) for text in texts]


def number(script: str, length: int, random: Random) -> str:
    text = ""
    while len(text) < length:
        text += text[-1] if text and random.random() < _REPEATED else pick(script, random)
    return text


def trace_digits(digits: Iterable[Sample]) -> Paths:
    paths = defaultdict(list)
    for digit in digits:
        if len(points := points_of(trace(digit.grey))) > 20:
            paths[digit.text].append(unit_high(points))
    return paths


def write_number(text: str, hands: Sequence[Paths], random: Random) -> Sample:
    """One pen and one slant for the string, with separators, and joins as a quick hand makes."""
    spacing, wide = random.uniform(-0.03, 0.4), random.uniform(0.65, 1.25)
    joined, amount = random.random() < 0.2, random.uniform(0.02, 0.07)
    paths: list[Points] = []
    written, left = "", 0.0
    for index, digit in enumerate(text):
        small = digit in "0०০" and random.random() < 0.5
        size = random.uniform(0.5, 0.9) if small else random.uniform(0.85, 1.1)
        path = bend(pick(pick(hands, random)[digit], random), amount, random) * size
        path[:, 0] *= min(wide, 1.3 / max(0.1, np.ptp(path[:, 0])))
        path += (left - path[:, 0].min(), (1 - size) * random.uniform(0.3, 1))
        if joined and index and text[index - 1] in "05" and written[-1].isdigit():
            paths.append(line(_top(paths[-1]), _top(path), random.uniform(-0.03, 0.1)))
        paths.append(path)
        written += digit
        left = path[:, 0].max() + spacing + random.uniform(-0.05, 0.1)
        if random.random() < _SEPARATED:
            mark = pick("...,--/", random)
            paths.append(_separator(mark, max(left, path[:, 0].max() + 0.12), random))
            written += mark
            left = paths[-1][:, 0].max() + max(0.12, spacing)
    paths += _clutter(left, random)
    slant = np.array([[1, 0], [-random.triangular(-0.2, 0, 0.6), 1]])
    pen = random.triangular(0.035, 0.06, 0.15)
    return Sample(write([path @ slant for path in paths], _HEIGHT, pen), written)


def print_serial(font: Font, random: Random) -> Sample:
    """As on a cheque or a banknote: a series of letters, then the number."""
    letters = [pick(SERIAL_LETTERS, random) for _ in range(random.integers(1, 4))]
    series = pick(["", " "], random).join(letters) + pick(["", " ", " ", "  "], random)
    return print_text(series + number(BANGLA, int(random.integers(3, 9)), random), font, random)


def print_text(text: str, font: Font, random: Random) -> Sample:
    """Blurred, on grainy paper. Spaces are not read."""
    image = Image.fromarray(set_text(text, font))
    grey = np.array(image.filter(ImageFilter.BoxBlur(random.uniform(0, 1.6))))
    grain = random.integers(0, random.integers(1, 50), grey.shape, np.uint8)
    return Sample(grey // 4 * 3 + grain, text.replace(" ", ""))


def _separator(mark: str, left: float, random: Random) -> Points:
    length, low = random.uniform(0.6, 1.4), random.normal(0, 0.07)
    start, end = {
        ".": ((0, 0.92), (0.04 * length, 0.95)),
        ",": ((0, 0.9 + 0.3 * length), (0.12, 0.9)),
        "-": ((0, 0.55), (0.45 * length, 0.55 + low / 2)),
        "/": ((0, 1.25), (0.55 * length, -0.25)),
    }[mark]
    return line((start[0] + left, start[1] + low), (end[0] + left, end[1] + low))


def _clutter(right: float, random: Random) -> list[Points]:
    """What is not to be read: a bracket after a question's number, or the edge of a field."""
    kind = random.random()
    if kind < 0.04:
        bracket = line((-0.2, right + 0.1), (1.2, right + 0.1), random.uniform(0.18, 0.35))
        return [bracket[:, ::-1]]
    if kind < 0.08:
        level = pick([-0.25, 1.05, 1.2], random)
        return [line((-0.3, level), (right + 0.3, level + random.normal(0, 0.05)))]
    return []


def _top(path: Points) -> tuple[float, float]:
    x, y = path[path[:, 1].argmin()]
    return x, y


def _trimmed(grey: Pixels) -> Pixels:
    grey = stretch_contrast(grey)
    rows, columns = np.nonzero(grey < 160)
    return (
        grey[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] if rows.size else grey
    )


def _resized(grey: Pixels, height: float, wide: float) -> Pixels:
    scale = height / max(grey.shape[0], grey.shape[1] / 1.4)
    size = (max(1, round(grey.shape[1] * scale * wide)), max(1, round(len(grey) * scale)))
    return np.array(Image.fromarray(grey).resize(size, Image.Resampling.BICUBIC))
