"""Fitting the CRF's weights with python-crfsuite."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pycrfsuite

from inkpair.document import TAGS, Page, Tag
from inkpair.tagging.chain import Chain, Scores
from inkpair.tagging.crf import Crf
from inkpair.tagging.facts import Facts, gather_facts
from inkpair.tagging.features import local_features
from inkpair.tagging.tagger import all_features
from inkpair.training.tagger.alignment import align_tags
from inkpair.training.tagger.cases import ReadCase
from inkpair.training.tagger.generator import generate_script

GENERATED_SCRIPTS = 900
_SETTINGS = {
    "c1": 0.05,
    "c2": 3.0,
    "max_iterations": 90,
    "feature.possible_states": True,
    "feature.possible_transitions": True,
}
_UNCALIBRATED = np.array([-1.0, 0.6, 0.6, -0.5])
"""For training with too few labelled pairs to calibrate on."""


@dataclass(frozen=True, slots=True)
class Example:
    lines: Sequence[Facts]
    local: Sequence[Sequence[str]]
    tags: Sequence[Tag]


def generated_examples(count: int = GENERATED_SCRIPTS) -> list[Example]:
    return [_example(*generate_script(seed)) for seed in range(count)]


def labelled_example(read: ReadCase) -> Example:
    return _example(read.pages, align_tags(gather_facts(read.pages), read.case))


def _example(pages: Sequence[Page], tags: Sequence[Tag]) -> Example:
    lines = gather_facts(pages)
    return Example(lines, local_features(lines), tags)


def fit_crf(examples: Sequence[Example], calibration: Scores = _UNCALIBRATED) -> Crf:
    tags = [example.tags for example in examples]
    glance = fit_chain([example.local for example in examples], tags)
    features = [all_features(example.lines, example.local, glance) for example in examples]
    return Crf(glance, fit_chain(features, tags), calibration)


def fit_chain(features: Sequence[Sequence[Sequence[str]]], tags: Sequence[Sequence[Tag]]) -> Chain:
    with tempfile.TemporaryDirectory() as folder:
        return export_chain(train_crfsuite(features, tags, Path(folder) / "model"))


def train_crfsuite(
    features: Sequence[Sequence[Sequence[str]]], tags: Sequence[Sequence[Tag]], model: Path
) -> pycrfsuite.Tagger:
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    for script, truth in zip(features, tags, strict=True):
        trainer.append(script, truth)
    trainer.train(str(model))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))
    return tagger


def export_chain(tagger: pycrfsuite.Tagger) -> Chain:
    dump = tagger.info()
    names = sorted({name for name, _ in dump.state_features})
    weights = [[dump.state_features.get((name, tag), 0) for tag in TAGS] for name in names]
    transitions = [[dump.transitions.get((last, tag), 0) for tag in TAGS] for last in TAGS]
    rows = {name: row for row, name in enumerate(names)}
    return Chain(rows, np.array(weights, float), np.array(transitions, float))
