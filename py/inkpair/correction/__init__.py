"""Statistical correction of printed text that an OCR engine has misread."""

from inkpair.correction.correct import correct_text, correct_words

__all__ = ["correct_text", "correct_words"]
