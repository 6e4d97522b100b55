"""The list of a built model's files. It is written last, so a folder that has one is whole."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import cattrs

MANIFEST = "manifest.json"


@dataclass(frozen=True, slots=True)
class Entry:
    bytes: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Manifest:
    exporter: str
    """A digest of the code that built the files."""
    files: dict[str, Entry]


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, exporter: str) -> None:
    files = {
        path.name: Entry(path.stat().st_size, sha256_of(path)) for path in sorted(folder.iterdir())
    }
    text = json.dumps(cattrs.unstructure(Manifest(exporter, files)), indent=1)
    (folder / MANIFEST).write_text(text + "\n")


def read_manifest(folder: Path) -> Manifest | None:
    """None unless every file that it lists is there, at its size."""
    try:
        manifest = cattrs.structure(json.loads((folder / MANIFEST).read_bytes()), Manifest)
        sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
    except (OSError, ValueError, cattrs.BaseValidationError):
        return None
    whole = all(sizes.get(name) == entry.bytes for name, entry in manifest.files.items())
    return manifest if whole else None
