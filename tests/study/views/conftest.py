import numpy as np
import pytest

import wekaens


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """A folder with a small study of glass, which declares a class that never occurs."""
    folder = tmp_path_factory.mktemp("glass")
    schemes = ["base", "bagging:1:6", "bagging:1:3", "cragging:3:2", "cragging:3:1"]
    wekaens.run("glass", schemes=schemes, runs=2, folds=3, training_rows=True, out=folder, jobs=1)
    return folder


@pytest.fixture(scope="session")
def study(saved):
    return wekaens.load_study(saved)


@pytest.fixture(scope="session")
def bootstrapped():
    schemes = ["base", "bagging:1:3"]
    return wekaens.run("iris", schemes=schemes, runs=1, folds=2, bias_variance=True, jobs=1)


@pytest.fixture(scope="session")
def numeric():
    x = np.random.default_rng(0).random((60, 2))
    return wekaens.run(
        (x, x @ [3.0, -2.0]),
        schemes=["base", "bagging:1:2", "bagging:1:4"],
        loss="squared",
        runs=1,
        folds=2,
        bias_variance=True,
        jobs=1,
    )


@pytest.fixture(scope="session")
def means():
    """Return a long frame's means for one method, by quantity."""
    return lambda frame, method: frame[frame["method"] == method].set_index("quantity")["mean"]
