"""Ask TrOCR about many readings of several lines in few calls.

A call of the decoder costs about as much as ten tokens in it, and far more on a GPU. So each
line's search is a generator that yields when it needs an answer, and one call serves them all.
"""

from collections.abc import Generator, Iterable, Sequence
from typing import TypeVar

import numpy as np

from inkpair.engines import Session, Tensor
from inkpair.reading.trocr_tokens import END, Tokens

Result = TypeVar("Result")
Search = Generator[None, None, Result]

LONGEST = 90
"""Tokens in a reading. The exported decoder has positions for a few more."""
_UNSEEN = -1e9
_LEAST_CHANCE = 1e-30


class Tree:
    """What TrOCR has said about one line: the log chances of tokens after each opening tried."""

    def __init__(self) -> None:
        self.after: dict[Tokens, dict[int, float]] = {}
        self.slots: dict[Tokens, int] = {}
        """Where in the decoder's cache each opening's last token lies."""
        self.wanted: dict[Tokens, set[int]] = {}
        """The openings for the next call, parents first, with the tokens to score after each."""

    def visit(self, readings: Iterable[Tokens], guesses: Iterable[Tokens] = ()) -> Search[None]:
        """Learn the scores of `readings`, and what may follow. `guesses` ride along if we ask."""
        for reading in readings:
            self._want(reading)
        if self.wanted:
            for guess in guesses:
                self._want(guess[:LONGEST])
            yield

    def scores(self, reading: Tokens) -> list[float]:
        return [self.after[reading[:depth]][token] for depth, token in enumerate(reading)]

    def _want(self, reading: Tokens) -> None:
        for depth, token in enumerate(reading):
            if token not in self.after.get(reading[:depth], ()):
                self.wanted.setdefault(reading[:depth], set()).add(token)
        if reading[-1:] != (END,) and reading not in self.after:
            self.wanted.setdefault(reading, set())


async def run_searches(
    session: Session, trees: Sequence[Tree], searches: Sequence[Search[Result]]
) -> list[Result]:
    """Run one search for each line that `session` has just encoded, in step."""
    results: dict[int, Result] = {}
    cached = 1
    while True:
        for line, search in enumerate(searches):
            if line not in results:
                try:
                    next(search)
                except StopIteration as stop:
                    results[line] = stop.value
        if len(results) == len(searches):
            return [results[line] for line in range(len(searches))]
        cached += await _answer(session, trees, cached)


async def _answer(session: Session, trees: Sequence[Tree], cached: int) -> int:
    """Answer all that is wanted, and return how many entries that added to the cache."""
    inputs = _pose(trees, cached)
    likeliest, *chances = await session.run(
        "trocr-decoder", inputs, ["likeliest", "likeliest_chances", "asked_chances"]
    )
    tokens = np.concatenate([likeliest, inputs["asked"]], axis=2).tolist()
    scores = np.log(np.concatenate(chances, axis=2).clip(_LEAST_CHANCE)).tolist()
    for line, tree in enumerate(trees):
        for row, opening in enumerate(tree.wanted):
            answers = dict(zip(tokens[line][row], scores[line][row], strict=True))
            tree.after[opening] = answers | tree.after.get(opening, {})
        tree.wanted.clear()
    return len(tokens[0])


def _pose(trees: Sequence[Tree], cached: int) -> dict[str, Tensor]:
    shape = len(trees), max(len(tree.wanted) for tree in trees)
    most_asked = max(1, *(len(asked) for tree in trees for asked in tree.wanted.values()))
    tokens, positions = np.full(shape, END, np.int32), np.zeros(shape, np.int32)
    asked = np.full((*shape, most_asked), END, np.int32)
    mask = np.full((shape[0], 1, shape[1], cached + shape[1]), _UNSEEN, np.float32)
    mask[:, 0, range(shape[1]), range(cached, cached + shape[1])] = 0
    for line, tree in enumerate(trees):
        for row, (opening, followers) in enumerate(tree.wanted.items()):
            tokens[line, row], positions[line, row] = (END, *opening)[-1], len(opening)
            asked[line, row, : len(followers)] = sorted(followers)
            mask[line, 0, row, [tree.slots[opening[:depth]] for depth in range(len(opening))]] = 0
            tree.slots.setdefault(opening, cached + row)
    return {"tokens": tokens, "positions": positions, "asked": asked, "mask": mask}
