"""TrOCR on its own: the only reader of handwriting where PP-OCR cannot be had."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import exp

import numpy as np
from rapidfuzz.distance import Levenshtein

from inkpair.document import Word
from inkpair.engines import Engines, Pixels
from inkpair.reading.trocr_ink import Ink, find_ink, widest_gap
from inkpair.reading.trocr_input import copies_of, encoder_inputs, picture_of, rows_for
from inkpair.reading.trocr_tokens import END, Tokens, Vocabulary, load_vocabulary, tighten
from inkpair.reading.trocr_tree import LONGEST, Result, Search, Tree, run_searches

STRIP_HEIGHT = 96

_MOST_LETTERS = 7
"""For each height's worth of width. The most cramped hands reach five or six."""


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    doubts: tuple[float, ...]
    """For each character but the spaces, its share of its token's negative log chance."""

    def words(self) -> list[tuple[str, float]]:
        """Each word, with the chance that TrOCR gave it."""
        texts = self.text.split()
        bounds = pairwise(accumulate(map(len, texts), initial=0))
        return [
            (text, exp(-sum(self.doubts[start:stop])))
            for text, (start, stop) in zip(texts, bounds, strict=True)
        ]


async def read_strip(strip: Pixels, engines: Engines) -> tuple[Word, ...]:
    vocabulary = await load_vocabulary(engines)
    words: list[Word] = []
    for ink in find_ink(strip):
        (reading,) = await search_inks(
            [ink], engines, lambda _, ink, tree: read_ink(ink, tree, vocabulary)
        )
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


def read_ink(ink: Ink, tree: Tree, vocabulary: Vocabulary) -> Search[Reading]:
    copies = copies_of(ink)
    most = round(copies * _MOST_LETTERS * (ink.aspect + 0.5))
    tokens = yield from follow_likeliest(tree, lambda path: len(vocabulary.decode(path)) > most)
    reading = spell(tokens, tree, vocabulary)
    if copies > 1:
        reading = one_copy(reading, copies)
    if reading.text.endswith(".") and not ink.ends_in_dot:
        # TrOCR likes to close its sentences.
        reading = Reading(reading.text[:-1].rstrip(), reading.doubts[:-1])
    return Reading(tighten(reading.text), reading.doubts)


def follow_likeliest(tree: Tree, too_long: Callable[[Tokens], bool]) -> Search[Tokens]:
    path: Tokens = ()
    while path[-1:] != (END,) and len(path) < LONGEST and not too_long(path):
        yield from tree.visit([path])
        scores = tree.after[path]
        path += (max(scores, key=scores.__getitem__),)
    return path


def spell(tokens: Tokens, tree: Tree, vocabulary: Vocabulary) -> Reading:
    doubts: list[float] = []
    for count, score in enumerate(tree.scores(tokens), 1):
        letters = len("".join(vocabulary.decode(tokens[:count]).split())) - len(doubts)
        doubts += [-score / max(1, letters)] * letters
    return Reading(" ".join(vocabulary.decode(tokens).split()), tuple(doubts))


def one_copy(reading: Reading, copies: int) -> Reading:
    """The stretch that, repeated, is most like the whole. Copies that differ add to its doubt."""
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
    discord = misfit((start, stop))[0] / len(letters)
    doubts = tuple(doubt + discord for doubt in reading.doubts[start:stop])
    return Reading(reading.text[places[start] : places[stop - 1] + 1], doubts)


def place_words(reading: Reading, ink: Ink) -> list[Word]:
    """TrOCR gives no positions, so share the ink out by letters, and cut it at nearby gaps."""
    words = reading.words()
    if not words:
        return []
    ends = np.cumsum([len(text) + 1 for text, _ in words])
    width, reach = len(ink.inked), 0.8 * len(ink.pixels)
    cuts = sorted(widest_gap(ink.inked, end / ends[-1] * width, reach) for end in ends[:-1])
    places = np.interp([0, *cuts, width], [0, width], [ink.start, ink.stop]).tolist()
    return [
        Word(text, start, stop, chance)
        for (text, chance), (start, stop) in zip(words, pairwise(places), strict=True)
    ]
