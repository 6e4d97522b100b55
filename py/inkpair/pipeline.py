"""From a decoded page to its lines and figures. Tagging and pairing then work on whole scripts."""

import asyncio
from dataclasses import dataclass, replace

from inkpair.document import Fault, Language, Page
from inkpair.engines import Engines, Scan
from inkpair.forms.alignment import align
from inkpair.forms.blank import Blank
from inkpair.forms.facing import find_spread
from inkpair.forms.filled import read_filled
from inkpair.forms.quality import picture_faults
from inkpair.imaging.sheet import clean_page
from inkpair.layout.look import Look
from inkpair.layout.spread import join_spread, split_spread
from inkpair.marking.candidates import reread_numbers
from inkpair.reading.draft import Drafter
from inkpair.reading.free_page import read_free_page
from inkpair.reading.upright import LEGIBLE, legibility, set_upright
from inkpair.worksheets.filled import read_worksheet


@dataclass(frozen=True, slots=True)
class Setup:
    """What is known of a page before it is read."""

    known_words: frozenset[str] = frozenset()
    """Words to expect, such as the paper's and those that the teacher has typed."""
    language: Language = "en"
    blank: Blank | None = None
    upright: bool = False
    """Whether the teacher has set it the right way up."""


_UNKNOWN = Setup()


async def draft_page(scan: Scan, engines: Engines, setup: Setup = _UNKNOWN) -> Page:
    """A page that is not of the blank is read as if there were none, so no ink is lost."""
    sheet = clean_page(scan.pixels)
    drafter = Drafter(sheet, scan.text, engines, setup.known_words, setup.language)
    if setup.blank and (page := await _draft_against(setup.blank, scan.name, drafter)):
        return replace(page, faults=(*picture_faults(sheet), *page.faults))
    draft = _draft_upright if setup.upright or scan.text else _draft_any_way_up
    page = await draft(scan, Look.at(sheet), drafter)
    if page.is_empty or (_is_legible(page) and not setup.blank):
        return page
    other: tuple[Fault, ...] = ("other-sheet",) if setup.blank else ()
    return replace(page, faults=picture_faults(sheet) or other)


async def _draft_against(blank: Blank, name: str, drafter: Drafter) -> Page | None:
    """None for a scan of some other sheet."""
    alignment = align(drafter.sheet, blank)
    if not alignment:
        return None
    spread = find_spread(drafter.sheet, alignment)
    if not spread:
        return await read_filled(name, blank, alignment, drafter)
    drafter = replace(drafter, pdf_text=())
    drafts = (_draft_facing(blank, name, replace(drafter, sheet=leaf)) for leaf in spread.leaves)
    return replace(join_spread(*await asyncio.gather(*drafts)), turns=spread.turns)


async def _draft_facing(blank: Blank, name: str, drafter: Drafter) -> Page:
    """One leaf of a spread that has been set upright. Both must keep to its coordinates."""
    alignment = align(drafter.sheet, blank)
    if alignment and not (page := await read_filled(name, blank, alignment, drafter)).turns:
        return page
    page = await _draft_leaf(name, Look.at(drafter.sheet), drafter)
    return page if page.is_empty else replace(page, faults=("other-sheet",))


async def _draft_any_way_up(scan: Scan, look: Look, drafter: Drafter) -> Page:
    """Most pages are upright, so one with level lines is read before any other way up is tried."""
    if not look.longest:
        return await _draft_upright(scan, look, drafter)
    page = None
    if look.has_long_lines:
        page = await _draft_upright(scan, look, drafter)
        if _is_legible(page):
            return page
    turns, righted = await set_upright(scan, look, drafter)
    if turns or not page:
        page = await _draft_upright(scan, righted, drafter)
    return replace(page, turns=turns)


async def _draft_upright(scan: Scan, look: Look, drafter: Drafter) -> Page:
    leaves = split_spread(look)
    if not leaves:
        return await _draft_leaf(scan.name, look, drafter)
    drafts = (_draft_leaf(scan.name, Look.at(leaf), drafter) for leaf in leaves)
    return join_spread(*await asyncio.gather(*drafts))


async def _draft_leaf(name: str, look: Look, drafter: Drafter) -> Page:
    drafter = replace(drafter, sheet=look.sheet)
    # Only Latin print is told from handwriting glyph by glyph.
    filled = await read_worksheet(look, drafter) if drafter.language == "en" else None
    height, width = look.sheet.grey.shape
    page = Page(name, width, height, *(filled or await read_free_page(look, drafter)))
    return await reread_numbers(page, look.sheet.grey, drafter.engines, drafter.language)


def _is_legible(page: Page) -> bool:
    return legibility(piece for line in page.lines for piece in line.pieces) > LEGIBLE
