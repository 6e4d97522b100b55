"""Features of a line among its neighbours. Sizes are in the page's own line heights and pitches."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from statistics import median

from inkpair.document import confidence_of
from inkpair.tagging.facts import Facts, Hue
from inkpair.tagging.lists import list_features
from inkpair.tagging.wording import ASKS, kind_of_number, marker_features, wording_features

_TELLING = ASKS | {
    *("ends with a full stop", "ends with a colon", "breaks off in mid-sentence", "gives marks"),
    *('starts with "Q"', 'starts with "Ans"', 'starts with something like "Ans"'),
    *("starts with an arrow", "starts with a number", "starts with a letter", "has no marker"),
    *("is a marker alone", "stops well short", "fills the width", "starts with a small letter"),
    *("names a section", "starts with a bullet", "has a heading's words", "is bold"),
    *("stands out in the margin", "starts like a statement", "says what something is"),
}
"""The features of a line that say something about the lines next to it."""


def grade(value: float, limits: Sequence[float], *names: str) -> str:
    return names[bisect(limits, value)]


def local_features(lines: Sequence[Facts]) -> list[list[str]]:
    if not lines:
        return []
    hues = {printed: _usual_hue(lines, printed) for printed in (False, True)}
    own = [
        {
            *wording_features(line),
            *marker_features(line),
            *_look(line, hues[line.line.pen.printed > 0.5]),
            *_place(line),
        }
        for line in lines
    ]
    before = _neighbours(lines, range(len(lines)))
    after = _neighbours(lines, range(len(lines))[::-1])
    kind = script_kind(lines)
    features = []
    for index, line in enumerate(lines):
        last, following = before[index], after[index]
        found = own[index] | {*_against_last(line, None if last is None else lines[last])}
        found |= {*_against_next(line, None if following is None else lines[following])}
        if last is not None:
            found |= {f"the line before {name}" for name in own[last] & _TELLING}
        if following is not None:
            found |= {f"the line after {name}" for name in own[following] & _TELLING}
        features.append({f"is on {kind}", *found, *_combined(line, found, kind)})
    listed = list_features(lines, features)
    return [sorted(found.union(more)) for found, more in zip(features, listed, strict=True)]


def script_kind(lines: Sequence[Facts]) -> str:
    lengths = [len(line.text) for line in lines]
    in_print = sum(len(line.text) for line in lines if line.line.pen.printed > 0.5)
    kinds = ("a handwritten script", "a filled-in sheet", "a typed script")
    return grade(in_print / max(1, sum(lengths)), (0.2, 0.93), *kinds)


def _usual_hue(lines: Sequence[Facts], printed: bool) -> Hue:
    hues = [line.hue for line in lines if (line.line.pen.printed > 0.5) == printed] or [(0, 0)]
    return median(blue for blue, _ in hues), median(red for _, red in hues)


def _neighbours(lines: Sequence[Facts], order: range) -> list[int | None]:
    found: list[int | None] = [None] * len(lines)
    last = None
    for index in order:
        found[index] = last
        last = last if lines[index].is_aside else index
    return found


def _look(facts: Facts, hue: Hue) -> Iterator[str]:
    pen, words = facts.line.pen, facts.line.words
    yield grade(pen.printed, (0.25, 0.75), "is handwritten", "may be printed", "is printed")
    yield "has " + grade(
        len(facts.body.split()),
        (1, 2, 4, 8),
        "no words",
        "one word",
        "two or three words",
        "several words",
        "many words",
    )
    yield "was read " + grade(
        confidence_of(words), (0.45, 0.75), "very badly", "with doubt", "well"
    )
    yield "is written " + grade(
        facts.box.height / facts.frame.height, (0.65, 1.4), "small", "at the usual size", "large"
    )
    if pen.printed > 0.5 and pen.weight > 1.22 * facts.frame.weight:
        yield "is bold"
    if facts.hue[1] - hue[1] > 0.4:
        yield "is in red, unlike the rest"
    elif math.dist(facts.hue, hue) > 0.14:
        yield (
            "is in bluer ink than the rest"
            if facts.hue[0] > hue[0]
            else "is in blacker ink than the rest"
        )
    if facts.line.figure is not None:
        yield "lies in a drawing"
    if facts.repeated:
        yield "is repeated on another page"


def _place(facts: Facts) -> Iterator[str]:
    box, text = facts.box, facts.frame.text
    yield grade(
        facts.indent,
        (-1.1, -0.4, 0.5, 2, 6),
        "stands out in the margin",
        "starts a little further out",
        "starts where the text does",
        "is indented",
        "is deeply indented",
        "starts far across the page",
    )
    yield grade(
        (text.right - box.right) / text.width,
        (0.12, 0.35),
        "fills the width",
        "stops a little short",
        "stops well short",
    )
    if facts.lead > 0.9 and not facts.marker.length:
        yield "starts with ink that was not read"
    if facts.line.margin is not None:
        yield (
            grade(facts.offset, (-0.45, 0), "starts left of", "starts on", "starts right of")
            + " the margin line"
        )
    if abs(box.left - text.left) < 0.6 * facts.frame.height:
        yield "starts at the page's leftmost text"
    if abs(box.centre[0] - text.centre[0]) < 0.07 and box.left > text.left + 0.12:
        yield "is centred"
    if box.left > text.right - 0.08 or box.right < text.left:
        yield "lies beside the text"
    if box.bottom < text.top:
        yield "lies above the text"
    if box.top > text.bottom:
        yield "lies below the text"
    if facts.down < 0.1:
        yield "is at the top of its page" if facts.page else "is at the top of the first page"
    if facts.down > 0.91:
        yield "is at the foot of its page"


def _against_last(facts: Facts, last: Facts | None) -> Iterator[str]:
    if last is None:
        yield "is the script's first line"
        return
    yield from _change_of_pen(facts, last)
    if last.page != facts.page:
        yield "is its page's first line"
        return
    step = (facts.box.centre[1] - last.box.centre[1]) / facts.frame.pitch
    if step < 0.4:
        gap = (facts.box.left - last.box.right) / facts.frame.height
        yield "goes on in the same row" if abs(gap) < 0.3 else "is a further cell of its row"
        if last.marker.parts and last.body and gap > 0.3 and facts.body:
            yield "is a cell beside a numbered one"
        return
    yield "follows " + grade(
        step,
        (1.25, 1.65, 2.6, 4.5),
        "no gap",
        "a slight gap",
        "a blank line",
        "a wide gap",
        "a very wide gap",
    )
    shift = (facts.box.left - last.box.left) / facts.frame.height
    yield (
        "starts "
        + grade(
            shift,
            (-1.2, -0.4, 0.4, 1.2),
            "well left of",
            "left of",
            "level with",
            "right of",
            "well right of",
        )
        + " the line before"
    )


def _change_of_pen(facts: Facts, last: Facts) -> Iterator[str]:
    pen, other = facts.line.pen, last.line.pen
    if abs(pen.printed - other.printed) > 0.55:
        yield "is print after handwriting" if pen.printed > 0.5 else "is handwriting after print"
    change = math.dist(facts.hue, last.hue)
    towards = "bluer" if facts.hue[0] > last.hue[0] else "blacker or redder"
    yield grade(
        change,
        (0.08, 0.18),
        "keeps the same ink",
        f"may change to {towards} ink",
        f"changes to {towards} ink",
    )
    if (
        min(pen.printed, other.printed) > 0.5
        and not 0.83 < (ratio := pen.weight / max(other.weight, 0.1)) < 1.2
    ):
        yield "is bolder than the line before" if ratio > 1 else "is lighter than the line before"


def _against_next(facts: Facts, following: Facts | None) -> Iterator[str]:
    if following is None or following.page != facts.page:
        yield "is its page's last line"
        return
    step = (following.box.centre[1] - facts.box.centre[1]) / facts.frame.pitch
    yield "is followed by " + grade(
        step, (0.4, 1.4, 2.6), "more in its row", "no gap", "a gap", "a wide gap"
    )
    shift = following.further_in(facts)
    if facts.marker.parts and step < 0.4 and following.box.left > facts.box.right + 0.01:
        yield "is numbered, with a cell beside it"
    yield "the line after starts " + grade(
        shift, (-0.5, 0.5, 5), "further out", "level", "further in", "far across"
    )
    if math.dist(facts.hue, following.hue) > 0.16:
        yield "the line after is in other ink"
    if facts.line.pen.printed - following.line.pen.printed > 0.55:
        yield "is print before handwriting"


def _combined(facts: Facts, found: set[str], kind: str) -> Iterator[str]:
    """Cues of three parts or more. Training finds the useful pairs by itself."""
    asks = "asks" if found & ASKS else "asks nothing"
    if facts.marker.parts:
        number = '"Q"' if facts.marker.role == "question" else kind_of_number(facts.marker.parts[0])
        yield f"starts with {number} and {asks}, on {kind}"
    else:
        yield f"{asks} and has {'a doubtful' if facts.readings else 'no'} number"
    for ending in ("ends with a question mark", "ends with a full stop", "stops well short"):
        if f"the line before {ending}" in found and not found & ASKS and not facts.readings:
            yield f"asks nothing, and the line before {ending}"
