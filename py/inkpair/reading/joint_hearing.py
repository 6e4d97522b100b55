"""Hear both readers on one line: where they differ, what it might say, and how each rates that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Self

from rapidfuzz.distance import Levenshtein

from inkpair.document import Word, text_of
from inkpair.language.letters import letter_runs
from inkpair.language.line_model import LineModel
from inkpair.reading.ctc import Evidence, best_path
from inkpair.reading.joint_ink import loose_support, support
from inkpair.reading.trocr import Reading, read_ink
from inkpair.reading.trocr_ink import Ink
from inkpair.reading.trocr_input import copies_of
from inkpair.reading.trocr_tokens import END, Tokens, Vocabulary, loosen, tighten
from inkpair.reading.trocr_tree import LONGEST, Search, Tree

_MOST_PROMISING = 5
_MOST_CHANGES = 8
"""Readings that differ in more places than this have too little in common to cross."""
_RUNNER_UP = -7.0
"""The least log chance at which a token that TrOCR passed over is worth a look."""
_FAR_BEHIND = 14.0
"""Nats. An option this far behind on ink and language is not worth TrOCR's time."""
_LANGUAGE_WEIGHT = 0.4


@dataclass(frozen=True, slots=True)
class Option:
    """One reading of a stretch. Scores are log chances, comparable within the stretch."""

    text: str
    ink: float
    loose_ink: float
    language: float
    unknown: int
    """How many of its words are in no dictionary."""
    trocr: float = 0
    trocr_after: float = 0
    """TrOCR's score for going on from it as it did from its own reading."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """What lies between two spaces that both readers see: most often one word."""

    draft: tuple[Word, ...]
    second: str
    options: tuple[Option, ...]
    """The draft's comes first. There are none if TrOCR was not asked."""

    @property
    def second_option(self) -> Option:
        return next(option for option in self.options if option.text == self.second)


@dataclass(frozen=True, slots=True)
class Hearing:
    stretches: tuple[Stretch, ...]
    short: bool
    """A word or a marker, which TrOCR saw in three copies."""
    discord: float

    @classmethod
    def without_ink(cls, draft: tuple[Word, ...]) -> Self:
        """TrOCR is not asked, and the draft stands: the draft reader sees fainter ink."""
        return cls((Stretch(draft, "", ()),), short=True, discord=0)


@dataclass(frozen=True, slots=True)
class Hearer:
    vocabulary: Vocabulary
    language: LineModel

    def hear(
        self, draft: Sequence[Word], evidence: Evidence, ink: Ink, tree: Tree
    ) -> Search[Hearing]:
        second = yield from read_ink(ink, tree, self.vocabulary, text_of(draft))
        plain = best_path(evidence)
        stretches, paths = [], []
        for words, (start, stop) in match_spaces(draft, second.text):
            span, text = second.span(start, stop), second.text[start:stop]
            texts = [*propose(draft[words], text, plain), *self._runners_up(second, span, tree)]
            options = _shortlist(
                self._rate(list(dict.fromkeys(texts)), draft, words, evidence), text
            )
            stretches.append((Stretch(tuple(draft[words]), text, options), span.start))
            paths.append([self._path(second, span, text, option.text) for option in options])
        yield from tree.visit(path for rivals in paths for path in rivals)
        rated = [
            _with_trocr(stretch, [tree.scores(path)[start:] for path in rivals])
            for (stretch, start), rivals in zip(stretches, paths, strict=True)
        ]
        return Hearing(tuple(rated), copies_of(ink) > 1, second.discord)

    def _runners_up(self, second: Reading, span: slice, tree: Tree) -> Iterator[str]:
        """TrOCR's reading with one token changed to another that it thought of."""
        tokens = second.tokens
        for place in range(span.start, span.stop):
            for token, score in tree.after[tokens[:place]].items():
                if score > _RUNNER_UP and token != tokens[place]:
                    changed = (*tokens[span.start : place], token, *tokens[place + 1 : span.stop])
                    yield tighten(self.vocabulary.decode(changed))

    def _rate(
        self,
        texts: list[str],
        draft: Sequence[Word],
        words: slice,
        evidence: Evidence,
    ) -> list[Option]:
        """Score texts between the draft's neighbouring words."""
        before, after = draft[: words.start][-1:], draft[words.stop :][:1]
        start = before[0].start if before else 0
        stop = after[0].stop if after else 1
        frames = evidence[round(start * len(evidence)) : round(stop * len(evidence))]
        lines = [" ".join(f"{text_of(before)} {text} {text_of(after)}".split()) for text in texts]
        return [
            Option(text, exact, loose, -self.language.cost(line), self._count_unknown(text))
            for text, line, exact, loose in zip(
                texts,
                lines,
                support(frames, lines).tolist(),
                loose_support(frames, lines).tolist(),
                strict=True,
            )
        ]

    def _count_unknown(self, text: str) -> int:
        return sum(not self.language.knows(run) for run in letter_runs(text))

    def _path(self, second: Reading, span: slice, own: str, text: str) -> Tokens:
        """TrOCR's tokens up to the stretch, then those of `text`, then its next one."""
        tokens = second.tokens[span]
        if text != own:
            tokens = self.vocabulary.encode((" " if span.start else "") + loosen(text))
        following = (*second.tokens, END)[span.stop]
        return (*(second.tokens[: span.start] + tokens)[:LONGEST], following)


