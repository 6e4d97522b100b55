"""A filled sheet, read against its blank. What comes out is a page like any other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from inkpair.document import Fault, Page
from inkpair.forms.alignment import Alignment
from inkpair.forms.blank import Blank, Field
from inkpair.forms.choices import find_marks
from inkpair.forms.composing import Filling, compose
from inkpair.forms.ink import lift_ink
from inkpair.forms.outskirts import find_outskirts
from inkpair.forms.placing import place_page
from inkpair.forms.sharing import STRAY, has_ink, share_out
from inkpair.forms.writing import Scribe, Written
from inkpair.reading.draft import Drafter

_ALIGNED = 0.85
"""The share of the print in view that is found where it should be, on a page that lines up."""
_PRINT_IN_VIEW, _FIELD_IN_VIEW = 0.97, 0.75
"""The white under a last question runs to the blank's margin, which a scan may well lack."""
_AROUND = 6
"""Letter heights around a field, within which print vouches for its alignment."""


async def read_filled(name: str, blank: Blank, alignment: Alignment, drafter: Drafter) -> Page:
    """`drafter.sheet` is the scan, cleaned."""
    sheet = drafter.sheet
    page, letter = blank.pages[alignment.sheet], alignment.pattern.letter
    ink = lift_ink(sheet.grey, alignment)
    inks = share_out(ink.blobs, [field.box for field in page.fields], letter)
    marks = {}
    for at, field in enumerate(page.fields):
        if field.is_choice:
            marks[at], inks[at] = find_marks(ink, inks.get(at, []), field, letter)
    written = await Scribe(ink.grey, letter, drafter).read(inks, page.fields)

    def filling(at: int, field: Field) -> Filling:
        found = Filling(field, written.get(at, Written()), marks.get(at))
        is_lost = found.is_empty and not field.is_choice and has_ink(ink.blobs, field.box, letter)
        return replace(found, is_sure=_is_well_seen(field, alignment) and not is_lost)

    stray = written.get(STRAY, Written())
    stray = replace(stray, figures=stray.figures + find_outskirts(sheet, alignment))
    lines, figures = compose(page, [filling(*each) for each in enumerate(page.fields)], stray)
    faults = tuple(_faults(alignment, page.fields, stray))
    read = Page(name, page.width, page.height, lines, figures, 0, alignment.sheet, faults)
    return place_page(read, alignment.warp, sheet.grey.shape)


def _is_well_seen(field: Field, alignment: Alignment) -> bool:
    around = field.box.grown(_AROUND * alignment.pattern.letter)
    return alignment.share_in_view(field.box) >= _FIELD_IN_VIEW and alignment.holds_in(around)


def _faults(alignment: Alignment, fields: Sequence[Field], stray: Written) -> Iterator[Fault]:
    is_hidden = any(alignment.share_in_view(field.box) < _FIELD_IN_VIEW for field in fields)
    if is_hidden or alignment.in_view.mean() < _PRINT_IN_VIEW:
        yield "cut-off"
    if alignment.share_found < _ALIGNED:
        yield "misaligned"
    if stray:
        yield "stray-ink"
