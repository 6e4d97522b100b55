"""Prints RapidOCR's text for each file, with its default settings."""

import sys

from rapidocr import RapidOCR

if __name__ == "__main__":
    read = RapidOCR(params={"Global.log_level": "error"})
    for path in sys.argv[1:]:
        print(*read(path).txts or ())
