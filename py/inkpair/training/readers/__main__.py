"""Trains, compares and measures small CTC readers."""

import argparse
import logging
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

try:
    from inkpair.training.readers.augment import LEVELS
except ModuleNotFoundError as error:
    sys.exit(f"Training needs {error.name}. Install it with: pip install '.[readers]'")

from inkpair.errors import InkpairError
from inkpair.models.shipped import FOLDER
from inkpair.training.readers.comparison import runs
from inkpair.training.readers.comparison.report import write_report
from inkpair.training.readers.folder import read_examples
from inkpair.training.readers.learning import Plan
from inkpair.training.readers.measure import measure_numerals
from inkpair.training.readers.networks import ARCHITECTURES
from inkpair.training.readers.own import train_own
from inkpair.training.readers.recipes import PLAN, RECIPES, Folders
from inkpair.training.readers.scoring import score
from inkpair.training.readers.session import ARCHITECTURE
from inkpair.training.readers.transfer import compare_starts

Arguments = argparse.Namespace

_DATA = "the folder of the public sets"
_EXAMPLES = "a folder or zip of images, with a labels.tsv"

_log = logging.getLogger("inkpair.training")


def run(words: list[str]) -> int:
    arguments = _parser().parse_args(words)
    try:
        arguments.command(arguments)
    except (InkpairError, OSError) as error:
        _log.error("%s", error)
        return 1
    return 0


def _train(given: Arguments) -> None:
    start = given.start or given.architecture
    train_own(given.examples, start, given.output, given.steps, given.augmentation)
    print(f"The reader is in {given.output}")


def _compare(given: Arguments) -> None:
    budget = runs.SMOKE if given.smoke else runs.Budget()
    budget = replace(
        budget,
        steps=given.steps or budget.steps,
        seeds=given.seeds or budget.seeds,
        architectures=(given.only,) if given.only else budget.architectures,
    )
    if given.examples:
        task = runs.Task("your own examples", *read_examples(given.examples))
    else:
        task = runs.numerals_task(given.data) if given.data else runs.smoke_task()
    if not task.validation:
        raise InkpairError("A comparison needs ten examples or more, from ten writers if named.")
    finished = []
    for one in runs.run_all(task, budget, given.output / "runs"):
        _log.info("%s, %s, seed %d: %s", one.architecture, one.level, one.seed, score(one.readings))
        finished.append(one)
    print(f"The report is in {write_report(task, budget, finished, given.output)}")


def _build(given: Arguments) -> None:
    build, steps = RECIPES[given.reader]
    plan = replace(PLAN, steps=given.steps or steps, minutes=given.minutes or Plan.minutes)
    build(Folders(given.data, given.fonts, given.work), plan, given.output)
    print(f"The reader is in {given.output}")


def _measure(given: Arguments) -> None:
    for line in measure_numerals(given.data, given.fonts, given.reader):
        print(line, flush=True)


def _transfer(given: Arguments) -> None:
    for line in compare_starts(given.data):
        print(line, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m inkpair.training.readers", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, command: Callable[[Arguments], None], about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(command=command)
        return added

    _define_train(add("train", _train, "train or fine-tune a reader on your own examples"))
    _define_compare(add("compare", _compare, "compare architectures and augmentation levels"))
    _define_build(add("build", _build, "train a shipped reader again"))
    measure = add("measure", _measure, "measure the numerals reader on the test sets")
    measure.add_argument("data", type=Path, help=_DATA)
    measure.add_argument("fonts", type=Path, help="a folder of fonts")
    measure.add_argument("--reader", type=Path, metavar="FILE", help="instead of the shipped one")
    transfer = add("transfer", _transfer, "measure what Latin digits teach about Devanagari ones")
    transfer.add_argument("data", type=Path, help=_DATA)
    return parser


def _define_train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("examples", type=Path, nargs="+", help=_EXAMPLES)
    parser.add_argument("-o", "--output", type=_new_reader, required=True, metavar="FILE")
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--from", dest="start", type=_reader, metavar="READER", help="hindi, numerals or a file"
    )
    start.add_argument("--architecture", choices=list(ARCHITECTURES), default=ARCHITECTURE)
    parser.add_argument("--augmentation", choices=list(LEVELS), default="light")
    parser.add_argument("--steps", type=_count, help="by default, to suit the number of examples")


def _define_compare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--examples", type=Path, nargs="+", help=_EXAMPLES)
    task.add_argument("--data", type=Path, help=_DATA)
    task.add_argument("--smoke", action="store_true", help="run everything briefly, on no data")
    parser.add_argument(
        "--steps", type=_count, help=f"for each run; {runs.Budget.steps} by default"
    )
    parser.add_argument("--seeds", type=_count, help=f"{runs.Budget.seeds} by default")
    parser.add_argument("--only", choices=list(ARCHITECTURES), help="just this architecture")


def _define_build(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reader", choices=list(RECIPES))
    parser.add_argument("data", type=Path, help=_DATA)
    parser.add_argument("fonts", type=Path, help="a folder of fonts")
    parser.add_argument("-o", "--output", type=_new_reader, required=True, metavar="FILE")
    parser.add_argument("--work", type=Path, default=Path("build/readers"), help="for resuming")
    parser.add_argument("--steps", type=_count, help="by default, what the shipped one had")
    parser.add_argument("--minutes", type=_count, help="hurry the schedule to end within this time")


def _reader(name: str) -> Path:
    return FOLDER / f"{name}.onnx" if name in RECIPES else Path(name)


def _new_reader(name: str) -> Path:
    path = Path(name)
    if path.suffix != ".onnx" or not path.parent.is_dir() or path.is_dir():
        raise argparse.ArgumentTypeError("give a name that ends in .onnx, in a folder that exists")
    return path


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    _log.setLevel(logging.INFO)
    sys.exit(run(sys.argv[1:]))
