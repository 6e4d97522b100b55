"""Build the model of English: `python -m inkpair.training.words.lexicon QA_TEXT`."""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from inkpair import language
from inkpair.engines import Tensor
from inkpair.language.letters import (
    EDGE,
    SPELLING_ORDER,
    SYMBOLS,
    Kind,
    kind_of,
    letter_runs,
    symbol_of,
)
from inkpair.language.lexicon import FILE_NAME, STEPS_PER_NAT
from inkpair.training.words import sources

Phrases = Mapping[tuple[str, ...], float]
"""Counts or shares of single words, or of pairs."""

_SOURCE_SHARES = (0.5, 0.3, 0.2)
"""Of SymSpell's counts, WordNet's glosses and the questions and answers."""
_EXAM_WORD_FREQUENCY = 2e-5
_UNCOUNTED_FREQUENCY = 4e-8
"""Of a word of SCOWL's size 35 that no source counts. It halves with every ten sizes."""
_PAIR_DISCOUNT = 1.0
"""Taken off each pair's count in running text, so that a pair seen once is not listed."""
_LISTED_PAIR_SHARE = 0.7
"""Roughly how much of running text SymSpell's pairs cover."""
_MOST_LISTED = 0.8
"""After any word, a fifth of the probability is kept for pairs that no source has."""
_SPELLING_DAMPING = 0.25
"""Unknown words are spelt like rare words, so frequency counts for little in the letter model."""
_ODD_KIND_SHARE = 0.1
"""Spread evenly over the kinds of character, for the formulae and code that prose lacks."""


def build_tables(scowl: Path, wordnet: Path, qa_text: Path) -> dict[str, Tensor]:
    sizes = sources.word_sizes(scowl)
    words = sorted(sizes.keys() | sources.exam_words())
    questions = sources.question_texts(qa_text)
    singles, pairs = _mix_sources(
        [[gloss] for gloss in sources.wordnet_glosses(wordnet)], questions
    )
    frequencies = _frequencies(words, sizes, singles, sources.spelling_twins(scowl))
    return {
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "word_costs": _steps(-np.log(frequencies), np.uint8),
        "letter_costs": _steps(-np.log(letter_chances(words, frequencies)), np.uint8).ravel(),
        "kind_chances": _kind_chances(" ".join(text for texts in questions for text in texts)),
        **pair_tables(words, frequencies, pairs),
    }


def _mix_sources(*corpora: Sequence[Sequence[str]]) -> tuple[Phrases, Phrases]:
    shares = [
        (
            _shares(sources.symspell_counts("frequency_dictionary_en_82_765.txt"), 1),
            _shares(
                sources.symspell_counts("frequency_bigramdictionary_en_243_342.txt"),
                _LISTED_PAIR_SHARE,
            ),
        ),
        *map(_count_corpus, corpora),
    ]
    mixed: list[dict[tuple[str, ...], float]] = [defaultdict(float), defaultdict(float)]
    for weight, source in zip(_SOURCE_SHARES, shares, strict=True):
        for total, phrases in zip(mixed, source, strict=True):
            for phrase, share in phrases.items():
                total[phrase] += weight * share
    return mixed[0], mixed[1]


def _shares(counts: Phrases, whole: float) -> Phrases:
    scale = whole / sum(counts.values())
    return {phrase: count * scale for phrase, count in counts.items()}


def _count_corpus(topics: Sequence[Sequence[str]]) -> tuple[Phrases, Phrases]:
    """A topic's passages are damped, or a hundred answers on one bulb would make it common."""
    singles: dict[tuple[str, ...], float] = defaultdict(float)
    pairs: dict[tuple[str, ...], float] = defaultdict(float)
    for passages in topics:
        weight = 1 / math.sqrt(len(passages))
        for runs in map(letter_runs, passages):
            for run in runs:
                singles[run,] += weight
            for pair in pairwise(runs):
                pairs[pair] += weight
    total = sum(singles.values())
    listed = {pair: (n - _PAIR_DISCOUNT) / total for pair, n in pairs.items() if n > _PAIR_DISCOUNT}
    return _shares(singles, 1), listed


