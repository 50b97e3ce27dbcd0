"""Time the fast grower beside Weka's J48 and scikit-learn's tree, on one thread.

python scripts/benchmark_growers.py --data-dir DIR [PART ...]

Each tree learns from a bootstrap sample of nine tenths of a dataset, and predicts the other tenth.
Times are milliseconds of this thread's processor time per tree, the best of a few turns. They leave
out Java's compiler and garbage collector, which have threads of their own. A command's time
leaves out nothing. Needs scikit-learn.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy.stats import gmean
from sklearn.tree import DecisionTreeClassifier

from wekaens import Dataset, load_dataset
from wekaens.data.catalog.entries import catalog, locate
from wekaens.data.formats.arff_writing import save_arff
from wekaens.jvm.instances import ints
from wekaens.jvm.learners import canonical, make_classifier
from wekaens.jvm.runtime import java
from wekaens.methods.engines import with_engine

Way: TypeAlias = Callable[[], int]
"""Grows some trees, and returns how many."""

TREES = "weka.classifiers.trees"
THESIS = f"{TREES}.J48 -U -B -M 0", f"{TREES}.FastJ48"
PRUNED = f"{TREES}.J48 -C 0.25 -M 2", f"{TREES}.FastC45 -C 0.25 -M 2"
ON_LETTER = "--scheme bagging:1:30 --runs 1 --folds 4"
WITH_GAPS = "--scheme bagging:1:10 --runs 1 --folds 4"

MEMBERS = 30
MEMBERS_IF_LARGE = 5
TURNS = 3
MOST_TURNS = 15

# Weka's trees of large datasets are dear: a turn grows as many as hold about this many values, and
# a way that has had this many seconds gets no further turn.
STOCK_VALUES = 100_000
ENOUGH_SECONDS = 3
# Turns of a few milliseconds are noisy, so they go on until a way has had this long.
LEAST_SECONDS = 0.3


class Task:
    """A test part and bootstrap samples of the rest, with the ways to learn from them."""

    def __init__(self, dataset: Dataset, members: int = MEMBERS) -> None:
        rng = np.random.default_rng(1)
        self.dataset = dataset
        self.data = dataset.to_java()
        self.test, train = np.split(rng.permutation(len(dataset)), [len(dataset) // 10])
        self.samples = rng.choice(train, (members, len(train)))
        self.few = min(members, math.ceil(STOCK_VALUES / dataset.values.size))

    def weka(self, learner: str, members: int | None = None) -> Way:
        """Train as a study does. The fast grower's time includes any tree that it leaves to J48."""
        trainer = java("wekaens.Trainer").of(make_classifier(learner), self.data)
        bag = java("wekaens.Bag")
        bags = bag[:]([bag(ints(rows)) for rows in self.samples[:members]])

        def grow() -> int:
            trainer.fitPredict(bags, ints(self.test))
            return len(bags)

        return grow

    def sklearn(self) -> int:
        """Grow scikit-learn's entropy tree, given repeats as weights as its own bagging does."""
        inputs = np.delete(self.dataset.values, self.dataset.class_index, axis=1).astype(np.float32)
        for rows in self.samples[: self.few]:
            repeats = np.bincount(rows, minlength=len(inputs))
            tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
            tree.fit(inputs, self.dataset.truth, sample_weight=repeats)
            tree.predict_proba(inputs[self.test])
        return self.few

    def compare(self) -> dict[str, float]:
        """Time both trees both ways, and scikit-learn's where the data is numeric and complete."""
        ways: dict[str, Way] = {}
        for name, (stock, fast) in {"thesis": THESIS, "pruned": PRUNED}.items():
            ways |= {f"{name} J48": self.weka(stock, self.few), f"{name} fast": self.weka(fast)}
        nominal = sum(attribute.kind == "nominal" for attribute in self.dataset.attributes)
        if nominal == 1 and not np.isnan(self.dataset.values).any():
            ways["sklearn"] = self.sklearn
        times = best_times(ways)
        return times | {
            "thesis gain": times["thesis J48"] / times["thesis fast"],
            "pruned gain": times["pruned J48"] / times["pruned fast"],
            "gain on sklearn": times.get("sklearn", math.nan) / times["thesis fast"],
        }


def best_times(
    ways: Mapping[str, Way], clock: Callable[[], float] = time.thread_time
) -> dict[str, float]:
    """Return each way's milliseconds per tree. They take turns, to meet the same conditions."""
    best = dict.fromkeys(ways, math.inf)
    spent = dict.fromkeys(ways, 0.0)
    for turn in range(MOST_TURNS):
        for name, way in ways.items():
            if spent[name] < (ENOUGH_SECONDS if turn < TURNS else LEAST_SECONDS):
                start = clock()
                trees = way()
                seconds = clock() - start
                spent[name] += seconds
                best[name] = min(best[name], 1000 * seconds / trees)
    return best


