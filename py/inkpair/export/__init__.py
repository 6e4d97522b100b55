"""What leaves Inkpair as a file.

`gradebook` is left out: it needs a class's code, which the site loads only for a class.
"""

from inkpair.export.case import labelled_case
from inkpair.export.data import pairs_csv, to_json
from inkpair.export.report import PageImage, class_report
from inkpair.export.sheets import answers_csv, class_workbook, marks_csv
from inkpair.export.text import pairs_text, raw_text

__all__ = [
    "PageImage",
    "answers_csv",
    "class_report",
    "class_workbook",
    "labelled_case",
    "marks_csv",
    "pairs_csv",
    "pairs_text",
    "raw_text",
    "to_json",
]
