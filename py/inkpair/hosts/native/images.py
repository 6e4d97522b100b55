"""Decoding images with Pillow. A file that cannot be used raises ValueError, with the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from inkpair.engines import LONGEST_SIDE, Scan

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "JPEG2000")
"""Pillow knows many more, and hands some of them to outside programs."""


def count_pages(path: Path) -> int:
    """Only a TIFF has pages. The further frames of a JPEG are previews and depth maps."""
    with _opened(path) as image:
        return image.n_frames if isinstance(image, TiffImagePlugin.TiffImageFile) else 1


def decode_page(path: Path, index: int, name: str) -> Scan:
    with _opened(path) as image:
        image.seek(index)
        image.draft(None, _fitted(*image.size))  # A large JPEG then decodes at a half or less.
        upright = ImageOps.exif_transpose(image)
        size = _fitted(upright.width, upright.height * _pixel_height(image))
        page = _on_white(_eight_bits(upright)).resize(size, Image.Resampling.LANCZOS)
    return Scan(name, np.array(page))


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(path, formats=_FORMATS) as image:
            yield image
    except UnidentifiedImageError as error:
        raise ValueError(
            "This is not an image or a PDF that Inkpair can open. Save it as JPEG, PNG or PDF."
        ) from error
    except Image.DecompressionBombError as error:
        raise ValueError("This image has too many pixels. Scan it at 300 dpi or less.") from error
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise ValueError("This image is damaged or cut short. Copy or scan it again.") from error


def _fitted(width: float, height: float) -> tuple[int, int]:
    scale = min(1, LONGEST_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _pixel_height(image: Image.Image) -> float:
    """In pixel widths. A fax's pixels are twice as tall as they are wide."""
    across, down = map(float, image.info.get("dpi", (0, 0)) if image.format == "TIFF" else (0, 0))
    return across / down if across > 1 and down > 1 else 1


def _eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys instead of scaling them, and whitens the page."""
    if not image.mode.startswith(("I", "F")):
        return image
    levels = np.asarray(image, np.float32)
    return Image.fromarray((levels * (255 / (levels.max() or 1))).clip(0, 255).round().astype("u1"))


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
