"""The `inkpair numerals` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from inkpair.engines import Engine, Pixels
from inkpair.errors import MissingModelError, UnreadableFileError
from inkpair.export.data import to_csv
from inkpair.hosts.native.files import StoredPage, list_pages
from inkpair.hosts.native.progress import Report, work_through
from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.shipped import small_readers
from inkpair.numbering.scripts import DIGITS
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import ANY_SCRIPT, Numerals

_log = logging.getLogger(__name__)

_COLUMNS = ("file", "text", "digits", "script", "confidence", "error")


def define_numerals(parser: argparse.ArgumentParser, csv_path: Callable[[str], Path]) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="FOLDER", help="images that hold one number each"
    )
    parser.add_argument("--script", choices=list(DIGITS), help="if all the digits are in one")
    parser.add_argument("--reader", type=Path, metavar="FILE", help="a reader that you trained")
    parser.add_argument(
        "-o", "--output", type=csv_path, metavar="CSV", help="instead of standard output"
    )
    parser.set_defaults(command=_numerals)


def _numerals(arguments: argparse.Namespace) -> bool:
    engines = NativeEngines(small_readers(arguments.reader))
    network = _open_network(engines, arguments.reader)
    scripts = {arguments.script: 1} if arguments.script else ANY_SCRIPT
    crops, errors = list_pages(arguments.paths)

    async def read(crop: StoredPage, report: Report) -> list[str]:
        try:
            grey = _dark_on_light(crop.decode().pixels)
        except UnreadableFileError as error:
            errors.append(error)
            return [crop.name, "", "", "", "", str(error)]
        found = Numerals(await network.weigh(grey), scripts, serial=True)
        if not found.value:
            return [crop.name, "", "", "", "", "No digits were found."]
        return [crop.name, found.text, found.value, found.script, f"{found.confidence:.3f}", ""]

    rows = work_through(crops, read, cores=engines.cores, title="Reading numbers", shown=True)
    for error in errors:
        _log.error("%s", error)
    if rows:
        write = arguments.output.write_bytes if arguments.output else sys.stdout.buffer.write
        write(to_csv([_COLUMNS, *rows]).encode())
    return bool(errors)


def _open_network(engines: NativeEngines, own: Path | None) -> Network:
    engine: Engine = "own" if own else "numerals"
    if not engines.offers(engine):
        raise MissingModelError("numerals.onnx is missing. Install Inkpair again.")
    network = asyncio.run(Network.open(engine, engines))
    if not any(map(str.isdecimal, network.description.alphabet)):
        raise UnreadableFileError(str(own), "This reader knows no digits. Train one on numbers.")
    return network


def _dark_on_light(pixels: Pixels) -> Pixels:
    """Sets of digits are often stored white on black. Paper is most of a crop, and of its rim."""
    grey: Pixels = pixels.mean(axis=2).astype(np.uint8)
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    middle = np.percentile(grey, [0.5, 99.5]).mean()
    return 255 - grey if max(np.median(grey), np.median(rim)) < middle - 16 else grey
