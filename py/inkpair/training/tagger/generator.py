"""Generated scripts, as lines with their true tags, in many layouts and with reading errors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from inkpair.document import Page, Tag
from inkpair.numbering.markers import ROMANS
from inkpair.training.tagger import phrases
from inkpair.training.tagger.paper import RED, Hand, Pad
from inkpair.training.tagger.styles import Style, draw_pad, draw_style

_MOST_LINES = 55
"""No further question is begun after this many: variety of writers teaches more than length."""
_LETTERS = "abcdefghij"


def generate_script(seed: int) -> tuple[list[Page], list[Tag]]:
    chance = Random(seed)
    style = draw_style(chance)
    writer = _Writer(chance, style, draw_pad(chance, style))
    writer.write_script()
    return writer.pad.finish()


@dataclass(slots=True)
class _Writer:
    chance: Random
    style: Style
    pad: Pad

    def write_script(self) -> None:
        carries_on = self._maybe(0.1)
        if carries_on:
            self.pad.write(phrases.statement(self.chance).lower(), "I-A", self.style.answering)
            self._answer_body()
        else:
            self._heading()
        numbers = list(
            self._numbers(self.chance.randint(2, 14) if carries_on or self._maybe(0.3) else 1)
        )
        if self.style.layout == "questions first" and self.style.kind != "answers-only":
            self._questions_then_answers(numbers[:4])
            return
        for index, number in enumerate(numbers):
            if len(self.pad.tags) > _MOST_LINES:
                break
            if index and number == 1:
                self._section()
            self._item(number)

    def _maybe(self, share: float) -> bool:
        return self.chance.random() < share

    def _numbers(self, number: int) -> Iterator[int]:
        wanders = self.style.kind == "answers-only" and self._maybe(0.25)
        for _ in range(self.chance.choice([1, 2, 3, 5, 8, 12, 12, 12])):
            yield number
            if wanders and self._maybe(0.5):
                number = self.chance.choice([n for n in range(2, 11) if n != number])
            else:
                number = 1 if self._maybe(0.04) else number + 1 + self._maybe(0.05)

    def _heading(self) -> None:
        hand = replace(self.style.asking, size=self.chance.choice([1, 1, 1.3]))
        headings = self.chance.sample(
            phrases.WORDS["headings"], self.chance.choice([0, 0, 1, 1, 2, 3, 6])
        )
        headings += [phrases.title(self.chance)] * self._maybe(0.2)
        for text in self.pad.header + headings:
            self.pad.put(text, "O", hand, self.chance.choice([self.pad.margin, 0.35, 0.4, 0.7]))
            self.pad.skip(self.chance.choice([1, 1, 1.5]))
        if hand.printed and self._maybe(0.15):
            self.pad.write(
                phrases.RUBRIC,
                "O",
                hand,
            )
        if self._maybe(0.1):
            self._section()

    def _section(self) -> None:
        self.pad.skip(self.style.pair_gap)
        indent = self.chance.choice([-1, 0, 8])
        self.pad.write(
            self.chance.choice(phrases.WORDS["sections"]), "O", self.style.asking, indent
        )

    def _questions_then_answers(self, numbers: list[int]) -> None:
        style = self.style
        for number in numbers:
            self._question(f"{number}.", phrases.question(self.chance))
        self.pad.turn()
        for number in numbers:
            self.pad.skip(style.pair_gap)
            self._answer(f"Ans {number}." if style.answer_marker else f"{number}.", style.hang)

    def _item(self, number: int) -> None:
        style = self.style
        label = style.number.format(number)
        if not (style.number and self._maybe(style.parts)):
            self._pair(label, number)
            return
        stem = "{n}" in style.part or style.kind == "answers-only" or self._maybe(0.3)
        if not stem:
            self.pad.skip(style.pair_gap)
            self._question(label, phrases.statement(self.chance))
        series = ROMANS if self._maybe(0.15) else _LETTERS
        for index in range(self.chance.randint(2, 4)):
            part = style.part.format(series[index], n=number)
            joined = stem and index == 0 and "{n}" not in style.part
            self._pair(f"{label} {part}" if joined else part, number, indent=0 if stem else 1.5)

    def _pair(self, label: str, number: int, indent: float = 0) -> None:
        style, pad, chance = self.style, self.pad, self.chance
        pad.skip(style.pair_gap if self._maybe(0.85) else chance.choice([0, 1, 3]))
        if style.kind != "typed" and self._maybe(0.05):
            pad.turn()
        if style.kind == "answers-only":
            self._answer(label, style.hang)
        elif style.layout in ("inline", "table"):
            self._one_row(label, number)
        else:
            self._question(label, self._question_text(), indent)
            self._interruption(0.06)
            if not self._maybe(0.05):
                pad.skip(style.answer_gap + 0.5 * (style.kind == "worksheet"))
                marker = style.answer_marker.format(number) if self._maybe(0.93) else ""
                self._answer(marker, style.hang * (style.kind == "handwritten"), indent)
        if style.kind == "worksheet":
            if style.marks and self._maybe(0.5):
                marks = chance.choice(["[{}]", "[{} marks]", "(Total for Question 1 is {} marks)"])
                pad.put(
                    marks.format(chance.randint(1, 4)), "O", style.asking, 0.95 - len(marks) / 100
                )
            pad.skip(chance.uniform(0.5, 4))

    def _question_text(self) -> str:
        chance = self.chance
        if self._maybe(self.style.titles):
            return phrases.title(chance) + chance.choice(["", "", ":", "."])
        scene = chance.choice([0, 0, 0, 1, 2, 3]) if self.style.asking.printed else self._maybe(0.1)
        sentences = [phrases.statement(chance) for _ in range(scene)]
        sentences += [phrases.question(chance) for _ in range(1 + self._maybe(0.2))]
        sentences += [phrases.statement(chance)] * self._maybe(0.15 * self.style.asking.printed)
        return " ".join(sentences) + f" ({chance.randint(1, 9)} marks)" * self._maybe(
            self.style.marks
        )

    def _question(self, label: str, text: str, indent: float = 0) -> None:
        style, pad = self.style, self.pad
        asked, mark, more = text.partition("? ")
        tag: Tag = "B-Q"
        if style.layout == "marker alone" and label:
            pad.write("", tag, style.asking, indent, label, style.hang)
            label, tag = "", "I-Q"
        words = (asked + mark.strip()).split()
        if len(words) > 6 and self._maybe(0.06):
            cut = self.chance.randint(4, len(words) - 2)
            pad.write(" ".join(words[:cut]), tag, style.asking, indent, label, style.hang)
            pad.turn()
            words, tag, label = words[cut:], "I-Q", ""
        pad.write(" ".join(words), tag, style.asking, indent, label, style.hang)
        if more:
            pad.skip(-1)
            pad.put(more[:40], "I-Q", style.asking, pad.pages[-1][-1].level.right)
            pad.skip(1)
        if style.asking.printed and self._maybe(0.12):
            pad.skip(style.paragraph_gap)
            extra = self.chance.choice([phrases.working, phrases.question])(self.chance)
            pad.write(extra, "I-Q", style.asking, indent)
        if self._maybe(style.options):
            self._options(indent)

    def _options(self, indent: float) -> None:
        shape = Random(self.style.hang + self.pad.height)
        form, capitals, across = (
            shape.choice(["{})", "({})", "{}."]),
            shape.random() < 0.4,
            shape.choice([1, 1, 1, 2, 4]),
        )
        hand, gap = replace(self.style.asking, weight=1), shape.choice([0, 0, 0.5])
        left = (
            self.pad.margin + (indent + shape.choice([-self.style.hang, 0, 1.5])) * self.pad.height
        )
        for index, letter in enumerate("ABCD" if capitals else "abcd"):
            column = index % across
            self.pad.put(
                phrases.short_answer(self.chance),
                "I-Q",
                hand,
                left + column * 0.75 / across,
                form.format(letter),
            )
            self.pad.skip((1 + gap) * (column == across - 1))

    def _one_row(self, label: str, number: int) -> None:
        style, pad = self.style, self.pad
        table = style.layout == "table"
        text = (phrases.statement if table and style.titles else phrases.question)(self.chance)
        rows = [text[:50], text[50:90]] if table and text[60:] else [text[:45]]
        rows = [f"What is {phrases.working(self.chance)}?"] if style.brief > 0.5 else rows
        right = pad.put(rows[0], "B-Q", style.asking, pad.margin - style.hang * pad.height, label)
        for row in rows[1:]:
            pad.skip(1)
            pad.put(row, "I-Q", style.asking, pad.margin)
            pad.skip(-1)
        marker = "" if table else style.answer_marker.format(number)
        pad.put(
            phrases.short_answer(self.chance),
            "B-A",
            style.answering,
            self.chance.choice([0.7, 0.78, 0.85]) if table else right,
            marker,
        )
        pad.skip(len(rows))
        if pad.y > 1.3:
            pad.turn()

    def _answer(self, marker: str, hang: float, indent: float = 0) -> None:
        style, pad, chance = self.style, self.pad, self.chance
        hand = style.answering
        indent += style.answer_indent * (style.kind != "answers-only")
        tag: Tag = "B-A"
        preprinted = style.asking.printed and not hand.printed
        if marker and (preprinted or self._maybe(0.85 if style.layout == "marker alone" else 0.04)):
            pad.write("", tag, style.asking if preprinted else hand, indent, marker, hang)
            marker, tag = "", "I-A"
        if self._maybe(0.04):
            if marker:
                pad.write("", tag, hand, indent, marker, hang)
            self._scattered("drawing")
            return
        if self._maybe(max(style.brief, style.options)):
            option = f"{chance.choice('abcd')}) " * self._maybe(0.6 * bool(style.options))
            pad.write(option + phrases.short_answer(chance), tag, hand, indent, marker, hang)
            return
        opening = chance.choices(
            [phrases.statement, phrases.entry, phrases.heading, phrases.working, None],
            [55, 10, 18, 7, 10],
        )[0]
        if opening is None:
            self._list(tag, marker)
        else:
            pad.write(opening(chance), tag, hand, indent, marker, hang)
        if not self._maybe(style.terse):
            self._answer_body(indent)

    def _answer_body(self, indent: float = 0) -> None:
        style, pad, chance = self.style, self.pad, self.chance
        hand = style.answering
        for _ in range(
            chance.choice([0, 0, 1] if style.kind == "worksheet" else [0, 0, 1, 1, 2, 3, 6])
        ):
            pad.skip(style.paragraph_gap * chance.choice([0, 0, 1, 1, 1, 1, 2, 2.5]))
            block = chance.choices(
                ["prose", "list", "working", "heading", "drawing", "table"], [38, 28, 10, 14, 5, 5]
            )[0]
            if block in ("heading", "list") and self._maybe(0.75):
                heavy = replace(hand, weight=1.5 if hand.printed and self._maybe(0.5) else 1)
                pad.write(
                    phrases.heading(chance),
                    "I-A",
                    heavy,
                    indent - self._maybe(0.15),
                )
            if block == "list":
                self._list("I-A")
            elif block in ("prose", "heading"):
                text = " ".join(phrases.statement(chance) for _ in range(chance.randint(1, 3)))
                if self._maybe(0.15):
                    pad.write(text, "I-A", hand, indent + 1, phrases.title(chance) + ":", 2)
                else:
                    pad.write(text, "I-A", hand, indent)
            else:
                self._scattered(block)
            self._interruption()

    def _list(self, tag: Tag, marker: str = "") -> None:
        style, pad, chance = self.style, self.pad, self.chance
        form = style.items[self._maybe(0.3)]
        words = chance.choice([phrases.title, phrases.statement, phrases.entry])
        explained = words is phrases.title and self._maybe(0.4)
        indent, hang = (0, style.hang + 1) if marker else (style.list_indent, style.list_hang)
        for index in range(chance.randint(2, 6)):
            item = form.format(n=index + 1, r=ROMANS[index], a=_LETTERS[index])
            text = words(chance) + ":" * explained
            pad.write(text, tag, style.answering, indent, f"{marker} {item}".strip(), hang)
            tag, marker, indent, hang = "I-A", "", style.list_indent, style.list_hang
            if explained:
                pad.write(phrases.statement(chance), tag, style.answering, indent)
            pad.skip(style.paragraph_gap * (words is not phrases.title or explained))

    def _scattered(self, block: str) -> None:
        """Working, a table's cells, or a drawing's labels."""
        pad, chance, hand = self.pad, self.chance, self.style.answering
        for _ in range(chance.randint(2, 5)):
            if pad.y > 1.3:
                pad.turn()
            if block == "working":
                pad.write(phrases.working(chance), "I-A", hand, chance.choice([0, 2, 3, 5]))
                continue
            for left in (pad.margin, 0.55):
                if block == "table":
                    pad.put(phrases.title(chance)[:18], "I-A", hand, left)
                else:
                    pad.put(
                        phrases.short_answer(chance)[:14],
                        "O",
                        hand,
                        left + chance.uniform(0, 0.2),
                        figure=0,
                    )
            pad.skip(1 if block == "table" else 1.6)

    def _interruption(self, share: float = 0.2) -> None:
        pad, chance = self.pad, self.chance
        if self.style.kind != "typed" and self._maybe(share):
            remark = self._maybe(0.5)
            text = chance.choice(phrases.WORDS["remarks"] if remark else phrases.WORDS["specks"])
            pad.skip(-0.5)
            pad.put(
                text,
                "O",
                Hand(False, RED) if remark else Hand(False),
                chance.choice([0.02, 0.9, 0.95]),
            )
            pad.skip(0.5)
