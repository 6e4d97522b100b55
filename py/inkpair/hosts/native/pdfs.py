"""Rendering PDFs with PDFium. A file that cannot be used raises ValueError, with the cause."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import IO, BinaryIO, cast

import numpy as np
import pikepdf
import pypdfium2 as pdfium
from pypdfium2 import raw

from inkpair.engines import LONGEST_SIDE, Scan
from inkpair.hosts.native.passwords import VARIABLE, passwords_for
from inkpair.hosts.native.pdf_damage import has_broken_image, has_lost_content
from inkpair.hosts.native.pdf_text import is_scanned, own_text
from inkpair.hosts.native.stored import StoredFile
from inkpair.intake import MOST_PIXELS, PDF_TAIL_BYTES, REFUSALS


class Pages:
    def __init__(self, document: pdfium.PdfDocument, parse: Callable[[], pikepdf.Pdf]) -> None:
        self._document = document
        # Only a page that PDFium finds bare needs a second opinion.
        self._parsed = cache(parse)

    def __len__(self) -> int:
        return len(self._document)

    def decode(self, index: int, name: str) -> Scan:
        """The page as a viewer shows it, with what was written on it in a tablet or a form."""
        try:
            with closing(self._document[index]) as page:
                is_bare = not raw.FPDFPage_CountObjects(page)
                if is_bare and has_lost_content(self._parsed(), index):
                    raise ValueError(REFUSALS["damaged_page"])
                return _render(page, name)
        except (pdfium.PdfiumError, pikepdf.PdfError, IndexError) as error:
            raise ValueError(REFUSALS["damaged_page"]) from error


@contextmanager
def opened(file: StoredFile, name: str) -> Iterator[Pages]:
    def parse() -> pikepdf.Pdf:
        again = cast(BinaryIO, stack.enter_context(file.open()))
        return stack.enter_context(pikepdf.open(again, password=password))

    with file.open() as content, ExitStack() as stack:
        if not _is_whole(content):
            raise ValueError(REFUSALS["truncated"])
        document, password = _unlock(content, name)
        stack.enter_context(closing(document)).init_forms()
        yield Pages(document, parse)


def _is_whole(content: IO[bytes]) -> bool:
    """PDFium would show what is left of a file, with white pages for the rest."""
    content.seek(max(0, content.seek(0, io.SEEK_END) - PDF_TAIL_BYTES))
    tail = content.read()
    return tail.rfind(b"%%EOF") > tail.rfind(b"obj")


def _unlock(content: IO[bytes], name: str) -> tuple[pdfium.PdfDocument, str]:
    for password in passwords_for(name):
        try:
            return pdfium.PdfDocument(content, password or None), password
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise ValueError(f"{REFUSALS['locked']} Print it to a new PDF.") from error
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise ValueError(REFUSALS["damaged"]) from error
    raise ValueError(f"{REFUSALS['locked']} Type it when asked on a terminal, or set {VARIABLE}.")


def _render(page: pdfium.PdfPage, name: str) -> Scan:
    images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if any(math.prod(image.get_px_size()) > MOST_PIXELS for image in images):
        raise ValueError(REFUSALS["too_many_pixels"])
    # PDFium rounds sizes up.
    scale = (LONGEST_SIDE - 0.01) / max(page.get_size())
    with closing(page.render(scale, rev_byteorder=True)) as bitmap:
        pixels = np.array(bitmap.to_numpy()[..., :3])
        if has_broken_image(images, pixels):
            raise ValueError(REFUSALS["damaged_page"])
        return Scan(name, pixels, () if is_scanned(page) else own_text(page, bitmap))
