"""A pad that generated scripts are written on. It yields lines as the pipeline would read them."""

import re
import textwrap
from dataclasses import dataclass, field
from random import Random

from inkpair.document import Box, Line, Page, Pen, Piece, Tag, Track, Word
from inkpair.training.tagger import phrases

Colour = tuple[float, float, float]
BLACK, BLUE, RED = (0.3, 0.3, 0.31), (0.28, 0.3, 0.62), (0.85, 0.3, 0.3)
_WIDTH, _HEIGHT = 1000, 1414
_FOOT = 1.3
"""In page widths, like every length here."""
_MISREAD_MARKERS = {
    "Q": ["0", "9", "O", "", "2", "8", "a", "@"],
    "Ans": ["As", "An", "ns", "Ins", "dns", "And", "Am", "Ahs", "Aus", "tos", "Ane"],
    "→": ["", "", "-", "=", ")", "7"],
    ")": ["", "", "]", "7", "1"],
    "(": [""],
    ".": ["", ","],
    "1": ["l", "", "i", "7"],
    "2": ["z", "", "3"],
    "3": ["B", "", "8"],
    "4": ["u", "", "9"],
    "5": ["S", ""],
    "a": ["0", "9", ""],
    "b": ["6"],
    "c": ["(", "e"],
    "i": ["1", "", "l"],
}


@dataclass(frozen=True, slots=True)
class Hand:
    """One pen, or one font."""

    printed: bool
    colour: Colour = BLACK
    weight: float = 1
    size: float = 1


