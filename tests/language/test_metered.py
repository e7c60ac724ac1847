import copy
import operator
import pickle
from decimal import Context
from fractions import Fraction
from random import Random

import pytest

from rulewright.language.decimals import rounded
from rulewright.language.metered import Metered, metered

OPERATORS = ["add", "sub", "mul", "floordiv", "mod", "lt", "le", "gt", "ge", "eq", "ne"]


def numbers(seed):
    rng = Random(seed)
    for _ in range(30):
        top, bottom = (rng.randrange(1, 10 ** rng.choice([1, 1, 18, 19, 300])) for _ in "tb")
        yield rng.choice([top, -top, Fraction(top, bottom), Fraction(-top, bottom)])


@pytest.mark.parametrize("name", OPERATORS)
def test_it_works_out_as_a_fraction_does(name):
    apply = getattr(operator, name)
    for first in numbers(1):
        for second in [*numbers(2), first]:
            right = apply(first, second)
            assert apply(metered(first), metered(second)) == right
            assert apply(metered(first), second) == apply(first, metered(second)) == right


def test_it_is_the_same_number_in_every_other_way():
    for plain in numbers(3):
        held = metered(plain)
        assert (hash(held), -held, abs(held), str(held)) == (
            hash(plain),
            -plain,
            abs(plain),
            str(plain),
        )
        assert (held < 0.5, held == 0.5, held > float("-inf")) == (plain < 0.5, plain == 0.5, True)
        for again in (pickle.loads(pickle.dumps(held)), copy.deepcopy(held)):
            assert (again, type(again)) == (plain, type(held))


def test_what_comes_of_one_pays_too_unless_it_is_a_short_whole_number():
    long, half = metered(10**30), metered(Fraction(1, 2))
    assert {type(each) for each in (long + 1, 1 - half, 2 * half, long // 3, -half)} == {Metered}
    assert type(half // 1) is type(metered(7)) is int


def test_long_numbers_are_rounded_as_decimal_rounds_them():
    for number in [*numbers(4), Fraction(1, 6**5000), Fraction(6**5000, 7)]:
        assert rounded(number, 12) == Context(12).divide(*number.as_integer_ratio())
