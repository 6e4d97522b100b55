"""Dataclasses to and from the JSON that passes between Python and the page."""

import json
from typing import TypeVar

import cattrs

T = TypeVar("T")

# numpy's scalars pass for numbers everywhere but in `json`.
_converter = cattrs.Converter(detailed_validation=False)
_converter.register_unstructure_hook(float, float)
_converter.register_unstructure_hook(int, int)
_converter.register_unstructure_hook(bool, bool)


def encode(value: object) -> str:
    return json.dumps(_converter.unstructure(value))


def decode(text: str, kind: type[T]) -> T:
    return _converter.structure(json.loads(text), kind)
