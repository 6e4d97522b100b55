"""Writes the TypeScript types of the JSON that Python and the page exchange. Run by each build."""

import dataclasses
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from inkpair import document, engines, intake
from inkpair.forms import blank, layout_file
from inkpair.hosts.browser import class_desk, class_files, class_view, desk
from inkpair.marking import fingerprints, overview, project
from inkpair.reading.confidence import DOUBTFUL_WORD

_ROOTS = (
    blank.Blank,
    *(document.Page, engines.PdfText, desk.Review, desk.LineEdit, desk.Explanation),
    *(class_view.ClassNews, class_desk.NewPage, overview.Hit),
)
_CHOICES = {
    "ClassFormat": class_files.ClassFormat,
    "Cut": class_desk.Cut,
    "Engine": engines.Engine,
    "Fault": document.Fault,
    "Flag": document.Flag,
    "Format": desk.Format,
    "Language": document.Language,
    "Tag": document.Tag,
}
_CONSTANTS = {
    "DOUBTFUL_WORD": DOUBTFUL_WORD,
    "GLANCE_SIDE": fingerprints.GLANCE_SIDE,
    "INTAKE": {name: rule for name, rule in vars(intake).items() if name.isupper()},
    "LAYOUT_SUFFIX": layout_file.LAYOUT_SUFFIX,
    "LONGEST_SIDE": engines.LONGEST_SIDE,
    "MOST_CELLS": layout_file.MOST_CELLS,
    "PROJECT_SUFFIX": project.SUFFIX,
    "TAGS": document.TAGS,
}
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations() -> Iterator[str]:
    yield f"// Written by {__spec__.name}. Change the Python types, not these."
    for name, value in _CONSTANTS.items():
        yield f"export const {name} = {json.dumps(value)}{' as const' * isinstance(value, tuple)};"
    for name, choice in _CHOICES.items():
        yield f"export type {name} = {spell(choice)};"
    for record in dict.fromkeys(found for root in _ROOTS for found in _records_in(root)):
        yield _declare(record)


def spell(kind: Any) -> str:
    """A type as TypeScript writes what cattrs and `json` make of it."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(spell, parts))
    if origin is tuple and parts[-1] is ...:
        return f"ReadonlyArray<{spell(parts[0])}>"
    if origin is tuple:
        return f"readonly [{', '.join(map(spell, parts))}]"
    return str(kind.__name__) if _is_record(kind) else _SCALARS[kind]


def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


def _records_in(kind: Any) -> Iterator[type]:
    for part in get_type_hints(kind).values() if _is_record(kind) else get_args(kind):
        yield from _records_in(part)
    if _is_record(kind):
        yield kind


def _declare(record: type) -> str:
    fields = [f"{name}: {spell(kind)}" for name, kind in get_type_hints(record).items()]
    if issubclass(record, tuple):
        return f"export type {record.__name__} = readonly [{', '.join(fields)}];"
    body = "".join(f"  readonly {field};\n" for field in fields)
    return f"export interface {record.__name__} {{\n{body}}}"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\n\n".join(declarations()) + "\n")
