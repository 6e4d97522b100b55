"""Applies the ranker's choices: boldly to a file of OCR text, timidly to a typed script."""

import re
import string
from collections.abc import Sequence
from dataclasses import replace

from inkpair.correction.confusions import find_slips
from inkpair.correction.ranker import Choice, Corrector, shipped_corrector
from inkpair.correction.suspects import rarest_frequency
from inkpair.document import Word

_TOKEN = re.compile(r"((?<!\S)\S*(?:://|@)\S*|[^\s\ufeff/–—-]+)")
"""An address, or else what lies between spaces, dashes and slashes."""
_LIKELY = 0.5
_NEARLY_SURE = 0.75
"""A script's word changes unasked only at this probability: it may be the student's own slip."""
_TRUSTED_READING = 0.8
"""Tesseract's confidence from which a word is left alone. Below it, the editor underlines."""
_FEWEST_LETTERS = 3
"""Anything shorter in a script may be a marker, a unit or a variable."""
_WORTH_SUGGESTING = 0.005
_MOST_SUGGESTIONS = 3


def split_tokens(text: str) -> list[str]:
    """Tokens at the odd places, and what lies around them at the even ones."""
    return _TOKEN.split(text)


def correct_text(text: str, corrector: Corrector | None = None) -> str:
    """Mend the output of any OCR engine. Its spacing and line breaks stay as they are."""
    corrector = corrector or shipped_corrector()
    parts = split_tokens(text)
    tokens = parts[1::2]
    for at, (best, *_) in corrector.rank(tokens, corrector.proposer.suspects(tokens)).items():
        if best.probability > _LIKELY:
            parts[2 * at + 1] = best.text
    return "".join(parts)


def correct_words(words: Sequence[Word]) -> tuple[Word, ...]:
    """Mend or give suggestions to the printed words that Tesseract doubts, one for one."""
    doubted = {
        at
        for at, word in enumerate(words)
        if word.confidence < _TRUSTED_READING
        and sum(map(str.isalpha, word.text)) >= _FEWEST_LETTERS
    }
    if not doubted:
        return tuple(words)
    ranked = shipped_corrector().rank([word.text for word in words], doubted)
    return tuple(
        _amend(word, ranked[at]) if at in ranked else word for at, word in enumerate(words)
    )


def _amend(word: Word, choices: Sequence[Choice]) -> Word:
    texts = [choice.text for choice in choices if choice.probability > _WORTH_SUGGESTING]
    if choices[0].probability < _NEARLY_SURE or _may_be_typed(word.text, choices[0].text):
        return replace(word, suggestions=tuple(texts[:_MOST_SUGGESTIONS]))
    # The word keeps its low confidence, and what was read is one key away.
    return replace(word, text=texts[0], suggestions=(word.text, *texts[1:_MOST_SUGGESTIONS]))


def _may_be_typed(seen: str, meant: str) -> bool:
    """A real word, or one with a letter too few or too many, is as likely the typist's doing."""
    real = seen.strip(string.punctuation).isalpha() and rarest_frequency(seen) > 0
    return real or not all(map(all, find_slips(meant, seen)))
