import pandas as pd
import pytest

import wekaens
from wekaens.interop import evaluate, evaluate_model, load_model, train
from wekaens.jvm.runtime import java


def test_a_saved_ensemble_is_decomposed_on_given_data(tmp_path):
    forest = "weka.classifiers.trees.RandomForest -I 4"
    direct = evaluate("glass", classifier=forest, on_training=True)
    direct.model.save(tmp_path / "forest.model")

    loaded = evaluate_model(load_model(tmp_path / "forest.model"), "glass")

    assert loaded.decomposition.equals(direct.decomposition)
    assert loaded.confusion.equals(direct.confusion)
    assert "Relative absolute error" not in loaded.text
    with pytest.raises(wekaens.InputError, match="trained elsewhere"):
        loaded.java_command()


def test_new_rows_are_matched_by_name_and_need_no_class():
    model = train("iris", scheme="cragging:3:1")
    flowers = pd.DataFrame(
        {"petalwidth": [0.2, 2.3], "petallength": [1, 6], "sepallength": [5, 7], "sepalwidth": 3}
    )

    assert model.predict(flowers).tolist() == ["Iris-setosa", "Iris-virginica"]
    with pytest.raises(wekaens.InputError, match="lacks attribute 'sepalwidth'"):
        model.predict(flowers.drop(columns="sepalwidth"))


def test_what_is_not_a_whole_model_is_refused(tmp_path, bundled):
    model = train("iris")
    model.save(tmp_path / "whole.model")
    (tmp_path / "cut.model").write_bytes((tmp_path / "whole.model").read_bytes()[:900])
    java("weka.core.SerializationHelper").write(
        str(tmp_path / "bare.model"), model.trained.classifier
    )

    for path, message in [
        (bundled / "iris.arff", "not a Weka model"),
        (tmp_path / "absent.model", "Cannot read"),
        (tmp_path / "cut.model", "cut.model"),
        (tmp_path / "bare.model", "lacks its training data's header"),
    ]:
        with pytest.raises(wekaens.InputError, match=message):
            load_model(path)
    with pytest.raises(wekaens.InputError, match="Cannot write"):
        model.save(tmp_path / "absent" / "new.model")
