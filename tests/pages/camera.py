"""What a phone makes of a page on a desk."""

import numpy as np
from PIL import Image, ImageFilter

from pages.pen import warp

_DESK = (122, 98, 76)
_LAMPLIGHT = np.array([0.97, 0.955, 0.92], np.float32)


def photograph(page, seed=0, skew=1.5, curl=10, shadow=0.25):
    """`skew` is in degrees, `curl` in pixels, and `shadow` is the share of light that it takes."""
    random = np.random.default_rng(seed)
    size = np.array(page.size)
    sine, cosine = np.sin(np.radians(skew)), np.cos(np.radians(skew))

    def source_of(grid):
        centred = (grid - size / 2) @ np.array([[cosine, sine], [-sine, cosine]])
        further_off = 1.06 - 0.04 * centred[..., 1:] / size[1]
        source = centred * further_off + size / 2
        source[..., 1] += curl * np.sin(np.pi * source[..., 0] / size[0])
        return source

    seen = warp(page, 48, source_of, fill=_DESK).filter(ImageFilter.GaussianBlur(0.6))
    light = _light(page.size, shadow, random)[..., None] * _LAMPLIGHT
    grain = 2 * random.standard_normal((page.height, page.width, 1), np.float32)
    return Image.fromarray((np.asarray(seen) * light + grain).clip(0, 255).astype(np.uint8))


def _light(size, shadow, random):
    """Dimmer down the page, with the soft edge of the photographer's shadow across one corner."""
    x = np.linspace(0, 1, size[0], dtype=np.float32)
    y = np.linspace(0, 1, size[1], dtype=np.float32)[:, None]
    inside = x + y * random.uniform(0.8, 1.2) - random.uniform(1.3, 1.5)
    return (1 - 0.06 * y) * (1 - shadow / (1 + np.exp(-inside / 0.04)))
