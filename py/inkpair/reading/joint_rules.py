"""What the second reading may never do, however well it would score."""

import math
import re
from collections.abc import Iterator

from inkpair.document import text_of
from inkpair.language.letters import letter_runs
from inkpair.language.line_model import line_model
from inkpair.numbering.markers import find_marker
from inkpair.reading.joint_clues import Hand
from inkpair.reading.joint_hearing import Hearing, Option, Stretch
from inkpair.reading.spelling import lead_to_stay

_BULLET = re.compile("[•→⇒✓*]+")
_INK_TO_TROCR = 0.5
"""A misspelling stays if the ink's lead for it is this share of TrOCR's lead against it, in a
hand that both readers find equally hard. Set to keep misspellings, not for the fewest errors."""


def fair_options(hearing: Hearing, hand: Hand) -> Iterator[list[bool]]:
    """For each stretch, which of its options may be chosen. If none may, the draft stands."""
    draft = text_of(word for stretch in hearing.stretches for word in stretch.draft)
    # TrOCR never met "Q6", "ii)" or a bullet in training, and mangles them.
    bullet = _BULLET.match(draft)
    marker = draft[: max(find_marker(draft).length, bullet.end() if bullet else 0)]
    for stretch in hearing.stretches:
        length = len(text_of(stretch.draft))
        fair = _faithful(stretch, marker[:length].rstrip(), hand)
        yield [option in fair for option in stretch.options]
        marker = marker[length + 1 :]


def _faithful(stretch: Stretch, marker: str, hand: Hand) -> list[Option]:
    if not stretch.options or any(word.struck for word in stretch.draft):
        return []
    options = [
        option
        for option in stretch.options
        if option.text.startswith(marker) and (option.text or not stretch.draft)
    ]
    clearest = max(options, key=lambda option: option.loose_ink)
    for written in clearest, options[0]:
        if slips := {slip for option in options for slip in _slips(written, option, hand)}:
            return [option for option in options if slips <= set(letter_runs(option.text))]
    return options


def _slips(written: Option, option: Option, hand: Hand) -> set[str]:
    """The words of `written` that are the writer's misspellings of `option`'s, not misreadings.

    TrOCR prefers the dictionary's word either way, but by far more when that is what it sees.
    """
    seen, mended = letter_runs(written.text), letter_runs(option.text)
    ink_lead = written.loose_ink - option.loose_ink
    trocr_lead = (option.trocr - written.trocr) * math.exp(hand.draft - hand.trocr)
    mends = option.unknown < written.unknown and len(seen) == len(mended)
    if not (mends and 0 < _INK_TO_TROCR * trocr_lead < ink_lead):
        return set()
    pairs = zip(seen, mended, strict=True)
    return {word for word, proper in pairs if ink_lead > lead_to_stay(word, proper, line_model())}
