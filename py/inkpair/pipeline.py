"""From a decoded page to its lines and figures. Tagging and pairing then work on whole scripts."""

from collections.abc import Sequence
from dataclasses import dataclass

from inkpair.document import Language, Page
from inkpair.engines import Engines, Scan
from inkpair.imaging.filters import Mask
from inkpair.imaging.sheet import Sheet, clean_page
from inkpair.imaging.view import View, level_view
from inkpair.layout.bands import Band, longest_stripes
from inkpair.layout.lines import lay_out
from inkpair.layout.masks import detect_text, has_pencil, pdf_text_mask, sift_letters, smear_text
from inkpair.layout.strips import lay_track
from inkpair.layout.survey import Survey, survey_page
from inkpair.reading.draft import Cutting, Drafter, cut, is_typed, printed_share

_ALL_PRINT = 0.97
"""With less print than this, there may be written answers, which the detector finds best."""


@dataclass(frozen=True, slots=True)
class Setup:
    """What is known of a page before it is read."""

    known_words: frozenset[str] = frozenset()
    """Words to expect, such as the paper's and those that the teacher has typed."""
    language: Language = "en"


_UNKNOWN = Setup()


async def draft_page(scan: Scan, engines: Engines, setup: Setup = _UNKNOWN) -> Page:
    sheet = clean_page(scan.pixels)
    view = level_view(sheet)
    survey, cuttings = await _find_writing(scan, sheet, view, engines)
    pieces = await Drafter(sheet, scan.text, engines, setup.known_words).read(cuttings)
    read = [(piece, cutting.pen) for piece, cutting in zip(pieces, cuttings, strict=True)]
    lines, figures = lay_out(sheet.grey, view, survey, read, typed=is_typed(cuttings))
    height, width = sheet.grey.shape
    return Page(scan.name, width, height, lines, figures)


async def _find_writing(
    scan: Scan, sheet: Sheet, view: View, engines: Engines
) -> tuple[Survey, list[Cutting]]:
    """Our own mask is as good as the detector's on a typed page, and far quicker."""
    letters, letter = sift_letters(view.ink.strokes)
    known = pdf_text_mask(view, scan.text)
    smeared = smear_text(letters, letter) | known

    def surveyed(text: Mask, letters: Mask) -> tuple[Survey, list[Cutting]]:
        survey = survey_page(view, text, letters, letter)
        return survey, _cut_all(sheet, view, survey.bands + survey.marks)

    in_print = is_typed(_cut_all(sheet, view, longest_stripes(smeared, letter)))
    pencilled = in_print and has_pencil(view, smeared, letter)
    if pencilled:
        letters = letters | sift_letters(view.ink.faint)[0]
    if not engines.offers("ppocr"):
        return surveyed(smear_text(letters, letter) | known if pencilled else smeared, letters)
    if in_print and not pencilled:
        survey, cuttings = surveyed(smeared, letters)
        if printed_share(cuttings) > _ALL_PRINT:
            return survey, cuttings
    return surveyed(await detect_text(view, letter, engines) | known, letters)


def _cut_all(sheet: Sheet, view: View, bands: Sequence[Band]) -> list[Cutting]:
    return [cut(sheet, lay_track(band, view)) for band in bands]
