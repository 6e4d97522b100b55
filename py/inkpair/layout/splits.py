"""Cutting a line in two where an answer may start in the middle of it, or a drawing does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Line, Piece, Track, Word, text_of
from inkpair.layout.strips import points_along
from inkpair.numbering.markers import find_marker, marks_start


def split_inline_answers(line: Line) -> Iterator[Line]:
    """The halves stay on one row, and the tagger may well give them the same part."""
    for place, piece in enumerate(line.pieces):
        for index in range(2, len(piece.words)):
            if _may_open_answer(piece.words, index) and (halves := split_line(line, place, index)):
                yield halves[0]
                yield from split_inline_answers(halves[1])
                return
    yield line


def split_number_from_label(line: Line, drawings: Sequence[Box]) -> Sequence[Line]:
    """Where a whole answer is a drawing, its number is often read with the first label."""
    if line.figure is None:
        return [line]
    drawing, marker = drawings[line.figure], find_marker(line.text)
    corner = max(line.box.left - drawing.left, line.box.top - drawing.top) < line.box.height
    if not corner or not (marker.role or marker.style.endswith((")", "."))):
        return [line]
    halves = split_line(line, 0, len(line.text[: marker.length].split()))
    number, *label = halves or [line]
    return [replace(number, figure=None), *label]


def split_line(line: Line, place: int, index: int) -> tuple[Line, Line] | None:
    """Cut before a word of one of the pieces, if there is writing on both sides of it."""
    piece, earlier, later = line.pieces[place], line.pieces[:place], line.pieces[place + 1 :]
    if index < len(piece.words):
        share = (piece.words[index - 1].stop + piece.words[index].start) / 2
        if not 0 < share < 1:
            return None
        later = (part_of(piece, piece.words[index:], share, 1), *later)
        piece = part_of(piece, piece.words[:index], 0, share)
    if not later:
        return None
    x = round(later[0].track.points[0][0])
    level_x = line.level.left + line.level.width * (x - line.box.left) / max(1, line.box.width)
    boxes, levels = _cut(line.box, x), _cut(line.level, level_x)
    return (
        replace(line, pieces=(*earlier, piece), box=boxes[0], level=levels[0]),
        replace(line, pieces=later, box=boxes[1], level=levels[1]),
    )


def _may_open_answer(words: tuple[Word, ...], index: int) -> bool:
    last, rest = words[index - 1].text, text_of(words[index:])
    marker = find_marker(rest)
    if marker.role == "answer" and marker.exact and rest[1:2].isalpha():
        return any(sign in rest[: marker.length] for sign in ":-") or last[-1] in "?.)"
    return last.endswith("?") and any(map(str.isalnum, rest[: marks_start(rest)]))


def part_of(piece: Piece, words: tuple[Word, ...], start: float, stop: float) -> Piece:
    xs, ys = points_along(piece.track, np.linspace(start, stop, len(piece.track.points)))
    track = Track(tuple(zip(xs.tolist(), ys.tolist(), strict=True)), piece.track.height)

    def rescaled(share: float) -> float:
        return min(1, max(0, (share - start) / (stop - start)))

    moved = (replace(word, start=rescaled(word.start), stop=rescaled(word.stop)) for word in words)
    return Piece(track, tuple(moved), piece.reader)


def _cut(box: Box, x: float) -> tuple[Box, Box]:
    x = min(max(x, box.left), box.right)
    return box._replace(right=x), box._replace(left=x)
