"""The words of generated scripts. The tagger sees only their shape, so sense hardly matters."""

from random import Random

_THINGS = [
    "osmosis",
    "friction",
    "the water cycle",
    "a prime number",
    "inflation",
    "an enzyme",
    "the French Revolution",
    "a metaphor",
    "kinetic energy",
    "natural selection",
    "a linked list",
    "the median",
    "erosion",
    "democracy",
    "an ionic bond",
    "the nucleus",
    "supply and demand",
    "a sonnet",
    "electric current",
    "the Cold War",
    "a vaccine",
    "opportunity cost",
    "an operating system",
    "a river delta",
    "momentum",
    "the main character",
    "a balanced diet",
    "cash flow",
    "plate tectonics",
    "a contract",
    "the control group",
    "DNA",
    "a catalyst",
    "working memory",
    "the gradient",
    "urban growth",
    "a primary source",
    "a network protocol",
    "GDP",
    "pressure",
]
_ACTS = [
    "depends on",
    "is caused by",
    "leads to",
    "reduces",
    "is part of",
    "controls",
    "is measured by",
    "changes with",
    "can increase",
    "helps to explain",
    "is different from",
    "was replaced by",
    "makes use of",
    "has no effect on",
]
_TAILS = [
    "over time",
    "in most cases",
    "at a higher temperature",
    "for this reason",
    "in the long run",
    "when it is needed",
    "in the second experiment",
    "as shown above",
    "during the night",
    "by a small amount",
]
_QUESTIONS = [
    "What is {}?",
    "What is meant by {}?",
    "Why does {} matter for {}?",
    "How does {} affect {}?",
    "What is the difference between {} and {}?",
    "Which of the following describes {}?",
    "Who first described {}?",
    "When is {} useful?",
    "Where would you find {}?",
    "Is {} the same as {}?",
    "Can {} exist without {}? Why?",
    "What are the advantages of {}? Explain with an example.",
    "Do you agree that {} needs {}?",
    "Define {}.",
    "Explain {} with a neat diagram.",
    "Describe how {} is related to {}.",
    "State two uses of {}.",
    "List the features of {}.",
    "Give one reason why {} is linked to {}.",
    "Write a short note on {}.",
    "Compare {} and {}.",
    "Calculate {} for the values given below.",
    "Name the stages of {}.",
    "Discuss the role of {} in {}, and give examples to support your answer.",
    "Difference between {} and {}.",
    "In your own words, explain why {} is needed for {}.",
    "Suggest how {} could be measured.",
    "Using the table, find {}.",
    "The main cause of {} is ______.",
    "Show that {} is equal to {}.",
]
_SHORT_ANSWERS = [
    "True",
    "False",
    "Yes",
    "No",
    "42",
    "3.5 m",
    "B",
    "0.25",
    "1914",
    "x = 7",
    "12 cm",
    "Yes, it does.",
    "No.",
    "75%",
    "C",
]
_OPENINGS = [
    "It",
    "This",
    "They",
    "Because it",
    "So it",
    "Yes, it",
    "I think it",
    "For example, it",
    "However, it",
    "We know it",
]
_WORKING = [
    "{} + {} = {}",
    "x = {} / {}",
    "= {} × {}",
    "{}x - {} = {}",
    "total = {};",
    "if (n > {}) {{",
    "}}",
    "return {};",
    "{} kg",
    "v = {} m/s",
]
HEADINGS = [
    "Name: ________",
    "Name",
    "Roll No. 27",
    "Date:",
    "Page No.",
    "Class 9B",
    "Assignment - 2",
    "Homework 4",
    "Unit Test 1",
    "Biology Quiz",
    "Mid-term Examination",
    "Subject: History",
    "Student ID: 40213",
    "PHYS 101",
    "Year 10 Science",
    "Time: 2 hours",
    "Total marks: 40",
    "Answer all questions.",
    "Worksheet 3",
    "Chapter 5 Review",
    "12/03/24",
    "Department of Economics",
    "Q. No.",
    "Important Questions and Answers",
    "Instructions: write clearly in ink.",
]
FOOTERS = [
    "Scanned with a phone",
    "P.T.O.",
    "Turn over",
    "Page {}",
    "{}",
    "{}",
    "{}",
    "- {} -",
    "Page {} of 8",
    "Do not write below this line",
    "Spring term",
]
SECTIONS = [
    "Section B",
    "Section - A",
    "PART II",
    "Part B: Long answers",
    "Sec C",
    "Unit 3",
    "II. SHORT ANSWERS",
    "I. BASIC IDEAS",
    "SHORT ANSWER QUESTIONS",
]
REMARKS = ["5", "2", "✓", "good", "3/5", "-1", "see me", "ok", "7", "×", "well done", "why?"]
SPECKS = ["1", "7", "C", ",", "0", "-", "e", ")", ".", "a", "8", "]"]


def thing(chance: Random) -> str:
    return chance.choice(_THINGS)


def title(chance: Random) -> str:
    words = chance.choice(["{}", "{}", "Types of {}", "Uses of {}", "{} and {}", "Advantages"])
    return _capital(words.format(thing(chance), thing(chance)))


def statement(chance: Random) -> str:
    subject = chance.choice(_OPENINGS) if chance.random() < 0.35 else thing(chance)
    act = chance.choice(["is", *_ACTS] if chance.random() < 0.6 else ["is", "means"])
    words = [subject, act, thing(chance)]
    while chance.random() < 0.55:
        link = chance.choice(["and", "which", "that", "but", "when it", "and how it"])
        words += chance.choice(
            [[chance.choice(_TAILS)], [link, chance.choice(_ACTS), thing(chance)]]
        )
    return _capital(" ".join(words)) + "."


def heading(chance: Random) -> str:
    return title(chance) + chance.choice([":", ":-", " are", " are as follows:", "", ""])


def entry(chance: Random) -> str:
    return f"{title(chance)}: {statement(chance)}"


def question(chance: Random) -> str:
    return chance.choice(_QUESTIONS).format(thing(chance), thing(chance))


def short_answer(chance: Random) -> str:
    return chance.choice(_SHORT_ANSWERS) if chance.random() < 0.5 else _capital(thing(chance))


def working(chance: Random) -> str:
    return chance.choice(_WORKING).format(*(chance.randint(1, 40) for _ in range(3)))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
