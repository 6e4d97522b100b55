"""The tagger's trained weights, and the JSON file that holds them."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np

from inkpair.document import TAGS
from inkpair.errors import UnreadableFileError
from inkpair.tagging.chain import Chain, Scores

WEIGHTS = "crf.json"
_FORMAT = 1
_LARGEST_WEIGHT = 100
"""Far above any trained weight, and small enough that no probability overflows."""
CALIBRATION_TERMS = 4


@dataclass(frozen=True, slots=True)
class Crf:
    glance: Chain
    """Tags from each line's own surroundings, so that the writer's habits can be seen."""
    final: Chain
    """Tags again, knowing those habits."""
    calibration: Scores
    """Logistic weights from `pairing.confidence.evidence` to the chance that a pair is right."""

    @classmethod
    def from_json(cls, name: str, text: str | bytes) -> Self:
        try:
            stored = json.loads(text)
            if stored["inkpair-crf"] != _FORMAT:
                raise UnreadableFileError(name, "this CRF file is from another version of Inkpair.")
            calibration = _numbers(stored["calibration"], CALIBRATION_TERMS)
            return cls(_chain(stored["glance"]), _chain(stored["final"]), calibration)
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            cause = "this is not a CRF file, or it is damaged. Use one that build_onnx.py wrote."
            raise UnreadableFileError(name, cause) from None

    def to_json(self) -> str:
        """A feature to a line, with its weights in the order of `TAGS`."""
        stored = {
            "inkpair-crf": _FORMAT,
            "calibration": self.calibration.round(4).tolist(),
            "glance": _stored(self.glance),
            "final": _stored(self.final),
        }
        return json.dumps(stored, ensure_ascii=False).replace('], "', '],\n"') + "\n"


@cache
def shipped_crf() -> Crf:
    return Crf.from_json(WEIGHTS, (files("inkpair.tagging") / WEIGHTS).read_bytes())


def _chain(stored: dict[str, Any]) -> Chain:
    features = stored["features"]
    return Chain(
        {name: row for row, name in enumerate(features)},
        _numbers(list(features.values()), len(features), len(TAGS)),
        _numbers(stored["transitions"], len(TAGS), len(TAGS)),
    )


def _numbers(values: object, *shape: int) -> Scores:
    numbers = np.array(values, float).reshape(shape)
    if not (np.abs(numbers) < _LARGEST_WEIGHT).all():
        raise ValueError("a weight is out of range")
    return numbers


def _stored(chain: Chain) -> dict[str, object]:
    weights = chain.weights.round(3).tolist()
    return {
        "transitions": chain.transitions.round(3).tolist(),
        "features": {name: weights[row] for name, row in sorted(chain.rows.items())},
    }
