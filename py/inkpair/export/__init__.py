"""What leaves Inkpair as a file."""

from inkpair.export.case import labelled_case
from inkpair.export.data import pairs_csv, to_json
from inkpair.export.text import pairs_text, raw_text

__all__ = ["labelled_case", "pairs_csv", "pairs_text", "raw_text", "to_json"]
