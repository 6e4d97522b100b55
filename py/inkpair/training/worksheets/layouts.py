"""The common ways in which a school's sheet asks for an answer, each with its true pairs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from inkpair.document import Box
from inkpair.training.tagger import phrases
from inkpair.training.tagger.cases import Label
from inkpair.training.worksheets.canvas import Canvas, Mark
from inkpair.training.worksheets.hands import HEIGHT, FontHand

_LABELS = ("Name of child", "Address", "Telephone", "Doctor", "Allergies", "Date of birth", "Town")
_PLAIN_OPTIONS = (("True", "False"), ("Yes", "No"), ("Solid", "Liquid", "Gas"))
_FORMULAE = (
    *("f(x) = 3x + 7", "O(n log n)", "NaOH", "25.0 cm", "[0, 1]", "(50%)", "p & q", "y", "£4.99"),
    *("{a, b}", "x/y < 8", "“quoted”", "Q & A;", "36°C", "#5 @ $9", "KJWXZ", "1947–86", "•", "z*"),
)
_UNANSWERED = 0.08


@dataclass(slots=True)
class Column:
    """Where the next question goes: `y` is its baseline."""

    canvas: Canvas
    left: float
    right: float
    y: float
    numbering: str
    """As in "Q{}.", or "" for none."""
    count: int = 0

    @property
    def em(self) -> int:
        return self.canvas.size

    @property
    def indent(self) -> float:
        return self.left + (self.canvas.width(self.numbering.format(10)) + 12) * bool(
            self.numbering
        )

    def open(self, x: float | None = None) -> str | None:
        self.count += 1
        self.canvas.type(self.numbering.format(self.count), x or self.left, self.y)
        return str(self.count) if self.numbering else None

    def run(self, text: str, x: float, leading: float = 1.3) -> float:
        """Print from x on, wrapping, and return where the text ends."""
        for word in text.split():
            if x + self.canvas.width(word) > self.right:
                x, self.y = self.indent, self.y + leading * self.em
            x = self.canvas.type(word + " ", x, self.y)
        return x

    def answer(self, x: float, room: float, words: int = 1, longest: int = 20) -> str:
        if self.canvas.chance.random() < _UNANSWERED:
            return ""
        slack = self.canvas.chance.uniform(0.02, 0.15) * min(room, 300)
        return self.canvas.write(x + slack, self.y, room - slack, words, longest)


Layout = Callable[[Column], Iterator[Label]]


def written_below(column: Column) -> Iterator[Label]:
    number, question = column.open(), phrases.question(column.canvas.chance)
    column.run(question, column.indent)
    yield Label(number, question, _answer_lines(column))


def essay(column: Column) -> Iterator[Label]:
    """Its question is in the sheet's other font."""
    column.canvas.swap_fonts()
    number, question = column.open(), phrases.question(column.canvas.chance)
    column.run(question, column.indent)
    column.canvas.swap_fonts()
    yield Label(number, question, _answer_lines(column, most=7))


def _answer_lines(column: Column, most: int = 3) -> str:
    """On ruled lines, in a box or in bare space, and sometimes on into the margin."""
    canvas, chance, left = column.canvas, column.canvas.chance, column.indent
    space, top, texts = chance.choice(["rule", "rule", "box", "bare"]), column.y + 20, []
    for row in range(chance.randint(most - 2, most)):
        column.y += chance.uniform(66, 74)
        x = canvas.type("Answer: ", left, column.y) if not row and chance.random() < 0.15 else left
        if space == "rule":
            canvas.rule(x, column.right, column.y)
        room = (column.right - x) * chance.uniform(0.4, 1) + 60 * (space == "rule")
        texts.append(column.answer(x + 8, room, 14))
    if space == "box":
        column.y += 28
        canvas.frame(Box(left - 6, top, column.right, column.y))
    if chance.random() < 0.3:
        column.y += 1.4 * column.em
        canvas.type(f"[{chance.randint(1, 4)}]", column.right - 1.5 * column.em, column.y)
    return " ".join(texts)


def in_parts(column: Column) -> Iterator[Label]:
    chance, number = column.canvas.chance, column.open()
    column.run(stem := phrases.statement(chance), column.indent)
    for letter in "ab":
        column.y += 2 * column.em
        question = phrases.question(chance)
        column.run(f"({letter}) {question}", column.indent)
        yield Label(f"{number or ''}{letter}", f"{stem} {question}", _answer_lines(column))
        stem = ""


