"""The habits of a generated writer, drawn at random from what real scripts do."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from inkpair.training.tagger import phrases
from inkpair.training.tagger.paper import BLACK, BLUE, RED, Colour, Hand, Pad

Kind = Literal["handwritten", "answers-only", "typed", "worksheet"]
Layout = Literal["plain", "marker alone", "inline", "table", "questions first"]
_KINDS: dict[Kind, float] = {"handwritten": 30, "answers-only": 32, "typed": 24, "worksheet": 14}
_Q_NUMBERS = [
    "Q{}.",
    "Q.{}",
    "Q{})",
    "Q{}",
    "Q{}:",
    "Q.{})",
    "Que {}.",
    "Question {}:",
    "Question {}",
    "Ques {}",
]
_PLAIN_NUMBERS = ["{}.", "{}.", "{}.", "{})", "{})", "({})", "{}", "{}]", "({})"]
_ANSWER_NUMBERS = [
    "Ans {}.",
    "Ans {})",
    "Answer {}:",
    "A{}.",
    "Ans. {}",
    "Answer to Q{}",
    "Q{} →",
    "Sol {}.",
]
_ANSWER_MARKERS = [
    "Ans.",
    "Ans:",
    "Ans",
    "Ans:-",
    "Answer:",
    "Answer",
    "A:",
    "A.",
    "A)",
    "Sol:",
    "Solution:",
    "Ans {}.",
]
_LISTS = ["{n})", "{n})", "{n}.", "({n})", "{r})", "({r})", "{a})", "({a})", "•", "-", "*", "→", ""]


@dataclass(frozen=True, slots=True)
class Style:
    kind: Kind
    asking: Hand
    answering: Hand
    number: str
    part: str
    answer_marker: str
    items: list[str]
    # Lengths in line heights, and gaps in pitches.
    hang: float
    answer_indent: float
    list_indent: float
    list_hang: float
    pair_gap: float
    answer_gap: float
    paragraph_gap: float
    # Chances, for each question.
    parts: float
    options: float
    titles: float
    brief: float
    terse: float
    marks: float
    layout: Layout


def draw_style(chance: Random) -> Style:
    (kind,) = chance.choices(list(_KINDS), list(_KINDS.values()))
    in_print = kind in ("typed", "worksheet")
    asking, answering = _hands(chance, kind)

    def sometimes(share: float, value: float) -> float:
        return value if chance.random() < share else 0

    hang = sometimes(0.55 if in_print else 0.85, chance.uniform(1.2, 3.2))
    list_hang = chance.choice([0, 0.8, 1.2, 1.6, 2])
    layouts: dict[Layout, int] = {"plain": 80, "inline": 5}
    layouts |= {"marker alone": 18 if kind == "answers-only" else 6}
    layouts |= {"table": 20 * in_print, "questions first": 3 * (kind != "worksheet")}
    layout = chance.choices(list(layouts), list(layouts.values()))[0]
    numbered_column = layout == "table" and chance.random() < 0.6
    return Style(
        kind=kind,
        asking=asking,
        answering=answering,
        number="{}" if numbered_column else _number(chance, kind),
        part=chance.choice(["({})", "{})", "{})", "{}.", "{n}{})", "{n}.{})", "{n}({})", "{n}{}."]),
        answer_marker=_answer_marker(chance, kind),
        items=chance.sample(_LISTS, 2),
        hang=hang + list_hang * (hang > 0) * (chance.random() < 0.7),
        answer_indent=sometimes(0.3, chance.uniform(-0.5, 2.5)),
        list_indent=chance.choice([0, 0, 0.5, 1, 2, -0.5]),
        list_hang=list_hang,
        pair_gap=sometimes(0.8, chance.choice([0.4, 0.7, 1, 1, 1, 2])),
        answer_gap=sometimes(0.45, chance.choice([0.3, 0.5, 1])),
        paragraph_gap=sometimes(0.55, chance.choice([0.3, 0.5, 1])),
        parts=(layout != "table")
        * sometimes(0.2 if kind in ("handwritten", "typed") else 0.45, chance.uniform(0.4, 1)),
        options=sometimes(0.3 if kind == "typed" else 0.1, chance.choice([0.5, 1, 1])),
        titles=sometimes(0.6 if layout == "table" else 0.3, chance.uniform(0.1, 0.7)),
        terse=sometimes(0.25, 0.9),
        brief=chance.choice([0, 0, 0.1, 0.3, 0.9]),
        marks=sometimes(0.5 if kind == "worksheet" else 0.12, 0.9),
        layout=layout,
    )


def draw_pad(chance: Random, style: Style) -> Pad:
    in_print = style.kind in ("typed", "worksheet")
    height = chance.uniform(0.016, 0.024) if in_print else chance.uniform(0.028, 0.048)
    margin = chance.uniform(0.12, 0.22)
    lists_reach = max(0, style.list_hang - style.list_indent) * (chance.random() < 0.8)
    room = chance.uniform(0.1, 0.5) + min(lists_reach, max(0, style.hang - 0.8))
    return Pad(
        rule=None if in_print or chance.random() < 0.4 else margin - room * height,
        chance=chance,
        height=height,
        pitch=height * chance.uniform(1.1, 1.6),
        margin=margin,
        spread=chance.uniform(0.42, 0.8),
        specks=chance.choice([0, 0, 0.01, 0.04]),
        ragged=0 if in_print else chance.choice([0, 0, 0, 0.7, 1.5, 3]),
        lower_case=chance.choice([0.05, 0.2, 0.6]),
        garbling=chance.choice([0.05, 0.15, 0.3, 0.45]),
        header=chance.sample(phrases.WORDS["headings"], chance.choice([0, 0, 1, 2, 3])),
        footer=chance.sample(phrases.WORDS["footers"], chance.choice([0, 0, 1, 1, 2])),
        drift=0 if in_print else chance.gauss(0, 0.025),
    )


def _hands(chance: Random, kind: Kind) -> tuple[Hand, Hand]:
    pen = Hand(False, _faded(chance.choice([BLACK, BLUE, BLUE]), chance))
    if kind in ("handwritten", "answers-only"):
        other = _faded(chance.choice([BLACK, BLACK, BLACK, RED]), chance)
        if kind == "answers-only":
            return chance.choices(
                [(pen, pen), (Hand(True), pen), (Hand(True), Hand(True))], [88, 8, 4]
            )[0]
        return replace(pen, colour=other) if chance.random() < 0.4 else pen, pen
    bold = chance.uniform(1.3, 1.7)
    font = Hand(
        True, chance.choice([BLACK] * 7 + [BLUE, RED]), bold if chance.random() < 0.45 else 1
    )
    if kind == "worksheet":
        return font, replace(
            pen, size=chance.uniform(1.2, 2), colour=chance.choice([pen.colour] * 9 + [RED])
        )
    return font, Hand(
        True, chance.choice([BLACK] * 6 + [BLUE, RED]), bold if chance.random() < 0.1 else 1
    )


def _faded(colour: Colour, chance: Random) -> Colour:
    """Dim light leaves little of an ink's hue."""
    share = chance.uniform(0.15, 1)
    red, green, blue = (share * channel + (1 - share) * 0.3 for channel in colour)
    return red, green, blue


def _number(chance: Random, kind: Kind) -> str:
    if kind == "answers-only":
        return chance.choice(
            chance.choices([_PLAIN_NUMBERS, _Q_NUMBERS, _ANSWER_NUMBERS], [55, 25, 20])[0]
        )
    unnumbered = ["", "", "Q.", "Q:", "Question:"]
    shares = [35, 55, 10] if kind == "handwritten" else [58, 28, 14]
    return chance.choice(chance.choices([_PLAIN_NUMBERS, _Q_NUMBERS, unnumbered], shares)[0])


def _answer_marker(chance: Random, kind: Kind) -> str:
    shares = {"handwritten": [48, 22, 30], "typed": [55, 3, 42]}.get(kind, [12, 0, 88])
    return chance.choice(chance.choices([_ANSWER_MARKERS, ["→"], [""]], shares)[0])
