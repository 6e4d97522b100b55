"""All that the pipeline needs from its host: a decoded page, ONNX models and Tesseract."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Box

LONGEST_SIDE = 2400
"""Hosts shrink a larger page to this many pixels, and render PDFs at it: 205 dpi on A4."""

Tensor = NDArray[Any]
Pixels = NDArray[np.uint8]
Engine = Literal["ppocr", "trocr", "tesseract", "numerals", "hindi", "own"]
"""Each of the last three is one small reader, the model of that name. "own" is a school's."""


@dataclass(frozen=True, slots=True)
class PdfText:
    """A run of a born-digital PDF's own text: a word, or several on one line."""

    text: str
    box: Box


@dataclass(frozen=True, slots=True)
class Scan:
    """One decoded page, on white, turned as its file asks."""

    name: str
    pixels: Pixels
    """Shape (height, width, 3), RGB."""
    text: tuple[PdfText, ...] = ()
    """Empty for a scanned PDF, whose hidden text is some other program's guess."""


class Session(Protocol):
    """A turn on one inference worker, which remembers tensors from one run to the next."""

    async def run(
        self, model: str, inputs: Mapping[str, Tensor], fetch: Sequence[str]
    ) -> list[Tensor]:
        """Run a model, and return the outputs named in `fetch`.

        Every other output stays in the host, under its name less any "next_" prefix, until it
        is replaced or the session ends. An input missing from `inputs` is taken from there.
        """


class Engines(Protocol):
    """Calls may overlap: the host spreads them over its cores and queues the rest."""

    @property
    def cores(self) -> int:
        """How many calls can make progress at once."""

    def offers(self, engine: Engine) -> bool: ...

    def session(self, engine: Engine) -> AbstractAsyncContextManager[Session]: ...

    async def load(self, name: str) -> bytes:
        """A file that comes with a model, such as its vocabulary."""

    async def run_tesseract(self, grey: Pixels, language: str) -> str:
        """Tesseract's TSV for one block of lines (page segmentation mode 6).

        `language` is as Tesseract writes it, such as "eng" or "hin+eng".
        """
