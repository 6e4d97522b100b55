"""Finding and reading the lines that are written in each field, in the blank's coordinates."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkpair.document import Box, Figure, Line, Piece, Track
from inkpair.engines import Pixels, Tensor
from inkpair.forms.blank import Field
from inkpair.forms.pixels import crop, widen
from inkpair.forms.typed import constrain
from inkpair.imaging.blobs import Blob, paint
from inkpair.imaging.sheet import Sheet
from inkpair.layout.bands import Band
from inkpair.layout.figures import make_figures
from inkpair.layout.lines import lay_out
from inkpair.layout.look import Look
from inkpair.layout.masks import detect_text
from inkpair.layout.strips import lay_track
from inkpair.layout.survey import Survey, survey_page
from inkpair.reading.draft import Cutting, Drafter, cut

_ONE_LINE = 1.6
"""In heights of its tallest stroke. Ink that is no taller has no second line."""
_TALLEST_LINE = 6
"""In letter heights. Anything taller may be a drawing, or two lines that touch."""
_TALLEST_WORD = 9
_LONGEST_STRAIGHT = 12
"""In heights of the ink. A longer line may curve, which only a detector follows."""
_TRACK_HEIGHT, _OVERHANG = 1.3, 0.25
"""In heights of the ink, as the readers like it."""


@dataclass(frozen=True, slots=True)
class Written:
    lines: tuple[Line, ...] = ()
    figures: tuple[Figure, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.lines or self.figures)


@dataclass(frozen=True, slots=True)
class Scribe:
    grey: Pixels
    """The student's ink alone."""
    letter: float
    drafter: Drafter

    async def read(
        self, inks: Mapping[int, Sequence[Blob]], fields: Sequence[Field]
    ) -> dict[int, Written]:
        """A short answer is one strip, which no detector can miss. The rest have lines to find."""
        inks = {at: blobs for at, blobs in inks.items() if blobs}
        kinds = dict(enumerate(fields))
        long = {at: x for at, x in inks.items() if not self._is_one_line(x, kinds.get(at))}
        surveys = await self._survey(long) if long else {}
        read = (self._read_field(x, kinds.get(at), surveys.get(at)) for at, x in inks.items())
        return dict(zip(inks, await asyncio.gather(*read), strict=True))

    async def _read_field(
        self, blobs: Sequence[Blob], field: Field | None, found: tuple[Look, Survey] | None
    ) -> Written:
        """Never nothing: ink that cannot be read is kept as a picture."""
        grey, box = self._only(blobs), _box(blobs)
        written = await self._read_lines(_as_sheet(grey), *found) if found else Written()
        if not written and box.height < _TALLEST_WORD * self.letter:
            written = await self._read_line(_as_sheet(grey), blobs, field)
        return written or Written(figures=make_figures([box], [], grey))

    def _is_one_line(self, blobs: Sequence[Blob], field: Field | None) -> bool:
        box, tallest = _box(blobs), max(blob.box.height for blob in blobs)
        if field and (field.cells or field.kind in ("number", "date", "list")):
            return box.height < 2 * tallest
        is_low = box.height < min(_ONE_LINE * tallest, _TALLEST_LINE * self.letter)
        return bool(field) and is_low and box.width < _LONGEST_STRAIGHT * box.height

    def _only(self, blobs: Sequence[Blob]) -> Pixels:
        grey, box = np.full_like(self.grey, 255), _box(blobs).grown(2)
        own = widen(crop(paint(blobs, grey.shape), box), 1)
        np.copyto(crop(grey, box), crop(self.grey, box), where=own)
        return grey

    async def _read_line(self, sheet: Sheet, blobs: Sequence[Blob], field: Field | None) -> Written:
        box = _box(blobs)
        height, y = max(box.height, 1.5 * self.letter), box.centre[1]
        ends = (box.left - _OVERHANG * height, y), (box.right + _OVERHANG * height, y)
        cutting = cut(sheet, Track(ends, _TRACK_HEIGHT * height))
        (piece,) = await self._read(sheet, [cutting])
        line = Line((piece,), box, Box(*(edge / sheet.grey.shape[1] for edge in box)), cutting.pen)
        if field:
            line = await constrain(line, field, sheet.grey, blobs, self.drafter)
        return Written((line,) if line.awaits_reader or line.pieces[0].words else ())

    async def _read_lines(self, sheet: Sheet, look: Look, survey: Survey) -> Written:
        cuttings = [cut(sheet, lay_track(band, look.view)) for band in survey.bands + survey.marks]
        read = list(zip(await self._read(sheet, cuttings), (x.pen for x in cuttings), strict=True))
        return Written(*lay_out(sheet.grey, look.view, survey, read, typed=False))

    async def _read(self, sheet: Sheet, cuttings: Sequence[Cutting]) -> list[Piece]:
        return await replace(self.drafter, sheet=sheet, pdf_text=()).read(cuttings)

    async def _survey(self, inks: Mapping[int, Sequence[Blob]]) -> dict[int, tuple[Look, Survey]]:
        look = Look.at(_as_sheet(self._only([blob for blobs in inks.values() for blob in blobs])))
        engines, view = self.drafter.engines, look.view
        text = (
            await detect_text(view, look.letter, engines)
            if engines.offers("ppocr")
            else look.smeared
        )
        whole = survey_page(view, text, look.letters, look.letter)
        owners = np.zeros(self.grey.shape, np.int16)
        for place, blobs in enumerate(inks.values(), 1):
            owners[paint(blobs, owners.shape)] = place
        surveys = [Survey([], [], [], whole.walls) for _ in inks]
        for band in whole.bands:
            for place, part in _parts_of(band, look, owners):
                surveys[place - 1].bands.append(part)
        for band in whole.marks:
            for place, part in _parts_of(band, look, owners):
                surveys[place - 1].marks.append(part)
        for box in whole.drawings:
            counts = np.bincount(crop(owners, view.box_on_page(box)).ravel(), minlength=2)
            surveys[int(counts[1:].argmax())].drawings.append(box)
        return {at: (look, survey) for at, survey in zip(inks, surveys, strict=True)}


def _as_sheet(grey: Pixels) -> Sheet:
    height, width = grey.shape
    return Sheet(
        np.broadcast_to(grey[..., None], (height, width, 3)), grey, Box(0, 0, width, height)
    )


def _box(blobs: Sequence[Blob]) -> Box:
    return Box.around(blob.box for blob in blobs)


def _parts_of(band: Band, look: Look, owners: Tensor) -> Iterator[tuple[int, Band]]:
    """A band is cut where it runs from one field into the next, as across a table."""
    offsets = np.linspace(-0.6, 0.6, 13)[:, None] * band.thickness
    across = np.array([-1.3, 0, 1.3])[:, None, None]
    xs, ys = look.view.to_page(*np.broadcast_arrays(band.xs + across, band.ys + offsets))
    height, width = owners.shape
    seen = owners[ys.clip(0, height - 1).astype(np.intp), xs.clip(0, width - 1).astype(np.intp)]
    counts = np.bincount(seen.ravel())
    free = np.ones(len(band.xs), bool)
    places = sorted(np.flatnonzero(counts[1:]) + 1, key=lambda place: -counts[place])
    for place in places:
        columns = np.flatnonzero((seen == place).any(axis=(0, 1)))
        span = slice(columns[0], columns[-1] + 1)
        if free[span].mean() > 0.7:
            free[span] = False
            yield int(place), Band(band.xs[span], band.ys[span], band.thicknesses[span], band.flow)