def _frequencies(
    words: Sequence[str],
    sizes: Mapping[str, int],
    singles: Phrases,
    twins: Iterable[tuple[str, str]],
) -> Tensor:
    found = {
        word: singles.get((word,), 0) + _UNCOUNTED_FREQUENCY * 2 ** (3.5 - sizes.get(word, 0) / 10)
        for word in words
    }
    for word in sources.exam_words():
        found[word] = max(found[word], _EXAM_WORD_FREQUENCY)
    for british, american in twins:
        if british in found and american in found:
            found[british] = found[american] = max(found[british], found[american])
    frequencies = np.array(list(found.values()))
    return np.asarray(frequencies / frequencies.sum())


def letter_chances(words: Sequence[str], frequencies: Tensor) -> Tensor:
    """Each symbol's probability after the three before it, with Witten-Bell smoothing."""

    counts = np.zeros(SYMBOLS**SPELLING_ORDER)
    weights = (frequencies / np.median(frequencies)) ** _SPELLING_DAMPING
    for word, weight in zip(words, weights.tolist(), strict=True):
        cell = 0
        for symbol in (*map(symbol_of, word), EDGE):
            cell = (cell * SYMBOLS + symbol) % counts.size
            counts[cell] += weight
    chances = np.full(SYMBOLS, 1 / SYMBOLS)
    for forgotten in reversed(range(SPELLING_ORDER)):
        seen = counts.reshape((SYMBOLS,) * SPELLING_ORDER).sum(axis=tuple(range(forgotten)))
        spare = 4 * (seen > 0).sum(axis=-1, keepdims=True) + 1
        chances = (seen + spare * chances) / (seen.sum(axis=-1, keepdims=True) + spare)
    return chances


def _kind_chances(text: str) -> Tensor:
    kinds = [kind_of(character) for character in " ".join(text.split())]
    counts = np.ones((len(Kind),) * 3)
    for run, count in Counter(zip(kinds, kinds[1:], kinds[2:], strict=False)).items():
        counts[run] += count
    chances = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray((1 - _ODD_KIND_SHARE) * chances + _ODD_KIND_SHARE / len(Kind), np.float32)


def pair_tables(words: Sequence[str], frequencies: Tensor, pairs: Phrases) -> dict[str, Tensor]:
    """Each word's listed followers, in order, with how much likelier than usual they are there."""
    index = {word: at for at, word in enumerate(words)}
    listed = sorted(
        (index[first], index[second], share)
        for (first, second), share in pairs.items()
        if first in index and second in index
    )
    firsts, seconds, shares = map(np.array, zip(*listed, strict=True))
    followed = np.bincount(firsts, shares, len(words))
    occurrences = np.maximum(frequencies, followed / _MOST_LISTED)
    unlisted = 1 - followed / occurrences
    gains = shares / occurrences[firsts] / frequencies[seconds] + unlisted[firsts]
    return {
        "follower_counts": np.bincount(firsts, minlength=len(words)).astype(np.int32),
        # Differences compress to half the size of the indices themselves.
        "follower_steps": np.diff(seconds, prepend=0).astype(np.int32),
        "pair_gains": _steps(np.log(gains), np.int8),
        "unlisted_gains": _steps(np.log(unlisted), np.int8),
    }


def _steps(nats: Tensor, kind: type[np.integer[Any]]) -> Tensor:
    limits = np.iinfo(kind)
    return np.asarray(np.rint(nats * STEPS_PER_NAT).clip(limits.min, limits.max), kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qa_text", type=Path, help="a folder of questions and answers, as .jsonl")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("-o", type=Path, default=Path(language.__file__).with_name(FILE_NAME))
    given = parser.parse_args()
    tables = build_tables(given.scowl, given.wordnet, given.qa_text)
    np.savez_compressed(given.o, allow_pickle=False, **tables)


if __name__ == "__main__":
    main()
