"""Tables as spreadsheets save them: XLSX, or text with any of the usual separators.

The libraries are imported late, so that the browser fetches them only when a file needs them.
"""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Self, TypeVar

from inkpair.errors import UnreadableFileError

T = TypeVar("T")

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=.', re.IGNORECASE)
"""Excel's hint, in a file's first line."""
_SAVED_BY_SPREADSHEETS = ["utf_8", "utf_16", "cp1252"]
_ZIP_SIGNATURE = b"PK\x03\x04"
MOST_COLUMNS, MOST_ROWS = 1000, 20_000
"""Any more are not looked at. Formatting alone can stretch a sheet to a million empty rows."""
_MOST_CELLS = 2_000_000
_LARGEST_FILE, _LARGEST_UNPACKED = 8_000_000, 64_000_000
"""Bytes. A whole school's gradebook takes a tenth of each."""
_TOO_LARGE = "This is too large for one class's list. Save only the rows and columns that it needs."
_JOINERS = dict.fromkeys([0x200C, 0x200D])
"""They shape a word in Devanagari or Bangla, and are no break in it."""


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


@dataclass(frozen=True, slots=True)
class RawText:
    """A table's text, to be changed in places. Quoting, line ends and encoding all stay."""

    rows: list[tuple[list[str], str]]
    """Each row's fields just as they are written, and its line end."""
    separator: str
    encoding: str
    start: str
    """Its byte order mark, if it has one."""

    @classmethod
    def of(cls, name: str, content: bytes, separator: str) -> Self:
        encoding = decode_text(name, content).encoding
        if encoding == "utf_16":
            encoding = "utf_16_be" if content.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
        text, mark = content.decode(encoding), re.escape(separator)
        start = "\ufeff" * text.startswith("\ufeff")
        field = re.compile(rf'( *(?:"(?:[^"]|"")*"?)?[^{mark}\r\n]*)({mark}|\r\n?|\n|\Z)')
        rows, fields = [], []
        for found in field.finditer(text, len(start)):
            fields.append(found[1])
            if found[2] != separator:
                rows.append((fields, found[2]))
                fields = []
        return cls(rows, separator, encoding, start)

    def remove_row(self, row: int) -> None:
        del self.rows[row : row + 1]

    def encode(self) -> bytes:
        lines = (self.separator.join(fields) + end for fields, end in self.rows)
        return (self.start + "".join(lines)).encode(self.encoding, "replace")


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
    if len(content) > _LARGEST_FILE:
        raise UnreadableFileError(name, _TOO_LARGE)
    if is_workbook(content):
        return list(_sheets(name, content))
    text = decode_text(name, content).text
    try:
        return [Table(_tidy(name, split_rows(text, x)), separator=x) for x in _SEPARATORS]
    except csv.Error as error:
        raise UnreadableFileError(name, f"This table is damaged ({error}).") from error


def split_rows(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return [[], *rows[1:]] if _SEPARATOR_LINE.match(text) else rows


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing headings and names."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_JOINERS))
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in bare)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def _sheets(name: str, content: bytes) -> Iterator[Table]:
    from openpyxl import load_workbook

    try:
        _check_unpacked(name, content)
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for index, sheet in enumerate(book.worksheets):
            sheet.reset_dimensions()
            cells = _bounded(name, sheet.iter_rows())
            rows = [[_shown(x.value, x.number_format) for x in row] for row in cells]
            yield Table(_tidy(name, rows), sheet=index)
    except UnreadableFileError:
        raise
    except Exception as error:  # The zip, its XML and the workbook each fail in their own way.
        raise UnreadableFileError(
            name, "This is not a workbook that Inkpair can open. Save it as XLSX or CSV."
        ) from error


def _check_unpacked(name: str, content: bytes) -> None:
    members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if sum(member.file_size for member in members) > _LARGEST_UNPACKED:
        raise UnreadableFileError(name, _TOO_LARGE)


def _bounded(name: str, rows: Iterable[Sequence[T]]) -> Iterator[Sequence[T]]:
    """One wide row widens all the others."""
    width = 0
    for count, row in enumerate(islice(rows, MOST_ROWS), 1):
        width = min(MOST_COLUMNS, max(width, len(row)))
        if count * width > _MOST_CELLS:
            raise UnreadableFileError(name, _TOO_LARGE)
        yield row[:MOST_COLUMNS]


def _shown(value: object, number_format: str | None) -> str:
    """A student's number may be stored as 42.0 and shown as 00042."""
    if isinstance(value, int | float) and value == int(value):
        zeros = re.fullmatch("0+", number_format or "")
        return str(int(value)).zfill(zeros.end() if zeros else 0)
    return "" if value is None else str(value)


def _tidy(name: str, ragged: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    rows = list(_bounded(name, ragged))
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
