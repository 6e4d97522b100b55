"""Turning a measure into a feature."""

from collections.abc import Mapping


def grade(value: float, names: Mapping[float, str]) -> str:
    """The name of the first limit that the value is below. The last limit is infinity."""
    return next(name for limit, name in names.items() if value < limit)
