"""The text of generated scripts. The tagger sees only its shape, so sense hardly matters."""

import tomllib
from importlib.resources import files
from random import Random

WORDS: dict[str, list[str]] = tomllib.loads(
    (files("inkpair.training.tagger") / "phrases.toml").read_text("utf-8")
)
RUBRIC = "Read each question carefully, and answer in the spaces. You may use a calculator."


def thing(chance: Random) -> str:
    return chance.choice(WORDS["things"])


def title(chance: Random) -> str:
    words = chance.choice(["{}", "{}", "Types of {}", "Uses of {}", "{} and {}", "Advantages"])
    return _capital(words.format(thing(chance), thing(chance)))


def statement(chance: Random) -> str:
    subject = chance.choice(WORDS["openings"]) if chance.random() < 0.35 else thing(chance)
    act = chance.choice(["is", *WORDS["acts"]] if chance.random() < 0.6 else ["is", "means"])
    words = [subject, act, thing(chance)]
    while chance.random() < 0.5:
        link = chance.choice(["and", "which", "that", "but", "when it", "and how it"])
        words += chance.choice(
            [[chance.choice(WORDS["tails"])], [link, chance.choice(WORDS["acts"]), thing(chance)]]
        )
    return _capital(" ".join(words)) + "."


def heading(chance: Random) -> str:
    return title(chance) + chance.choice([":", ":-", " are", " are as follows:", "", ""])


def entry(chance: Random) -> str:
    return f"{title(chance)}: {statement(chance)}"


def question(chance: Random) -> str:
    return chance.choice(WORDS["questions"]).format(thing(chance), thing(chance))


def short_answer(chance: Random) -> str:
    if chance.random() < 0.2:
        return str(chance.randint(1, 60))
    return (
        chance.choice(WORDS["short_answers"]) if chance.random() < 0.5 else _capital(thing(chance))
    )


def working(chance: Random) -> str:
    return chance.choice(WORDS["working"]).format(*(chance.randint(1, 40) for _ in range(3)))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
