"""From the draft reader's evidence to words, with the language's help where the ink is in doubt."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkpair.document import Word
from inkpair.language.letters import letter_runs
from inkpair.language.line_model import Context, LineModel, line_model
from inkpair.reading.alphabet import ALPHABET, BLANK
from inkpair.reading.confidence import DOUBTFUL_WORD, Clues, confidences
from inkpair.reading.ctc import Evidence
from inkpair.reading.search import Frame, Reading, search

MOST_SUGGESTIONS = 3
FAINTEST = 1e-3
"""A character less likely than this in a frame is not tried there."""
FAINTEST_SPACE = 1e-4
MOST_CHOICES = 6
"""Of characters in a frame. Smudges offer dozens."""
SURE_SPACE = 0.98
SURE_LETTER = 0.97

_CLASSES = {character: index for index, character in enumerate(ALPHABET)}
_FLOORS = np.log(
    [FAINTEST_SPACE if each == " " else FAINTEST for each in ALPHABET], dtype=np.float32
)


@dataclass(frozen=True, slots=True)
class Found:
    """A word of the best reading, before its confidence is known."""

    text: str
    frames: tuple[int, ...]
    rivals: dict[str, float]
    """What the other readings have in its place, with their share of the probability."""


def read_words(evidence: Evidence, known_words: frozenset[str] = frozenset()) -> tuple[Word, ...]:
    """`known_words` comes from `inkpair.language.vocabulary.gather_known_words`."""
    model = line_model(known_words)
    found = find_words(evidence, model)
    return tuple(
        Word(
            text=word.text,
            start=max(0, word.frames[0] - 1) / len(evidence),
            stop=min(1, (word.frames[-1] + 2) / len(evidence)),
            confidence=confidence,
            suggestions=_suggestions(word) if confidence < DOUBTFUL_WORD else (),
        )
        for word, confidence in zip(
            found, confidences([clues_of(word, evidence, model) for word in found]), strict=True
        )
    )


def find_words(evidence: Evidence, model: LineModel) -> list[Found]:
    stretches = list(_stretches(_frames(evidence)))
    openings = [next(iter(letter_runs(_plain_text(frames)[:24])), "") for frames in stretches]
    found: list[Found] = []
    context = Context()
    for frames, following in zip(stretches, [*openings[1:], ""], strict=False):
        readings = search(frames, model, context, following)
        found += _words_of(readings)
        context = readings[0].context
    return found


def clues_of(word: Found, evidence: Evidence, model: LineModel) -> Clues:
    runs = letter_runs(word.text)
    return Clues(
        text=word.text,
        agreement=1 - sum(word.rivals.values()),
        inks=[
            math.exp(evidence[at, _CLASSES[character]])
            for at, character in zip(word.frames, word.text, strict=True)
        ],
        known=all(map(model.knows, runs)),
        cost=model.cost(word.text),
    )


def _frames(evidence: Evidence) -> list[Frame]:
    """What is worth trying in each frame, likeliest first."""
    ats, classes = np.nonzero(evidence > _FLOORS)
    chances = np.exp(evidence[ats, classes])
    order = np.lexsort((-chances, ats))
    blanks = [0.0] * len(evidence)
    characters: list[list[tuple[str, float]]] = [[] for _ in blanks]
    for at, index, chance in zip(
        *(each[order].tolist() for each in (ats, classes, chances)), strict=True
    ):
        if index == BLANK:
            blanks[at] = chance
        elif len(characters[at]) < MOST_CHOICES:
            characters[at].append((ALPHABET[index], chance))
    return list(map(Frame, range(len(evidence)), blanks, characters))


def _stretches(frames: Sequence[Frame]) -> Iterator[Sequence[Frame]]:
    """Cut a line at the spaces that are beyond doubt, so that each word has a beam to itself."""
    cuts = [0]
    no_space = 1.0
    for at, _, characters in frames:
        space = next((chance for character, chance in characters if character == " "), 0.0)
        no_space = no_space * (1 - space) if space > 0.1 else 1.0
        if no_space < 1 - SURE_SPACE:
            cuts.append(at + 1)
            no_space = 1.0
    return (frames[start:stop] for start, stop in pairwise([*cuts, len(frames)]) if stop > start)


def _plain_text(frames: Sequence[Frame]) -> str:
    best = [
        characters[0][0] if characters and characters[0][1] > blank else ""
        for _, blank, characters in frames
    ]
    return "".join(this for last, this in pairwise(["", *best]) if this != last)


def _words_of(readings: Sequence[Reading]) -> list[Found]:
    best, *others = readings
    found = []
    start = 0
    for text in best.text.split():
        stop = start + len(text)
        after = best.frames[start - 1] if start else -1
        before = best.frames[stop] if stop + 1 < len(best.text) else math.inf
        rivals: dict[str, float] = defaultdict(float)
        for other in others:
            if (rival := _text_between(other, after, before)) != text:
                rivals[rival] += other.weight
        found.append(Found(text, best.frames[start:stop], rivals))
        start = stop + 1
    return found


def _text_between(reading: Reading, after: float, before: float) -> str:
    pairs = zip(reading.text, reading.frames, strict=True)
    return "".join([character for character, at in pairs if after < at <= before]).strip()


def _suggestions(word: Found) -> tuple[str, ...]:
    ranked = sorted(filter(None, word.rivals), key=word.rivals.__getitem__, reverse=True)
    return tuple(ranked[:MOST_SUGGESTIONS])
