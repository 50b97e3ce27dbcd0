"""The losses, votes and matches that the thesis leaves open, each derived a second way."""

from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy, gmean
from sklearn.metrics import brier_score_loss, log_loss

import wekaens
from wekaens.advice import advise
from wekaens.analysis import combine, decompose, error_curve, out_of_bag_weights
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import ALL_VOTES
from wekaens.interop import evaluate
from wekaens.interop.experimenter import export_study
from wekaens.study.terms import terms
from wekaens.study.views.summary import caveats

RANDOM = np.random.default_rng(0)
BELIEFS = RANDOM.dirichlet([1, 1, 1], size=(5, 40))
TRUTH = RANDOM.integers(3, size=40)
MEMBERS, ROWS = np.array([2.0, 1, 0, 4, 3]), RANDOM.random(40) + 0.1
SKLEARN = {"brier": brier_score_loss, "log": log_loss}
NEW_VOTES = ["geometric", "quadratic", "exponential", "aristocratic"]


def supplied(beliefs=BELIEFS, truth=TRUTH, **settings):
    return wekaens.study_from_arrays(beliefs, truth, classes=range(beliefs.shape[2]), **settings)


def summing_to_one(values):
    return values / values.sum(axis=-1, keepdims=True)


def by_definition(vote, beliefs, weights):
    """Return the ensemble's distribution, one row at a time."""
    rules = {
        "geometric": lambda row: gmean(row, weights=weights[:, None]),
        "quadratic": lambda row: weights @ summing_to_one(row**2),
        "exponential": lambda row: weights @ summing_to_one(np.e**row - 1),
        "aristocratic": lambda row: max(row[weights > 0], key=max),
    }
    return summing_to_one(np.array([rules[vote](row) for row in beliefs.swapaxes(0, 1)]))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("loss", SKLEARN)
def test_both_losses_are_scikit_learns(loss, classes, means):
    beliefs, truth = summing_to_one(BELIEFS[..., :classes]), TRUTH % classes
    beliefs[:, :3], beliefs[0, 3:9] = np.eye(classes)[0], np.eye(classes)[1]  # Sure, often wrongly.
    study = supplied(beliefs, truth, loss=loss, member_weights=MEMBERS, row_weights=ROWS)
    found = means(study.decomposition(), study.methods[0])

    def score(probabilities):
        return SKLEARN[loss](truth, probabilities, sample_weight=ROWS)

    whole = score(np.average(beliefs, axis=0, weights=MEMBERS))
    members = np.average([score(member) for member in beliefs], weights=MEMBERS)
    assert found.to_dict() == pytest.approx(
        {"L": whole, "Lbar": members, "D": members - whole, "member_error": members}
    )


def test_brier_diversity_is_the_spread_about_the_mean():
    found = decompose(BELIEFS, TRUTH, loss="brier")
    assert_allclose(found.D_by_row, BELIEFS.var(axis=0).sum(axis=1))


def test_geometric_diversity_is_the_mean_divergence_whatever_the_truth(means):
    pooled = by_definition("geometric", BELIEFS, MEMBERS)
    divergence = np.average(entropy(pooled, BELIEFS, axis=-1), axis=0, weights=MEMBERS).mean()
    found = {"geometric": [], "probabilistic": []}
    for truth in TRUTH, (TRUTH + 1) % 3:
        study = supplied(truth=truth, loss="log", member_weights=MEMBERS)
        for vote, diversities in found.items():
            diversities.append(means(study.decomposition(vote=vote), study.methods[0])["D"])

    assert found["geometric"] == pytest.approx([divergence] * 2)
    assert found["probabilistic"][0] != pytest.approx(found["probabilistic"][1])


def test_the_floor_keeps_that_identity_where_members_believe_zero():
    beliefs = np.array([[[1, 0, 0]], [[0, 1, 0]], [[0.5, 0.5, 0]]])
    pooled = combine(beliefs, pool="geometric")
    divergence = (pooled * np.log(pooled / np.maximum(beliefs, 2**-52))).sum(axis=-1).mean()

    assert pooled[0, 0] == pytest.approx(0.5)
    for truth in range(3):
        found = decompose(beliefs, [truth], loss="log", ensemble=pooled)
        assert_allclose(found.D, divergence)


@pytest.mark.parametrize("vote", NEW_VOTES)
def test_each_vote_follows_its_definition_in_every_view(vote, means):
    study = supplied(member_weights=MEMBERS)
    expected = by_definition(vote, BELIEFS, MEMBERS)
    error = 100 * np.mean(expected.argmax(axis=1) != TRUTH)
    found = means(study.decomposition(vote=vote), study.methods[0])
    prefixes = [by_definition(vote, BELIEFS[:size], MEMBERS[:size]) for size in range(1, 6)]

    assert_allclose(study.predictions(vote=vote).filter(like="p("), expected)
    assert found[["L", "Lbar", "member_error"]].tolist() == pytest.approx(
        [
            error,
            100 * (1 - expected[np.arange(40), TRUTH].mean()),
            100 * np.average((BELIEFS.argmax(axis=2) != TRUTH).mean(axis=1), weights=MEMBERS),
        ]
    )
    assert means(study.margin_summary(vote=vote), study.methods[0])["L"] == pytest.approx(error)
    assert study.compare_votes(vote=vote, against="probabilistic")[vote][0] == pytest.approx(error)
    assert_allclose(
        study.error_curves(vote=vote, loss="log")["mean"], [log_loss(TRUTH, p) for p in prefixes]
    )


