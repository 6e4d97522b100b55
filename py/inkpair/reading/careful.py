"""The second reading of a page: TrOCR is asked about doubtful handwriting, the worst first."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from inkpair.document import Line, Page, Piece, Word
from inkpair.engines import Engines, Pixels, Scan
from inkpair.imaging.sheet import clean_page
from inkpair.language.line_model import line_model
from inkpair.layout.strips import cut_strip
from inkpair.reading import ctc, trocr
from inkpair.reading.joint import shipped_judge
from inkpair.reading.joint_clues import letters_of
from inkpair.reading.joint_hearing import Hearer, Hearing
from inkpair.reading.trocr_ink import find_ink
from inkpair.reading.trocr_input import rows_for
from inkpair.reading.trocr_tokens import load_vocabulary
from inkpair.reading.upright import turn_scan

BATCH = 2
"""Lines that share each call of the decoder. With more, their padding costs more than it saves."""
_TURN, _LONGEST_TURN = 4, 16
"""Lines between two reports of progress: for each core, and at most."""
_LEAST_CHANGE = 0.04
"""Words. A line in which TrOCR is expected to change fewer is left as drafted."""
_USUAL_RATE, _PRIOR_DOUBT = 0.35, 3.0
"""Changes for each word in doubt, and how many doubted words it takes to outweigh that guess."""


@dataclass(frozen=True, slots=True)
class Reread:
    page: Page
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Drafted:
    words: tuple[Word, ...]
    cut: Callable[[int], Pixels]
    """Gives its strip at any height."""


Readings = dict[int, tuple[Word, ...]]
"""The words of the lines that have been read again, by their index among the drafts."""


async def reread_page(
    scan: Scan, page: Page, engines: Engines, known_words: frozenset[str] = frozenset()
) -> AsyncIterator[Reread]:
    """Yield the page each time that more of it has been read again; never, if none needs to be.

    `total` changes as the page shows how much TrOCR has to add, and is `done` at the last.
    """
    if not (engines.offers("trocr") and engines.offers("ppocr")):
        return
    grey = cache(lambda: clean_page(turn_scan(scan, page.turns).pixels).grey)

    def drafted(piece: Piece) -> Drafted:
        return Drafted(piece.words, lambda height: cut_strip(grey(), piece.track, height))

    pieces = [piece for line in page.lines for piece in line.pieces if _is_by_hand(line, piece)]
    async for readings, left in reread_lines([*map(drafted, pieces)], engines, known_words):
        changes = {pieces[index]: words for index, words in readings.items()}
        yield Reread(_with_words(page, changes), len(readings), len(readings) + left)


async def reread_lines(
    drafts: Sequence[Drafted], engines: Engines, known_words: frozenset[str] = frozenset()
) -> AsyncIterator[tuple[Readings, int]]:
    """Read one writer's lines. Yield all the readings so far, and how many lines are left.

    Each line shows more of how far either reader can be trusted with this hand, so the earlier
    lines are judged afresh. That needs no model.
    """
    heard: dict[int, Hearing] = {}
    waiting = worth_asking(drafts, {})
    while turn := waiting[: min(_TURN * engines.cores, _LONGEST_TURN)]:
        hearings = await hear_lines([drafts[index] for index in turn], engines, known_words)
        heard.update(zip(turn, hearings, strict=True))
        readings = dict(zip(heard, shipped_judge().decide(list(heard.values())), strict=True))
        waiting = worth_asking(drafts, readings)
        yield readings, len(waiting)


def worth_asking(drafts: Sequence[Drafted], readings: Readings) -> list[int]:
    """The lines still likely to change, worst first, at the rate that this hand's have changed."""
    doubts = [_doubt_of(draft.words) for draft in drafts]
    changed = sum(_count_changed(drafts[index].words, words) for index, words in readings.items())
    doubted = sum(doubts[index] for index in readings)
    rate = (changed + _USUAL_RATE * _PRIOR_DOUBT) / (doubted + _PRIOR_DOUBT)
    ranked = sorted(range(len(drafts)), key=lambda index: -doubts[index])
    return [at for at in ranked if at not in readings and doubts[at] * rate >= _LEAST_CHANGE]


def _doubt_of(words: Sequence[Word]) -> float:
    """How many of a draft's words are likely to be wrong. Ink with no words counts as one."""
    return sum(1 - word.confidence for word in words if not word.struck) if words else 1


def _count_changed(draft: Sequence[Word], words: Sequence[Word]) -> int:
    return len(
        {letters_of(word.text) for word in words} - {letters_of(word.text) for word in draft}
    )


async def hear_lines(
    drafts: Sequence[Drafted], engines: Engines, known_words: frozenset[str]
) -> list[Hearing]:
    hearer = Hearer(await load_vocabulary(engines), line_model(known_words))
    inks = {
        index: ink
        for index, draft in enumerate(drafts)
        if (ink := find_ink(draft.cut(trocr.STRIP_HEIGHT)))
    }
    hearings = [Hearing.without_ink(draft.words) for draft in drafts]

    async def hear(batch: Sequence[int]) -> None:
        strips = [drafts[index].cut(ctc.STRIP_HEIGHT) for index in batch]
        evidence = [await ctc.weigh_strip(strip, engines) for strip in strips]
        heard = await trocr.search_inks(
            [inks[index] for index in batch],
            engines,
            lambda at, ink, tree: hearer.hear(drafts[batch[at]].words, evidence[at], ink, tree),
        )
        for index, hearing in zip(batch, heard, strict=True):
            hearings[index] = hearing

    sizes = {index: rows_for(ink) for index, ink in inks.items()}
    await asyncio.gather(*map(hear, _batches(sizes, engines.cores)))
    return hearings


def _batches(sizes: Mapping[int, int], cores: int) -> list[list[int]]:
    """Lines of a size go together, in batches small enough that no core is left idle."""
    most = min(BATCH, -(-len(sizes) // cores))
    groups = [[key for key in sizes if sizes[key] == size] for size in sorted({*sizes.values()})]
    return [group[at : at + most] for group in groups for at in range(0, len(group), most)]


def _is_by_hand(line: Line, piece: Piece) -> bool:
    """A figure's labels are in no answer's text, so they are not worth the time."""
    return piece.reader == "draft" and not line.pen.is_print and line.figure is None


def _with_words(page: Page, changes: Mapping[Piece, tuple[Word, ...]]) -> Page:
    def changed(piece: Piece) -> Piece:
        return Piece(piece.track, changes[piece], "careful") if piece in changes else piece

    lines = (replace(line, pieces=tuple(map(changed, line.pieces))) for line in page.lines)
    return replace(page, lines=tuple(lines))
