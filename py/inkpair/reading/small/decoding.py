"""From a CTC network's output to texts: how likely given ones are, and which are likeliest."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray

Logs = NDArray[np.float64]
"""Natural logarithms of probabilities."""

IMPOSSIBLE = -1e4
"""Stands for the logarithm of zero, which sums and JSON cannot hold."""
_BEAM_WIDTH = 24
_BEAM_DEPTH = 1e-5
"""A reading this much less likely than the best is dropped."""
_WORTH_TRYING = 5e-4
"""A class is tried at a frame if it has this much of the probability of the likeliest."""


@dataclass(frozen=True, slots=True)
class Evidence:
    frames: NDArray[np.float32]
    """Log probabilities of shape (frames, 1 + len(alphabet)). Class 0 is the blank."""
    alphabet: str

    @classmethod
    def of_nothing(cls, alphabet: str) -> Self:
        return cls(np.array([[0] + [IMPOSSIBLE] * len(alphabet)], np.float32), alphabet)

    def within(self, allowed: Container[str]) -> "Evidence":
        """Without the other characters. What is left is not rescaled."""
        kept = [at for at, character in enumerate(self.alphabet) if character in allowed]
        alphabet = "".join(self.alphabet[at] for at in kept)
        return Evidence(self.frames[:, [0, *(at + 1 for at in kept)]], alphabet)

    def ignoring(self, characters: str) -> "Evidence":
        """With these characters taken for blanks."""
        merged = [0, *(at + 1 for at, each in enumerate(self.alphabet) if each in characters)]
        frames = self.frames.copy()
        frames[:, 0] = np.logaddexp.reduce(frames[:, merged], axis=1)
        return Evidence(frames, self.alphabet).within(set(self.alphabet) - set(characters))

    def log_total(self) -> float:
        """The probability of all texts together, which is below 1 after `within`."""
        return float(np.logaddexp.reduce(self.frames, axis=1).sum())

    def log_likelihoods(self, texts: Sequence[str]) -> Logs:
        """CTC's forward algorithm, on all the texts at once."""
        lengths = np.array([len(text) for text in texts], np.intp)
        # Blanks lie around each character. One that the alphabet lacks takes the added class, -1.
        states = np.zeros((len(texts), 2 * lengths.max(initial=0) + 1), np.intp)
        for row, text in zip(states, texts, strict=True):
            row[1 : 2 * len(text) : 2] = [self.alphabet.find(each) + 1 or -1 for each in text]
        frames = np.pad(self.frames, ((0, 0), (0, 1)), constant_values=IMPOSSIBLE)
        no_skip = np.where(states == np.roll(states, 2, axis=1), IMPOSSIBLE, 0)
        paths = np.full((len(texts), 2 + states.shape[1]), IMPOSSIBLE)
        paths[:, 2] = 0
        for frame in frames:
            arriving = np.logaddexp(paths[:, 1:-1], paths[:, :-2] + no_skip)
            paths[:, 2:] = np.logaddexp(paths[:, 2:], arriving) + frame[states]
        rows, last = np.arange(len(texts)), 2 + 2 * lengths
        ended: Logs = np.logaddexp(paths[rows, last], paths[rows, last - 1])
        return ended.clip(IMPOSSIBLE, 0)

    def best_path(self) -> str:
        """The likeliest class of each frame, with repeats and blanks dropped."""
        return "".join(self.alphabet[at - 1] for at, _ in groupby(self.frames.argmax(axis=1)) if at)

    def search(self, favour: Callable[[str], float] = lambda start: 1) -> list[str]:
        """Prefix beam search, best first. `favour` weighs the start of a text beside its ink."""
        favour = cache(favour)
        chances = np.exp(self.frames - self.frames.max(axis=1, keepdims=True), dtype=float)
        beam = {"": [1.0, 0.0]}
        for frame in chances:
            tried = np.flatnonzero(frame[1:] > _WORTH_TRYING).tolist()
            characters = [(self.alphabet[at], float(frame[at + 1])) for at in tried]
            beam = _prune(_advance(beam, float(frame[0]), characters), favour)
        return list(beam)


_Beam = dict[str, list[float]]
"""For each text, the weights of its paths that end in a blank and in its last character."""


def _advance(beam: _Beam, blank: float, characters: Sequence[tuple[str, float]]) -> _Beam:
    following: _Beam = defaultdict(lambda: [0.0, 0.0])
    for text, (closed, opened) in beam.items():
        following[text][0] += (closed + opened) * blank
        for character, chance in characters:
            if text.endswith(character):
                following[text][1] += opened * chance
                following[text + character][1] += closed * chance
            else:
                following[text + character][1] += (closed + opened) * chance
    return following


def _prune(beam: _Beam, favour: Callable[[str], float]) -> _Beam:
    """Keeps the best, rescaled so that no length of text can underflow."""
    weighed = ((sum(paths) * favour(text), text) for text, paths in beam.items())
    best = heapq.nlargest(_BEAM_WIDTH, weighed)
    scale, least = sum(beam[best[0][1]]), best[0][0] * _BEAM_DEPTH
    return {text: [p / scale for p in beam[text]] for weight, text in best if weight >= least}
