"""Calibrate the draft's confidence: `python -m inkpair.training.words.confidence LINES`."""

import argparse
import asyncio
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from inkpair import reading
from inkpair.document import Word, text_of
from inkpair.language.line_model import line_model
from inkpair.reading.beam import find_words, gather_clues
from inkpair.reading.confidence import FILE_NAME, Features, features_of
from inkpair.reading.ctc import Evidence
from inkpair.training.logistic import fit_logistic
from inkpair.training.words.exam_lines import ExamLine, draft_engines, load_lines, weigh_lines
from inkpair.training.words.scoring import mark_words


def fit_confidence(lines: Sequence[ExamLine], evidence: Sequence[Evidence]) -> Features:
    examples = [each for pair in zip(lines, evidence, strict=True) for each in _examples(*pair)]
    rows, labels = (np.array(column, float) for column in zip(*examples, strict=True))
    return Features(*fit_logistic(rows, labels).round(3).tolist())


def _examples(line: ExamLine, evidence: Evidence) -> Iterator[tuple[Features, bool]]:
    found = find_words(evidence, line_model())
    features = features_of(gather_clues(found, evidence, line_model()))
    words = [Word(word.text, at, at + 1, 0) for at, word in enumerate(found)]
    covered = len(line.without_marker(text_of(words)).split())
    for marked in mark_words(words[len(words) - covered :], line.truth):
        yield features[words.index(marked.word)], marked.right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path, help="the folder that exam_lines wrote")
    parser.add_argument("-o", type=Path, default=Path(reading.__file__).with_name(FILE_NAME))
    given = parser.parse_args()
    lines = [line for line in load_lines(given.lines) if not line.held_out]
    weights = fit_confidence(lines, asyncio.run(weigh_lines(lines, given.lines, draft_engines())))
    given.o.write_text(json.dumps(weights._asdict(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
