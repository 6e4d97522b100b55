"""All the features that a line has before anything is tagged.

A feature is a plain phrase that completes "This line ...", so the CRF's weights explain themselves.
"""

from collections.abc import Iterator, Sequence
from math import inf
from statistics import median

from inkpair.tagging.appearance import look_features, place_features
from inkpair.tagging.facts import Facts, Hue
from inkpair.tagging.lists import list_features
from inkpair.tagging.neighbours import against_last, against_next
from inkpair.tagging.scale import grade
from inkpair.tagging.wording import ASKS, kind_of_number, marker_features, wording_features

TELLING = ASKS | {
    *("ends with a full stop", "ends with a colon", "breaks off in mid-sentence", "gives marks"),
    *('starts with "Q"', 'starts with "Ans"', 'starts with something like "Ans"'),
    *("starts with an arrow", "starts with a number", "starts with a letter", "has no marker"),
    *("is a marker alone", "stops well short", "fills the width", "starts with a small letter"),
    *("names a section", "starts with a bullet", "has a heading's words", "is bold"),
    *("stands out in the margin", "starts like a statement", "says what something is"),
}
"""The features of a line that say something about the lines next to it."""
_PRINTED_SHARE = {0.2: "a handwritten script", 0.93: "a filled-in sheet", inf: "a typed script"}


def local_features(lines: Sequence[Facts]) -> list[list[str]]:
    hues = {printed: _usual_hue(lines, printed) for printed in (False, True)}
    own = [_own_features(line, hues[line.line.pen.is_print]) for line in lines]
    before = _neighbours(lines, range(len(lines)))
    after = _neighbours(lines, range(len(lines))[::-1])
    kind = _script_kind(lines)
    features = []
    for line, mine, last, following in zip(lines, own, before, after, strict=True):
        found = mine.union(
            against_last(line, None if last is None else lines[last]),
            against_next(line, None if following is None else lines[following]),
        )
        for side, index in (("before", last), ("after", following)):
            if index is not None:
                found |= {f"the line {side} {name}" for name in own[index] & TELLING}
        features.append({f"is on {kind}", *found, *_combined(line, found, kind)})
    listed = list_features(lines, features)
    return [sorted(found.union(more)) for found, more in zip(features, listed, strict=True)]


def _own_features(line: Facts, usual: Hue) -> set[str]:
    return {*wording_features(line), *marker_features(line)}.union(
        look_features(line, usual), place_features(line)
    )


def _script_kind(lines: Sequence[Facts]) -> str:
    in_print = sum(len(line.text) for line in lines if line.line.pen.is_print)
    return grade(in_print / max(1, sum(len(line.text) for line in lines)), _PRINTED_SHARE)


def _usual_hue(lines: Sequence[Facts], printed: bool) -> Hue:
    hues = [line.hue for line in lines if line.line.pen.is_print == printed] or [(0, 0)]
    return median(blue for blue, _ in hues), median(red for _, red in hues)


def _neighbours(lines: Sequence[Facts], order: range) -> list[int | None]:
    """For each line, the nearest before it in this order that is not a speck or a label."""
    found: list[int | None] = [None] * len(lines)
    last = None
    for index in order:
        found[index] = last
        last = last if lines[index].is_aside else index
    return found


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
