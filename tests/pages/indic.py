"""Pages in Hindi and Bangla, of our own writing. Their letters need Pillow's text shaping."""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import ImageFont

from pages.pen import FONTS, Pen
from pages.sheet import TYPED, Style, Text, _Sheet
from readers import constant_reader

HINDI_HAND = Style("kalam", 50, pitch=90, weight=300, wobble=1.7)
HINDI_TYPE = replace(TYPED, font="noto-sans-devanagari", pitch=66)
BANGLA_TYPE = replace(TYPED, font="noto-sans-bengali", pitch=66)
BANGLA_HAND = Style("noto-sans-bengali", 48, pitch=90, weight=300, wobble=3.5, ruled=False)

HINDI = {
    "1": ("भारत की राजधानी क्या है?", "भारत की राजधानी नई दिल्ली है।"),
    "2": ("पौधे अपना भोजन कैसे बनाते हैं?", "पौधे सूरज के प्रकाश और पानी से अपना भोजन बनाते हैं।"),
    "3": ("जल के दो उपयोग लिखिए।", "हम जल का उपयोग पीने और खेती के लिए करते हैं।"),
}
BANGLA = {
    "1": ("বাংলাদেশের রাজধানীর নাম কী?", "বাংলাদেশের রাজধানীর নাম ঢাকা।"),
    "2": ("গাছ কীভাবে খাবার তৈরি করে?", "গাছ সূর্যের আলো থেকে খাবার তৈরি করে।"),
    "3": ("পানির দুটি ব্যবহার লেখ।", "আমরা পানি পান করি এবং জমিতে সেচ দিই।"),
}
_RUNS = re.compile("[!-~]+|[^!-~]+")


def render(blocks, style, seed=0):
    sheet = _ShapedSheet(style, seed)
    for block in blocks:
        sheet.write(block)
    return sheet.page


def script(pairs, asks, answers, digits="0123456789", answer_style=None):
    """`asks` is the question's marker, with {} for its number."""
    for number, (question, answer) in pairs.items():
        yield Text(f"{asks.format(digits[int(number)])} {question}")
        yield Text(f"{answers} {answer}", style=answer_style)


def hindi_page(style=HINDI_HAND, asks="प्रश्न {}."):
    return render(script(HINDI, asks, "उत्तर:"), style)


def bangla_page(answer_style=None):
    """Its questions are typed."""
    return render(script(BANGLA, "প্রশ্ন {}।", "উত্তর:", "০১২৩", answer_style), BANGLA_TYPE)


@cache
def _font(family, subset, weight, size):
    return ImageFont.truetype(
        FONTS / family / "files" / f"{family}-{subset}-{weight}-normal.woff", size
    )


class _ShapedSheet(_Sheet):
    def pen(self, text):
        return _ShapedPen(self.page, text.style or self.style, self.random)


class _ShapedPen(Pen):
    """Each font comes as a file for its own script and one for Latin."""

    def __init__(self, page, style, random):
        own = "bengali" if "bengali" in style.font else "devanagari"
        self.fonts = [_font(style.font, x, style.weight, style.size) for x in (own, "latin")]
        super().__init__(page, self.fonts[1], style.ink, style.wobble, random)

    def width(self, text):
        runs = [run for word in text.split() for run in _RUNS.findall(word)]
        inked = sum(self.fonts[run.isascii()].getlength(run) for run in runs)
        return inked + self.space * (len(text.split()) - 1)

    def _word(self, word, x, baseline):
        for run in _RUNS.findall(word):
            self.font = self.fonts[run.isascii()]
            super()._word(run, x, baseline)
            x += self.font.getlength(run)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "ours.onnx").write_bytes(constant_reader("ॐ ॐ"))
    hindi_page().crop((0, 0, 1488, 900)).save(folder / "hindi.png")
    bangla_page(BANGLA_HAND).crop((0, 0, 1488, 460)).save(folder / "bangla.png")
