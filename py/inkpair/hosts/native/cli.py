"""The `inkpair` command."""

import argparse
import importlib.metadata
import logging
import os
import signal
import sys
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import get_args

from tqdm.contrib.logging import logging_redirect_tqdm

from inkpair.document import Language
from inkpair.errors import InkpairError
from inkpair.export import pairs_csv, pairs_text, to_json
from inkpair.hosts.native.class_files import CLASS_FORMATS, write_class
from inkpair.hosts.native.class_reader import Request, read_class
from inkpair.hosts.native.correct import define_correct
from inkpair.hosts.native.numerals import define_numerals
from inkpair.hosts.native.picture import draw_script
from inkpair.hosts.native.reader import Options, TaggedScript, read_files
from inkpair.results import Result

_log = logging.getLogger("inkpair")

_FORMATS: dict[str, Callable[[Result], str]] = {
    ".json": to_json,
    ".csv": pairs_csv,
    ".txt": pairs_text,
}


def main() -> None:
    # Python would wait for the engines' threads. Nothing that we leave half done is ever used.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.basicConfig(format="%(message)s")
    _log.setLevel(logging.INFO)
    with logging_redirect_tqdm():
        sys.exit(run(sys.argv[1:]))


def run(words: list[str]) -> int:
    """The exit status: 1 if anything could not be read, and 2 for a mistake in the command."""
    arguments = _parser().parse_args(words)
    try:
        return int(arguments.command(arguments))
    except (InkpairError, OSError) as error:
        _log.error("%s", error)
        return 1


def _parser() -> argparse.ArgumentParser:
    about = importlib.metadata.metadata("inkpair")
    parser = argparse.ArgumentParser(prog="inkpair", description=about["Summary"])
    parser.add_argument("--version", action="version", version=f"inkpair {about['Version']}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    _define_read(add("read", "find the question/answer pairs of one script"))
    _define_class(add("class", "read a class's scripts, and line them up with the paper"))
    _define_draw(add("draw", "picture the lines, tags, figures and strips that Inkpair saw"))
    numerals = add("numerals", "read a folder of cropped numbers into a CSV file")
    define_numerals(numerals, partial(_output_path, [".csv"]))
    define_correct(add("correct", "mend the misreadings in a text file from any OCR"))
    return parser


def _define_read(parser: argparse.ArgumentParser) -> None:
    _define_reading(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=partial(_output_path, _FORMATS),
        metavar="OUT",
        help="a .json, .csv or .txt file to write, instead of JSON on standard output",
    )
    parser.set_defaults(command=_read)


def _define_class(parser: argparse.ArgumentParser) -> None:
    _define_reading(parser, "PATH", "a file or folder for each script, or a pile to be split")
    splitting = parser.add_mutually_exclusive_group()
    splitting.add_argument(
        "--pages-per-script", type=_page_count, metavar="N", help="split the pile by a page count"
    )
    splitting.add_argument(
        "--first-pages", action="store_true", help="split the pile at pages like its first"
    )
    parser.add_argument(
        "--paper", type=Path, metavar="FILE", help="the questions: a list, a table, a scan or a PDF"
    )
    parser.add_argument("--roster", type=Path, metavar="FILE", help="the students, as CSV or XLSX")
    parser.add_argument(
        "-o",
        "--output",
        type=partial(_output_path, CLASS_FORMATS),
        metavar="OUT",
        help=f"a file to write ({', '.join(CLASS_FORMATS)}), instead of JSON on standard output",
    )
    parser.set_defaults(command=_class)


def _define_draw(parser: argparse.ArgumentParser) -> None:
    _define_reading(parser)
    png = partial(_output_path, [".png"])
    parser.add_argument("-o", "--output", type=png, required=True, metavar="PNG")
    parser.set_defaults(command=_draw)


def _define_reading(
    parser: argparse.ArgumentParser,
    name: str = "FILE",
    meaning: str = "images, PDFs or folders, in page order",
) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar=name, help=meaning)
    parser.add_argument("--quick", action="store_true", help="skip the second, careful reading")
    parser.add_argument(
        "--language", choices=get_args(Language), default="en", help="English, Hindi or Bangla"
    )
    parser.add_argument(
        "--blank", type=Path, metavar="FILE", help="the unfilled sheet, or its saved layout"
    )
    parser.add_argument(
        "--reader", type=Path, metavar="FILE", help="a handwriting reader that you have trained"
    )
    parser.add_argument("--crf", type=Path, metavar="FILE", help="a CRF that you have trained")


def _page_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a number of pages")
    return int(text)


def _output_path(suffixes: Collection[str], name: str) -> Path:
    """Checked before the reading, which may take a long time."""
    path = Path(name)
    if path.suffix.lower() not in suffixes:
        raise argparse.ArgumentTypeError(f"{name} must end in {' or '.join(suffixes)}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{name} cannot be written. Does its folder exist?")
    return path


def _read(arguments: argparse.Namespace) -> bool:
    result, output = _read_files(arguments).result(), arguments.output
    if output is None:
        sys.stdout.buffer.write(to_json(result).encode())
    elif result.scripts:
        output.write_bytes(_FORMATS[output.suffix.lower()](result).encode())
    return bool(result.errors)


def _class(arguments: argparse.Namespace) -> bool:
    output = arguments.output
    _protect([*_inputs(arguments), arguments.paper, arguments.roster], output)
    request = Request(
        paths=arguments.files,
        pages_per_script=arguments.pages_per_script,
        first_pages=arguments.first_pages,
        paper=arguments.paper,
        roster=arguments.roster,
        options=_options(arguments),
    )
    with read_class(request) as done:
        if output is None:
            sys.stdout.buffer.write(to_json(done.result).encode())
            sys.stdout.flush()
        elif done.result.scripts:
            write_class(done, output)
    return bool(done.result.errors)


def _draw(arguments: argparse.Namespace) -> bool:
    script = _read_files(arguments)
    if script.pages:
        draw_script(script).save(arguments.output)
    return bool(script.errors)


def _read_files(arguments: argparse.Namespace) -> TaggedScript:
    _protect(_inputs(arguments), arguments.output)
    return read_files(arguments.files, _options(arguments))


def _options(arguments: argparse.Namespace) -> Options:
    return Options(
        careful=not arguments.quick,
        language=arguments.language,
        blank=arguments.blank,
        reader=arguments.reader,
        crf=arguments.crf,
    )


def _inputs(arguments: argparse.Namespace) -> list[Path | None]:
    return [*arguments.files, arguments.blank, arguments.reader, arguments.crf]


def _protect(inputs: list[Path | None], output: Path | None) -> None:
    if output and any(path and _would_read(path, output) for path in inputs):
        raise InkpairError(f"{output}: This is one of the inputs. Name another file with -o.")


def _would_read(given: Path, file: Path) -> bool:
    in_folder = file.suffix.lower() == ".png" and given.resolve() == file.resolve().parent
    return file.exists() and (in_folder or given.resolve() == file.resolve())