def generated(rows: int, missing: float = 0) -> Dataset:
    """Return 20 normal attributes, and a class that follows five of them with noise."""
    rng = np.random.default_rng(2)
    x = rng.normal(size=(rows, 20))
    score = x[:, 0] + x[:, 1] * x[:, 2] + (x[:, 3] - x[:, 4] + rng.normal(size=rows)) / 2
    x[rng.random(x.shape) < missing] = np.nan
    return load_dataset((x, np.where(score > 0, "above", "below")))


def warm_up(data_dir: Path | None) -> None:
    """Let Java compile the growers, as it does in the first seconds of any job."""
    for name in ("soybean", "credita", "creditg", "vehicle", "hepatitis"):
        task = Task(load_dataset(locate(name, data_dir)))
        for stock, fast in (THESIS, PRUNED):
            task.weka(stock)()
            way = task.weka(fast)
            for _ in range(20):
                way()


def datasets(data_dir: Path | None) -> pd.DataFrame:
    """Compare the growers on the thesis's 36 datasets."""
    names = [entry.name for entry in catalog().values() if entry.in_thesis]
    times = {name: Task(load_dataset(locate(name, data_dir))).compare() for name in names}
    table = pd.DataFrame(times).T
    gains = table.filter(like="gain")
    summary = {
        "geometric mean": gains.apply(gmean, nan_policy="omit"),
        "least": gains.min(),
        "greatest": gains.max(),
    }
    return pd.concat([table, pd.DataFrame(summary).T])


def continuous(_: Path | None) -> pd.DataFrame:
    """Compare them on 50,000 rows of 20 continuous attributes."""
    cases = {"complete": generated(50_000), "10% missing": generated(50_000, 0.1)}
    times = {name: Task(each, MEMBERS_IF_LARGE).compare() for name, each in cases.items()}
    return pd.DataFrame(times).T


def scaling(data_dir: Path | None) -> pd.DataFrame:
    """Time the thesis's tree on ten times the rows."""
    shuttle = load_dataset(locate("shuttle", data_dir))
    values = np.tile(shuttle.values, (10, 1))
    pairs = {
        "shuttle, and ten copies": (
            shuttle,
            replace(shuttle, values=values, weights=np.ones(len(values))),
        ),
        "10% missing, 5,000 and 50,000": (generated(5_000, 0.1), generated(50_000, 0.1)),
    }
    times = {}
    for name, pair in pairs.items():
        ways = [Task(each, 2 * MEMBERS_IF_LARGE).weka(THESIS[1]) for each in pair]
        times[name] = best_times(dict(zip(("small", "large"), ways, strict=True)))
    table = pd.DataFrame(times).T
    return table.assign(growth=table["large"] / table["small"])


def whole(data_dir: Path | None) -> pd.DataFrame:
    """Time Weka's own ensembles of ten pruned trees, by the clock: they use other threads."""

    def build(ensemble: str, task: Task) -> int:
        model = make_classifier(ensemble)
        model.buildClassifier(task.data)
        model.distributionsForInstances(task.data)
        return 10

    gains: dict[str, dict[str, float]] = {}
    for name in ("diabetes", "creditg", "segment", "sick"):
        task = Task(load_dataset(locate(name, data_dir)))
        for ensemble in ("Bagging", "AdaBoostM1"):
            line = canonical(f"weka.classifiers.meta.{ensemble} -I 10 -W {TREES}.J48")
            ways = {each: partial(build, each, task) for each in (line, with_engine(line))}
            stock, fast = best_times(ways, time.perf_counter).values()
            gains.setdefault(f"{ensemble} gain", {})[name] = stock / fast
    return pd.DataFrame(gains)


def command(data_dir: Path | None) -> pd.DataFrame:
    """Time whole commands, in processor seconds: on letter, and on 50,000 rows with gaps."""

    def seconds(file: Path, options: str) -> float:
        words = [sys.executable, "-m", "wekaens", "run", str(file), *options.split()]
        start = sum(os.times()[2:4])
        subprocess.run(words, check=True, capture_output=True)
        return sum(os.times()[2:4]) - start

    times = {}
    with tempfile.TemporaryDirectory() as folder:
        save_arff(generated(50_000, 0.1), gaps := Path(folder, "gaps.arff"))
        for file, options in (locate("letter", data_dir), ON_LETTER), (gaps, WITH_GAPS):
            stock, fast = seconds(file, options), seconds(file, f"{options} --fast")
            times[f"{file.stem} {options}"] = {"J48": stock, "fast": fast, "gain": stock / fast}
    return pd.DataFrame(times).T


def main() -> None:
    """Run the parts named on the command line, or all."""
    parts = {part.__name__: part for part in (datasets, continuous, scaling, whole, command)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--data-dir", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    warm_up(arguments.data_dir)
    for name in arguments.parts or parts:
        table = parts[name](arguments.data_dir)
        print(parts[name].__doc__)
        print(table.to_string(float_format="{:.2f}".format, na_rep=""), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
