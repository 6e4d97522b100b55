"""Running a small reader, in either host."""

from dataclasses import dataclass
from typing import Self

from inkpair.engines import Engine, Engines, Pixels
from inkpair.errors import UnreadableFileError
from inkpair.reading.small.decoding import Evidence
from inkpair.reading.small.description import REMEDY, Description, describe
from inkpair.reading.small.fitting import fit_crop

INPUT, OUTPUT = "grey", "log_probabilities"


@dataclass(frozen=True, slots=True)
class Network:
    engines: Engines
    engine: Engine
    description: Description

    @classmethod
    async def open(cls, engine: Engine, engines: Engines) -> Self:
        name = f"{engine}.onnx"
        return cls(engines, engine, describe(name, await engines.load(name)))

    async def weigh(self, crop: Pixels) -> Evidence:
        """`crop` is dark ink on light paper, of any size."""
        alphabet, fitted = self.description.alphabet, fit_crop(crop, self.description.height)
        if fitted.min() == 255:
            return Evidence.of_nothing(alphabet)
        async with self.engines.session(self.engine) as session:
            (frames,) = await session.run(self.engine, {INPUT: fitted}, [OUTPUT])
        check_output("The reader", self.description, frames.shape)
        return Evidence(frames, alphabet)


def check_output(name: str, description: Description, shape: tuple[int, ...]) -> None:
    if shape[1:] != (len(description.alphabet) + 1,):
        raise UnreadableFileError(name, f"Its network does not match its alphabet. {REMEDY}")