def test_the_first_of_equally_confident_members_decides():
    beliefs = [[[0.0, 1.0]], [[0.6, 0.4]], [[0.1, 0.9]], [[0.9, 0.1]], [[0.9, 0.1]]]
    weights = [0, 1, 1, 5, 5]

    assert combine(beliefs, member_weights=weights, pool="aristocratic").tolist() == [[0.1, 0.9]]
    curve = error_curve(beliefs, [1], member_weights=weights, pool="aristocratic")
    assert_allclose(curve, [np.nan, 1, 0, 0, 0])


@pytest.mark.parametrize(("loss", "measure"), [("brier", "brier"), ("log", "log_loss")])
def test_the_losses_equal_the_measures_under_every_vote(study, loss, measure):
    losses = study.fold_decomposition(vote=ALL_VOTES, loss=loss)
    assert_allclose(losses["L"], study.fold_scores(measure, vote=ALL_VOTES)[measure])


def test_an_ensemble_with_probabilities_of_its_own_is_judged_by_them():
    (fold,) = supplied().folds()
    boosted = replace(fold.test, own=BELIEFS[0])
    assert terms(boosted, "probabilistic", "log")["L"] == pytest.approx(log_loss(TRUTH, BELIEFS[0]))


def test_the_constant_to_beat_is_the_classes_shares():
    shares = np.bincount(TRUTH, ROWS) / ROWS.sum()
    study = supplied(loss="log", row_weights=ROWS)

    assert study.baseline()["constant_L"][0] == pytest.approx(entropy(shares))
    assert study.baseline(loss="brier")["constant_L"][0] == pytest.approx(1 - shares @ shares)
    assert "always predicting the class distribution." in caveats(study.records)[0]


@pytest.mark.parametrize("loss", SKLEARN)
def test_member_weights_can_be_fitted_to_either_loss(loss):
    beliefs = np.concatenate([BELIEFS, np.eye(3)[TRUTH][None]])
    assert out_of_bag_weights(beliefs, TRUTH, np.zeros((6, 40), bool), loss=loss).argmax() == 5


def test_the_equivalent_is_the_nearest_of_another_family(study):
    points = study.ranking().set_index("method").drop("base")
    tests = study.compare().set_index(["method", "against"])
    found = study.equivalents()

    assert list(found["method"]) == list(points.index)
    for row in found.itertuples():
        others = points[points.index.str[0] != row.method[0]]
        gaps = others[["Lbar", "D"]] - points.loc[row.method, ["Lbar", "D"]].astype(float)
        distances = np.hypot(gaps["Lbar"], gaps["D"])
        assert (row.equivalent, row.distance) == (
            distances.idxmin(),
            pytest.approx(distances.min()),
        )
        assert [row.difference, row.p] == pytest.approx(
            tests.loc[(row.method, row.equivalent), ["difference", "p"]].tolist()
        )


def test_equivalents_are_matched_on_shared_runs_and_over_one_learner(study):
    def changed(**fields):
        records = copy(study.records)
        records.experiments = [
            replace(each, **fields) if each.scheme.startswith("cragging") else each
            for each in records.experiments
        ]
        return wekaens.Study(records)

    shorter = changed(protocol=replace(study.records.experiments[0].protocol, runs=1))
    first_run = study.fold_decomposition().query("run == 1").groupby("method")["Lbar"].mean()
    found = shorter.equivalents().set_index("method")

    pd.testing.assert_series_equal(found["Lbar"], first_run[found.index])
    with pytest.raises(InputError, match="two families, over one learner"):
        changed(learner="another").equivalents()


def test_no_weka_configuration_claims_a_vote_that_weka_lacks(study, tmp_path):
    table = export_study(study, tmp_path / "folds.arff", vote="geometric")
    options = table.loc[table["Method"] != "base", "Key_Scheme_options"]
    provenance = study.provenance(vote="geometric").query("method != 'base'")

    assert options.str.endswith("(geometric vote of its members)").all()
    assert not options.str.contains("-vote").any()
    assert set(provenance["configuration"]) == {""}
    with pytest.raises(InputError, match="only computed afterwards"):
        evaluate("iris", scheme="bagging:1:2", vote="geometric")
    with pytest.raises(InputError, match="judges probabilities"):
        advise("iris", loss="brier")


def test_what_cannot_be_computed_is_refused(study, numeric):
    for ask, message in [
        (lambda: numeric.decomposition(loss="log"), "log loss needs a nominal class"),
        (lambda: study.decomposition(loss="hinge"), "brier, log or a cost matrix"),
        (lambda: study.compare_votes(vote="majority"), "Both sides"),
        (lambda: combine(BELIEFS, pool="harmonic"), "The pool is"),
        (lambda: decompose(BELIEFS, TRUTH, loss="log", ensemble=BELIEFS[0, 1:]), "shape"),
        (lambda: decompose([[1.0]], [1.0], loss="squared", ensemble=[[1.0]]), "classes only"),
        (lambda: error_curve([[1.0]], [1.0], loss="squared", pool="geometric"), "not numbers"),
    ]:
        with pytest.raises(InputError, match=message):
            ask()
