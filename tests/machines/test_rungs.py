"""A rung is a `Fraction`, which each release of Python teaches to format and copy itself anew."""

import copy
import pickle
import statistics
from fractions import Fraction

import pytest

from rulewright import Rung

CUT, THIRD = Rung(Fraction(1, 2), "CUT"), Rung(3)


@pytest.mark.parametrize(
    ("rung", "spec", "shown"),
    [
        (CUT, "", "CUT"),
        (CUT, ">5", "  CUT"),
        (CUT, "s", "CUT"),
        (CUT, ".2f", "0.50"),
        (CUT, ".0%", "50%"),
        (THIRD, "", "3"),
        (THIRD, "+d", "+3"),
    ],
)
def test_format(rung, spec, shown):
    assert format(rung, spec) == shown


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_keeps_its_name(again):
    assert (again(CUT).name, again(CUT)) == ("CUT", Fraction(1, 2))


def test_arithmetic_gives_plain_numbers():
    answers = [+CUT, -CUT, abs(CUT), CUT + 1, 1 - CUT, CUT**2, round(CUT, 1), CUT % 1, CUT * THIRD]
    assert " ".join(f"{each}" for each in answers) == "1/2 -1/2 1/2 3/2 1/2 1/4 1/2 1/2 3/2"
    assert f"{statistics.mean([CUT, THIRD])}" == "7/4"
    assert 0.4 < CUT < 0.6 and {0.5: "found"}[CUT] == "found"
