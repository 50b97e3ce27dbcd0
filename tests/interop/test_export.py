import numpy as np
import pytest
from scipy import stats

import wekaens
from wekaens.interop import evaluate, export_study
from wekaens.jvm.loader import read_as_weka
from wekaens.jvm.runtime import java


def wekas_tester(path):
    """Return the corrected tester, set up as the Analyse tab does, and the file's rows."""
    results = read_as_weka(path)
    tester = java("weka.experiment.PairedCorrectedTTester")()
    tester.setOptions(["-G", "4,5,6", "-D", "1", "-R", "2", "-F", "3", "-S", "0.05"])
    tester.setInstances(results)
    return tester, results


@pytest.fixture(scope="module")
def study():
    def halves(n_rows, rng):
        return [rng.permutation(n_rows)[: n_rows // 2] for _ in range(3)]

    schemes = ["base", "cragging:2:2", halves]
    return wekaens.run(["glass", "labor"], schemes=schemes, runs=3, folds=4, jobs=1)


@pytest.mark.parametrize("measure", ["Percent_correct", "measureL"])
def test_wekas_tester_applies_the_correction_for_overlapping_training_sets(
    study, tmp_path, measure
):
    export_study(study, tmp_path / "folds.arff")
    tester, results = wekas_tester(tmp_path / "folds.arff")

    assert (tester.getNumDatasets(), tester.getNumResultsets()) == (2, 3)
    theirs = tester.calculateStatistics(results[0], 0, 1, results.attribute(measure).index())

    folds = study.fold_decomposition().query("dataset == 'glass'").groupby("method")["L"]
    gaps = folds.get_group("base").to_numpy() - folds.get_group("cragging(2;2)").to_numpy()
    t = gaps.mean() / np.sqrt((1 / 12 + 1 / 3) * gaps.var(ddof=1))
    assert theirs.differencesProbability == pytest.approx(2 * stats.t.sf(abs(t), 11))


def test_every_scheme_has_every_term_for_the_tester(study, tmp_path):
    export_study(study, tmp_path / "folds.arff")
    tester, results = wekas_tester(tmp_path / "folds.arff")
    terms = study.decomposition().set_index(["dataset", "method", "quantity"])["mean"]

    table = tester.multiResultsetFull(0, results.attribute("measureD").index())

    assert f"{terms['labor', 'halves', 'D']:.2f}" in table


def test_a_rows_scheme_and_options_give_its_figures_in_weka(study, tmp_path):
    table = export_study(study, tmp_path / "folds.arff", vote="majority")
    rows = table.query("Key_Dataset == 'labor' and Key_Run == 2").iloc[4:8]

    classifier = " ".join(rows[["Key_Scheme", "Key_Scheme_options"]].iloc[0])
    theirs = evaluate("labor", classifier=classifier, folds=4, seed=2).folds

    assert "-vote majority" in classifier
    assert rows["Percent_correct"].tolist() == pytest.approx(theirs["Percent_correct"].tolist())


def test_a_numeric_class_has_the_experimenters_errors(tmp_path):
    settings = {"target": "petalwidth", "folds": 3}
    study = wekaens.run("iris", schemes="bagging:1:3", runs=1, jobs=1, **settings)

    ours = export_study(study, tmp_path / "folds.arff")

    theirs = evaluate("iris", scheme="bagging:1:3", **settings).folds
    for measure in ("Mean_absolute_error", "Root_mean_squared_error"):
        assert ours[measure].tolist() == pytest.approx(theirs[measure].tolist())
