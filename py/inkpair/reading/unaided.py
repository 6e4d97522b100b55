"""A handwritten line by TrOCR, with no draft to go by. A marker is read apart from its line."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Track, Word
from inkpair.engines import Engines, Pixels
from inkpair.language.lexicon import english
from inkpair.layout.strips import cut_strip
from inkpair.reading.lookalikes import markers_like
from inkpair.reading.opening import SURROUNDINGS, Head, Opening, take_apart
from inkpair.reading.trocr import STRIP_HEIGHT, one_copy, read_strip, search_inks, spell
from inkpair.reading.trocr_ink import Ink, find_ink
from inkpair.reading.trocr_input import copies_of
from inkpair.reading.trocr_tokens import END, Tokens, Vocabulary, load_vocabulary, tighten
from inkpair.reading.trocr_tree import Search, Tree

_NEIGHBOURS = 6
# Lengths are in track heights.
_SHORTEST_LINE = 4
"""A shorter track says nothing of where the text starts."""
_SAME_COLUMN = 5
_LEAST_OUTDENT, _OUTDENT = 0.65, 1.0
_LONGEST_SCRAP = 3
_OFF_PAGE = 0.1
_COVERED = 0.6
_SURE_WORD = 0.5
_MOST_TOKENS = 12
_MOST_SUGGESTIONS = 5
_MOST_SURE = 0.8
"""The sequence of numbers may always overrule a reading."""
# Costs are in nats.
_RUNNER_UP = 4.5
_FLATTENING = 0.6
"""TrOCR is surer of itself than it should be."""
_NOT_A_WORD = 3.0
_DOUBTFUL_SIGN = 2.2
"""Any star or tick reads as some one character, so that is a marker only if it costs less."""
_IN_MARGIN, _IN_LINE = 2.5, -0.7
"""The log odds on a marker, where the head stands out from the text and where it does not."""
_UNUSUAL = ("Q", "Ans")
_PREJUDICE = 2.5
"""How much TrOCR holds against these, since no line that it learnt from starts so."""


async def read_unaided(
    grey: Pixels, track: Track, others: Sequence[Track], engines: Engines
) -> tuple[Word, ...]:
    """`others` are the page's tracks, which show where its text starts."""
    if is_stray(track, others, grey.shape):
        return ()
    wider = replace(track, height=SURROUNDINGS * track.height)
    opening = take_apart(cut_strip(grey, wider, SURROUNDINGS * STRIP_HEIGHT))
    head = opening.head
    if head and (head.set_off or _is_outdented(head, track, others)):
        return await _read_after(await _read_head(head, engines, _IN_MARGIN), opening, engines)
    words = await _read_after(None, opening, engines)
    if head and _may_hide_marker(words) and (marker := await _read_head(head, engines, _IN_LINE)):
        return await _read_after(marker, opening, engines)
    return _respell_first(words) if text_start(track, others) > _OUTDENT / _length(track) else words


def is_stray(track: Track, others: Sequence[Track], shape: tuple[int, ...]) -> bool:
    """A scrap that runs off the page, or that is read with a longer line anyway."""
    if _length(track) > _LONGEST_SCRAP:
        return False
    (left, _), (right, _) = track.points[0], track.points[-1]
    x, y = np.mean(track.points, axis=0)
    off_page = max(-left, right - shape[1]) > _OFF_PAGE * track.height
    return bool(off_page) or any(
        other.points[0][0] < x < other.points[-1][0]
        and abs(np.interp(x, *np.transpose(other.points)) - y) < _COVERED * other.height
        for other in others
        if (_length(other), other.points) > (_length(track), track.points)
    )


def _is_outdented(head: Head, track: Track, others: Sequence[Track]) -> bool:
    """It ends where the text starts. An "I" is thin enough to do so without standing out."""
    start = text_start(track, others)
    return head.stop < start and head.start < start - _LEAST_OUTDENT / _length(track)


def _length(track: Track) -> float:
    return math.dist(track.points[0], track.points[-1]) / track.height


def _may_hide_marker(words: Sequence[Word]) -> bool:
    """Only before more text: alone on its line, "94" is an answer."""
    if len(words) < 2:
        return False
    first = words[0]
    sure = first.confidence > _SURE_WORD and _is_word(first.text)
    return not sure and sum(map(str.isalpha, first.text)) < 4


