import pytest

from qwixx.competition import Scoring


def test_own_tie_breaks_follow_the_leading_metric():
    assert Scoring("placement").metrics == ("points", "share", "total_score")
    assert Scoring("placement", tie_breaks=["wins"]).metrics == ("points", "wins")
    assert Scoring(tie_breaks=[]).metrics == ("total_score",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "swiss"}, "total-score, placement"),
        ({"points": {6: [6, 5, 4, 3, 2, 1]}}, "2 to 5 players, not 6"),
        ({"points": {4: [3, 2, 1]}}, "exactly 4 places"),
        ({"points": {2: [0, 1]}}, "more points than the place above"),
        ({"tie_breaks": ["name"]}, "must be one of"),
        ({"tie_breaks": ["wins", "wins"]}, "already ranked by wins"),
        ({"tie_breaks": ["total_score"]}, "already ranked by total score"),
    ],
)
def test_a_scoring_that_makes_no_sense_is_refused_with_the_reason(arguments, message):
    with pytest.raises(ValueError, match=message):
        Scoring(**arguments)
