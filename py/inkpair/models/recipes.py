"""How each engine's ONNX files are made from pretrained models."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from inkpair.engines import Engine
from inkpair.models.catalogue import PPOCR_DETECTOR, PPOCR_READER, TROCR, Pretrained

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, slots=True)
class Recipe:
    engine: Engine
    title: str
    models: tuple[Pretrained, ...]
    build: Callable[[Sequence[Path], Path], None]
    """Takes the weights of each of `models`, and fills a folder."""
    code: tuple[str, ...]
    """Patterns for the package's files that decide what `build` writes."""

    @property
    def exporter(self) -> str:
        """A digest of that code, whatever line ends its checkout has."""
        paths = sorted(path for pattern in self.code for path in _PACKAGE.glob(pattern))
        return digest(path.read_text("utf-8") for path in paths)


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


# The builders import late: a run that finds its files built has no use for `onnx`, which is slow
# to load.


def _build_ppocr(weights: Sequence[Path], target: Path) -> None:
    import onnxruntime

    from inkpair.models.ppocr import adapt_detector, adapt_reader

    detector, reader = weights
    adapt_detector(detector, target / "ppocr-detector.onnx")
    adapt_reader(reader, stock_alphabet(reader), target / "ppocr-reader.onnx")
    for path in target.iterdir():
        onnxruntime.InferenceSession(path)  # A graph that cannot load fails here, not on each page.


def stock_alphabet(reader: Path) -> list[str]:
    import onnx
    import yaml

    if reader.name == PPOCR_READER.single_file:
        metadata = {entry.key: entry.value for entry in onnx.load(reader).metadata_props}
        return str(metadata["character"]).splitlines()
    # The base loader leaves "=", "~" and "1" as the characters that they are.
    settings = yaml.load(reader.with_suffix(".yml").read_bytes(), yaml.BaseLoader)
    return list(settings["PostProcess"]["character_dict"])


def _build_trocr(weights: Sequence[Path], target: Path) -> None:
    from inkpair.models.trocr import export_trocr

    export_trocr(weights[0].parent, target)


RECIPES: dict[Engine, Recipe] = {
    "ppocr": Recipe(
        engine="ppocr",
        title="PP-OCR",
        models=(PPOCR_DETECTOR, PPOCR_READER),
        build=_build_ppocr,
        code=("models/ppocr.py", "models/quicken.py", "models/quantise.py", "reading/alphabet.py"),
    ),
    "trocr": Recipe(
        engine="trocr",
        title="TrOCR",
        models=(TROCR,),
        build=_build_trocr,
        code=("models/trocr/*.py", "models/quantise.py"),
    ),
}
