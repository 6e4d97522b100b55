"""Writes a picture of each line that our draft finds on some pages, and lists them as JSON."""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from inkpair.hosts.native.reader import Options, read_files
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.reading.trocr import STRIP_HEIGHT
from inkpair.reading.upright import turn_scan

SQUARE = (384, 384)
"""The peer's input, resized as in TrOCR's training. Left to a canvas, thin strokes would alias."""


def write_crops(folder, paths):
    script = read_files(paths, Options(careful=False, progress=False))
    for number, (stored, page) in enumerate(zip(script.stored, script.pages, strict=True)):
        grey = clean_page(turn_scan(stored.decode(), page.turns).pixels).grey
        for index, line in enumerate(page.lines):
            # Joined, so that a number in the margin costs the peer no call of its own.
            strip = np.hstack([cut_strip(grey, each.track, STRIP_HEIGHT) for each in line.pieces])
            files = {kind: f"{folder}/{number}-{index}-{kind}.png" for kind in ("strip", "square")}
            picture = Image.fromarray(strip)
            picture.save(files["strip"])
            picture.resize(SQUARE, Image.Resampling.BILINEAR).save(files["square"])
            yield files | {"words": len(line.words)}


if __name__ == "__main__":
    target, *pages = map(Path, sys.argv[1:])
    target.mkdir(parents=True, exist_ok=True)
    print(json.dumps(list(write_crops(target, pages))))
