"""Which pages of a pile start a script: those that look like one that does, or that say so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from inkpair.document import Page
from inkpair.imaging.filters import Floats, Mask, blur
from inkpair.marking.classroom import PilePage, Readings
from inkpair.marking.fingerprints import GRID, layout_of
from inkpair.marking.names import is_name_line
from inkpair.numbering.markers import find_marker

_HEADS = (GRID[0] // 8, GRID[0] // 4, GRID[0] // 2, GRID[0])
"""In rows of the grid. A first page's print may be anything from one line to the whole page."""
_ROUNDS = 3
_CLEAR_GAP = 5.0
"""Standard deviations between the two kinds of page. Cutting one kind in two gives about 3."""
_SAME_PRINT = 0.6
"""The cosine between a first page and the mean of the others, at the least."""
_NOISE = 0.003
"""The variance that every cell is granted, so that none decides alone."""


class _Signs(NamedTuple):
    """All that is wanted of a page's reading, so that a long pile's need not be held at once."""

    is_first_sheet: bool = False
    has_name: bool = False
    opens_paper: bool = False
    is_empty: bool = False
    turns: int = 0


def guess_first_pages(
    pages: Sequence[PilePage], readings: Readings, example: str | None
) -> Iterator[list[int]]:
    """Each guess is a list of places in the pile. The best founded comes first."""
    read = [_signs_on(readings.get(page.id)) for page in pages]
    if printed := [i for i, page in enumerate(read) if page.is_first_sheet]:
        yield printed
    named = [i for i, page in enumerate(read) if page.has_name]
    opening = [i for i, page in enumerate(read) if page.opens_paper]
    written = [
        i
        for i, page in enumerate(pages)
        if page.fingerprint and not (page.folded or read[i].is_empty)
    ]
    said = [found for found in (named, opening) if 1 < len(found) <= 0.6 * len(readings)]
    chosen = [i for i in written if pages[i].id == example] + [found[0] for found in said]
    model = next((i for i in chosen + written if i in written), None)
    if model is not None and len(written) > 3:
        turns = [x.turns + page.turns for x, page in zip(pages, read, strict=True)]
        layouts = np.array([layout_of(x, turns[i]) for i in written if (x := pages[i].fingerprint)])
        for alike in _like(_patterns(layouts), written.index(model)):
            yield [written[place] for place in np.flatnonzero(alike)]
    yield from said


def _signs_on(page: Page | None) -> _Signs:
    if page is None:
        return _Signs()
    has_name = any(is_name_line(line, page) for line in page.lines)
    return _Signs(0 in page.sheets, has_name, _opens_paper(page), page.is_empty, page.turns)


def _opens_paper(page: Page) -> bool:
    """A list's first item is a 1 too, but has no "Q" before it and no "a" after it."""
    markers = (find_marker(line.text) for line in page.lines)
    first = next((marker for marker in markers if marker.parts), None)
    if first is None:
        return False
    return first.parts[:2] == ("1", "a") or (first.parts == ("1",) and first.role is not None)


def _patterns(layouts: Floats) -> Floats:
    """How ink varies along each row. Ruled lines, and how full a page is, then say nothing."""
    smooth = blur(blur(layouts, 1, 1), 1, 2) + layouts
    return smooth - blur(smooth, GRID[1] / 4, 2)


def _like(layouts: Floats, model: int) -> list[Mask]:
    """Clear ways to part the pages in two with the model among the fewer, the clearest first."""
    cells = (layouts - layouts.mean(0)).reshape(len(layouts), -1)
    partings = []
    for rows in _HEADS:
        head = cells[:, : rows * GRID[1]]
        scores = (head * head[model]).sum(1) / (np.sqrt((head * head).sum(1)) + _NOISE)
        scores[model] = np.delete(scores, model).max()
        alike, gap = _upper_class(scores)
        for _ in range(_ROUNDS):
            if 1 < alike.sum() < len(alike) - 1:
                alike, gap = _upper_class(_likeness(head, alike))
        if gap > _CLEAR_GAP and 1 < alike.sum() <= 0.7 * len(alike):
            cosines = _cosines(head, alike)
            usual = float(np.median(cosines[alike]))
            alike &= cosines > usual / 2
            if alike[model] and usual > _SAME_PRINT:
                partings.append((usual, alike))
    return [alike for _, alike in sorted(partings, key=lambda parting: -parting[0])]


def _cosines(cells: Floats, alike: Mask) -> Floats:
    """Of each page with the other first pages. Only shared print brings it near 1."""
    others = cells[alike].sum(0) - cells * alike[:, None]
    sizes = np.sqrt((cells * cells).sum(1) * (others * others).sum(1)) + _NOISE
    cosines: Floats = (cells * others).sum(1) / sizes
    return cosines


def _likeness(cells: Floats, alike: Mask) -> Floats:
    """Print stays put from script to script, so the cells that vary least count most.

    Each page is left out of its own class's mean, or any guess would confirm itself.
    """
    inside, outside = cells[alike], cells[~alike]
    member = alike[:, None]
    first = (inside.sum(0) - cells * member) / (len(inside) - member)
    other = (outside.sum(0) - cells * ~member) / (len(outside) - ~member)
    variance = (inside.var(0) + outside.var(0)) / 2 + _NOISE
    scores: Floats = ((first - other) * (cells - (first + other) / 2) / variance).sum(1)
    return scores


def _upper_class(scores: Floats) -> tuple[Mask, float]:
    """Otsu's cut, and how many standard deviations lie between its two classes."""
    ranked = np.sort(scores)
    below = np.arange(1, len(ranked))
    sums = ranked.cumsum()
    gaps = (sums[-1] - sums[:-1]) / below[::-1] - sums[:-1] / below
    between = gaps**2 * below * below[::-1] / len(ranked) ** 2
    cut = between.argmax()
    spread = np.sqrt(max(ranked.var() - between[cut], 1e-9))
    return scores > ranked[cut], float(gaps[cut] / spread)
