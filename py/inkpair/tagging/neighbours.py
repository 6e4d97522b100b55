"""Features of a line against the one before it and the one after."""

from collections.abc import Iterator
from math import dist, inf

from inkpair.tagging.facts import Facts
from inkpair.tagging.scale import grade

# Steps down the page are in its line pitches, and shifts across it in its line heights.
_SAME_ROW = 0.4
_GAP_BEFORE = {
    1.25: "no gap",
    1.65: "a slight gap",
    2.6: "a blank line",
    4.5: "a wide gap",
    inf: "a very wide gap",
}
_GAP_AFTER = {_SAME_ROW: "more in its row", 1.4: "no gap", 2.6: "a gap", inf: "a wide gap"}
_SHIFT = {
    -1.2: "well left of",
    -0.4: "left of",
    0.4: "level with",
    1.2: "right of",
    inf: "well right of",
}
_NEXT_SHIFT = {-0.5: "further out", 0.5: "level", 5: "further in", inf: "far across"}
_INK_CHANGE = {0.08: "keeps the same ink", 0.18: "may change to {} ink", inf: "changes to {} ink"}
_OTHER_PEN = 0.55
"""A difference in the probability of print."""


def against_last(facts: Facts, last: Facts | None) -> Iterator[str]:
    if last is None:
        yield "is the script's first line"
        return
    yield from _change_of_pen(facts, last)
    if last.page != facts.page:
        yield "is its page's first line"
    elif (step := _step(last, facts)) >= _SAME_ROW:
        yield f"follows {grade(step, _GAP_BEFORE)}"
        yield f"starts {grade(facts.further_in(last), _SHIFT)} the line before"
        if _numbered_alike(facts, last):
            yield "is numbered like the line before"
    else:
        gap = (facts.box.left - last.box.right) / facts.frame.height
        yield "goes on in the same row" if abs(gap) < 0.3 else "is a further cell of its row"
        legible = facts.body or (facts.text.isdigit() and facts.is_clear)
        if last.marker.parts and last.body and legible and gap > 0.3:
            yield "is a cell beside a numbered one"


def against_next(facts: Facts, following: Facts | None) -> Iterator[str]:
    if following is None or following.page != facts.page:
        yield "is its page's last line"
        return
    step = _step(facts, following)
    yield f"is followed by {grade(step, _GAP_AFTER)}"
    yield f"the line after starts {grade(following.further_in(facts), _NEXT_SHIFT)}"
    if facts.marker.parts and step < _SAME_ROW and following.box.left > facts.box.right + 0.01:
        yield "is numbered, with a cell beside it"
    if _numbered_alike(facts, following):
        yield "is numbered like the line after"
    if dist(facts.hue, following.hue) > 0.16:
        yield "the line after is in other ink"
    if facts.line.pen.printed - following.line.pen.printed > _OTHER_PEN:
        yield "is print before handwriting"


def _numbered_alike(one: Facts, other: Facts) -> bool:
    same_style = bool(one.marker.parts) and one.marker.style == other.marker.style
    return same_style and abs(one.further_in(other)) < 0.6


def _step(upper: Facts, lower: Facts) -> float:
    return (lower.box.centre[1] - upper.box.centre[1]) / upper.frame.pitch


def _change_of_pen(facts: Facts, last: Facts) -> Iterator[str]:
    pen, other = facts.line.pen, last.line.pen
    if abs(pen.printed - other.printed) > _OTHER_PEN:
        yield "is print after handwriting" if pen.is_print else "is handwriting after print"
    towards = "bluer" if facts.hue[0] > last.hue[0] else "blacker or redder"
    yield grade(dist(facts.hue, last.hue), _INK_CHANGE).format(towards)
    boldness = pen.weight / max(other.weight, 0.1)
    if min(pen.printed, other.printed) > 0.5 and not 0.83 < boldness < 1.2:
        yield f"is {'bolder' if boldness > 1 else 'lighter'} than the line before"
