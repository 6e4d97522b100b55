"""Writes the Hindi dictionary from wordfreq's list: python -m inkpair.training.hindi.dictionary"""

import unicodedata
from collections import Counter

import wordfreq

from inkpair.models.shipped import FOLDER
from inkpair.reading.small.dictionary import FILE, LETTERS, pack_dictionary

_MARKERS = ("प्रश्न", "उत्तर", "प्र", "उ")
_MARKER_COUNT = 10**7
"""One word in a hundred: a script has far more of each than the web does."""


def count_words() -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry, frequency in wordfreq.get_frequency_dict("hi").items():
        if LETTERS.fullmatch(word := unicodedata.normalize("NFC", entry)):
            counts[word] += round(frequency * 1e9)
    return counts | Counter(dict.fromkeys(_MARKERS, _MARKER_COUNT))


if __name__ == "__main__":
    (FOLDER / FILE).write_bytes(pack_dictionary(count_words()))
