"""A result for other programs: JSON, and CSV for a spreadsheet."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable

import cattrs

from inkpair.results import Pair, Result, Script

_DECIMALS = 4
"""A quarter of a pixel on the largest page."""

_converter = cattrs.Converter()
_converter.register_unstructure_hook(float, lambda number: round(float(number), _DECIMALS))
_converter.register_unstructure_hook(int, int)
_converter.register_unstructure_hook(bool, bool)

_COLUMNS = ("student", "number", "question", "answer", "confidence", "flags", "pages", "figures")
_FORMULA_STARTS = ("=", "+", "-", "@")
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as a Windows code page."""


def to_json(result: Result) -> str:
    """The types of `inkpair.results`, key for key. A box is [left, top, right, bottom]."""
    return json.dumps(_converter.unstructure(result), ensure_ascii=False, indent=1) + "\n"


def pairs_csv(result: Result) -> str:
    """A row for each pair, to be saved as UTF-8. Its pages are counted from 1."""
    rows = (_row(script, pair) for script in result.scripts for pair in script.pairs)
    return to_csv([_COLUMNS, *rows])


def to_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    # Quoted throughout, or a spreadsheet that splits at semicolons would find a formula in "a;=b".
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows(map(_as_text, row) for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _row(script: Script, pair: Pair) -> list[str]:
    written = (script.student or "", pair.number or "", pair.question, pair.answer)
    pages = sorted({place.page for place in pair.regions} | {place.page for place in pair.figures})
    return [
        *written,
        f"{pair.confidence:.2f}",
        " ".join(pair.flags),
        " ".join(str(page + 1) for page in pages),
        str(len(pair.figures)),
    ]


def _as_text(cell: str) -> str:
    """An answer such as "= 12" or "- less friction" must not run as a formula."""
    runs = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if runs else cell
