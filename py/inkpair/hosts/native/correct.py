"""The `inkpair correct` command."""

import argparse
import sys
from pathlib import Path

from inkpair.correction import correct_text
from inkpair.errors import UnreadableFileError


def define_correct(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="English text in UTF-8; the mended text goes to standard output",
    )
    parser.set_defaults(command=_correct)


def _correct(arguments: argparse.Namespace) -> bool:
    try:
        text = arguments.file.read_bytes().decode()
    except UnicodeDecodeError as error:
        cause = "This is not UTF-8 text. Save it as UTF-8, or use `inkpair read` for a scan."
        raise UnreadableFileError(str(arguments.file), cause) from error
    sys.stdout.buffer.write(correct_text(text).encode())
    return False
