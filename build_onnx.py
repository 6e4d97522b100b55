"""Builds the models that the site serves into models/onnx, and trains the CRF when asked."""

import argparse
import logging
import sys
from pathlib import Path
from typing import get_args

from inkpair.errors import InkpairError, MissingModelError
from inkpair.models.recipes import RECIPES
from inkpair.models.store import install
from inkpair.training.tagger.cases import find_cases
from inkpair.training.tagger.reading import Way, read_cases
from inkpair.training.tagger.train import train_crf

TARGET = Path(__file__).parent / "models" / "onnx"
CRF = Path(__file__).parent / "py" / "inkpair" / "tagging" / "crf.json"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(RECIPES), help="do this one job")
    parser.add_argument("--target", type=Path, default=TARGET, help="instead of models/onnx")
    training = parser.add_argument_group("training the CRF, instead of building the models")
    training.add_argument(
        "--train", type=Path, nargs="*", metavar="CASES", help="also learn from these folders"
    )
    training.add_argument("--ways", nargs="+", choices=get_args(Way), default=["draft"])
    training.add_argument("--measure-only", nargs="*", default=[], metavar="WRITER")
    training.add_argument("--keep", type=Path, metavar="FOLDER", help="save and reuse readings")
    training.add_argument("--crf", type=Path, default=CRF, help="instead of the shipped weights")
    return parser.parse_args()


def train(arguments: argparse.Namespace) -> None:
    cases = find_cases(arguments.train, arguments.measure_only)
    ways = arguments.ways if cases else []
    crf = train_crf([read for way in ways for read in read_cases(cases, way, arguments.keep)])
    arguments.crf.write_text(crf.to_json(), "utf-8")
    print(f"The CRF is in {arguments.crf}")


def main() -> None:
    """A model that cannot be had is no failure: the site does what it can with the others."""
    arguments = parse_arguments()
    if arguments.train is not None:
        train(arguments)
        return
    for engine, recipe in RECIPES.items():
        if arguments.only in (None, engine):
            try:
                install(recipe, arguments.target / engine)
                print(f"{recipe.title} is in {arguments.target / engine}")
            except MissingModelError as error:
                print(error, file=sys.stderr)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("inkpair").setLevel(logging.INFO)
    try:
        main()
    except (InkpairError, OSError) as error:
        sys.exit(str(error))
