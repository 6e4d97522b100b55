"""Features of a line against what its writer does at the other questions.

They rest on a first, local tagging of the script, never on true labels.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist, inf, log
from statistics import fmean, median

import numpy as np

from inkpair.numbering.sequence import Numbered, Step, follow_numbers
from inkpair.tagging.chain import Scores
from inkpair.tagging.facts import Facts, Hue
from inkpair.tagging.scale import grade
from inkpair.tagging.wording import ASKS, kind_of_number

_LEAST_CHANCE = 0.02
"""A line with no number, and less chance than this of opening a pair, is no candidate."""
_LONGEST_QUESTION = 12
_TRUST = 0.8
"""The first tagging is too sure of itself, so its log odds are scaled by this."""
_ASKING = ASKS | {"most in its list have a further cell"}
_ENDS_OF_QUESTION = {
    f"the line before {name}"
    for name in ("ends with a question mark", "ends with a full stop", "stops well short")
}
_ANSWERS_ONLY = "this script has answers only"
_WRITES = {
    0.2: _ANSWERS_ONLY,
    0.45: "this script may have questions",
    inf: "this script has questions",
}
_LEAD_IN = {4: "just", 9: "a little", inf: "long"}
_PLACE = {2: "second", 3: "third", 5: "fourth or fifth", inf: "later"}
_WHOSE_INK = {-0.3: "the questions'", 0.3: "neither", inf: "the answers'"}
_SIDE = {0: "comes before", 1: "is", inf: "comes after"}
_SHIFT = {-0.7: "further out than", 0.7: "level with", inf: "further in than"}
_STEPS: dict[Step, str] = {
    "first": "is the script's first",
    "next": "is the next in turn",
    "next part": "is the next sub-part",
    "first part": "is a first sub-part",
    "skip": "skips a few",
    "repeat": "repeats the last",
    "restart": "starts the count again",
    "jump": "is out of turn",
}


@dataclass(frozen=True, slots=True)
class _Habits:
    writes: str
    """Whether the script holds its questions, or only their answers."""
    marks_answers: bool
    question_hue: Hue
    answer_hue: Hue


def habit_features(
    lines: Sequence[Facts], local: Sequence[Sequence[str]], marginals: Scores
) -> list[list[str]]:
    if not lines:
        return []
    chain = _follow_openers(lines, marginals)
    starts = [numbered.line for numbered in chain]
    blocks = [range(*ends) for ends in pairwise([*starts, len(lines)])]
    habits = _habits(lines, local, blocks, marginals)
    features = [[*_ink(line, habits), habits.writes] for line in lines]
    for index in range(starts[0] if starts else len(lines)):
        where = grade(starts[0] - index if starts else 99, _LEAD_IN)
        features[index].append(f"comes {where} before the first pair, and {habits.writes}")
    for place, block in enumerate(blocks):
        others = [lines[start] for start in starts[max(0, place - 3) : place + 4]]
        features[block[0]] += _opener(chain, place, habits)
        for index, found in zip(block[1:], _inside(lines, local, block, habits), strict=True):
            features[index] += found
        for index in block:
            features[index] += _likeness(lines[index], others, index == block[0])
    return features


def _follow_openers(lines: Sequence[Facts], marginals: Scores) -> list[Numbered]:
    """A line opens a pair if it begins a question, or an answer with no question before it."""
    begins_question, in_question, begins_answer, _, other = marginals.T
    candidates, asking = [], 0.0
    for index, line in enumerate(lines):
        chance = begins_question[index] + begins_answer[index] * (1 - asking)
        asking = begins_question[index] + in_question[index] + other[index] * asking
        if chance > _LEAST_CHANCE or (line.readings and chance > 1e-4):
            odds = _TRUST * min(5, log(chance / max(1e-3, 1 - chance)))
            candidates.append(line.as_candidate(index, odds))
    return follow_numbers(candidates)


def _is_answer_marker(line: Facts) -> bool:
    marker = line.marker
    in_margin = (marker.arrow or marker.is_capital_a) and line.indent < -0.4
    return marker.role == "answer" or in_margin


def _habits(
    lines: Sequence[Facts],
    local: Sequence[Sequence[str]],
    blocks: Sequence[range],
    marginals: Scores,
) -> _Habits:
    marked = [
        any(_is_answer_marker(lines[i]) for i in block[1:_LONGEST_QUESTION]) for block in blocks
    ]
    asked = [
        (marginals[block[0], 0] + (mark or any(_ASKING.intersection(local[i]) for i in block[:2])))
        / 2
        for block, mark in zip(blocks, marked, strict=True)
        if lines[block[0]].body or len(block) > 1
    ]
    writes = grade(fmean(asked or [0]), _WRITES)
    hues = np.array([line.hue for line in lines])
    lengths = np.array([min(len(line.body), 30) for line in lines])
    question, answer = (
        np.average(hues, axis=0, weights=1e-6 + lengths * marginals[:, tag : tag + 2].sum(axis=1))
        for tag in (0, 2)
    )
    return _Habits(writes, fmean(marked or [0]) > 0.45, tuple(question), tuple(answer))


def _ink(line: Facts, habits: _Habits) -> Iterator[str]:
    apart = dist(habits.question_hue, habits.answer_hue)
    if apart > 0.07 and habits.writes != _ANSWERS_ONLY:
        nearer = dist(line.hue, habits.question_hue) - dist(line.hue, habits.answer_hue)
        whose = grade(nearer / apart, _WHOSE_INK)
        yield f"is {'clearly ' * (apart > 0.16)}in {whose} ink"


def _opener(chain: Sequence[Numbered], place: int, habits: _Habits) -> Iterator[str]:
    this = chain[place]
    yield f"fits the sequence of pairs, and {habits.writes}"
    if this.step is None:
        numbered = sum(other.reading is not None for other in chain) > len(chain) / 2
        yield "has no number, though other pairs do" if numbered else "has no number, like the rest"
        return
    yield f"its number {_STEPS[this.step]}"
    if "part" in this.step:
        kind = kind_of_number(this.number[-1])
        yield f"would be a sub-part marked by {kind}, and {habits.writes}"
    if this.reading is None:
        yield "stands where a number is missing"
    for following in chain[place + 1 : place + 2]:
        yield f"the next pair's number {_STEPS[following.step] if following.step else 'is missing'}"


def _inside(
    lines: Sequence[Facts], local: Sequence[Sequence[str]], block: range, habits: _Habits
) -> Iterator[list[str]]:
    """Where each later line of a pair stands against the signs of its answer's start."""
    head = block[:_LONGEST_QUESTION]
    marker = next((i for i in head[1:] if _is_answer_marker(lines[i])), None)
    asked = max((i for i in head[:6] if "ends with a question mark" in local[i]), default=None)
    count, breaks = 0, 0
    for index in block[1:]:
        broken = not lines[index].is_aside and not _ENDS_OF_QUESTION.isdisjoint(local[index])
        count, breaks = count + (not lines[index].is_aside), breaks + broken
        place = grade(count, _PLACE)
        found = [f"is its pair's {place} line, and {habits.writes}"]
        if marker is not None:
            found.append(f"{grade(index - marker, _SIDE)} its pair's answer marker")
        elif habits.marks_answers:
            found.append(f"is the {place} line of a pair that lacks the usual answer marker")
        if marker is None and habits.writes != _ANSWERS_ONLY:
            side = grade(breaks - 1 + (breaks > 0 and not broken), _SIDE)
            found.append(f"{side} the line after its pair's first break")
            if asked is not None:
                side = grade(index - asked - 1, _SIDE)
                found.append(f"{side} the line after its pair's question mark")
        if lines[index].readings:
            found.append("has a number outside the sequence of pairs")
        yield found


def _in_margin(line: Facts) -> bool:
    return line.line.margin is not None and line.offset < -0.4


def _likeness(line: Facts, openers: Sequence[Facts], opens: bool) -> Iterator[str]:
    others = [other for other in openers if other is not line]
    if not others or not (opens or line.readings or line.indent < -0.4):
        return
    if any(map(_in_margin, others)) and line.line.margin is not None:
        yield f"{'starts in' if _in_margin(line) else 'misses'} the margin that other pairs use"
    if line.marker.style:
        same = any(other.marker.style == line.marker.style for other in others)
        yield f"is numbered {'like' if same else 'unlike'} the other pairs"
    shift = median(line.further_in(other) for other in others)
    yield f"starts {grade(shift, _SHIFT)} the other pairs"
