"""What a small reader's ONNX file says of itself, in an entry of its metadata."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import cattrs

from inkpair.errors import UnreadableFileError

KEY = "inkpair"
REMEDY = "Give the .onnx file that Inkpair's training wrote."
_HEIGHTS = range(8, 257)
# Field numbers in onnx.proto, and the wire types of Protocol Buffers that it uses at its top.
_METADATA, _ENTRY_KEY, _ENTRY_VALUE = 14, 1, 2
_NUMBER, _BYTES = 0, 2


@dataclass(frozen=True, slots=True)
class Description:
    alphabet: str
    """The character of each class after the first, which is the CTC blank."""
    height: int
    """Of the network's input, in pixels."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def describe(name: str, content: bytes) -> Description:
    """Reads the file's outermost fields alone, since Pyodide has no library for ONNX."""
    try:
        entries = [dict(_fields(body)) for at, body in _fields(content) if at == _METADATA]
    except (IndexError, ValueError) as error:
        cause = f"This is not an ONNX model, or it is damaged. {REMEDY}"
        raise UnreadableFileError(name, cause) from error
    try:
        (text,) = (each[_ENTRY_VALUE] for each in entries if each[_ENTRY_KEY] == KEY.encode())
        return _checked(cattrs.structure(json.loads(bytes(text)), Description))
    except (KeyError, TypeError, ValueError, cattrs.BaseValidationError) as error:
        cause = f"This is not a reader for Inkpair: it gives no alphabet and height. {REMEDY}"
        raise UnreadableFileError(name, cause) from error


def _checked(description: Description) -> Description:
    alphabet = description.alphabet
    if not 0 < len(alphabet) == len(set(alphabet)) or description.height not in _HEIGHTS:
        raise ValueError(description)
    return description


def _fields(content: bytes | memoryview) -> Iterator[tuple[int, memoryview]]:
    """The number and body of each field that holds bytes."""
    message, at = memoryview(content), 0
    while at < len(message):
        tag, at = _varint(message, at)
        size, at = _varint(message, at)
        if tag & 7 == _BYTES and at + size <= len(message):
            yield tag >> 3, message[at : at + size]
            at += size
        elif tag & 7 != _NUMBER:
            raise ValueError(f"no field can start with {tag} here")


def _varint(message: memoryview, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for place in range(10):
        value |= (message[at + place] & 127) << 7 * place
        if message[at + place] < 128:
            return value, at + place + 1
    raise ValueError("a number has over 64 bits")
