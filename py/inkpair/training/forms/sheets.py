"""A worksheet of a random layout: its blank, a filled copy, and what the student answered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal, get_args

from PIL import Image, ImageChops, ImageDraw, ImageFont

from inkpair.document import Box
from inkpair.training.forms.hand import PENS, Hand
from inkpair.training.forms.press import Press, Ruling
from inkpair.training.forms.samples import Sample, Samples

A4 = (1654, 2339)
Kind = Literal["written", "digits", "choice", "unclear"]
"""An unclear choice has two marks, or a cancelled one."""

_SKIPPED, _UNCLEAR = 0.12, 0.08
"""The share of answers that are left empty, and of choices that are spoilt."""
_THINGS = (
    *("water", "a magnet", "the Moon", "an enzyme", "granite", "the heart"),
    *("sound", "a prism", "yeast", "the wind", "iron", "a seed"),
)
_ASKING = (
    "Explain how {} differs from {}.",
    "What happens to {} when it is placed near {}?",
    "Describe one way in which {} depends on {}, and give an example that you have seen in class.",
    "Why is {} needed to study {}?",
)
_CHOOSING = ("Which of these is most like {}?", "Choose the best match for {}.")


@dataclass(frozen=True, slots=True)
class Asked:
    number: str
    question: str
    answer: str
    kind: Kind


@dataclass(frozen=True, slots=True)
class Worksheet:
    blank: Image.Image
    filled: Image.Image
    truth: list[Asked]


def make_sheet(seed: int, fonts: Sequence[Path], samples: Samples) -> Worksheet:
    random = Random(seed)
    blank, ink = Image.new("L", A4, 255), Image.new("RGB", A4, "white")
    font = ImageFont.truetype(random.choice(fonts), random.randint(27, 36))
    margin, leading = random.uniform(110, 200), font.size * random.uniform(1.25, 1.7)
    ruling = random.choice(get_args(Ruling))
    press = Press(ImageDraw.Draw(blank), font, leading, ruling, margin, A4[0] - margin, margin)
    hand = Hand(ink, random, random.choice(PENS), random.uniform(44, 66), random.uniform(2, 3.5))
    setter = _Setter(press, hand, random, samples)
    setter.head()
    top, middle = press.y, A4[0] / 2
    one, two = [(margin, press.right)], [(margin, middle - 35), (middle + 35, press.right)]
    for press.left, press.right in two if random.random() < 0.2 else one:
        press.y = top
        while press.y < A4[1] - 130 - 9 * leading:
            setter.ask()
    return Worksheet(blank, ImageChops.multiply(blank.convert("RGB"), ink), setter.truth)


class _Setter:
    def __init__(self, press: Press, hand: Hand, random: Random, samples: Samples) -> None:
        self.press, self.hand, self.random, self.samples = press, hand, random, samples
        self.truth: list[Asked] = []
        self.count = 0
        self.marker = random.choice(("{}.", "{})", "Q{}.", "Q{}"))
        self.lettering = random.choice(("{})", "({})", "{}.", "square", "round", "bubble"))
        has_boxes = "{" not in self.lettering
        marks = (hand.tick, hand.cross, hand.ring, *[hand.fill] * has_boxes)
        self.mark: Callable[[Box], None] = random.choice(marks)

    @property
    def indent(self) -> float:
        return self.press.left + 2.6 * self.press.em

    def head(self) -> None:
        press = self.press
        press.say(
            f"Science test {self.random.randint(1, 9)}: all about {self._thing()}", press.left
        )
        press.y += 2.6 * press.em
        for label, x in (("Name:", press.left), ("Class:", press.right - 420)):
            start = press.say(label, x).right + 12
            press.rule(start, start + 300)
            self.hand.write(self.random.choice(self.samples.words), start + 20, press.y + 8, 260)
        press.y += 2.8 * press.em

    def ask(self) -> None:
        self.count += 1
        self.press.say(self.marker.format(self.count), self.press.left)
        kinds = (self._space, self._box, self._lines, self._gap, self._sum, self._table, self._comb)
        self.random.choice((*kinds, self._either, *[self._choice] * 6))()
        self.press.y += self.press.leading * self.random.uniform(1.3, 1.9)

    def _thing(self) -> str:
        return self.random.choice(_THINGS)

    def _question(self, wordings: Sequence[str] = _ASKING) -> str:
        text = self.random.choice(wordings).format(self._thing(), self._thing())
        self.press.flow(text, self.indent, self.indent)
        return text

    def _pick(self, samples: Sequence[Sample], count: int = 1) -> list[Sample]:
        return [] if self.random.random() < _SKIPPED else self.random.choices(samples, k=count)

    def _note(self, question: str, written: Sequence[Sample], kind: Kind = "written") -> None:
        answer = ("" if kind == "digits" else " ").join(sample.text for sample in written)
        self.truth.append(Asked(str(self.count), question, answer, kind))

    def _prose(self, question: str, rows: int, *, ruled: bool) -> None:
        """It may run out into the margin, and its tails hang into whatever is below."""
        press = self.press
        width = press.right - self.indent
        lines = self._pick(
            self.samples.lines if width > 800 else self.samples.words, self.random.randint(1, rows)
        )
        for row in range(rows):
            press.y += 72
            if ruled:
                press.rule(self.indent, press.right)
            for line in lines[row : row + 1]:
                self.hand.write(
                    line,
                    self.indent + self.random.uniform(-30, 40),
                    press.y + self.random.uniform(0, 16),
                    width + 40,
                )
        self._note(question, lines)

    def _space(self) -> None:
        self._prose(self._question(), self.random.randint(2, 3), ruled=False)

    def _lines(self) -> None:
        self._prose(self._question(), self.random.randint(1, 3), ruled=True)

    def _box(self) -> None:
        question, press = self._question(), self.press
        top = press.y = press.y + 0.5 * press.em
        self._prose(question, self.random.randint(1, 3), ruled=False)
        press.y += self.random.uniform(8, 30)
        press.frame(Box(self.indent - 10, top, press.right, press.y))

    def _blank_in_line(self, x: float, written: Sequence[Sample]) -> float:
        press, width = self.press, self.random.uniform(200, 300)
        if x + width > press.right:
            x, press.y = self.indent, press.y + max(press.leading, 55)
        press.rule(x, x + width)
        for sample in written:
            self.hand.write(sample, x + self.random.uniform(5, 40), press.y + 6, width, 50)
        return x + width + 12

    def _gap(self) -> None:
        before, after = f"We keep {self._thing()} in", f"to protect it from {self._thing()}."
        written = self._pick(self.samples.words)
        x = self._blank_in_line(self.press.flow(before, self.indent, self.indent), written)
        self.press.flow(after, x, self.indent)
        self._note(f"{before} ____ {after}", written)

    def _sum(self) -> None:
        """One digit is the least ink that an answer can have."""
        question = f"Work out {self.random.randint(11, 50)} - {self.random.randint(2, 9)} ="
        written = self._pick(self.samples.digits)
        self._blank_in_line(self.press.flow(question, self.indent, self.indent), written)
        self._note(question, written, "digits")

    def _comb(self) -> None:
        question, press = self._question(("Write the code number of {}.",)), self.press
        count, side = self.random.randint(4, 8), self.random.uniform(46, 62)
        top = press.y + 0.6 * press.em
        press.y = top + side
        written = self._pick(self.samples.digits, count - self.random.randint(0, 1))
        lefts = [self.indent + at * side for at in range(count)]
        for left in lefts:
            press.frame(Box(left, top, left + side + 1, press.y))
        for left, digit in zip(lefts, written, strict=False):
            slip = side * self.random.uniform(0.1, 0.3)
            self.hand.write(
                digit,
                left + slip,
                press.y - side * self.random.uniform(0.03, 0.2),
                0.7 * side,
                0.7 * side,
            )
        self._note(question, written, "digits")

    def _table(self) -> None:
        stem, press = self._question(("Complete the table.",)), self.press
        middle, top = (self.indent + press.right) / 2, press.y + 0.6 * press.em
        for row, thing in enumerate(["Thing", *self.random.sample(_THINGS, 3)]):
            height = 70 if row else 55
            press.y = top + height / 2 + 0.3 * press.em
            press.frame(Box(self.indent, top, middle + 1, top + height + 1))
            press.frame(Box(middle, top, press.right, top + height + 1))
            press.say(thing, self.indent + 15)
            top += height
            if not row:
                press.say("Its use", middle + 15)
                continue
            written = self._pick(self.samples.words)
            for word in written:
                self.hand.write(
                    word, middle + 20, top - self.random.uniform(-6, 14), press.right - middle
                )
            number, question = (str(self.count), f"{stem} {thing}") if row == 1 else ("", thing)
            self.truth.append(Asked(number, question, "".join(x.text for x in written), "written"))
        press.y = top

    def _either(self) -> None:
        question, press = self._question(("Heat changes {}.",)), self.press
        press.y += press.leading
        true = press.say("True", self.indent)
        false = press.say("False", press.say("/", true.right + 20).right + 20)
        mark = self.random.choice((self.hand.ring, self.hand.underline))
        self._choose(question, {"True": true, "False": false}, mark)

    def _choice(self) -> None:
        question, press = self._question(_CHOOSING), self.press
        width, size = press.right - self.indent, press.em * self.random.uniform(0.8, 1.1)
        columns = self.random.choice((1, 2, 4) if width > 1200 else (1, 2) if width > 800 else (1,))
        targets = {}
        for at, thing in enumerate(self.random.sample(_THINGS, self.random.randint(3, 4))):
            press.y += 0 if at % columns else max(press.leading, 1.45 * size)
            x, letter = self.indent + at % columns * width / columns, "abcd"[at]
            if "{" in self.lettering:
                label = self.lettering.format(letter.upper() if self.lettering == "{}." else letter)
                target, text = press.say(label, x), f"{label} {thing}"
            else:
                inner = letter.upper() * (self.lettering == "bubble")
                target, text = (
                    press.check(
                        x,
                        size * (1.2 if inner else 1),
                        round_=self.lettering != "square",
                        letter=inner,
                    ),
                    thing,
                )
            press.say(thing, target.right + 0.5 * press.em)
            targets[text] = target
        self._choose(question, targets, self.mark)

    def _choose(self, question: str, targets: dict[str, Box], mark: Callable[[Box], None]) -> None:
        chosen, other = self.random.sample(list(targets), 2)
        question = " ".join([question, *targets])
        luck = self.random.random()
        if luck > 1 - _SKIPPED / 2:
            self._note(question, [], "choice")
            return
        mark(targets[chosen])
        if luck < _UNCLEAR * 2 / 3:
            self.hand.cancel(targets[chosen])
        if _UNCLEAR / 3 < luck < _UNCLEAR:
            mark(targets[other])
        kind: Kind = "unclear" if luck < _UNCLEAR else "choice"
        self.truth.append(Asked(str(self.count), question, chosen, kind))
