"""What the Hindi reader learns from."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

from inkpair.training.readers import public
from inkpair.training.readers.batches import Source
from inkpair.training.readers.fonts import favour_handwriting, fonts_with
from inkpair.training.readers.samples import Sample, fit_all, fitted, kept
from inkpair.training.readers.strings import DEVANAGARI, LATIN, number, print_text
from inkpair.training.readers.strokes import Random, pick
from inkpair.training.readers.syllables import Hand, trace_syllables, write_word

_LETTERS = "ँंःअआइईउऊऋएऐऑओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह़ािीुूृेैॉोौ्"
_PUNCTUATION = ",.?!-():/"
ALPHABET = _LETTERS + DEVANAGARI + LATIN + "।" + _PUNCTUATION

_WORD = re.compile(f"(?=[अ-ह])[{_LETTERS}]{{1,14}}")
_EVENNESS = 0.4
"""Words are drawn by this power of their frequency, or a fifth of them would be के, में and है."""
_LONE_MARKS = (*"।।।।?-", ":-", "प्र.", "उ.", *(f"({letter})" for letter in "कखगघअब"))
_MARKS = (
    "{},",
    "{},",
    "{}।",
    "{}।",
    "{}।",
    "{}.",
    "{}?",
    "{}!",
    "{}-",
    "{}:",
    "({})",
    "{})",
    "({}",
)


def sources(data: Path, fonts: Path, work: Path, tuning: bool) -> list[Source]:
    """Pre-training is mostly on made words. Fine-tuning keeps some, lest rare letters be lost."""
    random = np.random.default_rng(0)
    written = kept(work / "hindi-written.npz", lambda: _written(data, fonts, 90_000, random))
    printed = kept(work / "hindi-printed.npz", lambda: _printed(fonts, 8_000, random))
    nepali = public.whole(data, "nepali-words", lambda row: set(row["text"]) <= set(ALPHABET))
    real = (nepali, [word for word in public.hindi_words(data, "train") if " " not in word.text])
    shares = (0.42, 0.04, 0.26, 0.28) if tuning else (0.7, 0.06, 0.17, 0.07)
    return list(map(Source, [written, printed, *(fit_all(s, loose=True) for s in real)], shares))


def validation(data: Path) -> dict[str, list[Sample]]:
    return {"hindi-cvip-words": fit_all(public.hindi_words(data, "validation"), loose=True)}


def draw_texts(count: int, random: Random) -> list[str]:
    """Mostly words; some numbers, question markers and punctuation."""
    known = get_frequency_dict("hi")
    words = [word for word in known if _WORD.fullmatch(word)]
    weights = np.array([known[word] for word in words]) ** _EVENNESS
    drawn = random.choice(len(words), count, p=weights / weights.sum())
    return [unicodedata.normalize("NFC", _vary(words[index], random)) for index in drawn]


def _vary(word: str, random: Random) -> str:
    kind = random.random()
    if kind < 0.06:
        digits = number(
            pick([LATIN, LATIN, DEVANAGARI], random), pick([1, 1, 2, 4], random), random
        )
        lead = pick(["", "", "", "", "", "प्र.", "उ.", "प्रश्न-", "प्रश्न", f"{digits[0]}/"], random)
        return pick(["{}", "{}", "{}.", "{}.", "{})", "({})", "{}:"], random).format(lead + digits)
    if kind < 0.07:
        return pick(_LONE_MARKS, random)
    if kind < 0.085:
        return pick(["प्रश्न", "उत्तर"], random) + pick(["", "", ":", "-", ":-", "."], random)
    return pick(_MARKS, random).format(word) if kind < 0.22 else word


def _written(data: Path, folder: Path, count: int, random: Random) -> list[Sample]:
    fonts = favour_handwriting(fonts_with(folder, "अकि्"))
    real = trace_syllables(_real_syllables(data))
    latin = favour_handwriting(fonts_with(folder, LATIN + _PUNCTUATION))
    samples = []
    for text in draw_texts(count, random):
        hand = Hand(pick(fonts, random), pick(latin, random), real, pick([0, 0.5, 0.9], random))
        samples.append(fitted(write_word(text, hand, random), text))
    return samples


def _real_syllables(data: Path) -> Sequence[Sample]:
    return [
        *public.whole(data, "devanagari-calam-chars"),
        *public.whole(data, "devanagari-dhcd", lambda row: row["split"] == "train")[::6],
        *public.digits(data, "mnist", "train", 2000),
    ]


def _printed(folder: Path, count: int, random: Random) -> list[Sample]:
    fonts = favour_handwriting(fonts_with(folder, "अकि्"))
    words = [text for text in draw_texts(count, random) if _WORD.fullmatch(text)]
    return fit_all(print_text(word, pick(fonts, random), random) for word in words)
