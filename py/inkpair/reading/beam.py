"""From the draft reader's evidence to words, with the language's help where the ink is in doubt."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkpair.document import Word
from inkpair.language.letters import letter_runs
from inkpair.language.line_model import NEW_LINE, LineModel, line_model
from inkpair.numbering.markers import find_marker
from inkpair.reading.alphabet import ALPHABET, BLANK
from inkpair.reading.confidence import DOUBTFUL_WORD, Clues, confidences
from inkpair.reading.ctc import Evidence
from inkpair.reading.joint_ink import loose_support
from inkpair.reading.search import Frame, Reading, search
from inkpair.reading.spelling import lead_to_stay

MOST_SUGGESTIONS = 3
FAINTEST = 3e-4
"""A character less likely than this in a frame is not tried there, so clear ink costs no search."""
MOST_CHOICES = 8
"""Of characters in a frame. Smudges offer dozens."""
SURE_SPACE = 0.98

_CLASSES = {character: index for index, character in enumerate(ALPHABET)}
_STOPS = ".,:;"


class Spelt(NamedTuple):
    text: str
    frames: tuple[int, ...]
    """Where each character is first seen."""


@dataclass(frozen=True, slots=True)
class Found:
    """A word of the line, before its confidence is known."""

    text: str
    frames: tuple[int, ...]
    rivals: dict[str, float]
    """What other readings have in its place, with their share of the probability."""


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
            suggestions=_suggestions(word, confidence, opens_line=word is found[0]),
        )
        for word, confidence in zip(
            found, confidences(gather_clues(found, evidence, model)), strict=True
        )
    )


def find_words(evidence: Evidence, model: LineModel) -> list[Found]:
    stretches = [(frames, _plain_reading(frames)) for frames in _stretches(_frames(evidence))]
    openings = [next(iter(letter_runs(plain.text)), "") for _, plain in stretches]
    found: list[Found] = []
    context = NEW_LINE
    for (frames, plain), following in zip(stretches, [*openings[1:], ""], strict=False):
        readings = search(frames, model, context, following)
        if plain.text.strip():
            # The language may choose among words, but may not wish one away.
            readings.sort(key=lambda reading: not reading.text)
        found += _words_of(readings, plain, evidence, model)
        context = readings[0].context
    return found


def gather_clues(found: Sequence[Found], evidence: Evidence, model: LineModel) -> list[Clues]:
    blurs = (-evidence.max(axis=1)).tolist()
    return [
        Clues(
            text=word.text,
            rivalry=sum(share for rival, share in word.rivals.items() if _differ(rival, word.text)),
            inks=_inks(word, evidence),
            blur=sum(blurs[max(0, word.frames[0] - 1) : word.frames[-1] + 2]),
            known=all(map(model.knows, letter_runs(word.text))),
            cost=model.cost(word.text),
        )
        for word in found
    ]


def _frames(evidence: Evidence) -> list[Frame]:
    """What is worth trying in each frame, likeliest first."""
    ats, classes = np.nonzero(evidence > math.log(FAINTEST))
    chances = np.exp(evidence[ats, classes])
    order = np.lexsort((-chances, ats))
    blanks = [0.0] * len(evidence)
    characters: list[list[tuple[str, float]]] = [[] for _ in blanks]
    for at, index, chance in zip(
        ats[order].tolist(), classes[order].tolist(), chances[order].tolist(), strict=True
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
        likeliest, chance = characters[0] if characters else ("", 0.0)
        no_space = no_space * (1 - chance) if likeliest == " " else 1.0
        if no_space < 1 - SURE_SPACE:
            cuts.append(at + 1)
            no_space = 1.0
    return (frames[start:stop] for start, stop in pairwise([*cuts, len(frames)]) if stop > start)


def _plain_reading(frames: Sequence[Frame]) -> Spelt:
    """What the ink alone says."""
    best = [
        (characters[0][0] if characters and characters[0][1] > blank else "", at)
        for at, blank, characters in frames
    ]
    new = [
        (this, at) for (last, _), (this, at) in pairwise([("", 0), *best]) if this not in ("", last)
    ]
    return Spelt("".join(character for character, _ in new), tuple(at for _, at in new))


def _words_of(
    readings: Sequence[Reading], plain: Spelt, evidence: Evidence, model: LineModel
) -> Iterator[Found]:
    for after, before in _word_places(readings[0]):
        shares: dict[str, float] = defaultdict(float)
        for reading in readings:
            shares[_between(reading, after, before).text] += reading.weight
        chosen, written = _between(readings[0], after, before), _between(plain, after, before)
        if written.text != chosen.text and _must_stay(written, chosen, evidence, model):
            chosen = written
        shares.pop(chosen.text, None)
        yield Found(chosen.text, chosen.frames, shares)


def _word_places(reading: Reading) -> Iterator[tuple[float, float]]:
    """The frames of the spaces on either side of each word."""
    spaces = [
        at for character, at in zip(reading.text, reading.frames, strict=True) if character == " "
    ]
    return pairwise([-1, *spaces[:-1], math.inf] if spaces else [])


def _between(reading: Reading | Spelt, after: float, before: float) -> Spelt:
    start, stop = bisect_right(reading.frames, after), bisect_right(reading.frames, before)
    text = reading.text[start:stop].lstrip()
    start, text = stop - len(text), text.rstrip()
    return Spelt(text, reading.frames[start : start + len(text)])


def _must_stay(written: Spelt, chosen: Spelt, evidence: Evidence, model: LineModel) -> bool:
    """Whether the search has improved on the writer's own spelling."""
    needed = lead_to_stay(written.text, chosen.text, model)
    if math.isinf(needed) or " " in written.text:
        return False
    frames = written.frames + chosen.frames
    ink = evidence[max(0, min(frames) - 1) : max(frames) + 2]
    as_written, as_chosen = loose_support(ink, [written.text, chosen.text])
    return bool(as_written - as_chosen > needed)


def _inks(word: Found, evidence: Evidence) -> list[float]:
    pairs = zip(word.frames, word.text, strict=True)
    return [evidence.item(at, _CLASSES[character]) for at, character in pairs]


def _suggestions(word: Found, confidence: float, *, opens_line: bool) -> tuple[str, ...]:
    """The likeliest rivals that differ from the word, and from each other, in more than case.

    A line's first word always offers those that are markers, for numbering to choose among.
    """
    rivals = sorted(word.rivals, key=word.rivals.__getitem__, reverse=True)
    if confidence >= DOUBTFUL_WORD:
        rivals = [rival for rival in rivals if opens_line and find_marker(rival).parts]
    kept = [word.text]
    for rival in rivals:
        if rival and all(_differ(rival, text) for text in kept):
            kept.append(rival)
    return tuple(kept[1 : MOST_SUGGESTIONS + 1])


def _differ(one: str, other: str) -> bool:
    return one.strip(_STOPS).lower() != other.strip(_STOPS).lower()
