"""Reading a string of Latin, Devanagari or Bangla digits, or a Bangla serial number."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkpair.document import Language
from inkpair.engines import Engines, Pixels
from inkpair.numbering.scripts import DIGITS, Script, in_script, latin_digits
from inkpair.reading.small.decoding import Evidence, Logs
from inkpair.reading.small.network import Network

Scripts = Mapping[Script, float]
"""The odds of each before the ink is seen. They matter: Bangla's 4 and 7 look like 8 and 9."""

ANY_SCRIPT: Scripts = dict.fromkeys(DIGITS, 1)
SCRIPTS_OF: dict[Language, Scripts] = {
    "en": {"latin": 100, "devanagari": 1, "bangla": 1},
    "hi": {"latin": 100, "devanagari": 100, "bangla": 1},
    "bn": {"latin": 30, "devanagari": 1, "bangla": 100},
}
_SERIAL_LETTERS = "".join(map(chr, range(ord("অ"), ord("হ") + 1)))
_SEPARATORS = ".,-/"
_ALTERNATIVES = 8


@dataclass(frozen=True)
class Numerals:
    """What the reader made of one crop. A string never mixes scripts."""

    evidence: Evidence
    scripts: Scripts
    serial: bool = False
    """Whether Bangla letters may stand among Bangla digits."""

    @cached_property
    def alternatives(self) -> tuple[tuple[str, float], ...]:
        """The likeliest values, best first, each with its log probability."""
        found = (self._in(script).search()[:_ALTERNATIVES] for script in self.scripts)
        values = sorted({latin_digits(text) for texts in found for text in texts})
        weighed = zip(values, self._weigh(values).tolist(), strict=True)
        return tuple(sorted(weighed, key=lambda each: -each[1])[:_ALTERNATIVES])

    @property
    def value(self) -> str:
        """Its digits alone, in Latin, leading zeros included. Empty if nothing was read."""
        return self.alternatives[0][0]

    @property
    def confidence(self) -> float:
        return math.exp(self.alternatives[0][1])

    @cached_property
    def script(self) -> Script:
        return list(self.scripts)[self._by_script([self.value]).argmax()]

    @cached_property
    def text(self) -> str:
        """As it is written, with its sign and separators but no closing stop."""
        plain = in_script(self.value, self.script)
        texts = self.evidence.within(self._characters(self.script) + _SEPARATORS).search()
        bare = str.maketrans("", "", _SEPARATORS)
        return next((x for x in texts if x.translate(bare) == plain), plain).rstrip(_SEPARATORS)

    def log_likelihoods(self, candidates: Sequence[str]) -> Logs:
        """That the ink spells each one's digits, in whichever script."""
        return self._weigh([latin_digits("".join(filter(str.isdecimal, c))) for c in candidates])

    def _in(self, script: Script) -> Evidence:
        return self._digits.within(self._characters(script))

    @cached_property
    def _digits(self) -> Evidence:
        return self.evidence.ignoring(_SEPARATORS)

    def _characters(self, script: Script) -> str:
        return DIGITS[script] + _SERIAL_LETTERS * (self.serial and script == "bangla")

    def _by_script(self, values: Sequence[str]) -> Logs:
        return np.array(
            [
                math.log(odds) + self._in(script).log_likelihoods(_written(values, script))
                for script, odds in self.scripts.items()
            ]
        )

    def _weigh(self, values: Sequence[str]) -> Logs:
        """The odds move probability between scripts. Ink that suits none stays unlikely."""
        totals = {script: self._in(script).log_total() for script in DIGITS}
        is_numeral = min(0, np.logaddexp.reduce([*totals.values()]))
        expected = np.logaddexp.reduce([totals[s] + math.log(x) for s, x in self.scripts.items()])
        joint = np.logaddexp.reduce(self._by_script(values), axis=0)
        weighed: Logs = np.minimum(0, joint - expected + is_numeral)
        return weighed


async def read_numerals(crop: Pixels, engines: Engines, scripts: Scripts = ANY_SCRIPT) -> Numerals:
    """`crop` is dark ink on light paper, of any size."""
    network = await Network.open("numerals", engines)
    return Numerals(await network.weigh(crop), scripts)


def _written(values: Sequence[str], script: Script) -> list[str]:
    return [in_script(value, script) for value in values]
