"""TrOCR on its own: the only reader of handwriting where PP-OCR cannot be had."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import exp

import numpy as np
from rapidfuzz.distance import Levenshtein

from inkpair.document import Word
from inkpair.engines import Engines, Pixels
from inkpair.reading.trocr_ink import Ink, find_ink, split_ink, widest_gap
from inkpair.reading.trocr_input import copies_of, encoder_inputs, picture_of, rows_for
from inkpair.reading.trocr_tokens import END, Tokens, Vocabulary, load_vocabulary, loosen, tighten
from inkpair.reading.trocr_tree import LONGEST, Result, Search, Tree, run_searches

STRIP_HEIGHT = 96

_MOST_LETTERS = 7
"""For each height's worth of width. The most cramped hands reach five or six."""
_MARKERS = ("Ans", "Q.", *(f"Q{digit}" for digit in range(1, 10)))
_LEAST_MARKER_SCORE = -5.0
"""A log chance. TrOCR learnt from prose, where no line starts so: it reads "Ans." as "Mrs."."""
_LOOKAHEAD = 3
"""Tokens of a draft that are checked in one call. More are mostly wasted on its next slip."""


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    owners: tuple[int, ...]
    """For each character but the spaces, the index of the token that it came from."""
    tokens: Tokens
    """All that TrOCR wrote, of which the text may be only a part."""
    scores: tuple[float, ...]
    """The tokens' log chances."""
    discord: float = 0
    """The share of letters on which the copies of a short word differed."""

    def span(self, start: int, stop: int) -> slice:
        """The tokens of `text[start:stop]`. If that is empty, where they would go."""
        first, last = (len(self.text[:end].replace(" ", "")) for end in (start, stop))
        if first < last:
            return slice(self.owners[first], self.owners[last - 1] + 1)
        place = self.owners[first - 1] + 1 if first else 0
        return slice(place, place)

    def words(self) -> list[tuple[str, float]]:
        """Each word, with the chance that TrOCR gave it."""
        return [
            (word[0], exp(sum(self.scores[self.span(*word.span())])) * (1 - self.discord))
            for word in re.finditer(r"\S+", self.text)
        ]


async def read_strip(strip: Pixels, engines: Engines) -> tuple[Word, ...]:
    if (whole := find_ink(strip)) is None:
        return ()
    vocabulary = await load_vocabulary(engines)
    words: list[Word] = []

    def search(_: int, ink: Ink, tree: Tree) -> Search[Reading]:
        opening = () if words else (yield from _likely_marker(tree, vocabulary))
        return (yield from read_ink(ink, tree, vocabulary, opening=opening))

    for ink in split_ink(whole):
        (reading,) = await search_inks([ink], engines, search)
        words += place_words(reading, ink)
    return tuple(words)


async def search_inks(
    inks: Sequence[Ink], engines: Engines, search: Callable[[int, Ink, Tree], Search[Result]]
) -> list[Result]:
    """Encode `inks` as one batch, and run a search on each."""
    inputs = encoder_inputs([picture_of(ink) for ink in inks], max(map(rows_for, inks)))
    trees = [Tree() for _ in inks]
    searches = [search(index, ink, trees[index]) for index, ink in enumerate(inks)]
    async with engines.session("trocr") as session:
        await session.run("trocr-encoder", inputs, [])
        return await run_searches(session, trees, searches)


def _likely_marker(tree: Tree, vocabulary: Vocabulary) -> Search[Tokens]:
    markers = [vocabulary.encode(marker) for marker in _MARKERS]
    yield from tree.visit(marker[:1] for marker in markers)
    hopeful = [marker for marker in markers if tree.after[()][marker[0]] > _LEAST_MARKER_SCORE]
    yield from tree.visit(hopeful)
    best = max(hopeful, key=lambda marker: sum(tree.scores(marker)), default=())
    return best if sum(tree.scores(best)) > _LEAST_MARKER_SCORE else ()


