"""Two scripts of our own writing, as labelled cases: a handwritten one and a typed one.

`python -m pages.samples ../samples`, run in tests/, remakes the site's samples.
"""

import argparse
import json
from pathlib import Path

from pages import BLACK, HANDWRITTEN, TYPED, Drawing, Gap, Text, photograph, render

SCIENCE = {
    "1": (
        "What is the difference between mass and weight?",
        "Mass is the amount of matter in an object and it is measured in kilograms. Weight is the "
        "force of gravity on the object, so it is smaller on the Moon than on the Earth.",
    ),
    "2": (
        "Why does a metal spoon feel colder than a wooden spoon in the same room?",
        "Metal is a much better conductor than wood. It carries heat away from your hand more "
        "quickly, even though both spoons are at the same temperature.",
    ),
    "3": (
        "A cyclist travels 120 m in 15 s. Find her speed.",
        "Speed is distance divided by time, so her speed is 8 metres per second.",
    ),
    "4": (
        "Explain how sound travels from a drum to your ear.",
        "When the drum is hit the skin vibrates and pushes on the air next to it. The air "
        "particles bump into each other and pass the vibration along as a wave. "
        "When the wave reaches your ear it makes the ear drum vibrate too, and a signal is sent "
        "to the brain.",
    ),
    "5": (
        "Draw a circuit with a cell, a lamp and a switch. What happens when the switch is open?",
        "The lamp goes out because there is a gap in the circuit and no current can flow.",
    ),
    "6": ("Name two renewable sources of energy.", "Wind and sunlight."),
}
_CARRIED_OVER = "When the wave"
"""Where the fourth answer runs on to the second page."""

GEOGRAPHY = {
    "1": (
        "What is the difference between weather and climate?",
        "Weather is the state of the air at one place on one day. Climate is the pattern of "
        "weather that a place has had over thirty years or more, so it tells us what to expect "
        "but not what will happen tomorrow.",
    ),
    "2": (
        "Explain how a meander can become an oxbow lake.",
        "The river flows fastest on the outside of a bend, where it wears the bank away, and drops "
        "its load on the inside. The neck of the meander narrows until a flood cuts through it. "
        "Mud then seals off the old loop, which is left as a lake.",
    ),
    "3": (
        "Give two reasons why many towns grew up beside rivers.",
        "Rivers gave people water for drinking and for driving mills. They were also the easiest "
        "way to move heavy goods before there were good roads or railways.",
    ),
    "4": (
        "Why does it rain more on the side of a mountain that faces the wind?",
        "Moist air is forced to rise over the high ground. It cools as it rises, so its water "
        "vapour condenses into cloud and falls as rain. The air that sinks on the far side is "
        "warmer and drier.",
    ),
    "5": (
        "How can planting trees reduce the risk of flooding?",
        "Leaves catch some of the rain before it reaches the ground, and roots help the rest to "
        "soak into the soil. Water takes longer to reach the river, so its highest level is lower.",
    ),
    "6": (
        "What do contour lines that are close together show on a map?",
        "They show a steep slope, because the height changes a lot over a short distance.",
    ),
}


def handwritten_pages(seed=0, style=HANDWRITTEN):
    def exchange(number):
        question, answer = SCIENCE[number]
        first_part = answer.partition(_CARRIED_OVER)[0]
        return [Text(question, f"Q{number}.", ink=BLACK), Text(first_part, "Ans:")]

    heading = Text("Year 8 Science: forces and energy", ink=BLACK, align="centre")
    first = [heading, *(block for number in "1234" for block in (Gap(), *exchange(number)))]
    rest = "".join(SCIENCE["4"][1].partition(_CARRIED_OVER)[1:])
    second = [Text(rest), Gap(), *exchange("5"), Drawing(), Gap(), *exchange("6")]
    return [
        photograph(render(first, style, seed, foot="1"), seed, skew=1.2),
        photograph(render(second, style, seed + 1, foot="2"), seed + 1, skew=-0.9),
    ]


def typed_pages(seed=0, style=TYPED):
    blocks = [Text("Year 9 Geography: rivers and weather", bold=True, align="centre")]
    for number, (question, answer) in GEOGRAPHY.items():
        blocks += [Gap(), Text(f"{number}. {question}", bold=True), Text(f"Answer: {answer}")]
    return [render(blocks, style, seed, foot="Page 1 of 1").convert("L")]


def write_case(folder, kind, pages, exchanges, figures=0):
    folder.mkdir(parents=True, exist_ok=True)
    names = [f"page-{number}.jpg" for number in range(1, len(pages) + 1)]
    for name, page in zip(names, pages, strict=True):
        page.save(folder / name, quality=75, optimize=True)
    pairs = [
        {"number": number, "question": question, "answer": answer}
        for number, (question, answer) in exchanges.items()
    ]
    truth = {"kind": kind, "pages": names, "pairs": pairs, "figures": figures, "writer": kind}
    (folder / "truth.json").write_text(json.dumps(truth, indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    write_case(folder / "handwritten", "handwritten", handwritten_pages(), SCIENCE, figures=1)
    write_case(folder / "typed", "typed", typed_pages(), GEOGRAPHY)
