"""Cutting a line in two where an answer may start in the middle of it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Line, Piece, Track, Word, text_of
from inkpair.layout.strips import points_along
from inkpair.numbering.markers import find_marker, marks_start


def split_inline_answers(line: Line) -> Iterator[Line]:
    """The halves stay on one row, and the tagger may well give them the same part."""
    *markers, piece = line.pieces
    index = next((i for i in range(2, len(piece.words)) if _may_open_answer(piece.words, i)), None)
    if index is None:
        yield line
        return
    share = (piece.words[index - 1].stop + piece.words[index].start) / 2
    if not 0 < share < 1:
        yield line
        return
    before = _part(piece, piece.words[:index], 0, share)
    after = _part(piece, piece.words[index:], share, 1)
    x = round(after.track.points[0][0])
    level_x = line.level.left + line.level.width * (x - line.box.left) / max(1, line.box.width)
    yield _with(line, (*markers, before), _cut(line.box, x)[0], _cut(line.level, level_x)[0])
    yield from split_inline_answers(
        _with(line, (after,), _cut(line.box, x)[1], _cut(line.level, level_x)[1])
    )


def _may_open_answer(words: tuple[Word, ...], index: int) -> bool:
    last, rest = words[index - 1].text, text_of(words[index:])
    marker = find_marker(rest)
    if marker.role == "answer" and marker.exact:
        return any(sign in rest[: marker.length] for sign in ":-") or last[-1] in "?.)"
    return last.endswith("?") and any(map(str.isalnum, rest[: marks_start(rest)]))


def _part(piece: Piece, words: tuple[Word, ...], start: float, stop: float) -> Piece:
    xs, ys = points_along(piece.track, np.linspace(start, stop, len(piece.track.points)))
    track = Track(tuple(zip(xs.tolist(), ys.tolist(), strict=True)), piece.track.height)

    def rescaled(share: float) -> float:
        return min(1, max(0, (share - start) / (stop - start)))

    moved = (replace(word, start=rescaled(word.start), stop=rescaled(word.stop)) for word in words)
    return Piece(track, tuple(moved), piece.reader)


def _cut(box: Box, x: float) -> tuple[Box, Box]:
    x = min(max(x, box.left), box.right)
    return box._replace(right=x), box._replace(left=x)


def _with(line: Line, pieces: tuple[Piece, ...], box: Box, level: Box) -> Line:
    return replace(line, pieces=pieces, box=box, level=level)