def with_formulae(column: Column) -> Iterator[Label]:
    """Print at its least regular: signs, indices, words in another font and underlined ones."""
    canvas, chance, number = column.canvas, column.canvas.chance, column.open()
    x, words = column.indent, []
    for _ in range(chance.randint(3, 6)):
        words += [
            chance.choice([phrases.thing, phrases.statement])(chance),
            chance.choice(_FORMULAE),
        ]
        x = column.run(words[-2], x)
        if x + canvas.width(words[-1]) + 3 * column.em > column.right:
            x, column.y = column.indent, column.y + 1.3 * column.em
        start, x = x, canvas.type(words[-1], x, column.y, accent=chance.choice([0, 1]))
        if chance.random() < 0.15:
            canvas.frame(Box(start, column.y + 4, x, column.y + 5))
        if chance.random() < 0.4:
            words.append(chance.choice("234n"))
            x = canvas.type(words[-1], x, column.y + chance.choice([-0.4, 0.2]) * column.em, 0.7)
        x += canvas.width(" ")
    yield Label(number, " ".join(words), _answer_lines(column))


def written_beside(column: Column) -> Iterator[Label]:
    number, question = column.open(), phrases.question(column.canvas.chance)
    yield Label(number, question, _gap(column, column.run(question, column.indent))[0])


def _gap(column: Column, x: float) -> tuple[str, float]:
    room = column.canvas.chance.uniform(220, 380)
    if x + room > column.right:
        x, column.y = column.indent, column.y + 2 * column.em
    column.canvas.rule(x, x + room, column.y)
    return column.answer(x, room, column.canvas.chance.choice([1, 1, 2])), x + room + 10


def sentence_with_gaps(column: Column) -> Iterator[Label]:
    chance, number = column.canvas.chance, column.open()
    words, answers, x = phrases.statement(chance).split()[:14], [], column.indent
    gaps = chance.sample(range(len(words)), chance.choice([1, 1, 2]))
    for index, word in enumerate(words):
        if index in gaps:
            answer, x = _gap(column, x)
            answers.append(answer)
        x = column.run(word, x, leading=2)
    yield Label(number, " ".join(words), " ".join(answers))


def written_before(column: Column) -> Iterator[Label]:
    column.canvas.rule(column.left, column.left + 110, column.y)
    answer, number = column.answer(column.left, 110, longest=2), column.open(column.left + 125)
    question = " ".join(phrases.statement(column.canvas.chance).split()[:6])
    column.run(question, column.indent + 125)
    yield Label(number, question, answer)


def sums(column: Column) -> Iterator[Label]:
    canvas, chance = column.canvas, column.canvas.chance
    across = max(1, int((column.right - column.left) / (9 * column.em + 150)))
    boxed = chance.random() < 0.4
    for place in range(across):
        x = column.left + place * (column.right - column.left) / across
        number = column.open(x)
        question = f"{chance.randint(2, 60)} {chance.choice('+×')} {chance.randint(2, 12)} ="
        x = canvas.type(question + " ", x + column.indent - column.left, column.y)
        if boxed:
            canvas.frame(Box(x, column.y - 46, x + 110, column.y + 14))
        else:
            canvas.rule(x, x + 110, column.y)
        yield Label(number, question, column.answer(x + 6, 100, longest=2))


def table(column: Column) -> Iterator[Label]:
    canvas, chance = column.canvas, column.canvas.chance
    middle = column.left + 0.6 * (column.right - column.left)
    for row in range(chance.randint(3, 5)):
        for left, right in ((column.left, middle), (middle, column.right)):
            canvas.frame(Box(left, column.y - 50, right + 1, column.y + 27))
        if row:
            number, question = column.open(column.left + 12), phrases.thing(chance).capitalize()
            canvas.type(question, column.indent + 12, column.y)
            yield Label(number, question, column.answer(middle + 8, column.right - middle - 20, 2))
        else:
            canvas.type("Term", column.left + 12, column.y, accent=1)
            canvas.type("Meaning", middle + 12, column.y, accent=1)
        column.y += 76


def ticked_table(column: Column) -> Iterator[Label]:
    canvas, chance, headings = column.canvas, column.canvas.chance, ("True", "False")
    sides = (column.left, column.right - 300, column.right - 150, column.right)
    for row in range(chance.randint(3, 5)):
        for left, right in pairwise(sides):
            canvas.frame(Box(left, column.y - 44, right + 1, column.y + 23))
        if row:
            number, question = column.open(column.left + 12), phrases.thing(chance).capitalize()
            canvas.type(question, column.indent + 12, column.y)
            x = sides[1 + (chosen := chance.randrange(2))] + 55
            canvas.mark(
                chance.choice(("tick", "cross")), Box(x, column.y - 22, x + 26, column.y + 4)
            )
            yield Label(number, question, headings[chosen])
        else:
            for heading, x in zip(headings, sides[1:], strict=False):
                canvas.type(heading, x + 14, column.y)
        column.y += 66


