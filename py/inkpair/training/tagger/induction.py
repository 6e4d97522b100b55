"""Finding the pairs of features that say more together than apart."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from inkpair.document import TAGS, Tag
from inkpair.tagging.chain import BOTH, Chain

Script = Sequence[Sequence[str]]
_RAREST = 25
"""Lines. A rarer feature is paired with nothing."""
_CAUTION = 6.0
"""Added to the curvature of every gain, so that a few lucky lines cannot win."""
_MOST_PARTNERS = 14
_ANCHOR = re.compile(
    r"^(is on a|starts with (a number|a letter|a roman|\")|has no marker"
    r"|fits the|this script|asks|lies in)"
)
"""One of a pair says what kind of line or script this is. Others fit the generator's quirks."""


def best_conjunctions(
    chain: Chain, features: Sequence[Script], tags: Sequence[Sequence[Tag]], count: int
) -> list[str]:
    """Those that would raise the likelihood most, by one Newton step from the chain's errors."""
    lines = [line for script in features for line in script]
    tally = Counter(name for line in lines for name in line)
    names = [name for name, seen in tally.most_common()[::-1] if seen >= _RAREST]
    columns = {name: column for column, name in enumerate(names)}
    present = np.zeros((len(lines), len(names)), np.float32)
    for row, line in zip(present, lines, strict=True):
        row[[columns[name] for name in line if name in columns]] = 1
    expected = np.concatenate([chain.marginals(chain.score(script)) for script in features])
    actual = np.eye(len(TAGS))[[TAGS.index(tag) for script in tags for tag in script]]

    gains = np.zeros((len(names), len(names)))
    for errors, chances in zip((actual - expected).T, expected.T, strict=True):
        matters = np.abs(errors) > 0.01
        some, errors, chances = present[matters], errors[matters], chances[matters]
        slope = (some.T * errors.astype(np.float32)) @ some
        curvature = (some.T * (chances * (1 - chances)).astype(np.float32)) @ some
        gains += slope**2 / (curvature + _CAUTION)
    anchors = np.array([bool(_ANCHOR.search(name)) for name in names])
    return _spread_out(np.triu(gains * (anchors | anchors[:, None]), 1), names, count)


def _spread_out(gains: np.ndarray, names: Sequence[str], count: int) -> list[str]:
    """The best pairs all mend one fault, so no feature may be in too many of them."""
    used: Counter[int] = Counter()
    chosen: list[str] = []
    for flat in np.argsort(-gains, axis=None)[: np.count_nonzero(gains)].tolist():
        one, other = divmod(flat, len(names))
        if len(chosen) < count and max(used[one], used[other]) < _MOST_PARTNERS:
            used.update((one, other))
            chosen.append(names[one] + BOTH + names[other])
    return chosen
