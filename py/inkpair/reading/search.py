"""CTC prefix beam search over a stretch of frames, guided by the language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inkpair.language.line_model import Context, LineModel

LANGUAGE_WEIGHT = 0.65
"""The power to which the language's probabilities are raised beside the ink's."""
CHARACTER_BONUS = 3.5
"""Offsets what the language charges for any character, which would favour dropping them."""
BEAM_WIDTH = 16
BEAM_DEPTH = 1e-4
"""A reading this much less likely than the best is dropped."""


class Frame(NamedTuple):
    at: int
    blank: float
    """The probability of no new character; 0 if it is not worth trying."""
    characters: list[tuple[str, float]]
    """Those that are worth trying, with their probabilities."""


@dataclass(slots=True)
class Reading:
    text: str
    """It never starts with a space, nor has two in a row."""
    frames: tuple[int, ...]
    """Where each character of the text is first seen."""
    context: Context
    language: float
    """The weight that the language gave the last character."""
    closed: float = 0.0
    """The weight of the paths that spell the text and end in a blank."""
    open: float = 0.0
    """And of those that end in its last character, which the next frame may prolong."""

    @property
    def weight(self) -> float:
        return self.closed + self.open


def search(
    frames: Sequence[Frame], model: LineModel, context: Context, following: str
) -> list[Reading]:
    """The likeliest readings, best first, with weights that sum to 1.

    Each is empty or ends in a space. `context` is that after the space before the frames,
    and `following` is the next word.
    """
    beam = [Reading("", (), context, 1.0, closed=1.0)]
    for frame in frames:
        if frame.characters:
            beam = _prune(_advance(beam, frame, model))
        else:
            for reading in beam:
                reading.closed, reading.open = reading.weight, 0.0
    beam = _advance(beam, Frame(frames[-1].at, 0.0, [(" ", 1.0)]), model)
    for reading in beam:
        gain = model.gain_before(reading.context, following) ** LANGUAGE_WEIGHT
        reading.closed, reading.open = reading.weight * gain, 0.0
    return _prune(beam)


def _advance(beam: list[Reading], frame: Frame, model: LineModel) -> list[Reading]:
    before = [(reading, reading.closed, reading.open) for reading in beam]
    readings = {reading.text: reading for reading in beam}
    for reading in beam:
        reading.closed, reading.open = (reading.closed + reading.open) * frame.blank, 0.0
    for reading, closed, opened in before:
        last = reading.text[-1:] or " "
        for character, chance in frame.characters:
            if character != last:
                paths = closed + opened
            elif character == " ":
                reading.open += (closed + opened) * chance
                continue
            else:
                reading.open += opened * chance
                paths = closed
            if paths * chance < BEAM_DEPTH:
                continue
            text = reading.text + character
            if (longer := readings.get(text)) is None:
                context, language = model.extend(reading.context, character)
                weight = language**LANGUAGE_WEIGHT * CHARACTER_BONUS
                longer = Reading(text, (*reading.frames, frame.at), context, weight)
                readings[text] = longer
            longer.open += paths * chance * longer.language
    return list(readings.values())


def _prune(readings: list[Reading]) -> list[Reading]:
    """Keep the best, and rescale them so that no length of line can underflow."""
    readings.sort(key=lambda reading: reading.closed + reading.open, reverse=True)
    least = readings[0].weight * BEAM_DEPTH
    kept = [reading for reading in readings[:BEAM_WIDTH] if reading.closed + reading.open > least]
    total = sum([reading.closed + reading.open for reading in kept])
    for reading in kept:
        reading.closed /= total
        reading.open /= total
    return kept
