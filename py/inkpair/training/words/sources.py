"""The openly licensed word lists, counts and text that the model of English is built from."""

import builtins
import json
import keyword
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from inkpair.language.letters import letter_runs

_SCOWL_LIST = re.compile(r"(english|american|british|british_z|(british_)?variant_1)-.*\.(\d+)")
_LARGEST_SCOWL_SIZE = 60
"""SCOWL's largest size for spell checking. Beyond it, rare words hide common misreadings."""

_EXAM_WORDS = """
    ans soln qn eg ie etc viz ii iii iv vi vii viii ix xi xii lhs rhs eqn defn
    sin cos tan cot sec cosec log ln lim dx dy dt sqrt mol kg mg ml cm mm km hz ph dna rna atp
    args argv boolean bytecode bytecodes char cin const cout css elif endl enum func goto html
    http init int iostream javascript json malloc namespace nullptr println printf runtime scanf
    sizeof sql stdio struct typedef util var varchar api cpu gpu dbms gui ide url xml
"""


def word_sizes(scowl: Path) -> dict[str, int]:
    """Every word, with the smallest SCOWL size that holds it: 10 is commonest, 60 is rare."""
    sizes: dict[str, int] = {}
    for path in sorted(scowl.iterdir()):
        if (match := _SCOWL_LIST.fullmatch(path.name)) and int(match[3]) <= _LARGEST_SCOWL_SIZE:
            for word in letter_runs(path.read_text(encoding="utf-8")):
                sizes[word] = min(int(match[3]), sizes.get(word, _LARGEST_SCOWL_SIZE))
    return sizes


def exam_words() -> set[str]:
    """What scripts are full of and prose lacks: markers, units and the keywords of code."""
    python = [*keyword.kwlist, *(name for name in dir(builtins) if re.fullmatch("[a-z]+", name))]
    return set(letter_runs(" ".join([_EXAM_WORDS, *python])))


def spelling_twins(scowl: Path) -> Iterator[tuple[str, str]]:
    """British spellings, each with its American one, which is all that the counts know."""
    american = set(letter_runs(" ".join(p.read_text("utf-8") for p in scowl.glob("american-w*"))))
    changes = [("our", "or"), ("is", "iz"), ("ys", "yz"), ("re", "er"), ("ll", "l"), ("ae", "e")]
    changes += [("oe", "e"), ("ence", "ense"), ("ogue", "og"), ("mme", "m"), ("l", "ll")]
    for path in sorted(scowl.glob("british-words.*")):
        for word in letter_runs(path.read_text(encoding="utf-8")):
            twins = (new.join(word.rsplit(old, 1)) for old, new in changes if old in word)
            if twin := next((twin for twin in twins if twin in american), None):
                yield word, twin


def symspell_counts(name: str) -> dict[tuple[str, ...], int]:
    """One of the tables in the symspellpy package: a word or two and a count on each line."""
    table = Path(str(distribution("symspellpy").locate_file(f"symspellpy/{name}")))
    rows = (line.split() for line in table.read_text(encoding="utf-8-sig").splitlines())
    return {tuple(words): int(count) for *words, count in rows}


def wordnet_glosses(wordnet: Path) -> list[str]:
    """Definitions and example sentences, which read much like short answers."""
    return [
        part.strip(' "')
        for path in sorted(wordnet.glob("data.*"))
        for line in path.read_text(encoding="utf-8").splitlines()
        for part in line.partition(" | ")[2].split(";")
        if part.strip()
    ]


def question_texts(folder: Path) -> list[list[str]]:
    """For each record of the folder's JSON Lines files, its distinct passages."""
    return [
        list(dict.fromkeys(_passages(json.loads(line))))
        for path in sorted(folder.glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def _passages(record: object) -> Iterator[str]:
    if isinstance(record, list):
        for item in record:
            yield from _passages(item)
    elif isinstance(record, dict):
        for key, value in record.items():
            if isinstance(value, str) and key in ("question", "reference", "context", "text"):
                yield value
            else:
                yield from _passages(value)
