"""Fitting the CRF's weights with python-crfsuite."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pycrfsuite

from inkpair.document import TAGS, Page, Tag
from inkpair.tagging.chain import BOTH, Chain, Conjunctions, Scores
from inkpair.tagging.crf import Crf
from inkpair.tagging.facts import Facts, gather_facts
from inkpair.tagging.features import local_features
from inkpair.tagging.tagger import all_features
from inkpair.training.tagger.alignment import align_tags
from inkpair.training.tagger.cases import ReadCase
from inkpair.training.tagger.generator import generate_script
from inkpair.training.tagger.induction import Script, best_conjunctions

GENERATED_SCRIPTS = 1500
_SETTINGS = {
    "c2": 2.0,
    "feature.possible_states": True,
    "feature.possible_transitions": True,
}
_ITERATIONS = 70
_HIDDEN = 0.1
"""The share of features that training does not see on each line."""
_CONJUNCTIONS = 500
DECISIVE = {
    'starts with "Q"',
    "starts with a question word",
    "ends with a question mark",
    "is handwriting after print",
    "is print after handwriting",
    "lies in a drawing",
    "starts with ink that was not read",
    "is only the marks on offer",
    "is numbered in the margin",
    "is a cell beside a numbered one",
    "is numbered, with a cell beside it",
    "is its pair's answer marker",
    "comes after its pair's answer marker",
    "its list runs through the whole script",
    "nothing in its list looks like a question",
}
"""Cues that mean the same to every writer, so a few examples may give them a great weight."""
_INCIDENTAL = re.compile(
    r"has \w+ words|has (two|a label)|starts with a (small|capital)|was read"
    r"|is (written|in title|numbered in)|the line after"
)
"""Cues in which generated text is least like real text."""
_UNCALIBRATED = np.array([-1.0, 0.6, 0.6, -0.5])
"""For training with too few labelled pairs to calibrate on."""


@dataclass(frozen=True, slots=True)
class Example:
    lines: Sequence[Facts]
    local: Sequence[Sequence[str]]
    tags: Sequence[Tag]


@cache
def generated_examples(count: int = GENERATED_SCRIPTS) -> list[Example]:
    return [_example(*generate_script(seed)) for seed in range(count)]


def labelled_example(read: ReadCase) -> Example:
    return _example(read.pages, align_tags(gather_facts(read.pages), read.case))


def _example(pages: Sequence[Page], tags: Sequence[Tag]) -> Example:
    lines = gather_facts(pages)
    return Example(lines, local_features(lines), tags)


def fit_crf(examples: Sequence[Example], calibration: Scores = _UNCALIBRATED) -> Crf:
    tags = [example.tags for example in examples]
    local = [example.local for example in examples]
    glance = _fit_with_conjunctions(local, tags)
    # On its own training lines the glance is surer than it will ever be in use, unless hampered.
    features = [
        all_features(example.lines, example.local, glance.marginals(glance.score(hampered)))
        for example, hampered in zip(examples, _thinned(local, seed=1), strict=True)
    ]
    return Crf(glance, _fit_with_conjunctions(features, tags), calibration)


def _fit_with_conjunctions(features: Sequence[Script], tags: Sequence[Sequence[Tag]]) -> Chain:
    rough = fit_chain(features[::2], tags[::2], _ITERATIONS // 2)
    pairs = Conjunctions(best_conjunctions(rough, features, tags, _CONJUNCTIONS))
    extended = [[[*line, *pairs.holding(line)] for line in script] for script in features]
    chain = fit_chain(_thinned(extended, seed=0), tags)
    return replace(chain, weights=chain.weights * (1 - _HIDDEN))


def _thinned(features: Sequence[Script], seed: int) -> list[list[list[str]]]:
    """Hide features at random, so that no tag leans on a cue that a new writer may not give."""
    random = Random(seed).random
    return [
        [[name for name in line if random() > _HIDDEN] for line in script] for script in features
    ]


def fit_chain(
    features: Sequence[Script], tags: Sequence[Sequence[Tag]], iterations: int = _ITERATIONS
) -> Chain:
    with tempfile.TemporaryDirectory() as folder:
        return export_chain(train_crfsuite(features, tags, iterations, Path(folder) / "model"))


@cache
def _trust(name: str) -> float:
    """A feature's value in training. The greater it is, the less its weight is held back."""
    if BOTH in name:
        return 0.8
    if name == 'starts with "Ans"':
        return 8
    return 3 if name in DECISIVE else 0.5 if _INCIDENTAL.match(name) else 1


def weighed(script: Script) -> list[dict[str, float]]:
    return [{name: _trust(name) for name in line} for line in script]


def train_crfsuite(
    features: Sequence[Script], tags: Sequence[Sequence[Tag]], iterations: int, model: Path
) -> pycrfsuite.Tagger:
    trainer = pycrfsuite.Trainer(params=_SETTINGS | {"max_iterations": iterations}, verbose=False)
    for script, truth in zip(features, tags, strict=True):
        trainer.append(weighed(script), truth)
    trainer.train(str(model))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))
    return tagger


def export_chain(tagger: pycrfsuite.Tagger) -> Chain:
    dump = tagger.info()
    names = sorted({name for name, _ in dump.state_features})
    weights = [
        [_trust(name) * dump.state_features.get((name, tag), 0) for tag in TAGS] for name in names
    ]
    transitions = [[dump.transitions.get((last, tag), 0) for tag in TAGS] for last in TAGS]
    rows = {name: row for row, name in enumerate(names)}
    return Chain(rows, np.array(weights, float), np.array(transitions, float))
