"""Time FastJ48 beside other ways to grow bagged trees, on one thread. Needs scikit-learn.

python scripts/benchmark_growers.py --data-dir DIR [growers] [scaling]

Each tree learns from a bootstrap sample of nine tenths of a dataset, and predicts the other tenth.
Times are milliseconds of this thread's processor time per tree, the best of a few turns. They leave
out Java's compiler and garbage collector, which have threads of their own.
"""

import argparse
import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from wekaens import Dataset, load_dataset
from wekaens.data.catalog.entries import catalog, locate
from wekaens.jvm.instances import ints
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.runtime import JavaObject, java

STOCK = "weka.classifiers.trees.J48"
STOCK_OPTIONS = ["-U", "-B", "-M", "0"]
FAST = "weka.classifiers.trees.FastJ48"
MEMBERS = 30
TURNS = 3

# Stock trees of large datasets are dear: a turn grows as many as hold about this many values.
STOCK_VALUES = 100_000


class Task:
    """A training part, a test part and bootstrap samples, with the ways to learn from them.

    Each way returns the number of trees that it grew.
    """

    def __init__(self, dataset: Dataset) -> None:
        rng = np.random.default_rng(1)
        self.dataset = dataset
        self.data = dataset.to_java()
        self.test, self.train = np.split(rng.permutation(len(dataset)), [len(dataset) // 10])
        self.samples = rng.choice(self.train, (MEMBERS, len(self.train)))
        self.bags = [java("wekaens.Bag")(ints(rows)) for rows in self.samples]
        self.few = min(MEMBERS, math.ceil(STOCK_VALUES / dataset.values.size))
        self.stock_trainer = self.prepare(" ".join([STOCK, *STOCK_OPTIONS]))
        self.fast_trainer = self.prepare(FAST)
        self.train_part = self.stock_trainer.select(ints(self.train))
        self.test_part = self.stock_trainer.select(ints(self.test))

    def prepare(self, learner: str) -> JavaObject:
        """Return the learner's trainer, which a job makes once for each dataset."""
        return java("wekaens.Trainer").of(make_classifier(learner), self.data)

    def stock(self) -> int:
        """Weka's J48, as wekaens calls it."""
        self.stock_trainer.consult(self.bags[: self.few], ints(self.test))
        return self.few

    def fast(self) -> int:
        """FastJ48, with any members that it leaves to J48."""
        self.fast_trainer.consult(self.bags, ints(self.test))
        return MEMBERS

    def bagging(self) -> int:
        """Weka's own Bagging over J48, which draws its own samples."""
        options = ["-I", str(self.few), "-W", STOCK, "--", *STOCK_OPTIONS]
        ensemble = make_classifier(" ".join(["weka.classifiers.meta.Bagging", *options]))
        ensemble.buildClassifier(self.train_part)
        ensemble.distributionsForInstances(self.test_part)
        return self.few

    def wrapper(self) -> int:
        """Grow the trees in a Python loop over python-weka-wrapper3's classes."""
        from weka.classifiers import Classifier  # Only after Java has started.
        from weka.core.dataset import Instances

        train, test = Instances(self.train_part), Instances(self.test_part)
        for seed in range(self.few):
            tree = Classifier(jobject=java(STOCK)(), options=STOCK_OPTIONS)
            tree.build_classifier(Instances(train.jobject.resample(java("java.util.Random")(seed))))
            for row in test:
                tree.distribution_for_instance(row)
        return self.few

    def sklearn(self) -> int:
        """scikit-learn's entropy tree, given repeats as weights as its own bagging does."""
        inputs = np.delete(self.dataset.values, self.dataset.class_index, axis=1).astype(np.float32)
        count = max(self.few, 5)
        for rows in self.samples[:count]:
            repeats = np.bincount(rows, minlength=len(inputs))
            tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
            tree.fit(inputs, self.dataset.truth, sample_weight=repeats)
            tree.predict_proba(inputs[self.test])
        return count


def best_times(ways: dict[str, Callable[[], int]]) -> dict[str, float]:
    """Return each way's milliseconds per tree. They take turns, to meet the same conditions."""
    best = dict.fromkeys(ways, math.inf)
    for _ in range(TURNS):
        for name, way in ways.items():
            start = time.thread_time()
            trees = way()
            best[name] = min(best[name], 1000 * (time.thread_time() - start) / trees)
    return best


def warm_up(data_dir: Path | None) -> None:
    """Let Java compile both growers, as it does in the first seconds of any job."""
    for name in ("soybean", "credita", "creditg", "vehicle"):
        task = Task(load_dataset(locate(name, data_dir)))
        task.stock()
        for _ in range(20):
            task.fast()


def growers(data_dir: Path | None) -> None:
    """Time every way on the thesis's 36 datasets."""
    times = {}
    for entry in catalog().values():
        if entry.in_thesis:
            task = Task(load_dataset(locate(entry.name, data_dir)))
            ways = [task.stock, task.fast, task.bagging, task.wrapper]
            if entry.nominal_attributes == 0 and not np.isnan(task.dataset.values).any():
                ways.append(task.sklearn)
            times[entry.name] = best_times({way.__name__: way for way in ways})
    table = pd.DataFrame(times).T
    numeric = table.dropna()
    table.loc[f"all {len(times)}"] = table.sum(skipna=False)
    table.loc[f"numeric {len(numeric)}"] = numeric.sum()
    for name in ("stock", "sklearn"):
        table[f"{name}/fast"] = table[name] / table["fast"]
    print(table.to_string(float_format="{:.2f}".format, na_rep=""))


def scaling(data_dir: Path | None) -> None:
    """Compare shuttle with ten copies of its rows."""
    shuttle = load_dataset(locate("shuttle", data_dir))
    values = np.tile(shuttle.values, (10, 1))
    tenfold = replace(shuttle, values=values, weights=np.ones(len(values)))
    table = pd.DataFrame({f"{len(each)} rows": _cost(Task(each)) for each in (shuttle, tenfold)}).T
    table.loc["growth"] = table.iloc[1] / table.iloc[0]
    print(table.to_string(float_format="{:.1f}".format))


def _cost(task: Task) -> dict[str, float]:
    """Return the time per tree, the memory that prepared data hold, and that a tree takes."""
    bags, test = task.bags[:10], ints(task.test)
    before = _live_megabytes()
    trainer = task.prepare(FAST)
    trainer.consult(bags[:1], test)
    prepared = _live_megabytes() - before

    threads = java("java.lang.management.ManagementFactory").getThreadMXBean()
    allocated = java("com.sun.management.ThreadMXBean").getCurrentThreadAllocatedBytes
    before = allocated(threads)
    trainer.consult(bags[:1], test)
    growing = (allocated(threads) - before) / 1e6

    def grow() -> int:
        trainer.consult(bags, test)
        return len(bags)

    return {**best_times({"ms per tree": grow}), "prepared MB": prepared, "growing MB": growing}


def _live_megabytes() -> float:
    java("java.lang.System").gc()
    pools = java("java.lang.management.ManagementFactory").getMemoryPoolMXBeans()
    usages = (pool.getCollectionUsage() for pool in pools)
    return float(sum(usage.getUsed() for usage in usages if usage is not None)) / 1e6


def main() -> None:
    """Run the parts named on the command line, or both."""
    parts = {part.__name__: part for part in (growers, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--data-dir", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    warm_up(arguments.data_dir)
    for name in arguments.parts or parts:
        parts[name](arguments.data_dir)
        print(flush=True)


if __name__ == "__main__":
    main()