def _shortlist(options: Sequence[Option], second: str) -> tuple[Option, ...]:
    """Each reader's own, the one truest to the ink, and the most promising of the rest."""

    def promise(option: Option) -> float:
        return option.ink + _LANGUAGE_WEIGHT * option.language

    ranked = sorted(options, key=promise, reverse=True)[:_MOST_PROMISING]
    kept = {option.text for option in ranked if promise(option) > promise(ranked[0]) - _FAR_BEHIND}
    kept |= {options[0].text, second, max(options, key=lambda option: option.ink).text}
    return tuple(option for option in options if option.text in kept)


def _with_trocr(stretch: Stretch, scores: Sequence[Sequence[float]]) -> Stretch:
    options = [
        replace(option, trocr=sum(tokens[:-1]), trocr_after=tokens[-1])
        for option, tokens in zip(stretch.options, scores, strict=True)
    ]
    return replace(stretch, options=tuple(options))


def match_spaces(draft: Sequence[Word], second: str) -> list[tuple[slice, tuple[int, int]]]:
    """Cut both readings at the spaces that align: words of the one, characters of the other."""
    text = text_of(draft)
    cuts = [
        (text.count(" ", 0, block.a + offset) + 1, block.b + offset)
        for block in Levenshtein.opcodes(_fold(text), _fold(second)).as_matching_blocks()
        for offset in range(block.size)
        if text[block.a + offset] == " "
    ]
    return [
        (slice(first, last), (start + 1, stop))
        for (first, start), (last, stop) in pairwise([(0, -1), *cuts, (len(draft), len(second))])
    ]


def _fold(text: str) -> list[str]:
    return [character.lower() for character in text]


def propose(draft: Sequence[Word], second: str, plain: Sequence[Word]) -> Iterator[str]:
    """The draft, the second reading, crosses of the two, and what else the draft reader saw."""
    text = text_of(draft)
    yield from (text, second)
    yield from _crosses(text, second)
    if draft:
        start, stop = draft[0].start, draft[-1].stop
        yield text_of(word for word in plain if start < (word.start + word.stop) / 2 < stop)
    for index, word in enumerate(draft):
        for suggestion in word.suggestions:
            yield text_of([*draft[:index], replace(word, text=suggestion), *draft[index + 1 :]])


def _crosses(first: str, second: str) -> Iterator[str]:
    """The first text with one or two of the second's changes, or with all but one."""
    pairs = list(_paired_parts(first, second))
    changes = [index for index, (old, new) in enumerate(pairs) if old != new]
    if len(changes) > _MOST_CHANGES:
        return
    for count in sorted({1, 2, max(1, len(changes) - 1)}):
        for taken in combinations(changes, count):
            parts = [new if index in taken else old for index, (old, new) in enumerate(pairs)]
            yield " ".join("".join(parts).split())


def _paired_parts(first: str, second: str) -> Iterator[tuple[str, str]]:
    """Each character with what stands for it. A run that only one text has is one part."""
    for block in Levenshtein.opcodes(first, second):
        old, new = first[block.src_start : block.src_end], second[block.dest_start : block.dest_end]
        yield from zip(old, new, strict=True) if len(old) == len(new) else [(old, new)]
