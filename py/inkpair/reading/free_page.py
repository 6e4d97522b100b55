"""Reading a page that is no form: find its writing, read it, and lay it out as lines."""

from inkpair.document import Figure, Line
from inkpair.imaging.filters import Mask
from inkpair.layout.lines import lay_out
from inkpair.layout.look import Look
from inkpair.layout.masks import detect_text, has_pencil, pdf_text_mask, sift_letters, smear_text
from inkpair.layout.survey import Survey, survey_page
from inkpair.reading.draft import Cutting, Drafter, cut_bands, is_typed, printed_share
from inkpair.reading.show_through import find_show_through

_ALL_PRINT = 0.97
"""With less print than this, there may be written answers, which the detector finds best."""
_WITH_VOWEL_SIGNS = 1.7
"""Letter heights in a Hindi or Bangla word. Smeared any less, its signs make lines of their own."""


async def read_free_page(
    look: Look, drafter: Drafter
) -> tuple[tuple[Line, ...], tuple[Figure, ...]]:
    survey, cuttings = await _find_writing(look, drafter)
    pieces = await drafter.read(cuttings)
    cuttings = drafter.judge_again(cuttings, pieces)
    behind = await find_show_through(drafter, cuttings, pieces)
    survey = survey.keeping([piece.track not in behind for piece in pieces])
    read = [(x, c.pen) for x, c in zip(pieces, cuttings, strict=True) if x.track not in behind]
    return lay_out(look.sheet.grey, look.view, survey, read, typed=is_typed(cuttings))


async def _find_writing(look: Look, drafter: Drafter) -> tuple[Survey, list[Cutting]]:
    """Our own mask is as good as the detector's on a typed page, and far quicker."""
    view, letters, letter = look.view, look.letters, look.letter
    known = pdf_text_mask(view, drafter.pdf_text)
    smeared = look.smeared | known

    def surveyed(text: Mask, letters: Mask) -> tuple[Survey, list[Cutting]]:
        survey = survey_page(view, text, letters, letter)
        return survey, cut_bands(look, survey.bands + survey.marks)

    in_print = is_typed(cut_bands(look, look.longest))
    pencilled = in_print and has_pencil(view, smeared, letter)
    if pencilled:
        letters = letters | sift_letters(view.ink.faint)[0]
    if not drafter.engines.offers("ppocr"):
        letter *= 1 if in_print or drafter.language == "en" else _WITH_VOWEL_SIGNS
        unchanged = letter == look.letter and not pencilled
        return surveyed(smeared if unchanged else smear_text(letters, letter) | known, letters)
    if in_print and not pencilled:
        survey, cuttings = surveyed(smeared, letters)
        if printed_share(cuttings) > _ALL_PRINT:
            return survey, cuttings
    return surveyed(await detect_text(view, letter, drafter.engines) | known, letters)
