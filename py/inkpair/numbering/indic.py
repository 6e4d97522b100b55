"""Hindi and Bangla markers, respelt as the English ones that the rest of `numbering` knows."""

import re

from inkpair.numbering.scripts import latin_digits

_LETTER = "[\u0900-\u0963\u0980-\u09e3\u09f0\u09f1]"
_PARTS = {
    letter: part
    for run in ("कखगघङचछजझञ", "কখগঘঙচছজঝঞ", "अबसद", "अआइईड")
    for letter, part in zip(run, "abcdefghij", strict=False)
}
_PART = re.compile(rf"(?<!{_LETTER})(?:[{''.join(_PARTS)}](?=\s?[)\]])|[क-ञক-ঞ](?=[.।:]|$))")
_DANDA = re.compile(r"(?<=[\da-j])(\s?)[।|]")
_SHORTENED = r"(?:[.॰०ः:ঃ]|0(?=\D))"
_NUMBERED = rf"(?:\s?(?:संख्या|क्रमांक|नंबर|নম্বর|(?:सं|नं|क्र|নং){_SHORTENED}?)[-:]?(?=\s?\d))?"
_QUESTION = "(?:प्रश्न|प्रशन|सवाल|প্রশ্ন)"
_ANSWER = "(?:उत्तर|उतर|उत्\u200d?तर|जवाब|উত্তর|সমাধান)"
_IN_A_SENTENCE = (
    "का के की को में से है हैं और पर पत्र दीजिए दीजिये लिखिए लिखिये दें दो लिखो लिखें देना "
    "प्रदेश भारत दिशा पूर्व पश्चिम अमेरिका कोरिया "
    "দাও লেখ লেখো লিখ দিতে দিকে ও আমেরিকা কোরিয়া ভারত মেরু পূর্ব পশ্চিম"
)
"""After these, the word is part of the text. The word for "answer" also means "north"."""
_APART = rf"(?!{_LETTER}|[\s-](?:{'|'.join(_IN_A_SENTENCE.split())})(?!{_LETTER}))"
_PHRASES = [
    (re.compile(rf"(?<!{_LETTER}){pattern}"), english)
    for pattern, english in [
        (rf"{_QUESTION}{_NUMBERED}\s?(\d{{1,3}})\s(?:का|এর)\s{_ANSWER}", r"Ans \1:"),
        (r"(?:নং|নম্বর)\sপ্রশ্নের\sউত্তর(?=\W*[a-j]\))", ""),
        (r"(\d{1,3})\s?(?:নং|নম্বর)\sপ্রশ্নের\sউত্তর[ঃ:]?", r"Ans \1:"),
        (rf"(\d{{1,3}})\s?নং\sপ্রশ্ন(?:ঃ|{_APART})", r"Q\1:"),
        (r"^\([१२১](?=\d\d?\.)", "Q"),  # as Tesseract reads one, with no Latin letters to hand
        (rf"{_QUESTION}[ःঃ।]", "Q:"),
        (rf"(?:{_ANSWER}|हल)[ःঃ।]|हल\s?[:-]", "A:"),
        (rf"{_QUESTION}{_NUMBERED}{_APART}", "Q"),
        (rf"{_ANSWER}{_NUMBERED}{_APART}", "Ans"),
        (rf"^(?:प्र|প্র){_LETTER}{{1,4}}(?=\s?\d\d?[.:)।])", "Q"),  # misread, but before its number
        (rf"[उউ](?:{_SHORTENED}|-)(?!\s?प्र{_SHORTENED})", "A:"),
        (rf"(?:प्र|প্র)(?:{_SHORTENED}|(?=[\s-]?\d)){_NUMBERED}", "Q."),
    ]
]
_SIGN = re.compile(_LETTER)


def in_english(text: str) -> str:
    """Of the same length, so that a place in one is that place in the other."""
    if text.isascii():
        return text
    text = _PART.sub(lambda found: _PARTS[found[0]], text)
    for pattern, english in _PHRASES:
        for found in pattern.finditer(text):
            start, stop = found.span()
            text = text[:start] + found.expand(english).rjust(stop - start) + text[stop:]
    # To a pattern, a vowel sign is no letter and would end its word.
    return _SIGN.sub("न", _DANDA.sub(r"\1.", latin_digits(text)))
