"""What OCR tends to turn into what, as learnt from text beside its truth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import Levenshtein

_UNSEEN_COST = 10.0
"""In nats, for each character of a slip that was never met."""
_MOST_UNDOINGS = 3
"""How many of the things that a group of characters may stand for are tried."""
_LIKELY_COST = 7.0

Table = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Confusions:
    slips: Table
    """By the characters seen, then those meant: the slip's cost in nats. Either may be empty."""
    tokens: Table
    """By a whole token seen, then the one meant: the share of its sightings that meant that."""

    def costs(self, meant: str, seen: str) -> list[float]:
        """The cost of each slip that it takes to turn one text into the other."""
        return [self._cost(*slip) for slip in find_slips(meant, seen)]

    def undoings(self, seen: str) -> Iterator[str]:
        """The text with one likely slip undone, in every way."""
        for start in range(len(seen)):
            for stop in range(start + 1, min(start + 2, len(seen)) + 1):
                for meant in self._likeliest.get(seen[start:stop], ()):
                    yield seen[:start] + meant + seen[stop:]

    @cached_property
    def _likeliest(self) -> dict[str, list[str]]:
        likeliest = defaultdict(list)
        for seen, costs in self.slips.items():
            for meant in sorted(costs, key=costs.__getitem__)[:_MOST_UNDOINGS]:
                if costs[meant] < _LIKELY_COST:
                    likeliest[seen].append(meant)
        return likeliest

    def _cost(self, meant: str, seen: str) -> float:
        if (known := self.slips.get(seen, {}).get(meant)) is not None:
            return known
        if len(meant) > 1 and len(seen) > 1:
            from_start = self._cost(meant[0], seen[0]), meant[1:], seen[1:]
            from_end = self._cost(meant[-1], seen[-1]), meant[:-1], seen[:-1]
            cost, *rest = min(from_start, from_end)
            return cost + self._cost(*rest)
        return _UNSEEN_COST * max(len(meant), len(seen))


def find_slips(meant: str, seen: str) -> list[tuple[str, str]]:
    """Each stretch where the two differ, as it is in the one and in the other."""
    slips = []
    at_meant = at_seen = 0
    for block in Levenshtein.editops(meant, seen).as_matching_blocks():
        if block.a > at_meant or block.b > at_seen:
            slips.append((meant[at_meant : block.a], seen[at_seen : block.b]))
        at_meant, at_seen = block.a + block.size, block.b + block.size
    return slips
