"""The figures by which any reading of lines is judged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from inkpair.document import Word, text_of
from inkpair.language.lexicon import english
from inkpair.language.neighbours import english_neighbours
from inkpair.training.words.exam_lines import without_marker

DOUBTFUL_SHARE = 0.2
_RUN = re.compile(r"[^\W_]+")
_PLAIN_WORD = re.compile(r"(?<!\S)([A-Za-z][a-z]{3,})[.,:;?]?(?!\S)")


@dataclass(frozen=True, slots=True)
class Marked:
    """A word as read, and whether it is right but for its case and punctuation."""

    word: Word
    right: bool
    suggested: bool
    """Whether it is wrong, and one of its suggestions is right."""


@dataclass
class Tally:
    characters: int = 0
    edits: int = 0
    letters: int = 0
    letter_edits: int = 0
    """With case, spaces and punctuation left out."""
    misspellings: int = 0
    """Those in the truth that the plain reading has too."""
    misspellings_kept: int = 0
    words: list[Marked] = field(default_factory=list)

    def add(self, words: Sequence[Word], truth: str, plain: str, *, opens: bool = False) -> None:
        """`plain` is the text of the draft reader's best path. `opens` excuses a marker."""
        text = without_marker(text_of(words), truth) if opens else text_of(words)
        self.characters += len(truth)
        self.edits += Levenshtein.distance(text, truth)
        self.letters += len("".join(_runs(truth)))
        self.letter_edits += Levenshtein.distance("".join(_runs(text)), "".join(_runs(truth)))
        for misspelling in misspellings_in(truth) & set(_runs(plain)):
            self.misspellings += 1
            self.misspellings_kept += misspelling in _runs(text)
        self.words += mark_words(words[len(words) - len(text.split()) :], truth)

    @property
    def character_error(self) -> float:
        return self.edits / self.characters

    @property
    def letter_error(self) -> float:
        return self.letter_edits / self.letters

    @property
    def wrong_among_doubtful(self) -> float:
        """The share of the wrong words that lie in the most doubtful fifth of all words."""
        ranked = sorted(self.words, key=lambda marked: marked.word.confidence)
        wrong = [not marked.right for marked in ranked]
        return sum(wrong[: round(DOUBTFUL_SHARE * len(wrong))]) / max(1, sum(wrong))


def misspellings_in(truth: str) -> set[str]:
    """Words that the dictionary lacks, but has something close to."""
    words = (word.lower() for word in _PLAIN_WORD.findall(truth))
    return {word for word in words if word not in english() and english_neighbours().near([word])}


def mark_words(words: Sequence[Word], truth: str) -> list[Marked]:
    """Words of punctuation alone are left out."""
    meant = _runs(truth)
    runs = [(at, run) for at, word in enumerate(words) for run in _runs(word.text)]
    steps = Levenshtein.opcodes([run for _, run in runs], meant)
    missed = {
        runs[at][0]: " ".join(["", *meant[step.dest_start : step.dest_end], ""])
        for step in steps
        if step.tag != "equal"
        for at in range(step.src_start, step.src_end)
    }
    return [
        Marked(word, at not in missed, _suggests(word, missed.get(at, "")))
        for at, word in enumerate(words)
        if _runs(word.text)
    ]


def _suggests(word: Word, missed: str) -> bool:
    return any(f" {' '.join(_runs(each))} " in missed for each in word.suggestions)


def _runs(text: str) -> list[str]:
    return _RUN.findall(text.casefold())
