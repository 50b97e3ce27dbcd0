"""The answer's wording, on made-up results."""

import math

import pandas as pd
import pytest

from wekaens.core.wording import joined
from wekaens.report.sections.standings import Standings
from wekaens.report.wording import gap, number, p_value


def standings(terms, p, loss="zero-one"):
    """``terms`` maps a scheme to (L, Lbar, D); every test has the same p."""
    ranking = pd.DataFrame(terms.values(), columns=["L", "Lbar", "D"]).assign(
        dataset="d", method=list(terms), loss=loss, base_L=terms.get("base", [math.nan])[0]
    )
    ranking["rank"] = ranking["L"].rank(method="min")
    tests = ranking.merge(ranking[["method", "L"]].add_prefix("against_"), how="cross")
    tests = tests.rename(columns={"against_method": "against"}).query("method != against")
    difference = tests["L"] - tests["against_L"]
    tests = tests.assign(difference=difference, low=difference - 1, high=difference + 1, p=p)
    return Standings.of(ranking, tests)


FIELD = {"base": (30, None, None), "wide": (20, 36, 25), "sharp": (26, 29, 8)}


@pytest.mark.parametrize(
    ("p", "ending"),
    [
        (0.01, "The difference is significant."),
        (0.04, "but not once allowance is made for picking the best of several."),
        (0.06, "The difference is not significant."),
        (math.nan, "against 30.00% for the lone model."),
    ],
)
def test_significance_allows_for_having_picked_the_best(p, ending):
    finding = standings(FIELD, p).finding()

    assert finding.startswith("On d, wide has the lowest error, 20.00%")
    assert finding.endswith(ending)


def test_the_evidence_gives_the_lead_its_interval_and_the_adjusted_p():
    evidence = standings(FIELD, 0.02).evidence()

    assert "is 10.00 points (95% interval 9.00 to 11.00; p = 0.020" in evidence
    assert "2 comparisons (Bonferroni) gives p = 0.040" in evidence
    assert "ahead of each other scheme, but not after allowing for all 3 pairs" in evidence


def test_without_a_lone_model_any_pair_could_have_been_the_one():
    schemes = {name: (loss, 40, 9) for name, loss in zip("abcd", [21, 20, 25, 26], strict=True)}

    result = standings(schemes, 0.01)

    assert "b has the lowest error, 20.00%, against 21.00% for a." in result.finding()
    assert result.adjusted_p == pytest.approx(0.06)


def test_a_tie_is_called_a_tie():
    result = standings({"bag": (20, 25, 9), "base": (20, None, None)}, 1.0)

    assert result.finding() == "On d, the lone model and bag tie for the lowest error, 20.00%."
    assert "cannot tell the lone model from bag" in result.evidence()


def test_the_lone_model_can_win():
    result = standings({"base": (10, None, None), "bag": (14, 12, 5)}, 0.01)

    assert "the lone model has the lowest error, 10.00%, against 14.00% for bag" in result.finding()
    assert "bag, the best ensemble," in result.explanation({})
    assert "adds 2.00 points to their loss" in result.explanation({})


def test_a_win_by_diversity_is_set_against_the_best_members():
    why = standings(FIELD, 0.5).explanation({("wide", "good"): 21, ("wide", "bad"): 5})

    assert "6.00 points above the lone model's. Combining them takes 16.00 points off" in why
    assert "gains 21.00 by overruling wrong members (good diversity), and loses 5.00" in why
    assert "those of sharp (29.00%), but they are less diverse (8.00%)" in why


def test_a_win_by_good_members_is_set_against_the_most_diverse():
    why = standings({"wide": (27, 36, 25), "sharp": (26, 29, 8)}, 0.5).explanation({})

    assert "No ensemble has better members. Those of wide are more diverse (25.00%)" in why


def test_a_numeric_loss_is_not_a_percentage():
    result = standings({"base": (0.0312, None, None), "bag": (0.02, 0.05, 0.03)}, 0.5, "squared")

    assert "mean squared error, 0.02000, against 0.03120 for" in result.finding()
    assert "points" not in result.evidence() + result.explanation({})


def test_rounding_never_hides_a_difference_or_the_side_of_a_level():
    assert gap(0.001, "zero-one") == "less than 0.01 points"
    assert number(-0.001) == "0.00"
    assert number(3.2e-7, "squared") == "3.200e−07"
    assert number(123456.7, "squared") == "123457"
    assert [p_value(p) for p in (0.0504, 0.0004, math.nan)] == ["0.0504", "< 0.001", ""]


def test_a_long_list_ends_in_a_count():
    assert joined("abcdefghijkl") == "a, b, c, d, e, f, g, h and 4 more"
