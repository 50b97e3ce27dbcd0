"""Inside one ensemble: its prediction for each row, its hard rows, and each of its members."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats, shares
from wekaens.analysis.margin import margins
from wekaens.core.vocabulary import scale
from wekaens.study.results import Fold
from wekaens.study.terms import decomposed
from wekaens.study.views.common import Case, EachFold, by_run, weights_of
from wekaens.study.views.decomposition import member_losses
from wekaens.study.views.scores import outcome

_OF_MEMBERS = ["weight", "member_error", "disagreement", "out_of_bag_error"]


def predictions(case: Case) -> pd.DataFrame:
    """Return a row for each test row of each fold."""
    classes = case.experiment.dataset.classes

    def of_fold(fold: Fold) -> dict[str, Any]:
        test, output = fold.test, outcome(fold, case).output
        return {
            "run": np.full(len(test.rows), fold.run),
            "fold": np.full(len(test.rows), fold.fold),
            "row": test.rows,
            "weight": weights_of(test),
            "truth": _named(test.truth, classes),
            "prediction": _named(decomposed(test, case.vote, case.loss).prediction, classes),
            **{probability_column(label): output[:, at] for at, label in enumerate(classes)},
        }

    return _named_frame(case, pd.concat(_run_frames(case, of_fold), ignore_index=True))


def probability_column(label: str) -> str:
    """Return the name of a class's column in ``predictions``."""
    return f"p({label})"


def rows(case: Case) -> pd.DataFrame:
    """Return a row for each row of the data that was tested, averaged over its tests."""
    classes = case.experiment.dataset.classes

    def of_fold(fold: Fold) -> dict[str, Any]:
        test, terms = fold.test, decomposed(fold.test, case.vote, case.loss)
        votes, weights = test.cast(case.vote), test.member_weights
        unknown = np.full(len(test.rows), np.nan)
        return {
            "row": test.rows,
            "truth": test.truth,
            "tested": np.ones(len(test.rows), dtype=int),
            "wrong": (terms.prediction != test.truth) if classes else unknown,
            "L": scale(case.loss) * terms.L_by_row,
            "member_error": np.average(member_losses(test, case), axis=0, weights=weights),
            "margin": margins(votes, test.truth, member_weights=weights) if classes else unknown,
        }

    totals = pd.DataFrame()
    for run in _run_frames(case, of_fold):
        totals = pd.concat([totals, run]).groupby(["row", "truth"], as_index=False).sum(min_count=1)
    means = {name: totals[name] / totals["tested"] for name in ("L", "member_error", "margin")}
    return _named_frame(
        case, totals.assign(truth=_named(totals["truth"].to_numpy(), classes), **means)
    )


def members(case: Case) -> pd.DataFrame:
    """Return a row for each member, averaged over the folds that have it."""
    means = _run_members(case).mean().to_numpy().reshape(-1, len(_OF_MEMBERS))
    frame = pd.DataFrame(means, columns=_OF_MEMBERS).dropna(subset="weight")
    return _named_frame(case, frame.reset_index(names="member"))


def _named(values: NDArray[Any], classes: Sequence[str]) -> NDArray[Any]:
    return np.array(classes, dtype=object)[values.astype(int)] if classes else values


def _named_frame(case: Case, frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(**case.names)[[*case.names, *frame.columns]]


def _run_frames(case: Case, of_fold: Callable[[Fold], dict[str, Any]]) -> Iterator[pd.DataFrame]:
    """Yield each run's rows. They are as large as the data, so they are not remembered."""
    for _, folds in by_run(case):
        found = list(map(of_fold, folds))
        yield pd.DataFrame({name: np.concatenate([f[name] for f in found]) for name in found[0]})


def _members(fold: Fold, case: Case) -> Floats:
    """Return ``_OF_MEMBERS`` for one member after another; NaN for those that were not trained."""
    test = fold.test
    count, mass = len(test.beliefs), weights_of(test) / weights_of(test).sum()
    as_voted = replace(test, truth=decomposed(test, case.vote, case.loss).prediction)
    found = np.full((max(count, case.experiment.members), len(_OF_MEMBERS)), np.nan)
    found[:count, 0] = shares(test.member_weights, count, "members")
    found[:count, 1] = member_losses(test, case) @ mass
    found[:count, 2] = member_losses(as_voted, case) @ mass
    if case.experiment.training and fold.training and fold.in_bag is not None:
        unseen = ~fold.in_bag * weights_of(fold.training)
        lost = (unseen * member_losses(fold.training, case)).sum(axis=1)
        np.divide(lost, unseen.sum(axis=1), out=found[:count, 3], where=unseen.any(axis=1))
    return found.ravel()


_run_members = EachFold(_members, lambda folds, _: [pd.DataFrame(np.array(folds)).mean()])
