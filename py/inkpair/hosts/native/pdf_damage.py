"""PDFium leaves out what it cannot decode without a word, and the page then looks unanswered."""

import zlib
from collections.abc import Iterable
from contextlib import closing

import numpy as np
import pikepdf
import pypdfium2 as pdfium

from inkpair.engines import Pixels

_JPEG_FILLER = 128
_FILLERS = (0, _JPEG_FILLER, 255)
"""The greys that PDFium shows in place of what is missing."""
_SUSPECT_SHARE = 0.05
"""With less of a page in those greys, its images are not worth decoding a second time."""
_SAMPLE_STEP = 16
_INFLATED_AT_ONCE = 16_384
"""Compressed bytes, which give 16 MB at most."""


def has_lost_content(pdf: pikepdf.Pdf, index: int) -> bool:
    """Whether a page on which PDFium found nothing asks for a picture, or is past reading."""
    page = pdf.pages[index]
    pdf.get_warnings()  # Each call forgets those before.
    return bool(pikepdf.parse_content_stream(page, "Do") or pdf.get_warnings())


def has_broken_image(images: Iterable[pdfium.PdfImage], page: Pixels) -> bool:
    sample = page[::_SAMPLE_STEP, ::_SAMPLE_STEP, 1]
    return bool(np.isin(sample, _FILLERS).mean() > _SUSPECT_SHARE) and any(map(_is_broken, images))


def _is_broken(image: pdfium.PdfImage) -> bool:
    filters = image.get_filters()
    if filters == ["FlateDecode"]:
        return not _inflates(bytes(image.get_data()))
    try:
        if filters[-1:] != ["DCTDecode"]:
            image.get_bitmap().close()
            return False
        jpeg = bytes(image.get_data(decode_simple=True))
        if jpeg.rfind(b"\xff\xd9") > jpeg.rfind(b"\xff\xda") > 0:
            return not image.get_metadata().bits_per_pixel
        # Some scanners leave out the end marker of a JPEG that is whole.
        with closing(image.get_bitmap()) as bitmap:
            last_row = np.atleast_3d(bitmap.to_numpy())[-1, :, :3]
            return bool((last_row == _JPEG_FILLER).all())
    except pdfium.PdfiumError:
        return True


def _inflates(stream: bytes) -> bool:
    """Its two bytes of header and its checksum are often wrong in a sound file."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        for start in range(2, len(stream), _INFLATED_AT_ONCE):
            inflater.decompress(stream[start : start + _INFLATED_AT_ONCE])
    except zlib.error:
        return False
    return inflater.eof
