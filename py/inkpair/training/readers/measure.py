"""Measuring a numerals reader, as the product runs it."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.shipped import small_readers
from inkpair.numbering.scripts import Script, latin_digits
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import ANY_SCRIPT, Numerals
from inkpair.training.readers import public
from inkpair.training.readers.numerals import serial_fonts
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.strings import pasted_strings, print_serial
from inkpair.training.readers.strokes import pick

_STRINGS = 1000
_LENGTHS = range(2, 7)
_SURE = 0.9
_CMATERDB: dict[Script, str] = {"bangla": "bangla-cmaterdb", "devanagari": "devanagari-cmaterdb"}


def measure_numerals(data: Path, fonts: Path, reader: Path | None) -> Iterator[str]:
    engines = NativeEngines(small_readers(reader))
    network = asyncio.run(Network.open("own" if reader else "numerals", engines))
    for title, script, samples in _tests(data, fonts):
        yield f"{title} ({len(samples)}): {asyncio.run(_measure(network, script, samples))}"


def _tests(data: Path, fonts: Path) -> Iterator[tuple[str, Script, list[Sample]]]:
    random = np.random.default_rng(0)
    yield "DHCD test digits", "devanagari", public.digits(data, "devanagari-dhcd", "test")
    yield "ORAND test strings", "latin", public.digits(data, "orand-car-a", "test")
    for script, name in _CMATERDB.items():
        digits = public.whole(data, name)
        yield f"{name} digits", script, digits
        yield f"{name} strings", script, pasted_strings(digits, _STRINGS, _LENGTHS, random)
    unseen = serial_fonts(fonts, unseen=True)
    serials = [print_serial(pick(unseen, random), random) for _ in range(_STRINGS)]
    yield "Generated serial numbers", "bangla", serials


async def _measure(network: Network, script: Script, samples: Sequence[Sample]) -> str:
    rows = []
    for sample in samples:
        evidence, truth = await network.weigh(sample.grey), latin_digits(sample.text)
        told, untold = (
            Numerals(evidence, scripts, serial=not truth.isdecimal())
            for scripts in ({script: 1}, ANY_SCRIPT)
        )
        rows.append((told.value == truth, untold.value == truth, told.confidence >= _SURE))
    right, right_untold, sure = np.transpose(rows)
    return (
        f"{right.mean():.2%} right, {right_untold.mean():.2%} if the script is not given; "
        f"{sure.mean():.1%} have confidence {_SURE} or more, and {(sure & ~right).sum()} are wrong"
    )
