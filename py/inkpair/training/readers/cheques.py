"""Latin digits as they are written on cheques, which MNIST's tidy American ones do not show."""

from collections.abc import Sequence

import numpy as np

from inkpair.engines import Pixels
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.strings import LATIN, Paths, number, write_number
from inkpair.training.readers.strokes import Points, Random, line, pick

_ZEROS = ("", "", "0", "00", "000")


def continental(paths: Paths, random: Random) -> Paths:
    """With an upstroke on each 1, and a bar through each 7 that tells it from such a 1."""
    ones = [_with_upstroke(path, random) for path in paths["1"]]
    return {**paths, "1": ones, "7": [_with_bar(path, random) for path in paths["7"]]}


def write_amount(hands: Sequence[Paths], random: Random) -> Sample:
    """On patterned paper, and often closed with dashes."""
    text = number(LATIN, int(random.integers(2, 5)), random) + pick(_ZEROS, random)
    written = write_number(text, hands, random)
    rows = len(written.grey)
    above, below, after = random.integers(0, (rows // 3, rows // 3, rows))
    grey = np.pad(written.grey, ((above, below), (4, after)), constant_values=255)
    closed = after > rows / 2
    if closed:
        row = above + int(rows * random.uniform(0.3, 0.7))
        grey[row : row + 2, -after : -int(random.integers(1, rows // 4 + 2))] = 0
    if random.random() < 0.4:
        grey[pick([0, len(grey) - 2, len(grey) - 2 - below // 2], random) :][:2] //= 3
    return Sample(_on_pattern(grey, random), written.text + "-" * int(closed))


def _with_upstroke(path: Points, random: Random) -> Points:
    x, y = path[path[:, 1].argmin()]
    drop = random.uniform(0.25, 0.95)
    foot = np.interp(drop, (0, 1), (x, path[path[:, 1].argmax(), 0]))
    start = (float(foot) - random.uniform(0.22, 0.55), y + drop)
    return np.vstack([path, line(start, (x, y), random.uniform(-0.02, 0.1))])


def _with_bar(path: Points, random: Random) -> Points:
    x, y = path[np.abs(path[:, 1] - random.uniform(0.5, 0.65)).argmin()]
    left, right = random.uniform(0.15, 0.35, 2)
    return np.vstack([path, line((x - left, y + random.normal(0.03, 0.03)), (x + right, y))])


def _on_pattern(grey: Pixels, random: Random) -> Pixels:
    """Two sets of fine wavy lines."""
    y, x = np.ogrid[: grey.shape[0], : grey.shape[1]]
    pattern = np.zeros(grey.shape)
    for across, down in random.normal(0, 0.7, (2, 2)):
        bow = random.uniform(0, 12) * np.sin(x * random.uniform(0.01, 0.05))
        pattern += np.sin((across * x + down * y + bow).astype(np.float32)).clip(0) ** 3
    shaded = grey * (1 - pattern * random.uniform(0.02, 0.25))
    return shaded.astype(np.uint8)
