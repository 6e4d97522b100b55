"""Writing that shows through from the other side of the paper: pale, and legible in a mirror."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Pen, Piece, Track, confidence_of
from inkpair.reading.draft import Cutting, Drafter, cut
from inkpair.reading.upright import is_clearly_better, legibility

_DARKEST = 0.3
"""The share of the light that ink takes through thin paper."""
_AS_PALE = 1.35
"""Writing that is this many times as dark as what shows through is this side's own."""
_READ = 0.75
"""Pale writing that is read with this confidence is this side's own too."""
_SAMPLE = 3


async def find_show_through(
    drafter: Drafter, cuttings: Sequence[Cutting], pieces: Sequence[Piece]
) -> set[Track]:
    suspects = {
        piece: _darkness(cutting.pen)
        for cutting, piece in zip(cuttings, pieces, strict=True)
        if _darkness(cutting.pen) < _DARKEST and confidence_of(piece.words) < _READ
    }
    sample = sorted(suspects, key=lambda piece: -piece.track.length)[:_SAMPLE]
    if not sample:
        return set()
    mirrored = await _read_in_mirror(drafter, [piece.track for piece in sample])
    if not is_clearly_better(legibility(mirrored), legibility(sample)):
        return set()
    palest_own = _AS_PALE * max(suspects[piece] for piece in sample)
    return {piece.track for piece, darkness in suspects.items() if darkness < palest_own}


def _darkness(pen: Pen) -> float:
    return 1 - sum(pen.colour) / 3


async def _read_in_mirror(drafter: Drafter, tracks: Sequence[Track]) -> list[Piece]:
    sheet = drafter.sheet
    sheet = replace(sheet, colour=np.fliplr(sheet.colour), grey=np.fliplr(sheet.grey).copy())
    edge = sheet.grey.shape[1] - 1
    cuttings = [
        cut(sheet, replace(track, points=tuple((edge - x, y) for x, y in reversed(track.points))))
        for track in tracks
    ]
    return await replace(drafter, sheet=sheet, pdf_text=()).read(cuttings)
