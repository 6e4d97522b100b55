"""Training the CRF that tags lines, from the generator and from any labelled cases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inkpair.document import Edits
from inkpair.pairing.confidence import evidence
from inkpair.pairing.groups import group_lines
from inkpair.pairing.script import pair_script
from inkpair.tagging.chain import Scores
from inkpair.tagging.crf import Crf
from inkpair.tagging.tagger import Tagger, Tagging
from inkpair.training.logistic import fit_logistic
from inkpair.training.tagger.cases import ReadCase
from inkpair.training.tagger.fitting import fit_crf
from inkpair.training.tagger.folds import fit_folds, training_set
from inkpair.training.tagger.scoring import match_pairs

_FEWEST_WRITERS = 12
"""With fewer, confidence keeps its default calibration."""


def train_crf(cases: Sequence[ReadCase]) -> Crf:
    crf = fit_crf(training_set(cases))
    usable = [read for read in cases if read.case.may_train]
    if len({read.case.writer for read in usable}) < _FEWEST_WRITERS:
        return crf
    unseen = fit_folds(fit_crf, usable)
    tagged = ((read, Tagger(read.pages, unseen(read.case)).decode()) for read in usable)
    return replace(crf, calibration=calibrate(tagged))


def calibrate(tagged: Iterable[tuple[ReadCase, Tagging]]) -> Scores:
    """Fit pair confidence to how often pairs were right, on writers that the CRF had not seen."""
    terms, right = [], []
    for read, tagging in tagged:
        matches = match_pairs(pair_script(read.pages, tagging, Edits()).pairs, read.case.pairs)
        for index, group in enumerate(group_lines(tagging.facts, tagging.tags)):
            terms.append(evidence(group, tagging))
            right.append(index in matches)
    return fit_logistic(terms, right)
