"""From a decoded page to its lines and figures. Tagging and pairing then work on whole scripts."""

import asyncio
from dataclasses import dataclass, replace

from inkpair.document import Fault, Language, Page
from inkpair.engines import Engines, Scan
from inkpair.forms.blank import Blank
from inkpair.forms.filled import read_filled
from inkpair.forms.quality import picture_faults
from inkpair.imaging.filters import Mask
from inkpair.imaging.sheet import clean_page
from inkpair.layout.lines import lay_out
from inkpair.layout.look import Look
from inkpair.layout.masks import detect_text, has_pencil, pdf_text_mask, sift_letters, smear_text
from inkpair.layout.spread import join_spread, split_spread
from inkpair.layout.survey import Survey, survey_page
from inkpair.marking.candidates import reread_numbers
from inkpair.reading.draft import Cutting, Drafter, cut_bands, is_typed, printed_share
from inkpair.reading.show_through import find_show_through
from inkpair.reading.upright import LEGIBLE, legibility, set_upright, turn_scan

_ALL_PRINT = 0.97
"""With less print than this, there may be written answers, which the detector finds best."""
_WITH_VOWEL_SIGNS = 1.7
"""Letter heights in a Hindi or Bangla word. Smeared any less, its signs make lines of their own."""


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
    if setup.blank and (page := await read_filled(scan, setup.blank, drafter)):
        return replace(page, faults=(*picture_faults(sheet), *page.faults))
    page = await _draft_any(scan, Look.at(sheet), engines, setup)
    if page.is_empty or (_is_legible(page) and not setup.blank):
        return page
    other: tuple[Fault, ...] = ("other-sheet",) if setup.blank else ()
    return replace(page, faults=picture_faults(sheet) or other)


def _is_legible(page: Page) -> bool:
    return legibility(piece for line in page.lines for piece in line.pieces) > LEGIBLE


async def _draft_any(scan: Scan, look: Look, engines: Engines, setup: Setup) -> Page:
    """Most pages are upright, so one with level lines is read before any other way up is tried."""
    if setup.upright or scan.text or not look.longest:
        return await _draft_upright(scan, look, engines, setup)
    page = None
    if look.has_long_lines and engines.offers("ppocr"):
        page = await _draft_upright(scan, look, engines, setup)
        if _is_legible(page):
            return page
    turns, righted = await set_upright(scan, look, _drafter(look, scan, engines, setup))
    if turns or not page:
        page = await _draft_upright(turn_scan(scan, turns), righted, engines, setup)
    return replace(page, turns=turns)


async def _draft_upright(scan: Scan, look: Look, engines: Engines, setup: Setup) -> Page:
    leaves = split_spread(look)
    if not leaves:
        return await _draft_leaf(scan, look, engines, setup)
    drafts = (_draft_leaf(scan, Look.at(leaf), engines, setup) for leaf in leaves)
    return join_spread(*await asyncio.gather(*drafts))


async def _draft_leaf(scan: Scan, look: Look, engines: Engines, setup: Setup) -> Page:
    survey, cuttings = await _find_writing(scan, look, engines, setup.language)
    drafter = _drafter(look, scan, engines, setup)
    pieces = await drafter.read(cuttings)
    cuttings = drafter.judge_again(cuttings, pieces)
    behind = await find_show_through(drafter, cuttings, pieces)
    survey = survey.keeping([piece.track not in behind for piece in pieces])
    read = [(x, c.pen) for x, c in zip(pieces, cuttings, strict=True) if x.track not in behind]
    lines, figures = lay_out(look.sheet.grey, look.view, survey, read, typed=is_typed(cuttings))
    height, width = look.sheet.grey.shape
    page = Page(scan.name, width, height, lines, figures)
    return await reread_numbers(page, look.sheet.grey, engines, setup.language)


def _drafter(look: Look, scan: Scan, engines: Engines, setup: Setup) -> Drafter:
    return Drafter(look.sheet, scan.text, engines, setup.known_words, setup.language)


async def _find_writing(
    scan: Scan, look: Look, engines: Engines, language: Language
) -> tuple[Survey, list[Cutting]]:
    """Our own mask is as good as the detector's on a typed page, and far quicker."""
    view, letters, letter = look.view, look.letters, look.letter
    known = pdf_text_mask(view, scan.text)
    smeared = look.smeared | known

    def surveyed(text: Mask, letters: Mask) -> tuple[Survey, list[Cutting]]:
        survey = survey_page(view, text, letters, letter)
        return survey, cut_bands(look, survey.bands + survey.marks)

    in_print = is_typed(cut_bands(look, look.longest))
    pencilled = in_print and has_pencil(view, smeared, letter)
    if pencilled:
        letters = letters | sift_letters(view.ink.faint)[0]
    if not engines.offers("ppocr"):
        letter *= 1 if in_print or language == "en" else _WITH_VOWEL_SIGNS
        unchanged = letter == look.letter and not pencilled
        return surveyed(smeared if unchanged else smear_text(letters, letter) | known, letters)
    if in_print and not pencilled:
        survey, cuttings = surveyed(smeared, letters)
        if printed_share(cuttings) > _ALL_PRINT:
            return survey, cuttings
    return surveyed(await detect_text(view, letter, engines) | known, letters)
