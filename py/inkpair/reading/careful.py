"""The second reading of a page: TrOCR is asked about doubtful handwriting, the worst first."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from inkpair.document import Line, Page, Piece, Word
from inkpair.engines import Engines, Pixels, Scan
from inkpair.imaging.sheet import clean_page
from inkpair.language.line_model import line_model
from inkpair.layout.strips import cut_strip
from inkpair.reading import ctc, trocr
from inkpair.reading.joint import Judge, shipped_judge
from inkpair.reading.joint_hearing import Hearer, Hearing
from inkpair.reading.trocr_ink import find_ink
from inkpair.reading.trocr_input import rows_for
from inkpair.reading.trocr_tokens import load_vocabulary

BATCH = 4
"""Lines that share each call of the decoder. The host keeps 57 MB for each."""
_LEAST_DOUBT = 0.1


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


async def reread_page(
    scan: Scan, page: Page, engines: Engines, known_words: frozenset[str] = frozenset()
) -> AsyncIterator[Reread]:
    """Yield the page each time that more of it has been read again; never, if none needs to be."""
    pieces = [piece for line in page.lines for piece in line.pieces if _is_doubtful(line, piece)]
    if not (pieces and engines.offers("trocr") and engines.offers("ppocr")):
        return
    grey = clean_page(scan.pixels).grey
    drafts = [Drafted(piece.words, partial(cut_strip, grey, piece.track)) for piece in pieces]
    async for readings in reread_lines(drafts, engines, known_words, shipped_judge()):
        changes = {pieces[index]: words for index, words in readings.items()}
        yield Reread(_with_words(page, changes), len(readings), len(pieces))


async def reread_lines(
    drafts: Sequence[Drafted], engines: Engines, known_words: frozenset[str], judge: Judge
) -> AsyncIterator[dict[int, tuple[Word, ...]]]:
    """Read one writer's lines, and yield all the readings so far, by index.

    Each line shows more of how far either reader can be trusted with this hand, so the earlier
    lines are judged afresh. That needs no model.
    """
    waiting = sorted(range(len(drafts)), key=lambda index: -doubt_of(drafts[index].words))
    heard: dict[int, Hearing] = {}
    while waiting:
        turn, waiting = waiting[: BATCH * engines.cores], waiting[BATCH * engines.cores :]
        hearings = await hear_lines([drafts[index] for index in turn], engines, known_words)
        heard.update(zip(turn, hearings, strict=True))
        yield dict(zip(heard, judge.decide(list(heard.values())), strict=True))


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


def doubt_of(words: Sequence[Word]) -> float:
    """How many of a draft's words are likely to be wrong. Ink with no words counts as one."""
    return sum(1 - word.confidence for word in words if not word.struck) if words else 1


def _is_doubtful(line: Line, piece: Piece) -> bool:
    by_hand = piece.reader == "draft" and line.pen.printed < 0.5 and line.figure is None
    return by_hand and doubt_of(piece.words) >= _LEAST_DOUBT


def _with_words(page: Page, changes: Mapping[Piece, tuple[Word, ...]]) -> Page:
    def changed(piece: Piece) -> Piece:
        return Piece(piece.track, changes[piece], "careful") if piece in changes else piece

    lines = (replace(line, pieces=tuple(map(changed, line.pieces))) for line in page.lines)
    return replace(page, lines=tuple(lines))
