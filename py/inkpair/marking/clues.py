"""What speaks for each line of a script opening the answer to each question of the paper."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from inkpair.document import TAGS, Edits, LineId
from inkpair.marking.classroom import Paper
from inkpair.marking.paper import number_parts
from inkpair.marking.tables import plain
from inkpair.numbering.sequence import Number
from inkpair.results import Script
from inkpair.tagging.facts import Facts
from inkpair.tagging.tagger import Tagging

Grid = NDArray[np.float64]
"""Shape (lines, questions)."""

# All scores are in nats.
_SUREST_OPENING, _UNLIKELIEST_OPENING = 4.0, -8.0
_TEACHER = 100.0
_PLAIN_NUMBER = 1.5
_FULL_NUMBER = 4.0
"""A "7b" is seldom anything else, while a "7" may be a list's item or a teacher's mark."""
_HALF_NUMBER = 1.0
_OWN_NUMBERING = 1.5
_OTHER_NUMBER = -1.0
_NO_NUMBER = -2.0
"""Scaled by the share of the script's pairs that do have one."""
_WORDING = 6.0
"""For a line that, with the next, has all that is telling in a question's words."""
_WHOLE_QUESTION = 2.0
"""On top of that: a question written out in full outweighs a number read wrongly."""
_TELLING = 5.0
"""The weight of words at which a question counts as recognised in full."""
_TOPIC = 0.8
"""For each word in an answer that only its question has."""
_COPIED = 0.5
_STEM = 5
"""Letters. So "motivate" meets "motivation", and the end of a word may be misread."""
_COMMON = frozenset(
    word[:_STEM]
    for word in """the and for with from that this these those are was were has have its their
    does did can what why how who which when where explain describe define discuss give state
    name list write outline compare say your you about between into each any all not two three
    one should using use answer question following briefly example examples""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Clues:
    odds: list[float]
    """The tagger's log odds that each line opens a pair."""
    pairs: dict[int, Number]
    """The first line of each pair that the tagger found, and its number."""
    fit: Grid
    """For the line opening the answer to the question."""
    topic: Grid
    """For the line lying anywhere in that answer."""
    is_plain: NDArray[np.bool_]
    """Whether the question's number or wording stands there for anyone to see."""
    is_copy: NDArray[np.bool_]
    """Whether the line looks like the question written out."""
    answers_only: bool
    """Whether the paper has wording, and the script none of it."""


def gather_clues(
    tagging: Tagging, script: Script, edits: Edits, paper: Paper, printed: Mapping[LineId, str]
) -> Clues:
    lines = [
        line.reworded(edits.words[name]) if name in edits.words else line
        for name, line in zip(tagging.ids, tagging.facts, strict=True)
    ]
    places = {line: place for place, line in enumerate(tagging.ids)}
    opened = {
        places[LineId(pair.regions[0].page, pair.regions[0].line)]: pair
        for pair in script.pairs
        if "continues-missing-page" not in pair.flags
    }
    pairs = {line: number_parts(pair.number or "") for line, pair in opened.items()}
    read = {line: pairs[line] for line, x in opened.items() if "number-guessed" not in x.flags}
    numbered = _number_fit(lines, read, len(pairs), paper)
    questions = {question.number: place for place, question in enumerate(paper)}
    for name, number in printed.items():
        if number in questions:
            numbered[places[name], questions[number]] = _TEACHER
    wording, topic = _word_fit(lines, paper)
    asked = [line for line, pair in opened.items() if pair.question]
    copies = any(wording[line].max() >= _COPIED for line in asked)
    unlike = all(wording[line].max() < _COPIED / 2 for line in asked)
    worded = all(question.text for question in paper)
    return Clues(
        odds=_opening_odds(tagging, edits, pairs),
        pairs=pairs,
        fit=numbered + _WORDING * wording + _WHOLE_QUESTION * (wording > 0.9),
        topic=topic * np.array([tag != "O" for tag in tagging.tags])[:, None],
        is_plain=(numbered > _HALF_NUMBER) | (wording >= _COPIED),
        is_copy=(wording >= _COPIED) & (copies and 2 * len(asked) > len(opened)),
        answers_only=worded and unlike and 2 * len(asked) <= len(opened),
    )


def _opening_odds(tagging: Tagging, edits: Edits, pairs: dict[int, Number]) -> list[float]:
    """The start of an answer opens no pair if its own question comes just before it."""
    odds, before = [], "I-A"
    for line, (name, tag) in enumerate(zip(tagging.ids, tagging.tags, strict=True)):
        chances = dict(zip(TAGS, tagging.marginals[line].tolist(), strict=True))
        chance = chances["B-Q"] + chances["B-A"] * (before.endswith("A") or line in pairs)
        found = math.log(max(chance, 1e-9) / max(1 - chance, 1e-9))
        is_fixed = name in edits.tags or tagging.facts[line].line.given
        if is_fixed or (tag.startswith("B") and line not in pairs):
            odds.append(_TEACHER if line in pairs else -_TEACHER)
        else:
            odds.append(min(_SUREST_OPENING, max(_UNLIKELIEST_OPENING, found)))
        before = before if tag == "O" else tag
    return odds


def _number_fit(lines: Sequence[Facts], read: dict[int, Number], pairs: int, paper: Paper) -> Grid:
    meanings = _meanings(paper)
    unnumbered = _NO_NUMBER * sum(map(bool, read.values())) / max(1, pairs)
    fit = np.full((len(lines), len(paper)), unnumbered)
    for index, line in enumerate(lines):
        if line.readings:
            fit[index] = min(unnumbered, _OTHER_NUMBER)
        for reading in line.readings:
            for question, worth in meanings.get(reading.parts, ()):
                fit[index, question] = max(fit[index, question], worth - max(0, reading.cost))
    for index, number in read.items():
        for question, found in enumerate(paper):
            parts = number_parts(found.number)
            if number and number[: len(parts)] == parts:
                fit[index, question] = max(fit[index, question], _PLAIN_NUMBER) + _OWN_NUMBERING
    return fit


@lru_cache(maxsize=1)
def _meanings(paper: Paper) -> dict[Number, list[tuple[int, float]]]:
    """The questions that a written number may stand for: "b" for 2b, and "2" for 2a."""
    meanings: dict[Number, list[tuple[int, float]]] = defaultdict(list)
    for index, question in enumerate(paper):
        parts = number_parts(question.number)
        meanings[parts].append((index, _FULL_NUMBER if len(parts) > 1 else _PLAIN_NUMBER))
        for cut in range(1, len(parts)):
            meanings[parts[cut:]].append((index, _HALF_NUMBER))
            if set(parts[cut:]) <= {"a", "i", "1"}:
                meanings[parts[:cut]].append((index, _HALF_NUMBER))
    return meanings


def _word_fit(lines: Sequence[Facts], paper: Paper) -> tuple[Grid, Grid]:
    """The share of each question's words that open at each line, and the topic of each line."""
    weights, totals = _weights(paper)
    stems = [_stems(line.body) & weights.keys() for line in lines]
    wording, topic = np.zeros((2, len(lines), len(paper)))
    for index, own in enumerate(stems):
        if own:
            here = sum(weights[stem] for stem in own)
            after = stems[index + 1] - own if index + 1 < len(lines) else set()
            wording[index] = (here + 0.5 * (here > 0) * sum(weights[x] for x in after)) / totals
            topic[index] = here
    # A number on a line of its own opens the words on the next.
    bare = [index for index, line in enumerate(lines[:-1]) if not _stems(line.body)]
    wording[bare] = wording[[index + 1 for index in bare]]
    rarest = math.log(len(paper) + 1)
    return np.minimum(wording, 1), _TOPIC * np.minimum(topic / rarest, 1)


@lru_cache(maxsize=1)
def _weights(paper: Paper) -> tuple[dict[str, Grid], Grid]:
    """For each stem, its weight in every question: the more questions have it, the less."""
    stems = [_stems(question.text) for question in paper]
    counts = Counter(stem for found in stems for stem in found)
    weights = {
        stem: np.array([stem in found for found in stems]) * math.log((len(paper) + 1) / count)
        for stem, count in counts.items()
    }
    totals = sum(weights.values(), np.zeros(len(paper)))
    return weights, np.clip(totals, min(_TELLING, 3 * math.log(len(paper) + 1)), 2 * _TELLING)


@lru_cache(maxsize=8192)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in plain(text).split() if len(word) > 2) - _COMMON
