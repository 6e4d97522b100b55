"""Decoding images with Pillow. A file that cannot be used raises ValueError, with the cause."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, NamedTuple

import numpy as np
from PIL import Image, ImageOps, ImageSequence
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import TiffImageFile

from inkpair.engines import LONGEST_SIDE, Scan
from inkpair.hosts.native.stored import StoredFile
from inkpair.intake import MOST_PAGES, MOST_PIXELS, REFUSALS

KINDS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF", "JPEG2000")
"""Pillow knows many more, and hands some of them to outside programs."""

_PREVIEW = 0x1
"""The flag of a TIFF's frame that is a small copy of another."""
_FIRST_SIDEWAYS = 5
"""Of EXIF's eight orientations."""

# Pillow's own limit is below a phone's largest photo.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class _Frame(NamedTuple):
    place: int
    pixel_height: float = 1
    """In pixel widths, once it is upright. A fax's pixels are twice as tall as they are wide."""
    is_preview: bool = False


class Frames:
    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._frames = (
            _tiff_pages(image) if isinstance(image, TiffImageFile) else [_Frame(image.tell())]
        )

    def __len__(self) -> int:
        return len(self._frames)

    def decode(self, index: int, name: str) -> Scan:
        frame = self._frames[index]
        with _explained():
            self._image.seek(frame.place)
            if self._image.width * self._image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return Scan(name, np.array(_page_of(self._image, frame.pixel_height)))


@contextmanager
def opened(file: StoredFile, kind: str) -> Iterator[Frames]:
    with file.open() as content:
        with _explained():
            frames = Frames(_open(content, kind))
        yield frames


def _open(content: IO[bytes], kind: str) -> Image.Image:
    if kind != "HEIF":
        return Image.open(content, formats=[kind])
    from pi_heif import HeifImageFile

    image: Image.Image = HeifImageFile(content)
    return image


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise ValueError(REFUSALS["too_many_pixels"]) from error
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise ValueError(REFUSALS["damaged"]) from error


def _tiff_pages(image: TiffImageFile) -> list[_Frame]:
    # Pillow only warns of a list of frames that breaks off, and would leave out the rest.
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Corrupt EXIF|Possibly corrupt EXIF|Truncated File")
        seeks = islice(ImageSequence.Iterator(image), 2 * MOST_PAGES + 1)
        frames = [_tiff_frame(image) for _ in seeks]
    return [frame for frame in frames if not frame.is_preview] or frames[:1]


def _tiff_frame(image: TiffImageFile) -> _Frame:
    tag = image.tag_v2.get
    across, down = float(tag(Tag.XResolution, 0)), float(tag(Tag.YResolution, 0))
    if tag(Tag.Orientation, 1) >= _FIRST_SIDEWAYS:
        across, down = down, across
    pixel_height = across / down if across > 1 and down > 1 else 1
    return _Frame(image.tell(), pixel_height, bool(tag(Tag.NewSubfileType, 0) & _PREVIEW))


def _page_of(image: Image.Image, stretch: float) -> Image.Image:
    image.draft(None, _fitted(*image.size))  # A large JPEG then decodes at a half or less.
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    size = _fitted(image.width * max(1, 1 / stretch), image.height * max(1, stretch))
    page = _on_white(_eight_bits(image))
    return page.resize(size, Image.Resampling.LANCZOS, reducing_gap=2).convert("RGB")


def _fitted(width: float, height: float) -> tuple[int, int]:
    scale = min(1, LONGEST_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys instead of scaling them, and whitens the page."""
    if not image.mode.startswith(("I", "F")):
        return image
    levels = np.array(image, np.float32)
    levels *= 255 / (levels.max() or 1)
    return Image.fromarray(levels.clip(0, 255, out=levels).round(out=levels).astype("u1"))


def _on_white(image: Image.Image) -> Image.Image:
    """Grey stays grey, which is a third of the work to shrink."""
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)
