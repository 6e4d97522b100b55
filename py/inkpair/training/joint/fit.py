"""Fit the judge to lines that both readers were heard on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from inkpair.document import text_of
from inkpair.reading.joint import Judge
from inkpair.reading.joint_clues import Clues, hand_of, option_clues, setting_of
from inkpair.reading.joint_hearing import Hearing
from inkpair.reading.joint_rules import fair_options
from inkpair.training.words.exam_lines import without_marker
from inkpair.training.words.scoring import mark_words

Floats = NDArray[np.float64]

_SHRINKAGE = 3.0
"""The precision of the normal prior on each weight."""
_SETTING_SHRINKAGE = 20.0
"""Firmer, since a setting varies by writer and there are few writers."""
_NEWTON_STEPS = 12
_DECIMALS = 3


@dataclass(frozen=True, slots=True)
class Heard:
    hearing: Hearing
    truth: str
    opens: bool

    def edits(self, texts: Sequence[str]) -> int:
        text = " ".join(filter(None, texts))
        return Levenshtein.distance(
            without_marker(text, self.truth) if self.opens else text, self.truth
        )


@dataclass(frozen=True, slots=True)
class Choice:
    setting: Clues
    options: list[Clues]
    best: list[bool]


def fit_judge(hands: Sequence[Sequence[Heard]]) -> Judge:
    judge = Judge(fit_choice([choice for lines in hands for choice in choices_in(lines)]), {})
    verdicts = [verdict for lines in hands for verdict in _verdicts(lines, judge)]
    return replace(judge, confidence=fit_choice(verdicts)["always"])


def choices_in(lines: Sequence[Heard]) -> Iterator[Choice]:
    hand = hand_of(line.hearing for line in lines)
    for line in lines:
        setting = setting_of(line.hearing, hand)
        fairness = fair_options(line.hearing, hand)
        for stretch, fair, edits in zip(
            line.hearing.stretches, fairness, _edits(line), strict=True
        ):
            allowed = np.flatnonzero(fair)
            if len({edits[at] for at in allowed}) > 1:
                clues, least = option_clues(stretch, hand), min(edits[at] for at in allowed)
                yield Choice(
                    setting, [clues[at] for at in allowed], [edits[at] == least for at in allowed]
                )


def _edits(line: Heard) -> list[list[int]]:
    """The line's errors with each option of each stretch, the other stretches at their best."""
    texts = [text_of(stretch.draft) for stretch in line.hearing.stretches]
    table: list[list[int]] = [[] for _ in texts]
    for index, stretch in 2 * list(enumerate(line.hearing.stretches)):
        if stretch.options:
            before, after = texts[:index], texts[index + 1 :]
            table[index] = [line.edits([*before, each.text, *after]) for each in stretch.options]
            texts[index] = stretch.options[int(np.argmin(table[index]))].text
    return table


def _verdicts(lines: Sequence[Heard], judge: Judge) -> Iterator[Choice]:
    """Logistic regression is a choice between a word's clues and none."""
    hand = hand_of(line.hearing for line in lines)
    for line in lines:
        clues = dict(judge.weigh(line.hearing, hand))
        words = list(clues)
        if line.opens:
            words = words[len(words) - len(without_marker(text_of(words), line.truth).split()) :]
        for marked in mark_words(words, line.truth):
            yield Choice({"always": 1}, [clues[marked.word], {}], [marked.right, not marked.right])


def fit_choice(choices: Sequence[Choice]) -> dict[str, Clues]:
    """Conditional logit by Newton's method, raising the chance of the best options together."""
    parts = list(choices[0].setting)
    names = sorted({name for choice in choices for clues in choice.options for name in clues})
    rows = np.concatenate([_rows(choice, names) for choice in choices])
    groups = np.repeat(np.arange(len(choices)), [len(choice.best) for choice in choices])
    firsts = np.flatnonzero(np.diff(groups, prepend=-1))
    best = np.concatenate([choice.best for choice in choices])
    prior = np.repeat([_SHRINKAGE] + [_SETTING_SHRINKAGE] * (len(parts) - 1), len(names))
    weights = np.zeros(len(prior))
    for _ in range(_NEWTON_STEPS):
        scores = rows @ weights
        chances = _softmax(scores, groups, firsts)
        wanted = _softmax(np.where(best, scores, -np.inf), groups, firsts)
        centred = rows - np.add.reduceat(chances[:, None] * rows, firsts)[groups]
        curvature = (centred.T * chances) @ centred + np.diag(prior)
        weights += np.linalg.solve(curvature, (wanted - chances) @ rows - prior * weights)
    table = weights.round(_DECIMALS).reshape(len(parts), -1).tolist()
    return {
        part: dict(zip(names, row, strict=True)) for part, row in zip(parts, table, strict=True)
    }


def _rows(choice: Choice, names: Sequence[str]) -> Floats:
    clues = np.array([[each.get(name, 0) for name in names] for each in choice.options], float)
    return np.hstack([factor * clues for factor in choice.setting.values()])


def _softmax(scores: Floats, groups: NDArray[np.intp], firsts: NDArray[np.intp]) -> Floats:
    weights = np.exp(scores - np.maximum.reduceat(scores, firsts)[groups])
    chances: Floats = weights / np.add.reduceat(weights, firsts)[groups]
    return chances
