"""From a pile of pages to scripts: by file, by a count, at each first page, or by a blank."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from inkpair.errors import InkpairError
from inkpair.marking.classroom import Fingerprint, PilePage, Readings, Submission
from inkpair.marking.first_pages import guess_first_pages
from inkpair.marking.sheets import script_starts

# Costs of a way to cut the pile, in nats.
_MISSING_SHEET = 2.0
_ODD_PAGE = 1.0
"""For each further page that a script has too few, and for each that it has too many."""
_UNSEEN_FIRST_PAGE = 4.0
_FALSE_FIRST_PAGE = 3.5
"""Less than two missing sheets, or one page that resembles a first would halve its script."""
_REGULAR = 0.5
"""The share of scripts that must be of one length for that length to be the rule."""

_NO_FIRST_PAGE = "This script does not start with a page like the other scripts' first pages."
_UNEVEN = (
    "The pile does not divide evenly, and its first pages could not be told from the others. "
    "A sheet may be missing from any script before this one: check where each one starts."
)


def with_fingerprint(page: PilePage, fingerprint: Fingerprint) -> PilePage:
    """A blank page is folded away."""
    return replace(page, fingerprint=fingerprint, folded=fingerprint.blank)


def with_fingerprints(script: Submission, found: Mapping[str, Fingerprint]) -> Submission:
    """`found` is by the ids of pages."""
    pages = tuple(with_fingerprint(x, found[x.id]) if x.id in found else x for x in script.pages)
    return script if pages == script.pages else replace(script, pages=pages)


def script_names(places: Sequence[tuple[str, str]], *, lone_is_class: bool) -> list[str]:
    """The script of each page, from the file, folder or zip that was given and its path in that.

    What was given is one script, unless it has folders in it: then each thing in it is one.
    With `lone_is_class`, that also holds when it is all that was given.
    """
    given = {root for root, _ in places}
    opened = {root for root, inner in places if "/" in inner or (lone_is_class and len(given) == 1)}

    def name(root: str, inner: str) -> str:
        top = inner.split("/")[0]
        if root not in opened or not top:
            return root
        return top if len(opened) == 1 else f"{root}/{top}"

    return [name(*place) for place in places]


def split_by_file(
    pages: Sequence[PilePage], files: Sequence[str] | None = None
) -> tuple[Submission, ...]:
    """`files` names each page's file or folder. Without it, each scan is a script."""
    keys = files or [page.scan for page in pages]
    scripts = []
    for key, run in groupby(zip(keys, pages, strict=True), key=lambda item: item[0]):
        own = tuple(page for _, page in run)
        scripts.append(Submission(own[0].id, key if files else own[0].name, own))
    return tuple(scripts)


def split_by_count(
    pages: Sequence[PilePage],
    count: int,
    *,
    example: str | None = None,
    readings: Readings | None = None,
) -> tuple[Submission, ...]:
    """Where first pages can be recognised, a missing sheet shortens only its own script.

    `count` may leave out backs that are all blank. `example` is the id of a first page, and is the
    pile's own first by default. Any `readings` are used too.
    """
    if count < 1:
        raise InkpairError("A script must have at least one page.")
    lengths = [count, 2 * count] if _has_blank_backs(pages, readings or {}) else [count]
    # If the pile has lost its own first sheet, the first first page comes a sheet early.
    # In a pile that divides evenly, the pages there are last pages, which may look alike too.
    uneven = [length for length in lengths if len(pages) % length]
    early = [pages[at].id for n in uneven for at in (n - 1, n - 2) if 0 < at < len(pages)]
    examples = [example] if example else [None, *early]
    for firsts in (x for page in examples for x in guess_first_pages(pages, readings or {}, page)):
        if (length := _usual_length(firsts, len(pages))) in lengths:
            return _scripts(pages, _best_starts(firsts, length, len(pages)), length, firsts)
    length = lengths[-1] if count % 2 else count
    scripts = _scripts(pages, range(0, len(pages), length), length)
    if len(pages) % length and len(scripts) > 1:
        return (*scripts[:-1], replace(scripts[-1], doubt=_UNEVEN))
    return scripts