def read_ink(
    ink: Ink, tree: Tree, vocabulary: Vocabulary, draft: str = "", opening: Tokens = ()
) -> Search[Reading]:
    """TrOCR's own reading, from `opening` on. Another reader's `draft` only speeds it up."""
    copies = copies_of(ink)
    most_letters = copies * _MOST_LETTERS * (ink.aspect + 0.5)
    tokens = yield from follow_likeliest(
        tree,
        opening,
        hint=vocabulary.encode(loosen(f"{draft} " * copies)),
        too_long=lambda tokens: len(vocabulary.decode(tokens)) >= most_letters,
    )
    reading = spell(tokens, tree, vocabulary)
    if copies > 1:
        reading = one_copy(reading, copies)
    if reading.text.endswith(".") and not ink.ends_in_dot:
        # TrOCR likes to close its sentences.
        reading = replace(reading, text=reading.text[:-1], owners=reading.owners[:-1])
    return replace(reading, text=tighten(reading.text))


def follow_likeliest(
    tree: Tree,
    tokens: Tokens = (),
    hint: Tokens = (),
    too_long: Callable[[Tokens], bool] = lambda _: False,
) -> Search[Tokens]:
    while tokens[-1:] != (END,) and len(tokens) < LONGEST and not too_long(tokens):
        yield from tree.visit([tokens], [tokens + _guess_next(tokens, hint)])
        tokens += (max(tree.after[tokens], key=tree.after[tokens].__getitem__),)
    return tokens


def _guess_next(tokens: Tokens, hint: Tokens) -> Tokens:
    """What follows the latest token in the hint, at the nearest place where it has it."""
    places = [place for place, token in enumerate((END, *hint)) if token == (END, *tokens)[-1]]
    place = min(places, key=lambda place: abs(place - len(tokens)), default=len(hint))
    return hint[place : place + _LOOKAHEAD]


def spell(tokens: Tokens, tree: Tree, vocabulary: Vocabulary) -> Reading:
    owners: list[int] = []
    for index in range(len(tokens)):
        letters = len("".join(vocabulary.decode(tokens[: index + 1]).split()))
        owners += [index] * (letters - len(owners))
    text = " ".join(vocabulary.decode(tokens).split())
    return Reading(text, tuple(owners), tokens, tuple(tree.scores(tokens)))


def one_copy(reading: Reading, copies: int) -> Reading:
    """The stretch that, repeated, is most like the whole."""
    places = [index for index, letter in enumerate(reading.text) if letter != " "]
    letters = reading.text.replace(" ", "")
    if not letters:
        return reading
    about = len(letters) // copies

    def misfit(span: tuple[int, int]) -> tuple[int, bool, float]:
        start, stop = span
        edits = Levenshtein.distance(letters[start:stop] * copies, letters)
        cuts_a_word = start > 0 and reading.text[places[start] - 1] != " "
        return edits, cuts_a_word or not letters[start].isalnum(), start

    spans = [
        (start, start + length)
        for length in range(max(1, about - 2), about + 3)
        for start in range(len(letters) - length + 1)
    ]
    start, stop = min(spans, key=misfit)
    return replace(
        reading,
        text=reading.text[places[start] : places[stop - 1] + 1],
        owners=reading.owners[start:stop],
        discord=min(1, misfit((start, stop))[0] / len(letters)),
    )


def place_words(reading: Reading, ink: Ink) -> list[Word]:
    """TrOCR gives no positions, so share the ink out by letters, and cut it at nearby gaps."""
    words = reading.words()
    if not words:
        return []
    ends = np.cumsum([len(text) + 1 for text, _ in words])
    width, reach = len(ink.inked), 0.8 * len(ink.pixels)
    cuts = sorted(widest_gap(ink.inked, end / ends[-1] * width, reach) for end in ends[:-1])
    places = [ink.place(column) for column in (0, *cuts, width)]
    return [
        Word(text, start, stop, chance)
        for (text, chance), (start, stop) in zip(words, pairwise(places), strict=True)
    ]
