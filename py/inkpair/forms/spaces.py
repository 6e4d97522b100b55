"""Where an entry's answer goes: in its slots, or else in the white that the sheet leaves for it.

Lengths are in letter heights.
"""

from collections.abc import Sequence

from inkpair.document import Box
from inkpair.forms.entries import ROOM, Entry, gives_marks
from inkpair.forms.furniture import Furniture
from inkpair.forms.pixels import share_columns
from inkpair.forms.tokens import Phrase, Slot, Token
from inkpair.worksheets.labels import is_detail, is_label

_LEAST_HEIGHT, _LEAST_WIDTH = 2.5, 5
_MARGIN = 0.04
"""Of the page. White space reaches this near to its edges."""


def places_for(entry: Entry, tokens: Sequence[Token], furniture: Furniture) -> list[Slot]:
    if entry.is_answerable:
        return _slots_of(entry, furniture.letter)
    others = [
        token.box
        for token in tokens
        if not (
            isinstance(token, Phrase) and (token in entry.phrases or gives_marks(token, furniture))
        )
    ]
    white = _white_for(entry, others, furniture)
    return [Slot(white)] if white else []


def _slots_of(entry: Entry, letter: float) -> list[Slot]:
    """Those among its words one by one, and then all the lines under its words as one."""
    words: list[Token] = [*entry.phrases, *entry.options]
    end = max((token.box.bottom for token in words), default=0)
    under = [slot for slot in entry.slots if slot.is_line and slot.box.bottom - 2 * letter > end]
    places = [slot for slot in entry.slots if slot not in under]
    asks = entry.opener or entry.text.endswith(("?", ":", ".")) or is_detail(entry.text)
    if under and (under[1:] or asks):
        lines = Box.around(slot.box for slot in under)
        above = [slot.box.bottom for slot in places if slot.box.bottom < lines.bottom]
        top = min(max([end or lines.top, *above]), lines.bottom - letter)
        left = min(token.box.left for token in (*words, *under))
        places.append(Slot(lines._replace(left=left, top=top)))
    return places


def _white_for(entry: Entry, others: Sequence[Box], furniture: Furniture) -> Box | None:
    """From its last line down to the next print, or else to the right of that line."""
    letter, (height, width) = furniture.letter, furniture.bare.shape
    label, last = entry.box, entry.phrases[-1]
    end = last.words[-1].box
    room = last.cell or Box(_MARGIN * width, 0, (1 - _MARGIN) * width, (1 - _MARGIN) * height)
    under = [box for box in others if box.centre[1] > label.bottom and share_columns(box, label)]
    bottom = min([room.bottom, *(box.top for box in under)])
    has_room = bottom - label.bottom > _LEAST_HEIGHT * letter
    if (
        not entry.opener
        and is_label(entry.text)
        and (entry.text[-1] == ":" or is_detail(entry.text))
    ):
        has_room &= bool(last.cell) and not any(room.holds(*box.centre) for box in others)
    elif not (entry.opener or entry.text.endswith(("?", "="))):
        is_task = (
            entry.text.endswith(".") and label.bottom + 2 * ROOM * letter < bottom < room.bottom
        )
        if not is_task:
            return None
    if has_room:
        left = room.left if last.cell else max(room.left, label.left - 2 * letter)
        white = Box(left, max(room.top, end.top - letter / 2), room.right, bottom)
    else:
        white = Box(end.right, end.top - letter, room.right, end.bottom + letter)
    level = white.grown(-letter)
    beside = [
        x for x in others if x.left > end.right and x.top < level.bottom and x.bottom > level.top
    ]
    white = white._replace(right=min([white.right, *(box.left for box in beside)]))
    return white if white.width > (0 if entry.opener else _LEAST_WIDTH * letter) else None
