"""Cross-validation over writers: each case is tagged by a CRF that never saw its writer."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from inkpair.training.tagger.cases import Case, ReadCase
from inkpair.training.tagger.fitting import Example, generated_examples, labelled_example

_Model = TypeVar("_Model")
_FOLDS = 4
_REAL_COPIES = 2
"""More would teach the CRF these few writers, and less of what all writers share."""


def training_set(cases: Sequence[ReadCase]) -> list[Example]:
    real = [labelled_example(read) for read in cases if read.case.may_train]
    return [*generated_examples(), *real * _REAL_COPIES]


def fit_folds(
    fit: Callable[[Sequence[Example]], _Model], cases: Sequence[ReadCase]
) -> Callable[[Case], _Model]:
    """Returns a way to look up, for any of the cases, the model that did without its writer."""
    by_kind = sorted(cases, key=lambda read: (read.case.kind, read.case.writer))
    writers = list(dict.fromkeys(read.case.writer for read in by_kind))
    folds = {writer: place % _FOLDS for place, writer in enumerate(writers)}
    rests = [[read for read in cases if folds[read.case.writer] != fold] for fold in range(_FOLDS)]
    with ProcessPoolExecutor() as pool:
        models = list(pool.map(_fit_on, [fit] * _FOLDS, rests))
    return lambda case: models[folds[case.writer]]


def _fit_on(fit: Callable[[Sequence[Example]], _Model], cases: Sequence[ReadCase]) -> _Model:
    return fit(training_set(cases))
