import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.numbering.indic import in_english
from inkpair.numbering.markers import find_marker, marks_start
from inkpair.tagging.indic import indic_features

MARKERS = [
    ("प्रश्न 1.", "question", "1"),
    ("प्रश्न १२:", "question", "12"),
    ("प्रश्न संख्या 4", "question", "4"),
    ("प्र.1", "question", "1"),
    ("प्र० २ (ख)", "question", "2 b"),
    ("प्रश्न 3 का उत्तर", "answer", "3"),
    ("उत्तर:", "answer", ""),
    ("उत्तर -", "answer", ""),
    ("उत्तरः", "answer", ""),
    ("उत्तर", "answer", ""),
    ("उ.3", "answer", "3"),
    ("उ०", "answer", ""),
    ("हल:", "answer", ""),
    ("२. उत्तर:", "answer", "2"),
    ("(ग)", None, "c"),
    ("(ब)", None, "b"),
    ("প্রশ্ন ৩।", "question", "3"),
    ("৪ নং প্রশ্ন", "question", "4"),
    ("উত্তরঃ", "answer", ""),
    ("উঃ", "answer", ""),
    ("১ নং প্রশ্নের উত্তর", "answer", "1"),
    ("১নং প্রশ্নের উত্তর (খ)", None, "1 b"),
    ("১। (ক)", None, "1 a"),
    ("ঘ.", None, "d"),
]


@pytest.mark.parametrize(("written", "role", "parts"), MARKERS)
@pytest.mark.parametrize("body", ["जल ही जीवन है।", "x = 2"])
def test_a_marker_is_parsed_and_the_text_after_it_is_whole(written, role, parts, body):
    marker = find_marker(line := f"{written} {body}")
    assert (marker.role, marker.parts, line[marker.length :]) == (role, tuple(parts.split()), body)


@pytest.mark.parametrize(
    "line",
    [
        *("उत्तर प्रदेश एक राज्य है", "उत्तर दीजिए।", "उत्तराखंड में", "उ.प्र. में", "प्रश्नों के"),
        *("प्रश्न पत्र", "प्रति व्यक्ति", "1857 ई. में", "है।", "উত্তর দাও", "উত্তর দিকে"),
    ],
)
def test_ordinary_words_are_no_marker(line):
    assert find_marker(line).length == 0


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([x for m, *_ in MARKERS for x in m.split()] + [" "] * 20)))
def test_respelling_moves_nothing(parts):
    assert len(in_english("".join(parts))) == len("".join(parts))


@pytest.mark.parametrize("marks", ["[2 अंक]", "(৫ নম্বর)"])
def test_marks_are_no_part_of_a_question(marks):
    assert marks_start(f"क्यों? {marks}") == len("क्यों?")


@pytest.mark.parametrize(
    ("body", "features"),
    [
        ("पौधे भोजन कैसे बनाते", {"starts with a question word"}),
        ("পানির ব্যবহার লেখ।", {"starts with an instruction", "ends with a full stop"}),
        ("किसान कबड्डी खेलते", set()),
    ],
)
def test_cues_are_whole_words(body, features):
    assert set(indic_features(body)) == features
