"""Tables as spreadsheets save them: XLSX, or text with any of the usual separators.

The libraries are imported late, so that the browser fetches them only when a file needs them.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from inkpair.errors import UnreadableFileError

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=.', re.IGNORECASE)
"""Excel's hint, in a file's first line."""
_SAVED_BY_SPREADSHEETS = ["utf_8", "utf_16", "cp1252"]
_ZIP_SIGNATURE = b"PK\x03\x04"
_WIDEST, _LONGEST = 1000, 20_000
"""Columns and rows. Formatting alone can stretch a sheet to a million empty rows."""


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[str, ...], ...]
    """All of one length, with the spaces in their cells tidied."""
    separator: str | None = None
    sheet: int | None = None


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    encoding: str
    """Without its byte order, if it is UTF-16."""


def is_workbook(content: bytes) -> bool:
    return content.startswith(_ZIP_SIGNATURE)


def decode_text(name: str, content: bytes) -> Text:
    from charset_normalizer import from_bytes

    found = from_bytes(content, cp_isolation=_SAVED_BY_SPREADSHEETS, threshold=1).best()
    if found is None or "\0" in str(found):
        raise UnreadableFileError(name, "This is not text. Save it as CSV UTF-8 or as XLSX.")
    return Text(str(found), found.encoding)


def possible_tables(name: str, content: bytes) -> list[Table]:
    """Each sheet, or the text cut at each separator. The caller knows which one makes sense."""
    if is_workbook(content):
        return list(_sheets(name, content))
    text = decode_text(name, content).text
    try:
        return [Table(_tidy(split_rows(text, mark)), separator=mark) for mark in _SEPARATORS]
    except csv.Error as error:
        raise UnreadableFileError(name, f"This table is damaged ({error}).") from error


def split_rows(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return [[], *rows[1:]] if _SEPARATOR_LINE.match(text) else rows


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing headings and names."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in bare)
    return " ".join("".join(kept).split())


def _sheets(name: str, content: bytes) -> Iterator[Table]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for index, sheet in enumerate(book.worksheets):
            sheet.reset_dimensions()
            cells = zip(range(_LONGEST), sheet.iter_rows(), strict=False)
            rows = [[_shown(x.value, x.number_format) for x in row[:_WIDEST]] for _, row in cells]
            yield Table(_tidy(rows), sheet=index)
    except Exception as error:  # The zip, its XML and the workbook each fail in their own way.
        raise UnreadableFileError(
            name, "This is not a workbook that Inkpair can open. Save it as XLSX or CSV."
        ) from error


def _shown(value: object, number_format: str | None) -> str:
    """A student's number may be stored as 42.0 and shown as 00042."""
    if isinstance(value, int | float) and value == int(value):
        zeros = re.fullmatch("0+", number_format or "")
        return str(int(value)).zfill(zeros.end() if zeros else 0)
    return "" if value is None else str(value)


def _tidy(rows: list[list[str]]) -> tuple[tuple[str, ...], ...]:
    width = max(map(len, rows), default=0)
    return tuple(tuple(map(_cell, row)) + ("",) * (width - len(row)) for row in rows)


def _cell(text: str) -> str:
    """`="0042"` and `'0042` are how exports keep a number's zeros."""
    words = " ".join(re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text)).split())
    if re.fullmatch(r"\d[.,]?\d*E\+\d\d", words):
        exact = Decimal(words.replace(",", "."))
        # Excel cuts a long number to 1.23E+11, and no zeros must pass for its lost digits.
        return f"{exact:f}" if exact.adjusted() < len(exact.as_tuple().digits) + 2 else words
    return re.sub(r"""^="(.*)"$|^'(\d+)$""", r"\1\2", words)