def split_by_first_pages(
    pages: Sequence[PilePage], *, example: str | None = None, readings: Readings | None = None
) -> tuple[Submission, ...]:
    """Raises InkpairError if first pages cannot be told from the others."""
    firsts = next(guess_first_pages(pages, readings or {}, example), None)
    if firsts is None:
        raise InkpairError(
            "The first pages of these scripts could not be told from their other pages. "
            "Give the number of pages in a script instead."
        )
    length = _usual_length(firsts, len(pages))
    if length is None:
        return _scripts(pages, sorted({0, *firsts}), None, firsts)
    return _scripts(pages, _best_starts(firsts, length, len(pages)), length, firsts)


def split_by_blank(
    pages: Sequence[PilePage], length: int, readings: Readings
) -> tuple[Submission, ...]:
    """Into copies of a blank of `length` pages. A back stays with the page before it."""
    fronts = [place for place, page in enumerate(pages) if not is_back(page, readings)]
    read = (readings.get(pages[place].id) for place in fronts)
    starts = script_starts([page.sheets if page else () for page in read], length)
    return _scripts(pages, [0, *(fronts[start] for start in starts[1:])], None)


def split_copies(script: Submission, length: int, readings: Readings) -> tuple[Submission, ...]:
    """A file with several copies of the blank is a pile. Any other is a script."""
    parts = split_by_blank(script.pages, length, readings)
    if len(parts) == 1:
        return (script,)
    return tuple(replace(part, name=part.pages[0].name) for part in parts)


def is_back(page: PilePage, readings: Readings) -> bool:
    """Ruled lines and show-through get past the glance, and are found empty only when read."""
    return page.folded or (page.id in readings and readings[page.id].is_empty)


def _has_blank_backs(pages: Sequence[PilePage], readings: Readings) -> bool:
    empty = [is_back(page, readings) for page in pages]
    return sum(empty[1::2]) > 0.8 * (len(pages) // 2) > 4 * sum(empty[::2])


def _usual_length(firsts: Sequence[int], total: int) -> int | None:
    lengths = Counter(stop - start for start, stop in pairwise([*firsts, total]))
    length, count = lengths.most_common(1)[0]
    return length if count > _REGULAR * len(firsts) else None


def _best_starts(firsts: Sequence[int], length: int, total: int) -> list[int]:
    """The cheapest way to cut, which may start a script whose first sheet is the missing one."""
    seen = set(firsts)
    costs, previous = [0.0] + [math.inf] * total, [0] * (total + 1)
    for start in range(total):
        passed_over = 0
        for stop in range(start + 1, min(total, start + 2 * length) + 1):
            own = _cost_of_script(stop - start, length, start in seen)
            cost = costs[start] + own + _FALSE_FIRST_PAGE * passed_over
            if cost < costs[stop]:
                costs[stop], previous[stop] = cost, start
            passed_over += stop in seen
    starts = [previous[total]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def _cost_of_script(found: int, length: int, has_first_page: bool) -> float:
    """A sheet is one page, or two if both sides were scanned."""
    if found == length:
        return 0 if has_first_page else _UNSEEN_FIRST_PAGE
    if found > length:
        return (
            _MISSING_SHEET
            + _ODD_PAGE * (found - length)
            + _UNSEEN_FIRST_PAGE * (not has_first_page)
        )
    lost_half = not has_first_page and 2 * found < length
    return _MISSING_SHEET + _ODD_PAGE * max(0, length - found - 2) + _UNSEEN_FIRST_PAGE * lost_half


def _scripts(
    pages: Sequence[PilePage],
    starts: Iterable[int],
    length: int | None,
    firsts: Sequence[int] | None = None,
) -> tuple[Submission, ...]:
    return tuple(
        Submission(
            id=pages[start].id,
            name=f"Script {number}",
            pages=tuple(pages[start:stop]),
            expected_pages=length,
            doubt=_NO_FIRST_PAGE if firsts is not None and start not in firsts else None,
        )
        for number, (start, stop) in enumerate(pairwise([*starts, len(pages)]), 1)
    )
