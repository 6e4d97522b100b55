"""Builds the models that the site serves into models/onnx, and trains the CRF when asked."""

import argparse
import logging
import sys
from pathlib import Path

from inkpair.errors import InkpairError, MissingModelError
from inkpair.models.recipes import RECIPES
from inkpair.models.store import install

TARGET = Path(__file__).parent / "models" / "onnx"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(RECIPES), help="do this one job")
    parser.add_argument("--target", type=Path, default=TARGET, help="instead of models/onnx")
    return parser.parse_args()


def main() -> None:
    """A model that cannot be had is no failure: the site does what it can with the others."""
    arguments = parse_arguments()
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
