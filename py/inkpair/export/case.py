"""A corrected script as a labelled case, from which a school can train its own CRF."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from statistics import fmean

from inkpair.document import Page
from inkpair.results import Script

_PNG_SIGNATURE = b"\x89PNG"
_LONGEST_NAME = 60


def labelled_case(
    name: str, script: Script, pages: Sequence[Page], images: Sequence[bytes]
) -> bytes:
    """A zip of one folder, which holds truth.json and the pages.

    `images` has a JPEG or a PNG for each page, the way up that it was read.
    """
    folder = re.sub(r"\W+", "-", name)[:_LONGEST_NAME].strip("-") or "case"
    files = {
        f"page-{number}.{'png' if image.startswith(_PNG_SIGNATURE) else 'jpg'}": image
        for number, (image, _) in enumerate(zip(images, pages, strict=True), 1)
    }
    truth = _truth(script, kind=_kind(script, pages), files=list(files), writer=folder)
    files["truth.json"] = json.dumps(truth, ensure_ascii=False, indent=1).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file, content in files.items():
            archive.writestr(f"{folder}/{file}", content)
    return packed.getvalue()


def _truth(script: Script, kind: str, files: list[str], writer: str) -> dict[str, object]:
    figures = [figure for pair in script.pairs for figure in pair.figures]
    return {
        "kind": kind,
        "labels": "read by Inkpair and corrected by its user",
        "pages": files,
        "pairs": [
            {"number": pair.number, "question": pair.question, "answer": pair.answer}
            for pair in script.pairs
        ],
        "other": [other.text for other in script.other if other.text and not other.picture],
        "figures": len(figures),
        "figure_text": [figure.text for figure in figures if figure.text],
        "notes": "",
        "writer": writer,
    }


def _kind(script: Script, pages: Sequence[Page]) -> str:
    def printed(part: str) -> bool:
        chances = [
            pages[region.page].lines[region.line].pen.printed
            for pair in script.pairs
            for region in pair.regions
            if region.part == part
        ]
        return bool(chances) and fmean(chances) > 0.5

    if printed("answer"):
        return "typed"
    if not any(pair.question for pair in script.pairs):
        return "answers-only"
    return "worksheet" if printed("question") else "handwritten"
