"""Features of what a line says, and of the marker that it starts with."""

import re
from collections.abc import Iterator

from inkpair.numbering.markers import gives_marks
from inkpair.tagging.facts import Facts
from inkpair.tagging.indic import indic_features


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_ASKING = _any_of("what wh?at'?s why how which who whom whose where")
_HELPING = _any_of("is are do does did can could would should will was were has have when")
_ORDERING = _any_of(
    "explain describe define list state name give write discuss compare contrast calculate find "
    "identify draw sketch suggest show prove derive solve evaluate outline distinguish determine "
    "check perform create implement explore examine assess "
    "differentiate differences? illustrate mention justify summari[sz]e analy[sz]e estimate "
    "complete convert simplify design construct choose select compute consider suppose enumerate "
    "elaborate briefly classify translate label predict tick circle fill match express work"
)
_TELLING = _any_of("it they this these there because yes no true false so therefore hence we i")
_LINKING = _any_of(
    "a an the of to in on at by for with from and or but that which is are was were be as its "
    "their between & than into can has have"
)
_HEADING = _any_of(
    "name roll date page class subject assignment homework h\\.?w test quiz exam\\w* worksheet "
    "student candidate course semester time total marks reg\\w* id tutorial lab signature sheet"
)
_START = r"^(?:\S{1,4}\s+(?=\W?(?-i:[A-Z])))?\W*"
"""A marker may be garbled past knowing, but a capital still shows where the sentence starts."""
_CUES = [
    (re.compile(pattern, re.IGNORECASE), name)
    for pattern, name in [
        (rf"{_START}{_ASKING}\b", "starts with a question word"),
        (rf"^\W*{_HELPING}\b", "starts like a yes-or-no question"),
        (rf"{_START}{_ORDERING}\b", "starts with an instruction"),
        (rf"[.?]\s+{_ASKING}\b|[.?,]\s+(?:what|how|{_ORDERING})\b", "goes on to ask or instruct"),
        (rf"^\W*{_TELLING}\b", "starts like a statement"),
        (r"^\W*(?:the|an?)\s", 'starts with "the" or "a"'),
        (r"^(?:\S+\s){1,5}(?:is|are|means|refers|stands)\s", "says what something is"),
        (r"\b(?:you|your|following|below|whether|given)\b", "speaks to the student"),
        (rf"^\W*{_HEADING}\b", "starts like a page heading"),
        (rf"\b{_HEADING}\b\W{{0,3}}(?:no\b|:|\d|$)", "has a heading's words"),
        (r"^\W*(?:sec|section|part|unit|module|chapter)\b\W*(?:\w{1,3}\b|$)", "names a section"),
        (r"scann(?:ed|er)|\bp\.?t\.?o\b|turn over|©|www\.|\bpage\s*\d", "is a stamp or a footer"),
        (r"\bcont(?:d|inued|\.)", 'says "continued"'),
        (r"^[^:]{3,30}:\s?-?\s*\w", "has a label and a colon"),
        (r"[={}]|;$|\d\s?[+×*/]\s?\d", "has working or code"),
        (r"_{2,}|\.{4,}", "has a blank to fill"),
        (r"^[•*·+>–-]", "starts with a bullet"),
        (rf"(?:\b{_LINKING}|[,&-])$", "breaks off in mid-sentence"),
    ]
]
ASKS = frozenset(
    ["starts with a question word", "starts with an instruction", "ends with a question mark"]
)
_ENDINGS = {"?": "a question mark", ".": "a full stop", ":": "a colon"}


def wording_features(facts: Facts) -> Iterator[str]:
    body = facts.body
    yield from (name for pattern, name in _CUES if pattern.search(body))
    yield from indic_features(body)
    if ending := _ENDINGS.get(body.rstrip("-\"'”’) ")[-1:]):
        yield f"ends with {ending}"
    if "?" in body[:-2]:
        yield "has a question mark inside"
    if body[:1].isupper() or body[:1].islower():
        yield "starts with a capital" if body[0].isupper() else "starts with a small letter"
    if body.isupper() and len(body) > 3:
        yield "is in capitals"
    elif len(long := re.findall(r"[^\W\d]{4,}", body)) > 1 and all(w[0].isupper() for w in long):
        yield "is in title case"
    if not any(map(str.isalpha, facts.text)):
        yield "is only a number" if facts.text.isdigit() else "has no letters"
    if gives_marks(facts.text):
        yield "gives marks" if body or facts.marker.length else "is only the marks on offer"


def marker_features(facts: Facts) -> Iterator[str]:
    marker = facts.marker
    if marker.role:
        word = '"Q"' if marker.role == "question" else '"Ans"'
        yield f"starts with {word}" if marker.exact else f"starts with something like {word}"
    if marker.arrow:
        yield "starts with an arrow"
    if marker.parts:
        yield f"starts with {kind_of_number(marker.parts[0])}"
        yield f"is numbered in the style {marker.style}"
    if len(marker.parts) > 1:
        yield "has a number with parts"
    if marker.role != "question" and any(r.style.startswith("Q") for r in facts.readings):
        yield 'may start with a misread "Q"'
    elif facts.readings and not marker.parts:
        yield "may start with a misread number"
    if not marker.length:
        yield "has no marker"
        if re.match(r"[^\w\s]\S?\s|\w?[)\]]|[^\WAIa]\s+[A-Z]", facts.text):
            yield "starts with a stray sign"
    if facts.text and not facts.body and (marker.length or facts.readings):
        yield "is a marker alone"


def kind_of_number(part: str) -> str:
    return "a number" if part.isdigit() else "a roman number" if part[0] in "ivx" else "a letter"