def _respell_first(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """A marker that is written hard against its text can only be read with it."""
    if len(words) < 2 or _is_word(words[0].text) or not any(map(str.isdigit, words[0].text)):
        return words
    marker = weigh_readings({words[0].text: 0}, _IN_LINE)
    return (
        (replace(marker, start=words[0].start, stop=words[0].stop), *words[1:]) if marker else words
    )


def text_start(track: Track, others: Sequence[Track]) -> float:
    """How far along the track the nearby lines' text starts. What ends before that is outdented."""
    first, last = complex(*track.points[0]), complex(*track.points[-1])
    starts = [
        complex(*other.points[0]) - first
        for other in others
        if other != track
        and _length(other) > _SHORTEST_LINE
        and abs(other.points[0][0] - first.real) < _SAME_COLUMN * track.height
    ]
    nearest = sorted(starts, key=lambda start: abs(start.imag))[:_NEIGHBOURS]
    along = [(start / (last - first)).real for start in nearest]
    return float(np.median(along) + 0.5 / _length(track)) if along else 0


async def _read_after(marker: Word | None, opening: Opening, engines: Engines) -> tuple[Word, ...]:
    start = marker.stop if marker else opening.start
    signs = [arrow for arrow in opening.arrows if marker or arrow.stop <= start]
    known = sorted([marker, *signs] if marker else signs, key=lambda word: word.start)
    strip = opening.strip.copy()
    strip[:, : round(max([start, *(word.stop for word in known)]) * strip.shape[1]) + 2] = 255
    return (*known, *await read_strip(strip, engines))


async def _read_head(head: Head, engines: Engines, odds: float) -> Word | None:
    """The marker that it is, or None if it is rather the line's first word."""
    if (ink := find_ink(head.strip)) is None:
        return None
    vocabulary = await load_vocabulary(engines)
    (readings,) = await search_inks(
        [ink], engines, lambda _, ink, tree: _likely_readings(ink, tree, vocabulary)
    )
    marker = weigh_readings(readings, odds, ringed=head.ringed)
    return marker and replace(marker, start=head.start, stop=head.stop)


def _likely_readings(ink: Ink, tree: Tree, vocabulary: Vocabulary) -> Search[dict[str, float]]:
    """With their costs. Each likely first token is followed to the end, and all in step."""
    unusual = [vocabulary.encode(text) for text in _UNUSUAL]
    yield from tree.visit(unusual)
    costs: dict[Tokens, float] = {(token,): -score for token, score in tree.after[()].items()}
    costs |= {start: -sum(tree.scores(start)) - _PREJUDICE for start in unusual}
    paths = starts = sorted(
        (start for start, cost in costs.items() if cost < min(costs.values()) + _RUNNER_UP),
        key=costs.__getitem__,
    )
    for _ in range(_MOST_TOKENS):
        yield from tree.visit(paths)
        paths = [
            path if path[-1] == END else (*path, _likeliest(tree.after[path])) for path in paths
        ]
    readings: dict[str, float] = {}
    for start, path in zip(starts, paths, strict=True):
        reading = one_copy(spell(path, tree, vocabulary), copies_of(ink))
        cost = _FLATTENING * costs[start] + _NOT_A_WORD * reading.discord
        readings.setdefault(tighten(reading.text), cost)
    return readings


def _likeliest(scores: dict[int, float]) -> int:
    return max(scores, key=scores.__getitem__)


def weigh_readings(readings: dict[str, float], odds: float, *, ringed: bool = False) -> Word | None:
    """The likeliest marker with its runners-up, unless the readings make better sense as text."""
    chances: dict[str, float] = defaultdict(float)
    for text, cost in readings.items():
        for marker, slips in markers_like(text, ringed=ringed).items():
            chances[marker] += math.exp(-cost - slips)
    plain = min(
        cost + _NOT_A_WORD * (not _is_word(text) and not _is_number(text))
        for text, cost in readings.items()
    )
    as_text = math.exp(-plain - odds)
    if not ringed and sum(map(str.isalnum, min(readings, key=readings.__getitem__))) < 2:
        as_text = max(as_text, math.exp(-_DOUBTFUL_SIGN))
    ranked = sorted(chances, key=lambda marker: -chances[marker])
    if ranked and chances[ranked[0]] > as_text:
        best = chances[ranked[0]]
        others = tuple(
            other for other in ranked[1:] if math.log(best / chances[other]) < _RUNNER_UP
        )
        confidence = _MOST_SURE * best / (as_text + sum(chances.values()))
        return Word(ranked[0], 0, 1, confidence, others[:_MOST_SUGGESTIONS])
    return None


def _is_word(text: str) -> bool:
    letters = text.strip("\"'(.,:;").lower()
    return letters in english() if len(letters) > 1 else text in ("a", "A", "I")


def _is_number(text: str) -> bool:
    """As a quantity is written, with no stop or bracket after it."""
    return text.replace(".", "", 1).isdigit() and text[-1] != "."