@dataclass(slots=True)
class Pad:
    chance: Random
    height: float
    """Of a line."""
    pitch: float
    margin: float
    spread: float
    """The width of a handwritten letter, in line heights."""
    specks: float
    """The chance that a hole or a blot in the margin is read as the start of a line."""
    ragged: float
    """Line heights by which the later lines of a paragraph may wander in."""
    lower_case: float
    """The chance that a handwritten line starts with no capital."""
    garbling: float
    """The chance that a handwritten marker is misread. Words suffer in proportion."""
    rule: float | None
    """Where the margin line is, if the paper has one."""
    header: list[str]
    footer: list[str]
    pages: list[list[Line]] = field(default_factory=lambda: [[]])
    tags: list[Tag] = field(default_factory=list)
    y: float = 0.05
    drift: float = 0
    """How far the margin moves for each page width down, as on a tilted photograph."""

    def skip(self, pitches: float) -> None:
        self.y += pitches * self.pitch

    def write(
        self, text: str, tag: Tag, hand: Hand, indent: float = 0, marker: str = "", hang: float = 0
    ) -> None:
        """A paragraph, `indent` line heights in. Its marker starts `hang` line heights sooner."""
        left = self.margin + indent * self.height
        room = max(12, int((0.94 - left) / self._letter(hand)))
        rows = textwrap.wrap(text, room - (0 if hang else min(len(marker), room // 2))) or [""]
        for index, row in enumerate(rows):
            if self.y > _FOOT:
                self.turn()
            lead = self._misread(marker, hand) if index == 0 else ""
            out = hang * self.height * bool(index == 0 and marker)
            start = left - out + bool(index) * self.ragged * self.chance.random() * self.height
            if not (marker or hand.printed) and self.chance.random() < self.specks:
                lead, out = (
                    self.chance.choice(phrases.WORDS["specks"]),
                    self.chance.uniform(1.5, 4) * self.height,
                )
                start -= out
            self.put(row, tag if index == 0 else _inside(tag), hand, start, lead, hang=out)
            self.skip(1)

    def put(
        self,
        text: str,
        tag: Tag,
        hand: Hand,
        left: float,
        marker: str = "",
        *,
        hang: float = 0,
        figure: int | None = None,
    ) -> float:
        """One line at the present height. Returns its right edge."""
        wobble = 0.05 if hand.printed else 0.25
        gauss = self.chance.gauss
        left += self.drift * (self.y - 0.7) + gauss(0, wobble * self.height)
        middle = self.y + gauss(0, 0.3 * wobble * self.pitch)
        half = self.height * hand.size * max(0.4, gauss(1, 0.04 + wobble / 2)) / 2
        hang = hang or self._letter(hand) * (len(marker) + bool(marker))
        right = min(0.99, left + hang + self._letter(hand) * len(text))
        level = Box(left, middle - half, max(right, left + 0.01), middle + half)
        box = Box(*(edge * _WIDTH for edge in level))
        rule = self.rule and self.rule + self.drift * (self.y - 0.7)
        words = self._words(marker, hand, 0)
        words += self._words(self._garble(text, hand), hand, min(1, hang / level.width))
        piece = Piece(
            Track((box[:2], box[2:]), box.height), words or (Word(".", 0, 1, 0.2),), "draft"
        )
        self.pages[-1].append(Line((piece,), box, level, self._pen(hand, len(text)), figure, rule))
        self.tags.append(tag)
        return level.right

    def turn(self) -> None:
        self._foot()
        self.pages.append([])
        self.y = self.chance.uniform(0.03, 0.1)
        for text in self.header:
            self.put(text, "O", Hand(True, size=0.7), self.chance.choice([0.08, 0.7, 0.75]))
            self.skip(0.7)
        self.skip(self.chance.uniform(0, 1.5))

    def finish(self) -> tuple[list[Page], list[Tag]]:
        self._foot()
        return [Page("", _WIDTH, _HEIGHT, tuple(lines)) for lines in self.pages], self.tags

    def _foot(self) -> None:
        self.y = max(self.y, 1.34)
        for text in self.footer:
            left = self.chance.choice([0.1, 0.48, 0.48, 0.8])
            self.put(text.format(len(self.pages)), "O", Hand(True, size=0.75), left)
            self.skip(0.5)

    def _letter(self, hand: Hand) -> float:
        return self.height * hand.size * (0.5 if hand.printed else self.spread)

    def _pen(self, hand: Hand, length: int) -> Pen:
        gauss = self.chance.gauss
        odds = gauss(4.5 if hand.printed else -5, 2.4) * min(1, 0.15 + length / 10)
        noise = 0.006 if hand.printed else 0.012
        red, green, blue = (min(1, max(0, gauss(channel, noise))) for channel in hand.colour)
        weight = 3 * hand.weight * gauss(1, 0.06 + 0.25 / (1 + length))
        return Pen(1 / (1 + 2.718**-odds), (red, green, blue), weight)

    def _words(self, text: str, hand: Hand, start: float) -> tuple[Word, ...]:
        doubt = 0.05 if hand.printed else 0.08 + self.garbling / 2
        doubt *= 2.5 if len(text) < 4 and not hand.printed else 1
        return tuple(
            Word(word, start, 1, max(0.05, 0.99 - self.chance.expovariate(1 / doubt)))
            for word in text.split()
        )

    def _misread(self, marker: str, hand: Hand) -> str:
        if not marker or self.chance.random() > (0.02 if hand.printed else self.garbling):
            return marker
        if self.chance.random() < 0.15:
            return self.chance.choice(["", "", *phrases.WORDS["specks"]])
        faults = [(right, wrong) for right, wrong in _MISREAD_MARKERS.items() if right in marker]
        right, wrong = self.chance.choice(faults or [("", [""])])
        return marker.replace(right, self.chance.choice(wrong), 1)

    def _garble(self, text: str, hand: Hand) -> str:
        if hand.printed:
            return text
        random, rate = self.chance.random, self.garbling
        if random() < 0.1 + rate:
            text = text.rstrip(".?:")
        if random() < self.lower_case:
            text = text[:1].lower() + text[1:]
        return re.sub(
            "[a-z]",
            lambda found: self.chance.choice("aeounrs") if random() < rate / 7 else found[0],
            text,
        )


def _inside(tag: Tag) -> Tag:
    return "I-Q" if tag == "B-Q" else "I-A" if tag == "B-A" else tag