def fields(column: Column) -> Iterator[Label]:
    canvas, chance = column.canvas, column.canvas.chance
    across = chance.choice([1, 2]) if column.right - column.left > 1000 else 1
    width = (column.right - column.left) / across
    for place, label in enumerate(chance.sample(_LABELS, across)):
        left = column.left + place * width
        x = canvas.type(label + ": ", left, column.y)
        if isinstance(canvas.hand, FontHand) and chance.random() < 0.3:
            yield Label(None, label, _boxed_letters(column, canvas.hand, x, left + width - 30))
        else:
            canvas.rule(x, left + width - 30, column.y)
            yield Label(None, label, column.answer(x, left + width - 40 - x, 2))


def _boxed_letters(column: Column, hand: FontHand, left: float, right: float) -> str:
    canvas, side = column.canvas, 52
    pitch = side + canvas.chance.choice([-1, -1, 9])
    cells = min(14, int((right - left) / pitch))
    text = hand.word(canvas.chance).text.upper()[:cells]
    for cell in range(cells):
        x = left + cell * pitch
        canvas.frame(Box(x, column.y - 42, x + side, column.y + side - 42))
        if cell < len(text):
            canvas.put(hand.write(text[cell], canvas.chance), x + 8, column.y, 56 / HEIGHT)
    return text


def choice(column: Column) -> Iterator[Label]:
    canvas, chance = column.canvas, column.canvas.chance
    number, question = column.open(), phrases.question(chance)
    column.run(question, column.indent)
    target = chance.choice(["{})", "({})", "A.", "box", "bubble", "word"])
    texts = [thing.capitalize() for thing in chance.sample(phrases.WORDS["things"], 4)]
    if chance.random() < 0.35:
        texts = chance.sample([*_FORMULAE, *(text.split()[-1] for text in texts), "OR", "RAM"], 4)
    if target == "word" or (target == "box" and chance.random() < 0.4):
        texts = list(chance.choice(_PLAIN_OPTIONS))
    pitch = max(map(canvas.width, texts)) + 4 * column.em
    fitting = [count for count in (1, 2, 4) if count * pitch < column.right - column.indent] or [1]
    across = fitting[-1] if target == "word" else chance.choice(fitting)
    leading, chosen = chance.uniform(1.35, 1.9) * column.em, chance.randrange(len(texts))
    for index, text in enumerate(texts):
        column.y += leading * (index % across == 0)
        x = column.indent + 20 + pitch * (index % across)
        texts[index], marks = _option(column, target, "abcd"[index], text, x)
        if index == chosen:
            canvas.mark(*chance.choice(marks))
    yield Label(number, " ".join([question, *texts]), texts[chosen])


def _option(
    column: Column, target: str, letter: str, text: str, x: float
) -> tuple[str, list[tuple[Mark, Box]]]:
    """Its text as an answer, and the ways in which it may be marked."""
    canvas, em = column.canvas, column.em
    top, bottom = column.y - 0.75 * em, column.y + 0.15 * em
    if target == "word":
        whole = Box(x, top, canvas.type(text, x, column.y), bottom)
        return text, [("circle", whole), ("circle", whole), ("underline", whole)]
    if target in ("box", "bubble"):
        canvas.frame(spot := Box(x, top, x + 0.9 * em, bottom), round_=target == "bubble")
        canvas.type(text, x + 1.4 * em, column.y)
        return text, [("tick", spot), ("cross", spot), ("fill", spot)]
    label = f"{letter.upper()}." if target == "A." else target.format(letter)
    spot = Box(x, top, canvas.type(label, x, column.y), bottom)
    whole = spot._replace(right=canvas.type(text, spot.right + 0.45 * em, column.y))
    after = Box(whole.right + 0.4 * em, top, whole.right + 1.3 * em, bottom)
    marks: list[tuple[Mark, Box]] = [("tick", spot), ("circle", spot), ("circle", spot)]
    return f"{label} {text}", [*marks, ("cross", spot), ("circle", whole), ("tick", after)]


LAYOUTS: dict[str, Layout] = {
    layout.__name__: layout
    for layout in (
        *(written_below, in_parts, written_beside, sentence_with_gaps, written_before),
        *(essay, with_formulae, sums, table, ticked_table, fields, choice),
    )
}
