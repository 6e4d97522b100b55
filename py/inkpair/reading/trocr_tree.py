"""Ask TrOCR about many readings of several lines in few calls.

A call of the decoder costs about as much as ten tokens in it, and far more on a GPU. So each
line's search is a generator that yields when it needs an answer, and one call serves them all.
"""

from collections.abc import Generator, Iterable, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np

from inkpair.engines import Session, Tensor
from inkpair.reading.trocr_tokens import END, Tokens

Result = TypeVar("Result")
Search = Generator[None, None, Result]

LONGEST = 90
"""Tokens in a reading. The exported decoder has positions for a few more."""
_STEP = 6
"""Openings. A search that wants no more than this is still reading, and will soon ask again."""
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
        self.is_stepping = False

    def visit(self, readings: Iterable[Tokens], guesses: Iterable[Tokens] = ()) -> Search[None]:
        """Learn the scores of `readings`, and what may follow. `guesses` ride along if we ask."""
        for reading in readings:
            self._want(reading)
        if self.wanted:
            for guess in guesses:
                self._want(guess[:LONGEST])
            self.is_stepping = len(self.wanted) <= _STEP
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
            if line not in results and not trees[line].wanted:
                try:
                    next(search)
                except StopIteration as stop:
                    results[line] = stop.value
        if len(results) == len(searches):
            return [results[line] for line in range(len(searches))]
        cached += await _answer(session, trees, cached)


async def _answer(session: Session, trees: Sequence[Tree], cached: int) -> int:
    """Make one call, and return how many entries that added to the cache."""
    width = _width(trees)
    inputs = _pose(trees, cached, width)
    likeliest, *chances = await session.run(
        "trocr-decoder", inputs, ["likeliest", "likeliest_chances", "asked_chances"]
    )
    tokens = np.concatenate([likeliest, inputs["asked"]], axis=2).tolist()
    scores = np.log(np.concatenate(chances, axis=2).clip(_LEAST_CHANCE)).tolist()
    for line, tree in enumerate(trees):
        for row, opening in enumerate(list(tree.wanted)[:width]):
            answers = dict(zip(tokens[line][row], scores[line][row], strict=True))
            tree.after[opening] = answers | tree.after.get(opening, {})
            del tree.wanted[opening]
    return width


def _width(trees: Sequence[Tree]) -> int:
    """Every line pays for the widest. So while any is still reading, long lists go in slices."""
    stepping = [tree for tree in trees if tree.wanted and tree.is_stepping]
    return max(len(tree.wanted) for tree in stepping or trees)


def _pose(trees: Sequence[Tree], cached: int, width: int) -> dict[str, Tensor]:
    shape = len(trees), width
    most_asked = max(1, *(len(asked) for tree in trees for asked in tree.wanted.values()))
    tokens, positions = np.full(shape, END, np.int32), np.zeros(shape, np.int32)
    asked = np.full((*shape, most_asked), END, np.int32)
    mask = np.full((len(trees), 1, width, cached + width), _UNSEEN, np.float32)
    mask[:, 0, range(width), range(cached, cached + width)] = 0
    for line, tree in enumerate(trees):
        for row, (opening, followers) in enumerate(islice(tree.wanted.items(), width)):
            tokens[line, row], positions[line, row] = (END, *opening)[-1], len(opening)
            asked[line, row, : len(followers)] = sorted(followers)
            mask[line, 0, row, [tree.slots[opening[:depth]] for depth in range(len(opening))]] = 0
            tree.slots.setdefault(opening, cached + row)
    return {"tokens": tokens, "positions": positions, "asked": asked, "mask": mask}
