"""Proposing a blank page's answer regions, for the teacher to check."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from inkpair.document import Box
from inkpair.forms.blank import Field, FieldKind, Option
from inkpair.forms.entries import ROOM, Entry, gather_entries
from inkpair.forms.furniture import Furniture
from inkpair.forms.options import pick_options
from inkpair.forms.spaces import places_for
from inkpair.forms.tokens import Row, Slot
from inkpair.numbering.markers import find_marker
from inkpair.numbering.sequence import Number, spell
from inkpair.worksheets.labels import allows_several

_KINDS: dict[FieldKind, re.Pattern[str]] = {
    "date": re.compile(r"(?:\S+ )?(?:date(?: of \w+)?|d\W?o\W?b|birthday)\W*(?:\(.*)?", re.I),
    "number": re.compile(r"(?:\S+ )?(?:age|roll|(?:tele)?phone|mobile)\W*(?:no|number)?\W*", re.I),
}
_OPENS_A_LIST = (("a",), ("i",), ("1",))


def propose_fields(rows: Sequence[Row], furniture: Furniture) -> tuple[Field, ...]:
    tokens = [token for row in rows for token in row]
    entries = gather_entries(pick_options(rows, furniture.letter), furniture)
    entries = _fold_options(entries, furniture)
    fields: list[Field] = []
    number: Number = ()
    stem: list[Entry] = []
    for entry, following in zip_longest(entries, entries[1:]):
        number = entry.opener.number_after(number) if entry.opener else number
        if following and _is_stem(entry, following, number):
            stem.append(entry)
            continue
        found = list(_fields_of(entry, places_for(entry, tokens, furniture), furniture.letter))
        if found and entry.opener:
            found[0] = _with_stem(found[0], stem, spell(number) or "")
        fields += found
        stem = []
    return _in_order(fields)


def _fold_options(entries: Sequence[Entry], furniture: Furniture) -> list[Entry]:
    """Lettered lines with no room to answer each are the options of the question above them."""
    folded: list[Entry] = []
    at = 0
    while at < len(entries):
        run = _lettered_run(entries[at:], furniture.letter)
        if folded and not folded[-1].options and _are_options(run, furniture):
            folded[-1].options = [
                option for _, option in sorted(map(_as_option, run), key=lambda x: x[0])
            ]
            folded[-1].slots += run[-1].slots
            at += len(run)
        else:
            folded.append(entries[at])
            at += 1
    return folded


def _lettered_run(entries: Sequence[Entry], letter: float) -> list[Entry]:
    """From a first letter on, for as long as the markers are of one kind and none comes twice."""
    first = entries[0].opener
    run: dict[Number, Entry] = {}
    for entry in entries if first and first.parts in _OPENS_A_LIST else ():
        opener = entry.opener
        if not (first and opener and opener.is_part) or opener.parts in run or opener.parts[1:]:
            break
        if opener.is_roman != first.is_roman or entry.box.left < entries[0].box.left - 2 * letter:
            break
        run[opener.parts] = entry
    return list(run.values())


def _are_options(run: Sequence[Entry], furniture: Furniture) -> bool:
    if len(run) < 2 or any(entry.is_answerable for entry in run[:-1]) or run[-1].options:
        return False
    gaps = (furniture.white_between(one.box, other.box) for one, other in pairwise(run))
    asking = sum(entry.question.endswith(("?", "=", ":")) for entry in run)
    return all(not ROOM < gap < float("inf") for gap in gaps) and asking < len(run) / 2


def _as_option(entry: Entry) -> tuple[Number, Option]:
    """With its letter, since options in two columns may run down them."""
    word = entry.phrases[0].words[0]
    parts, label = (entry.opener.parts, entry.opener.label) if entry.opener else ((), word.text)
    share = min(1, len(label) / len(word.text))
    target = word.box._replace(right=word.box.left + word.box.width * share)
    return parts, Option(f"{label} {entry.question}".strip(), entry.label or word.box, target)


def _is_stem(entry: Entry, following: Entry, number: Number) -> bool:
    """Words that sub-parts share. They open the first one's question."""
    if entry.is_answerable or not (following.opener and following.opener.is_part):
        return False
    if entry.opener:
        return len(following.opener.number_after(number)) > len(number)
    return bool(number) or entry.text.endswith((".", ":"))


def _fields_of(entry: Entry, places: Sequence[Slot], letter: float) -> Iterator[Field]:
    if entry.table:
        first, *rest = (_own_number(field, entry) for field in entry.table.fields)
        yield _with_stem(first, [entry] if entry.opener else [], "")
        yield from rest
        return
    asked = Field(entry.box, question=entry.question, label=entry.label)
    if entry.options:
        box = Box.around(option.box for option in entry.options).grown(letter)
        several = allows_several(entry.text) or not entry.phrases
        yield replace(asked, box=box, kind="choice", options=tuple(entry.options), several=several)
    elif places and entry.phrases:
        kind = "text" if entry.opener else _kind_for(entry.question)
        yield replace(asked, box=places[0].box, cells=places[0].cells, kind=kind)
        places = places[1:]
    yield from (Field(place.box, role="more", cells=place.cells) for place in places)


def _kind_for(label: str) -> FieldKind:
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(label)), "text")


def _own_number(row: Field, entry: Entry) -> Field:
    """A table's row may start with a number or a letter."""
    marker = find_marker(row.question)
    rest = row.question[marker.length :]
    if not (marker.parts and (marker.style.endswith((".", ")")) or rest[:1].isupper())):
        return row
    above = entry.opener.parts if entry.opener and not marker.parts[0].isdigit() else ()
    return replace(row, number=spell(above + marker.parts) or "", question=rest)


def _with_stem(field: Field, stem: Sequence[Entry], number: str) -> Field:
    labels = [box for box in (*(entry.label for entry in stem), field.label) if box]
    question = " ".join(filter(None, [*(entry.question for entry in stem), field.question]))
    label = Box.around(labels) if labels else None
    return replace(field, number=field.number or number, question=question, label=label)


def _in_order(fields: Sequence[Field]) -> tuple[Field, ...]:
    """Questions may run across columns rather than down them. Their numbers tell."""
    tops, keys = [0], []
    for field in fields:
        if (found := re.match(r"\d+", field.number)) and int(found[0]) != tops[-1]:
            tops.append(int(found[0]))
        keys.append(tops[-1])
    is_one_run = sorted(tops[1:]) == list(range(min(tops[1:], default=0), max(tops) + 1))
    order = sorted(range(len(fields)), key=keys.__getitem__) if is_one_run else range(len(fields))
    return tuple(fields[at] for at in order)
