"""Reading a line of handwriting with a small reader that takes words, or whole lines."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkpair.document import UNREAD, Language, Word
from inkpair.engines import Engines
from inkpair.reading.small.cutting import UNIT, Gap, LineInk
from inkpair.reading.small.decoding import Evidence
from inkpair.reading.small.dictionary import FILE, Dictionary, unpack_dictionary
from inkpair.reading.small.network import Network
from inkpair.reading.small.words import Spelling, spell_word

_NEVER, _ALWAYS = -3.5, 2.5
"""The odds of a gap, in nats, between which the words are read both joined and apart."""
_MOST_JOINED = 5
_GAP_WEIGHT = 2.0
"""Of a gap's odds, beside the scores of the words."""
_WIDEST_SPECK = 0.7
"""In track heights. Wider ink that spells nothing is marked as unread."""
_CLOSING = re.compile(r"[।,.?!:;)]+")


class Cut(NamedTuple):
    left: int
    right: int
    spelling: Spelling


@dataclass(frozen=True, slots=True)
class HandReader:
    network: Network
    dictionary: Dictionary | None = None

    async def read(self, ink: LineInk) -> list[Word]:
        if " " in self.network.description.alphabet:
            return await self._read_whole(ink)
        words = (_word(x.spelling, *ink.span(x.left, x.right)) for x in await self._cut(ink))
        return [
            word if word.text else replace(word, text=UNREAD, confidence=0)
            for word in words
            if word.text or (word.stop - word.start) * ink.width > _WIDEST_SPECK * UNIT
        ]

    async def _cut(self, ink: LineInk) -> list[Cut]:
        """Each gap in doubt is a space or not, as makes the likeliest line."""
        gaps = [Gap(0, 0), *(gap for gap in ink.gaps() if gap.odds > _NEVER), Gap(ink.width, 0)]
        spans = [
            (first, last)
            for last in range(1, len(gaps))
            for first in range(max(0, last - _MOST_JOINED), last)
            if all(gap.odds < _ALWAYS for gap in gaps[first + 1 : last])
        ]
        crops = (ink.crop(gaps[first].column, gaps[last].column) for first, last in spans)
        weighed = await asyncio.gather(*map(self.network.weigh, crops))
        best: dict[int, tuple[float, list[Cut]]] = {0: (0, [])}
        for (first, last), evidence in zip(spans, weighed, strict=True):
            cut = Cut(gaps[first].column, gaps[last].column, spell_word(evidence, self.dictionary))
            score = best[first][0] + cut.spelling.score + _GAP_WEIGHT * gaps[first].odds
            if last not in best or score > best[last][0]:
                best[last] = score, [*best[first][1], cut]
        return best[len(gaps) - 1][1]

    async def _read_whole(self, ink: LineInk) -> list[Word]:
        """The network marks the spaces. Its frames are spread evenly over the ink."""
        evidence = await self.network.weigh(ink.crop(0, ink.width))
        frames, alphabet = evidence.frames, evidence.alphabet
        spaces = np.flatnonzero(frames.argmax(axis=1) == 1 + alphabet.index(" "))
        places = np.linspace(*ink.span(0, ink.width), len(frames) + 1).tolist()
        letters = alphabet.replace(" ", "")
        words = []
        for before, after in pairwise([-1, *spaces.tolist(), len(frames)]):
            stretch = Evidence(frames[before + 1 : after], alphabet).within(letters)
            if (spelling := spell_word(stretch, self.dictionary)).text:
                words.append(_word(spelling, places[before + 1], places[after]))
        return words


async def open_hand_reader(engines: Engines, language: Language) -> HandReader | None:
    """A school's own reader comes before ours, and has the use of our dictionary."""
    in_hindi = language == "hi" and engines.offers("hindi")
    if not (in_hindi or engines.offers("own")):
        return None
    network = await Network.open("own" if engines.offers("own") else "hindi", engines)
    return HandReader(network, unpack_dictionary(await engines.load(FILE)) if in_hindi else None)


def attach_stops(words: Sequence[Word]) -> tuple[Word, ...]:
    """A danda stands well clear of its word on paper, and against it in text."""
    joined: list[Word] = []
    for word in words:
        if joined and _CLOSING.fullmatch(word.text):
            last = joined.pop()
            suggestions = tuple(other + word.text for other in last.suggestions)
            joined.append(
                replace(last, text=last.text + word.text, stop=word.stop, suggestions=suggestions)
            )
        else:
            joined.append(word)
    return tuple(joined)


def _word(spelling: Spelling, start: float, stop: float) -> Word:
    return Word(spelling.text, start, stop, spelling.confidence, spelling.suggestions)
