"""Features of how a line looks and where it lies, against its page's own measures."""

from collections.abc import Iterator
from math import dist, inf

from inkpair.document import confidence_of
from inkpair.tagging.facts import Facts, Hue
from inkpair.tagging.scale import grade

_PRINTED = {0.25: "is handwritten", 0.75: "may be printed", inf: "is printed"}
_WORDS = {
    1: "no words",
    2: "one word",
    4: "two or three words",
    8: "several words",
    inf: "many words",
}
_LEGIBILITY = {0.45: "very badly", 0.75: "with doubt", inf: "well"}
_SIZE = {0.65: "small", 1.4: "at the usual size", inf: "large"}
_INDENT = {
    -1.1: "stands out in the margin",
    -0.4: "starts a little further out",
    0.5: "starts where the text does",
    2: "is indented",
    6: "is deeply indented",
    inf: "starts far across the page",
}
_ROOM_LEFT = {0.12: "fills the width", 0.35: "stops a little short", inf: "stops well short"}
_MARGIN_LINE = {-0.45: "left of", 0: "on", inf: "right of"}


def look_features(facts: Facts, usual: Hue) -> Iterator[str]:
    pen = facts.line.pen
    yield grade(pen.printed, _PRINTED)
    yield f"has {grade(len(facts.body.split()), _WORDS)}"
    yield f"was read {grade(confidence_of(facts.line.words), _LEGIBILITY)}"
    yield f"is written {grade(facts.box.height / facts.frame.height, _SIZE)}"
    if pen.is_print and pen.weight > 1.22 * facts.frame.weight:
        yield "is bold"
    if facts.hue[1] - usual[1] > 0.4:
        yield "is in red, unlike the rest"
    elif dist(facts.hue, usual) > 0.14:
        yield f"is in {'bluer' if facts.hue[0] > usual[0] else 'blacker'} ink than the rest"
    if facts.line.figure is not None:
        yield "lies in a drawing"
    if facts.repeated:
        yield "is repeated on another page"


def place_features(facts: Facts) -> Iterator[str]:
    box, text = facts.box, facts.frame.text
    yield grade(facts.indent, _INDENT)
    yield grade((text.right - box.right) / text.width, _ROOM_LEFT)
    if facts.line.margin is not None:
        yield f"starts {grade(facts.offset, _MARGIN_LINE)} the margin line"
    cues = {
        "starts with ink that was not read": not facts.marker.length and facts.lead > 0.9,
        "is numbered in the margin": facts.line.margin is not None
        and bool(facts.readings)
        and facts.offset < -0.7,
        "starts at the page's leftmost text": abs(box.left - text.left) < 0.6 * facts.frame.height,
        "is centred": abs(box.centre[0] - text.centre[0]) < 0.07 and box.left > text.left + 0.12,
        "lies beside the text": box.left > text.right - 0.08 or box.right < text.left,
        "lies above the text": box.bottom < text.top,
        "lies below the text": box.top > text.bottom,
        "is at the top of the first page": facts.down < 0.1 and not facts.page,
        "is at the top of its page": facts.down < 0.1 and facts.page > 0,
        "is at the foot of its page": facts.down > 0.91,
    }
    yield from (name for name, holds in cues.items() if holds)
