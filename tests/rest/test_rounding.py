from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from qwixx.rest.schemas.fields import rounded


@given(st.fractions(-100_000, 100_000))
@example(Fraction(1, 32))
@example(Fraction(3, 32))
@example(Fraction(-1, 32))
@example(Fraction(99_999, 100_000))
def test_a_figure_is_sent_to_four_decimals_and_whole_where_it_is_whole(exact):
    nearest = round(exact, 4)
    assert rounded(exact) == float(nearest)
    assert isinstance(rounded(exact), int) == (nearest.denominator == 1)
