"""Making each batch look like other hands, pens and paper. A whole batch at once, for speed."""

import torch
from torch import Tensor
from torch.nn import functional

LEVELS = {"none": 0.0, "light": 0.5, "heavy": 1.0}
"""The strength of each, which scales every limit below."""
WIDTH_STEP = 16
"""Batches come in few widths, because the CPU's kernels are compiled for each."""

_TURN = 0.07
"""Radians."""
_SLANT = 0.4
_SQUEEZE = 0.25
_WARP = 1.3
"""Pixels, as a deviation, between knots a third of a character apart and more."""
_KNOT = 11
_RULED = 0.08
"""The share of crops that a ruled line crosses."""


def augment(ink: Tensor, strength: float) -> Tensor:
    """(batch, 1, height, width), paper 0 and ink 1. The width may change."""
    if not strength:
        return ink
    return _soil(_change_pen(_distort(ink, strength), strength), strength)


def _distort(ink: Tensor, strength: float) -> Tensor:
    """Stretches, slants, turns and warps, and shrinks what would then leave the frame."""
    count, _, height, width = ink.shape
    stretch = 1 + strength * _SQUEEZE * (2 * float(torch.rand(())) - 0.8)
    columns = WIDTH_STEP * max(2, round(width * stretch / WIDTH_STEP))
    turn = _between(count, -1, 1) * strength * min(2 * _TURN, _TURN * 3 * height / width)
    slant = _between(count, -0.7, 1) * strength * _SLANT
    tall = (1 - _between(count, 0, 1) ** 2 * strength * _SQUEEZE) / (
        1 + turn.abs() * width / height / 2
    )
    wide = columns / width * (1 - _between(count, 0, 0.7) * strength * _SQUEEZE)
    lift = _between(count, -0.5, 0.5) * (1 - tall) * height
    x = torch.arange(columns).view(1, 1, 1, -1) - (columns - 1) / 2
    y = torch.arange(height).view(1, 1, -1, 1) - (height - 1) / 2 + lift
    warp = _field(count, 2, height, columns, _KNOT) * _between(count, 0.3, 1.2) * strength * _WARP
    x = x + _between(count, -2, 2)
    across = ((x + slant * y) / wide + 1.3 * warp[:, :1]) * (2 / width)
    down = ((y + turn * x) / tall + warp[:, 1:]) * (2 / height)
    grid = torch.stack([across[:, 0], down[:, 0]], 3)
    return functional.grid_sample(ink, grid, align_corners=False)


def _change_pen(ink: Tensor, strength: float) -> Tensor:
    """Erodes or dilates by up to a pixel, then restores some of the edge that resampling cost."""
    count = len(ink)
    padded = functional.pad(ink, (0, 1, 0, 1))
    right, below = padded[..., :-1, 1:], padded[..., 1:, :-1]
    change = _between(count, -0.8, 1) * strength
    ink = ink.lerp(ink.maximum(right).maximum(below), change.clamp(min=0))
    ink = ink.lerp(ink.minimum(right).minimum(below), (-change).clamp(min=0))
    ink = ink / ink.amax((2, 3), keepdim=True).clamp(min=0.3)
    edge = _between(count, 0, 0.25)
    return ((ink - edge) / (1 - 2.2 * edge)).clamp(0, 1)


def _soil(ink: Tensor, strength: float) -> Tensor:
    """Uneven ink, grain and now and then a ruled line."""
    count, _, height, width = ink.shape
    fields = _field(count, 2, height, width, 3)
    fading = fields[:, :1].clamp(min=0) * _between(count, -0.2, 0.45).clamp(min=0)
    grain = fields[:, 1:].clamp(min=0) * _between(count, -0.2, 0.2).clamp(min=0)
    ink = ink * (1 - strength * fading).clamp(min=0) * (1 - strength * _between(count, 0, 0.25))
    row = _between(count, 0.6, 1) * height + _between(count, -0.02, 0.02) * torch.arange(width)
    rule = (1 - (torch.arange(height).view(-1, 1) - row).abs()).clamp(min=0)
    ruled = (_between(count, 0, 1) < strength * _RULED) * _between(count, 0.2, 0.8)
    return (ink + strength * grain).maximum(rule * ruled).clamp(max=1)


def _between(count: int, low: float, high: float) -> Tensor:
    return torch.empty(count, 1, 1, 1).uniform_(low, high)


def _field(count: int, channels: int, height: int, width: int, knot: int) -> Tensor:
    """Smooth noise."""
    knots = torch.randn(count, channels, height // knot + 2, width // knot + 2)
    field: Tensor = functional.interpolate(knots, (height, width), mode="bilinear")
    return field
