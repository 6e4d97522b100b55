"""Found pairs against labelled ones: pair F1, numbers and text error."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from inkpair.results import Pair
from inkpair.training.tagger.cases import Label

_MOST_EDITS = 0.3
_MOST_LENGTH_GAP = 0.15
_EXACT_UP_TO = 5
_TOKEN = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)*|.")


def essence(text: str | None) -> str:
    """Letters and numbers in one case. A number keeps its sign and its decimal point."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text or "").casefold())
    return "".join(token for token in tokens if unicodedata.category(token[-1])[0] in "LMN")


def match_pairs(pairs: Sequence[Pair], labels: Sequence[Label]) -> dict[int, int]:
    """For each right pair, the label that it matches. The closest matches are made first."""
    options = sorted(
        (apart, essence(pair.number) != essence(label.number), found, wanted)
        for found, pair in enumerate(pairs)
        for wanted, label in enumerate(labels)
        if (apart := _apart(pair, label)) <= _MOST_EDITS
    )
    matches: dict[int, int] = {}
    for *_, found, wanted in options:
        if found not in matches and wanted not in matches.values():
            matches[found] = wanted
    return matches


def tally(pairs: Sequence[Pair], labels: Sequence[Label]) -> Counter[str]:
    numbers = [
        essence(pairs[found].number) == essence(labels[wanted].number)
        for found, wanted in match_pairs(pairs, labels).items()
        if labels[wanted].number
    ]
    read, written = (
        "".join(essence(pair.question) + essence(pair.answer) for pair in side)
        for side in (pairs, labels)
    )
    return Counter(
        pairs=len(pairs) + len(labels),
        right=2 * len(match_pairs(pairs, labels)),
        numbered=len(numbers),
        numbers=sum(numbers),
        characters=len(written),
        edits=Levenshtein.distance(read, written),
    )


def rates(counts: Counter[str]) -> tuple[float, float, float]:
    """Pair F1, the share of right numbers, and text error."""
    return (
        counts["right"] / max(1, counts["pairs"]),
        counts["numbers"] / max(1, counts["numbered"]),
        counts["edits"] / max(1, counts["characters"]),
    )


def _apart(pair: Pair, label: Label) -> float:
    if not label.question and label.number and essence(label.number) != essence(pair.number):
        return 1
    return max(_edits(pair.question, label.question), _edits(pair.answer, label.answer))


def _edits(found: str, wanted: str) -> float:
    found, wanted = essence(found), essence(wanted)
    if len(wanted) <= _EXACT_UP_TO:
        return found != wanted
    if abs(len(found) - len(wanted)) > max(2, _MOST_LENGTH_GAP * len(wanted)):
        return 1
    return Levenshtein.normalized_distance(found, wanted)
