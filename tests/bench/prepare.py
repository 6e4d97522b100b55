"""Writes what the race needs: stock PP-OCR for the peer, and pages for when no cases are given."""

import argparse
import io
import json
import shutil
import tarfile
from itertools import cycle
from pathlib import Path

from inkpair.models.hub import download
from inkpair.models.recipes import RECIPES, stock_alphabet
from inkpair.models.supplied import supplied_files
from pages import CURSIVE, HANDWRITTEN, ROUNDED, photograph
from pages.samples import GEOGRAPHY, SCIENCE, handwritten_pages, typed_pages, write_case


def write_models(folder):
    detector, reader = (
        (supplied_files(model) or [download(model)])[0] for model in RECIPES["ppocr"].models
    )
    shutil.copyfile(detector, folder / "detector.onnx")
    shutil.copyfile(reader, folder / "reader.onnx")
    # The peer's list has a line for CTC's blank, and one for the space.
    (folder / "alphabet.txt").write_text("\n".join(["", *stock_alphabet(reader), " "]), "utf-8")
    write_archive(folder, "detector", {})
    resizing = {"RecResizeImg": {"image_shape": [3, 48, 320]}}
    reading = {
        "PreProcess": {"transform_ops": [resizing]},
        "PostProcess": {"character_dict": stock_alphabet(reader)},
    }
    write_archive(folder, "reader", reading)


def write_archive(folder, name, settings):
    """The form that paddleocr-js takes. JSON is YAML too."""
    text = json.dumps({"model_name": name, **settings}, ensure_ascii=False).encode()
    member = tarfile.TarInfo("inference.yml")
    member.size = len(text)
    with tarfile.open(folder / f"{name}.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(folder / f"{name}.onnx", "inference.onnx")
        archive.addfile(member, io.BytesIO(text))


def write_cases(folder, count):
    for seed, hand in zip(range(count), cycle([HANDWRITTEN, CURSIVE, ROUNDED])):
        written = handwritten_pages(2 * seed, hand)
        write_case(folder / f"handwritten-{seed}", "handwritten", written, SCIENCE, figures=1)
        (typed,) = typed_pages()
        scanned = photograph(typed.convert("RGB"), seed, skew=0.4, curl=0, shadow=0)
        write_case(folder / f"typed-{seed}", "typed", [scanned], GEOGRAPHY)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["models", "cases"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=1, help="cases of each kind")
    arguments = parser.parse_args()
    if arguments.what == "models":
        write_models(arguments.folder)
    else:
        write_cases(arguments.folder, arguments.count)
