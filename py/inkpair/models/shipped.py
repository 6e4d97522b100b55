"""Our own small readers, which come with Inkpair, and the check of one that a school trained."""

from pathlib import Path

import numpy as np
import onnxruntime

from inkpair.engines import Engine
from inkpair.errors import UnreadableFileError
from inkpair.reading.small.description import REMEDY, describe
from inkpair.reading.small.network import INPUT, OUTPUT, check_output

_SMALL_READERS: tuple[Engine, ...] = ("numerals", "hindi")
_IN_WHEEL = Path(__file__).parent / "onnx"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "models" / "onnx"


def small_readers(own: Path | None = None) -> dict[Engine, Path]:
    """The folder of each of ours, and the file of the school's."""
    shipped = {engine: FOLDER for engine in _SMALL_READERS if (FOLDER / f"{engine}.onnx").is_file()}
    return shipped | {"own": checked_reader(own)} if own else shipped


def checked_reader(path: Path) -> Path:
    """Tried once here, so that a bad file is one error and not one for every page."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(str(path), f"{error.strerror}.") from error
    description = describe(str(path), content)
    paper = np.full((description.height, 4 * description.height), 255, np.uint8)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    try:
        (frames,) = onnxruntime.InferenceSession(content, options).run([OUTPUT], {INPUT: paper})
    except Exception as error:  # ONNX Runtime's errors have no base of their own.
        raise UnreadableFileError(str(path), f"Its network does not run. {REMEDY}") from error
    check_output(str(path), description, frames.shape)
    return path
