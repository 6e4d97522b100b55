"""Between text and TrOCR's tokens: GPT-2's byte pairs, spaced as in the IAM transcriptions."""

import json
import re
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from weakref import WeakKeyDictionary

from inkpair.engines import Engines

Tokens = tuple[int, ...]

END = 2
"""Both opens and closes a line."""

_PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+")
_LOOSE_MARK = re.compile(r"""([;!?()"]|(?<!\d)[.,:]|[.,:](?!\d))""")
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
_LETTER_OF_BYTE = {byte: byte for byte in _VISIBLE} | {b: 256 + n for n, b in enumerate(_HIDDEN)}
_BYTE_OF_LETTER = {letter: byte for byte, letter in _LETTER_OF_BYTE.items()}


class Vocabulary:
    def __init__(self, tokens: list[str], merges: list[str]) -> None:
        self._tokens = tokens
        self._numbers = {token: number for number, token in enumerate(tokens)}
        self._ranks = {merge: rank for rank, merge in enumerate(merges)}

    def encode(self, text: str) -> Tokens:
        pieces = _PIECE.findall(text)
        return tuple(self._numbers[token] for piece in pieces for token in self._merge(piece))

    def decode(self, tokens: Iterable[int]) -> str:
        """The first four tokens are marks, such as `END`, and have no text."""
        letters = "".join(self._tokens[token] for token in tokens if token > END + 1)
        return letters.translate(_BYTE_OF_LETTER).encode("latin-1").decode(errors="ignore")

    def _merge(self, piece: str) -> list[str]:
        parts = list(piece.encode().decode("latin-1").translate(_LETTER_OF_BYTE))
        while len(parts) > 1:
            ranks = [self._ranks.get(" ".join(pair), inf) for pair in pairwise(parts)]
            if (best := min(ranks)) == inf:
                break
            at = ranks.index(best)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return parts


_loaded: WeakKeyDictionary[Engines, Vocabulary] = WeakKeyDictionary()


async def load_vocabulary(engines: Engines) -> Vocabulary:
    if engines not in _loaded:
        _loaded[engines] = Vocabulary(**json.loads(await engines.load("trocr-vocabulary.json")))
    return _loaded[engines]


def loosen(text: str) -> str:
    """Stand punctuation apart, as TrOCR learnt to write it."""
    return " ".join(_LOOSE_MARK.sub(r" \1 ", text).split())


def tighten(text: str) -> str:
    """Put punctuation back where people write it. Only spaces change."""
    text = " ".join(text.replace('""', '" "').split())
    text = _attach_quotes(_attach_quotes(text, '"'), "'")
    text = re.sub(r"(?<=\w) (?=(?:'(?:s|t|re|ve|m|ll|d)|n't)\b|\( ?\))", "", text)
    return re.sub(r" (?=[.,;:!?)\]%])|(?<=[(\[]) ", "", text)


def _attach_quotes(text: str, quote: str) -> str:
    """Quotation marks open and close in turn, but a line may start inside a quotation."""
    words = text.split(" ")
    places = [place for place, word in enumerate(words) if word == quote]
    if not places:
        return text
    following = " ".join(words[places[0] + 1 :])
    after_clause = words[places[0] - 1].endswith((".", ",", "!", "?"))
    opens = places[0] == 0 or following[:1].isupper() or not (after_clause or len(places) % 2)
    gaps = [" "] * len(words)
    for place in places:
        opens = opens and place < len(words) - 1
        gaps[place if opens else place - 1] = ""
        opens = not opens
    return "".join(word + gap for word, gap in zip(words, gaps, strict=True)).rstrip()
