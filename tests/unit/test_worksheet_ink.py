import numpy as np
import pytest

from inkpair.worksheets.labels import is_sum
from inkpair.worksheets.ruling import find_ruling


def paper():
    return np.zeros((200, 600), bool)


@pytest.mark.parametrize("period", [1, 7, 12])
def test_an_answer_line_is_found_solid_or_dotted_and_a_stroke_across_it_stays_whole(period):
    ink, stroke = paper(), paper()
    ink[100:102, 50:550] = np.arange(500) % period < 3
    stroke[80:120, 300:303] = True
    ruling = find_ruling(ink | stroke)
    assert sum(box.width for box in ruling.boxes) > 450
    left = (ink | stroke) & ~ruling.solid & ~ruling.rest
    assert left[stroke].all()
    assert left.sum() < stroke.sum() + 20


def test_serifs_that_run_together_are_no_line():
    ink = paper()
    ink[100:102, 50:130] = True
    ink[90:100, 50:130] = np.arange(80) % 6 < 2
    assert not find_ruling(ink).lines


def test_a_short_upright_is_a_wall_only_between_two_lines():
    ink = paper()
    ink[60:62, 50:300] = ink[100:102, 50:300] = True
    ink[60:102, 150:152] = ink[60:102, 450:452] = True
    assert [round(wall.box.centre[0]) for wall in find_ruling(ink).walls] == [151]


def test_a_sums_first_term_is_no_question_number():
    assert all(map(is_sum, ["12 + 7 =", "3×4=", "9 - 2 ="]))
    assert not any(map(is_sum, ["1. 12 + 7 =", "4 48 × 9 =", "2 - Name a gas"]))
