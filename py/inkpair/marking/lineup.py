"""Lining a script up with the paper, line by line.

A beam search decides at which lines answers open, and to which questions. It weighs the tagger's
own view, the number written there, the words that follow and the paper's order. Where it differs
from the tagger, the script is decoded again with those tags fixed.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from inkpair.document import Edits, LineId, Page, Tag
from inkpair.marking.classroom import Paper
from inkpair.marking.clues import Clues, gather_clues
from inkpair.marking.paper import number_parts, split_section
from inkpair.numbering.sequence import Number
from inkpair.pairing.checks import Concern
from inkpair.pairing.script import pair_and_check
from inkpair.results import Pair, Question, Script
from inkpair.tagging.tagger import Tagger, Tagging

# All scores are in nats.
_SKIP = 1.5
_BACKWARDS = 2.5
_LATER_PART = 1.0
"""On top of those, for starting a question at other than its first part."""
_AGAIN = 4.0
_OFF_PAPER = 2.5
"""For keeping a pair that answers no question of the paper."""
_WORTH_TRYING = -3.0
_BEAM = 12
_OPTIONS = 5
_NO_QUESTION = -1
_PUT_RIGHT = ("numbers-missing", "numbers-out-of-order")
"""Concerns that arose before the paper put the numbers right."""


class _Path(NamedTuple):
    score: float
    question: int
    """The one that the lines now belong to."""
    latest: int
    """The last one that was on the paper."""
    used: frozenset[int]
    openings: tuple[tuple[int, int], ...]
    """The line and the question of each."""


class LinedUp(NamedTuple):
    script: Script
    """With each pair under its question."""
    tagging: Tagging
    concerns: tuple[Concern, ...]


def line_up(
    pages: Sequence[Page], tagger: Tagger, edits: Edits, paper: Paper, printed: Mapping[LineId, str]
) -> LinedUp:
    """`printed` has the number of each question that a blank shows to open at a line."""
    tagging = tagger.decode(edits.tags)
    script, concerns = pair_and_check(pages, tagging, edits)
    if not paper or not tagging.ids:
        return LinedUp(script, tagging, concerns)
    clues = gather_clues(tagging, script, edits, paper, printed)
    openings = dict(_search(clues, [number_parts(question.number) for question in paper]))
    if fixed := dict(_retagged(openings, clues, tagging)):
        tagging = tagger.decode({**fixed, **edits.tags})
        script, concerns = pair_and_check(pages, tagging, edits)
    places = {line: place for place, line in enumerate(tagging.ids)}
    pairs = []
    for pair in script.pairs:
        lines = [places[LineId(x.page, x.line)] for x in pair.regions if x.part != "figure"]
        opening = _opening_of(lines, openings, pair)
        question = openings.get(opening, _NO_QUESTION)
        if question != _NO_QUESTION:
            pair = _under(pair, paper[question], is_read=clues.is_plain[opening, question])
        pairs.append(pair)
    still_true = tuple(concern for concern in concerns if concern.kind not in _PUT_RIGHT)
    return LinedUp(replace(script, pairs=tuple(pairs)), tagging, still_true)


def _search(clues: Clues, numbers: Sequence[Number]) -> tuple[tuple[int, int], ...]:
    paths = [_Path(0, _NO_QUESTION, _NO_QUESTION, frozenset(), ())]
    topic = clues.topic.tolist()
    for line, odds in enumerate(clues.odds):
        fits = clues.fit[line]
        if line in clues.pairs or odds + fits.max() > _WORTH_TRYING:
            likeliest = [int(question) for question in (-fits).argsort(kind="stable")[:_OPTIONS]]
            longer = [x for path in paths for x in _extend(path, line, likeliest, clues, numbers)]
            best: dict[tuple[int, frozenset[int]], _Path] = {}
            for path in sorted(longer, key=lambda path: -path.score):
                best.setdefault((path.question, path.used), path)
            paths = list(best.values())[:_BEAM]
        if any(row := topic[line]):
            paths = [x._replace(score=x.score + row[x.question] * (x.question >= 0)) for x in paths]
    return max(paths, key=lambda path: path.score).openings


def _extend(
    path: _Path, line: int, likeliest: Sequence[int], clues: Clues, numbers: Sequence[Number]
) -> Iterator[_Path]:
    def opened(question: int, gain: float) -> _Path:
        latest = path.latest if question == _NO_QUESTION else question
        openings = (*path.openings, (line, question))
        score = path.score + clues.odds[line] + gain
        return _Path(score, question, latest, path.used | {question}, openings)

    yield path
    following = [path.latest + 1] * (path.latest + 1 < len(numbers))
    for question in dict.fromkeys([*following, *likeliest]):
        yield opened(question, clues.fit[line, question] - _cost_of_step(path, question, numbers))
    if line in clues.pairs:
        yield opened(_NO_QUESTION, -_OFF_PAPER)
        own, current = clues.pairs[line], numbers[path.question]
        if path.question >= 0 and len(own) > len(current) and own[: len(current)] == current:
            yield opened(path.question, 0)


def _cost_of_step(path: _Path, question: int, numbers: Sequence[Number]) -> float:
    if question in path.used:
        return _AGAIN + _BACKWARDS
    if question == path.latest + 1:
        return 0
    is_later_part = question > 0 and numbers[question - 1][:1] == numbers[question][:1]
    return (_SKIP if question > path.latest else _BACKWARDS) + _LATER_PART * is_later_part


def _retagged(
    openings: dict[int, int], clues: Clues, tagging: Tagging
) -> Iterator[tuple[LineId, Tag]]:
    """What a printed sheet shows a line to be is left as it is."""
    for line, question in openings.items():
        if tagging.facts[line].line.given:
            continue
        is_asked = question != _NO_QUESTION and clues.is_copy[line, question]
        if line not in clues.pairs:
            yield tagging.ids[line], "B-Q" if is_asked else "B-A"
        elif question != _NO_QUESTION and clues.answers_only and tagging.tags[line] == "B-Q":
            yield tagging.ids[line], "B-A"
    for line in clues.pairs.keys() - openings.keys():
        if not tagging.facts[line].line.given and any(opening < line for opening in openings):
            yield tagging.ids[line], "I-A"


def _opening_of(lines: Sequence[int], openings: dict[int, int], pair: Pair) -> int:
    """The pair's own opening or, for a piece that broke off an answer, that answer's."""
    own = next((line for line in lines if line in openings), None)
    if own is not None or "continues-missing-page" in pair.flags:
        return -1 if own is None else own
    return max((line for line in openings if line < lines[0]), default=-1)


def _under(pair: Pair, question: Question, is_read: bool) -> Pair:
    """Its number is the paper's, unless it is one part of that question."""
    wanted = split_section(question.number)[1]
    parts = number_parts(wanted)
    is_part = number_parts(pair.number or "")[: len(parts)] == parts
    flags = [flag for flag in pair.flags if flag != "number-guessed"]
    return replace(
        pair,
        number=pair.number if is_part else wanted,
        flags=tuple(flags) if is_read else (*flags, "number-guessed"),
        paper_number=question.number,
        paper_question=question.text,
    )
