"""Conditions on a fold's training rows: fewer of them, or some with another class."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.core.checks import as_list
from wekaens.core.errors import InputError
from wekaens.core.options import option, options_of
from wekaens.core.vocabulary import PERCENT
from wekaens.core.wording import counted, quoted
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Indices
from wekaens.methods.learners import labelled, with_class

_NUMBER = r"(\d+(?:\.\d+)?(?:e-\d+)?)"
_SUFFIX = re.compile(rf" \((?=[nt])(?:noise {_NUMBER}%(?:; )?)?(?:train size {_NUMBER}%)?\)$")


@dataclass(frozen=True, kw_only=True)
class Condition:
    """What is done to every fold's training rows, in percent. The default does nothing."""

    noise: float = option(
        "PERCENTS", "Change this much of the training rows' classes: 0,10,20.", default=0.0
    )
    train_size: float = option(
        "PERCENTS", "Train on this much of each fold's training rows: 25,50,100.", default=100.0
    )

    def __bool__(self) -> bool:
        return self != Condition()

    def settings(self) -> dict[str, str]:
        """Return the options that ask for this condition."""
        usual = vars(Condition())
        return {name: f"{value:g}%" for name, value in vars(self).items() if value != usual[name]}

    @property
    def suffix(self) -> str:
        """What follows a dataset's name under this condition. It also enters the pieces' keys."""
        words = (f"{name.replace('_', ' ')} {value}" for name, value in self.settings().items())
        return f" ({'; '.join(words)})" if self else ""

    def size_of(self, rows: int) -> int:
        """Return how many of so many training rows with a class are kept."""
        return _part(rows, self.train_size)

    def kept(self, dataset: Dataset, train: Indices, seed: tuple[int, int]) -> Indices:
        """Return the rows that are kept, in their order. A larger size only adds rows."""
        if self.train_size == PERCENT:
            return train
        import pandas as pd

        keys, truth = _uniform(dataset, seed)[train, 0], dataset.truth[train]
        strata = truth if dataset.target.labels else np.where(np.isnan(truth), np.nan, 0)
        # Each class's rows lie evenly from 0 to 1, so the first of all rows are stratified.
        classes = pd.Series(keys).groupby(strata)
        places = (classes.rank(method="first") - 0.5) / classes.transform("size")
        keep = np.isnan(truth) & (PERCENT * keys < self.train_size)
        keep[np.lexsort((keys, places))[: self.size_of(places.count())]] = True
        if not dataset.weights[with_class(dataset, train[keep])].any():
            raise InputError(
                f"`--train-size {self.train_size:g}` leaves a fold of {dataset.name} no training "
                "row with a class and a weight above 0. Give a larger size."
            )
        return train.compress(keep)

    def changes(
        self, dataset: Dataset, train: Indices, seed: tuple[int, int]
    ) -> tuple[Indices, Floats]:
        """Return the rows that get another class, and those classes. More noise only adds rows."""
        draws, rows = _uniform(dataset, seed), np.unique(train)
        rows = rows[np.argsort(draws[rows, 1], kind="stable")[: _part(len(rows), self.noise)]]
        classes = np.unique(dataset.truth[labelled(dataset)])
        steps = 1 + (draws[rows, 2] * (len(classes) - 1)).astype(int)
        return rows, classes[(classes.searchsorted(dataset.truth[rows]) + steps) % len(classes)]


def conditions_of(settings: Mapping[str, Any]) -> list[Condition]:
    """Return every combination of the percentages in these of ``Condition``'s options."""
    values = [[(name, x) for x in percentages(name, given)] for name, given in settings.items()]
    return [Condition(**dict(each)) for each in product(*values)]


def percentages(name: str, given: Any) -> list[float]:
    """Return one option's values, ascending. They are numbers, or text such as "5,10" or "0.5%"."""
    flag, found = f"`--{name.replace('_', '-')}`", set()
    for text in map(str.strip, ",".join(map(str, as_list(given))).split(",")):
        if not re.fullmatch(rf"{_NUMBER} ?%?", text) or float(text.rstrip("%")) > PERCENT:
            raise InputError(f"{flag} takes percentages from 0 to 100, not {quoted(text)}.")
        value = float(text.rstrip("%"))
        if 0 < value < 1 and not text.endswith("%"):  # scikit-learn's train_size is a fraction.
            raise InputError(
                f"{flag} is in percent. For the fraction {text}, give {PERCENT * value:g}; for so "
                f"little, give '{text}%'."
            )
        found.add(float(f"{value:g}"))  # As its name shows it.
    return sorted(found)


def split_name(name: str) -> tuple[str, Condition]:
    """Return the dataset and the condition that a row of a study, or of its exports, is named for.

    >>> split_name("glass (noise 10%)")
    ('glass', Condition(noise=10.0, train_size=100.0))
    """
    if not (found := _SUFFIX.search(name)):
        return name, Condition()
    given = zip(options_of(Condition), found.groups(), strict=True)
    return name[: found.start()], Condition(**{key: float(text) for key, text in given if text})


def datasets_in_words(names: Iterable[str]) -> str:
    """Return '2 datasets', or '2 datasets under 4 conditions', for these names of rows."""
    datasets, conditions = map(set, zip(*map(split_name, names), strict=True))
    under = f" under {counted(len(conditions), 'condition')}" if any(conditions) else ""
    return counted(len(datasets), "dataset") + under


def _part(rows: int, percent: float) -> int:
    return math.floor(rows * percent / PERCENT + 0.5)


def _uniform(dataset: Dataset, seed: tuple[int, int]) -> Floats:
    """Return three draws for each row: for being kept, for being changed, and for its new class."""
    # NumPy never changes this generator's stream, which a saved study relies on.
    return np.random.RandomState(seed).random_sample((len(dataset), 3))
