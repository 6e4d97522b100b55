"""Hindi and Bangla wording, under the names of the English cues whose weights it borrows.

In both languages the verb comes last and a question word stands anywhere, so they are not sought
at the start, as English ones are.
"""

import re
import unicodedata
from collections.abc import Iterator

_LETTER = "[\u0900-\u0963\u0980-\u09e3]"


def _any_of(words: str) -> str:
    composed = unicodedata.normalize("NFC", words)
    return f"(?<!{_LETTER})(?:{'|'.join(composed.split())})(?!{_LETTER})"


_ASKING = _any_of(
    "क्या क्यों कैसे कैसा कैसी कौन कब कहाँ कहां कितना कितने कितनी किस किसे किन किसने किसका किसकी किसके "
    "কী কেন কীভাবে কিভাবে কোন কোনটি কবে কখন কোথায় কত কতটি কয়টি কে কাকে কার"
)
_ORDERING = _any_of(
    "(?:की|दी)जि(?:ए|ये) (?:लिख|चुन|भर|निकाल)(?:िए|िये|ो|ें) (?:बता|समझा|बना|दर्शा)(?:इए|इये|ओ|एँ|एं) "
    "करो करें লেখ লেখো লিখ লিখুন কর করো করুন দাও দিন বল বলো আঁক আঁকো দেখাও"
)
_TELLING = _any_of("यह ये वह वे इस इसे क्योंकि हाँ नहीं अतः इसलिए मैं हम এটি এই কারণ হ্যাঁ না তাই অতএব আমি")
_LINKING = _any_of("का के की को में से ने पर और या तथा एवं कि जो ও এবং বা যে থেকে জন্য")
_HEADING = _any_of(
    "नाम अनुक्रमांक रोल कक्षा विषय दिनांक परीक्षा समय पूर्णांक विद्यालय "
    "নাম রোল শ্রেণি শ্রেণী বিষয় তারিখ পরীক্ষা সময় পূর্ণমান বিদ্যালয়"
)
_CUES = [
    (re.compile(pattern), name)
    for pattern, name in [
        (_ASKING, "starts with a question word"),
        (_ORDERING, "starts with an instruction"),
        (rf"^{_TELLING}", "starts like a statement"),
        (_any_of("कहते कहलाता कहलाती বলে হলো"), "says what something is"),
        (_any_of("आप निम्न निम्नलिखित তুমি তোমার নিচের"), "speaks to the student"),
        (rf"^{_HEADING}\s?(?:[:ःঃ\d-]|नं|নং|$)", "starts like a page heading"),
        (rf"{_HEADING}\s?(?:[:ःঃ\d-]|नं|নং|$)", "has a heading's words"),
        (rf"^{_any_of('खंड खण्ड भाग বিভাগ')}\W*\w?\W*$", "names a section"),
        (rf"{_LINKING}$", "breaks off in mid-sentence"),
        ("[।॥]$", "ends with a full stop"),
    ]
]


def indic_features(body: str) -> Iterator[str]:
    if not body.isascii():
        yield from (name for pattern, name in _CUES if pattern.search(body))
