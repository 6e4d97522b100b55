"""Proposing a blank page's answer regions, for the teacher to check.

Lengths are in letter heights.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from inkpair.document import Box
from inkpair.forms.blank import Field, Option, Print
from inkpair.forms.entries import ROOM, Entry, Gatherer, level_of, widest_white
from inkpair.forms.furniture import Furniture
from inkpair.forms.labels import is_detail, kind_for
from inkpair.forms.options import pick_options
from inkpair.forms.pixels import crop, share_columns
from inkpair.forms.tables import find_tables
from inkpair.forms.tokens import (
    Check,
    Row,
    Slot,
    Token,
    is_next_letter_box,
    lift_captions,
    make_rows,
    make_slots,
    stack_columns,
)
from inkpair.imaging.filters import Mask
from inkpair.numbering.markers import find_marker, marks_start
from inkpair.numbering.sequence import Number, spell

_LEAST_ROOM = 2.5
_LEAST_WIDTH = 5
_LABEL_WORDS = 6
_MARGIN = 0.04
"""Of the page. Answer spaces reach this near to its edges."""
_SEVERAL = re.compile(
    r"all that appl|(?:tick|select|choose|circle|mark|which|check) (?:all|any|two|three|[23])\b"
    r"|more than one",
    re.IGNORECASE,
)


def read_rows(words: Sequence[Print], furniture: Furniture) -> list[Row]:
    letter, cells = furniture.letter, furniture.cells
    in_combs = {
        box
        for one in furniture.checks
        for other in furniture.checks
        if is_next_letter_box(one, other, letter / 2 + one.width / 6) and one.width > 1.8 * letter
        for box in (one, other)
    }
    tables = find_tables(cells, words, furniture.checks, letter)

    def is_free(box: Box) -> bool:
        return not any(table.box.holds(*box.centre) for table in tables)

    words = [word for word in words if is_free(word.box)]
    checks = [box for box in furniture.checks if is_free(box) and box not in in_combs]
    boxes = [cell for cell in cells if is_free(cell) and _is_empty(cell, furniture)]
    rules = [rule for rule in furniture.rules if is_free(rule)]
    slots = make_slots(rules, [*boxes, *in_combs], [word.box for word in words], letter)
    rows = make_rows(words, [*slots, *map(Check, checks), *tables], cells, letter)
    return stack_columns(lift_captions(rows, letter), letter)


def _is_empty(cell: Box, furniture: Furniture) -> bool:
    inside = (*furniture.rules, *furniture.checks, *furniture.cells)
    if any(box != cell and Box.around([box, cell]) == cell for box in inside):
        return False
    return bool((crop(furniture.bare, cell.grown(-3)) < 128).sum() < furniture.letter)


def propose_fields(rows: Sequence[Row], furniture: Furniture) -> tuple[Field, ...]:
    printed, letter = furniture.bare < 160, furniture.letter
    tokens = [token for row in rows for token in row]
    picked, above = [], 0
    for row in rows:
        picked.append(pick_options(row, tokens[:above], letter))
        above += len(row)
    entries = _fold_options(Gatherer(printed, letter).gather(picked), printed, letter)
    return tuple(_in_order(list(_Proposer(entries, tokens, printed, letter).fields())))


def _fold_options(entries: Sequence[Entry], printed: Mask, letter: float) -> list[Entry]:
    """Lettered lines with no room to answer each are the options of the question above them."""
    folded: list[Entry] = []
    at = 0
    while at < len(entries):
        run = _lettered_run(entries[at:])
        if folded and not folded[-1].options and _are_options(run, printed, letter):
            question = folded[-1]
            question.options = [_as_option(entry) for entry in sorted(run, key=lambda x: x.parts)]
            question.slots += run[-1].slots
            at += len(run)
        else:
            folded.append(entries[at])
            at += 1
    return folded


def _lettered_run(entries: Sequence[Entry]) -> list[Entry]:
    """From a first letter on, as long as the markers are of one kind and none comes twice."""
    if entries[0].parts not in (("a",), ("i",), ("1",)):
        return []
    run: list[Entry] = []
    for entry in takewhile(lambda entry: entry.is_part and len(entry.parts) == 1, entries):
        outdented = run and entry.box.left < run[0].box.left - run[0].phrases[0].box.height
        if (
            outdented
            or any(entry.parts == other.parts for other in run)
            or (run and level_of(entry, ("1", "a")) != level_of(run[0], ("1", "a")))
        ):
            break
        run.append(entry)
    return run


def _are_options(run: Sequence[Entry], printed: Mask, letter: float) -> bool:
    if len(run) < 2 or any(entry.is_answerable for entry in run[:-1]) or run[-1].options:
        return False
    gaps = (
        one.box._replace(top=one.box.bottom, bottom=other.box.top) for one, other in pairwise(run)
    )
    roomy = any(gap.height > 0 and widest_white(printed, gap) > ROOM * letter for gap in gaps)
    return not roomy and sum(entry.text.endswith(("?", "=", ":")) for entry in run) < len(run) / 2


def _as_option(entry: Entry) -> Option:
    first = entry.phrases[0].words[0]
    length = find_marker(first.text).length or len(first.text)
    target = first.box._replace(right=first.box.left + first.box.width * length / len(first.text))
    label = re.sub(r"[¢€]c?", "c", first.text[:length])
    return Option(f"{label} {entry.text}".strip(), entry.label or first.box, target)


@dataclass(frozen=True, slots=True)
class _Proposer:
    entries: Sequence[Entry]
    tokens: Sequence[Token]
    printed: Mask
    letter: float

    def fields(self) -> Iterator[Field]:
        number: Number = ()
        stem: list[Entry] = []
        for entry, following in zip(self.entries, [*self.entries[1:], None], strict=True):
            if entry.parts:
                number = number[: level_of(entry, number)] + entry.parts
            if self._is_stem(entry, following, number):
                stem.append(entry)
                continue
            found = list(self._fields_of(entry))
            if found and (entry.parts or stem):
                own = number if any(x.parts for x in (*stem, entry)) else ()
                found[0] = _with_stem(
                    replace(found[0], number=found[0].number or spell(own) or ""), stem
                )
            yield from found
            stem = []

    def _is_stem(self, entry: Entry, following: Entry | None, number: Number) -> bool:
        if entry.is_answerable or not following or not following.is_part:
            return False
        if entry.parts:
            return level_of(following, number) >= len(number)
        return bool(number) or entry.text.endswith((".", ":"))

    def _fields_of(self, entry: Entry) -> Iterator[Field]:
        text = entry.text[: marks_start(entry.text)].strip()
        if entry.table:
            yield from _table_fields(entry, text)
            return
        first = Field(
            entry.box, question=text, role="answer" if entry.phrases else "more", label=entry.label
        )
        places = self._places(entry)
        if entry.options:
            box = Box.around(option.box for option in entry.options).grown(self.letter)
            several = bool(_SEVERAL.search(text))
            yield replace(
                first,
                box=box,
                kind="choice",
                role="answer",
                options=tuple(entry.options),
                several=several,
            )
        elif places:
            place = places.pop(0)
            yield replace(
                first,
                box=place.box,
                cells=place.cells,
                kind="text" if entry.parts else kind_for(text),
            )
        yield from (Field(place.box, role="more", cells=place.cells) for place in places)

    def _places(self, entry: Entry) -> list[Slot]:
        """The slots among its words, then all the lines under them as one, or else its white."""
        label = entry.label
        if not (entry.slots or entry.options) and label:
            return [Slot(box) for box in self._white_for(entry, label)]
        bottom = max((x.box.bottom for x in (*entry.phrases, *entry.options)), default=0)
        under = [x for x in entry.slots if x.is_line and x.box.bottom - 2 * self.letter > bottom]
        places = [slot for slot in entry.slots if slot not in under]
        asks = entry.parts or entry.text.endswith(("?", ":", ".")) or is_detail(entry.text)
        if under and (len(under) > 1 or asks):
            lines = Box.around(slot.box for slot in under)
            top = max(
                [
                    bottom or lines.top,
                    *(x.box.bottom for x in places if x.box.bottom < lines.bottom),
                ]
            )
            places.append(Slot(lines._replace(top=min(top, lines.bottom - self.letter))))
        return places

    def _white_for(self, entry: Entry, label: Box) -> list[Box]:
        last = entry.phrases[-1]
        height, width = self.printed.shape
        page = Box(_MARGIN * width, 0, (1 - _MARGIN) * width, (1 - _MARGIN) * height)
        room = last.cell or page
        others = [
            x.box
            for x in self.tokens
            if x not in entry.phrases and marks_start(getattr(x, "text", "-")) > 0
        ]
        row = last.words[-1].box.grown(self.letter)._replace(left=last.words[-1].box.right)
        right = min(
            [
                room.right,
                *(
                    x.left
                    for x in others
                    if x.left > label.right and x.top < last.box.bottom and x.bottom > label.top
                ),
            ]
        )
        left = room.left if last.cell else max(room.left, label.left - 2 * self.letter)
        column = Box(left, label.bottom, right, room.bottom)
        bottom = min(
            [
                room.bottom,
                *(x.top for x in others if x.centre[1] > label.bottom and share_columns(x, column)),
            ]
        )
        beside, below = row._replace(right=right), column._replace(bottom=bottom)
        is_label = len(entry.text.split()) <= _LABEL_WORDS and (
            entry.text.endswith(":") or is_detail(entry.text)
        )
        asks = entry.text.endswith(("?", "=")) or (
            entry.text.endswith(".")
            and below.height > 2 * ROOM * self.letter
            and below.bottom < room.bottom
        )
        if not (entry.parts or is_label or asks):
            return []
        has_room = below.height > _LEAST_ROOM * self.letter
        if last.cell and has_room:
            return [below._replace(top=max(room.top, row.top))]
        if has_room and (not is_label or entry.parts):
            return [below._replace(top=last.words[-1].box.top - self.letter / 2)]
        return (
            [beside]
            if beside.width > _LEAST_WIDTH * self.letter or (entry.parts and beside.width > 0)
            else []
        )


def _table_fields(entry: Entry, text: str) -> Iterator[Field]:
    """A row may have a marker of its own. The words above the table open its first question."""
    for at, field in enumerate(entry.table.fields if entry.table else ()):
        marker = find_marker(field.question)
        if marker.style.endswith((".", ")")) or (
            marker.parts and field.question[marker.length :][:1].isupper()
        ):
            parts = marker.parts if marker.parts[0].isdigit() else entry.parts + marker.parts
            field = replace(
                field, number=spell(parts) or "", question=field.question[marker.length :]
            )
        yield _with_stem(field, [replace(entry, text=text)]) if entry.parts and not at else field


def _with_stem(field: Field, stem: Sequence[Entry]) -> Field:
    labels = [box for box in (*(entry.label for entry in stem), field.label) if box]
    words = [*(entry.text[: marks_start(entry.text)] for entry in stem), field.question]
    question = " ".join(filter(None, words))
    return replace(field, question=question, label=Box.around(labels) if labels else None)


def _in_order(fields: list[Field]) -> list[Field]:
    """Questions may run across columns rather than down them. Their numbers tell."""
    keys, tops = [], [0]
    for field in fields:
        found = re.match(r"\d+", field.number)
        if found and int(found[0]) != tops[-1]:
            tops.append(int(found[0]))
        keys.append(tops[-1])
    if sorted(tops[1:]) != list(range(min(tops[1:], default=0), max(tops) + 1)):
        return fields
    return [field for _, field in sorted(zip(keys, fields, strict=True), key=lambda x: x[0])]
