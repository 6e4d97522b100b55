"""The markers that a reading could stand for. TrOCR learnt from prose, and writes "94." for "Q4."

All costs are in nats.
"""

import re
from itertools import product

from inkpair.numbering.markers import ROMANS

_WRITTEN_AS = {
    # For each character of a marker, what TrOCR may write in its place, likeliest first.
    "Q": ("qO0@", "98gaGD", "236d4B"),
    "0": ("oO", "", "D"),
    "1": ("lI|", "i/", "(7t"),
    "2": ("zZ", "", "ar"),
    "3": ("", "B", ""),
    "4": ("", "yY", "uH"),
    "5": ("sS", "", ""),
    "6": ("", "bG", "o"),
    "7": ("", "FT", "+t"),
    "8": ("", "", "sB&"),
    "9": ("", "gq", "a"),
    "a": ("A", "d", "092o"),
    "b": ("B", "6", "8h"),
    "c": ("C", "(", "e0d"),
    "d": ("D", "0O", "a"),
    "e": ("E", "", "c"),
    "f": ("F", "", "t"),
    "g": ("G", "69", ""),
    "h": ("H", "", ""),
    "i": ("I", "l", "1j"),
    "v": ("V", "", "ur"),
    ")": ("]}>", "jJ", "7/y1TY"),
    ".": (",:;-'\"", "", ""),
    "1)": ("", "D", ""),
}
_SLIP_COSTS = (0.3, 1.0, 2.0)
_LONGEST = 7
_MARKER = re.compile(
    rf"(?P<q>Q\.?)?(?P<open>\()?(?P<number>[1-9]\d?)?"
    rf"(?:(?(number)[.)]{{0,2}}\(?)(?P<part>[a-h]|{'|'.join(ROMANS[:8])}))?(?P<close>\.?\)?\.?)"
)
_WORDS = [
    (re.compile(pattern), meant, cost)
    for pattern, meant, cost in [
        (r"[Aa]n(?:s|swer)\W*", "Ans:", 1.0),
        (r"(?:[AaMtTfFHdJ][nmrhuw][sgye5]?|[Aa]s|And|Mrs|ns)\W*", "Ans:", 2.0),
        (r"[Ss5][o0][l1I](?:n|ution)?\W*", "Sol:", 0.5),
    ]
]
_QUE = re.compile(r"^[QODCG][unl](?:es?\W*|s?\W+|s?$)0?")
"""Que.02 is read as One.02."""
_USUAL_NUMBER, _HIGH_NUMBER = 12, 30


def markers_like(text: str, *, ringed: bool = False) -> dict[str, float]:
    """Each with the cost of the slips that would explain it, and of being a rare marker."""
    text = text.replace(" ", "")
    found = {meant: cost for pattern, meant, cost in _WORDS[::-1] if pattern.fullmatch(text)}
    text, shortened = _QUE.subn("Q", text)
    text = re.sub(r"(?<=[.,:;\-'\"])\W*[.,:;\-'\"!]", "", text)
    # A star or a teacher's tick is read as some one letter, so there a slip counts double.
    lone = len(text) == 1 and not ringed
    for choice in product(*map(_meanings, text)) if len(text) <= _LONGEST else ():
        marker = _MARKER.fullmatch("".join(meant for meant, _ in choice))
        if marker and (rarity := _rarity(marker, ringed=ringed)) is not None:
            cost = shortened + rarity + sum(cost for _, cost in choice) * (1 + lone)
            spelt = _spell(marker, ringed=ringed)
            found[spelt] = min(cost, found.get(spelt, cost))
    return found


def _meanings(seen: str) -> list[tuple[str, float]]:
    slips = [
        (meant, cost)
        for meant, tiers in _WRITTEN_AS.items()
        for tier, cost in zip(tiers, _SLIP_COSTS, strict=True)
        if seen in tier
    ]
    return [(seen, 0), *slips] if seen in _WRITTEN_AS or seen == "(" else slips


def _rarity(marker: re.Match[str], *, ringed: bool) -> float | None:
    closed = ringed or bool(marker["close"])
    if not marker["number"]:
        if marker["q"]:
            return None if marker["part"] or marker["open"] else 2.0
        return 0.7 if marker["part"] and closed else None
    number = int(marker["number"])
    high = 0 if number <= _USUAL_NUMBER else 2.5 if number <= _HIGH_NUMBER else 4
    bare = not (closed or marker["q"] or ")" in marker[0])
    return high + bare + _part_rarity(marker) + 2 * bool(ringed and marker["q"])


def _part_rarity(marker: re.Match[str]) -> float:
    """Most questions have few parts, and most writers close a part with a bracket."""
    if not (part := marker["part"]):
        return 0
    return 0.4 + 0.25 * min(4, ord(part[0]) - ord("a")) + (")" not in marker[0])


def _spell(marker: re.Match[str], *, ringed: bool) -> str:
    """One spelling for each style, so that a lost stop does not make a style of its own."""
    label = (marker["number"] or "") + (marker["part"] or "")
    if marker["q"]:
        return f"Q{label}."
    if ringed or marker["open"]:
        return f"({label})"
    return label + (")" if ")" in marker[0] or marker["part"] else ".")
