"""Every comparison of methods, on each dataset and over all of them, with one verdict."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, permutations
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
import pandas as pd

from wekaens.analysis import ranks
from wekaens.analysis.arrays import Floats
from wekaens.analysis.significance import FiveByTwo, TTest, check_alpha, differences
from wekaens.core.checks import check_choice
from wekaens.core.errors import InputError
from wekaens.core.glossary import Term, digits_for
from wekaens.core.wording import counted, joined, listed
from wekaens.ranking.conclusion import standing, too_few
from wekaens.ranking.scores import FoldScores, five_by_two_row, paired_row, paired_test
from wekaens.splitters.conditions import datasets_in_words, split_name
from wekaens.tables.html import to_notebook
from wekaens.tables.table import Cell, Mark, Number, Table
from wekaens.tables.terminal import to_text

RankTest: TypeAlias = Literal["wilcoxon", "nemenyi"]
"""The test that tells methods apart over datasets."""

FEW = 3
"""Up to so many datasets are each shown in full."""

_TABLE = "dataset method mean sd folds difference low high p outcome mark p_better p_rope p_worse"
_SIGNED_RANKS = "a b wins ties losses ranks_a ranks_b wilcoxon_p"
_MARKS: dict[str, Mark] = {"win": "better", "loss": "worse", "v": "higher", "*": "lower"}


class Ranking:
    """Methods compared by one measure, as ``rank`` returns them. Print it for the main table.

    Each figure is computed when it is first read, and is NaN if the scores cannot define it.
    In all that is taken over datasets, one with several conditions counts once, by their mean.

    Attributes:
        against: The baseline.
        rope: The largest difference that counts as practically none, in the measure's units.

    """

    def __init__(
        self,
        scores: FoldScores,
        *,
        against: str | None = None,
        alpha: float = 0.05,
        rope: float | None = None,
        higher_is_better: bool | None = None,
        test: RankTest = "wilcoxon",
    ) -> None:
        check_alpha(alpha)
        check_choice("The test", test, get_args(RankTest))
        if rope is not None and not 0 <= rope < math.inf:
            raise InputError(f"`--rope {rope}` must be a number of at least 0, such as 0.01.")
        self.scores, self.measure, self.methods = scores, scores.measure, scores.methods
        self.higher_is_better = scores.direction(higher_is_better)
        self.against, self.alpha, self.test = scores.baseline(against), alpha, test
        self.rope = scores.default_rope if rope is None else rope
        self._sign = 1 if self.higher_is_better else -1
        self._folds = scores.shared_folds()

    def __repr__(self) -> str:
        notes = [*self.notes, self.conclusion]
        return to_text(self.scores_table(), names=self.methods, notes=notes)

    def _repr_html_(self) -> str:
        return to_notebook(self.scores_table(), notes=[*self.notes, self.conclusion])

    @cached_property
    def means(self) -> pd.DataFrame:
        """The mean scores: a row for each dataset, and a column for each method."""
        means = self._folds.pivot_table("score", "dataset", "method")
        return means.reindex(index=self._folds["dataset"].unique(), columns=self.methods)

    @cached_property
    def dataset_means(self) -> pd.DataFrame:
        """``means``, averaged over the conditions that all of a dataset's methods have."""
        sources = self.means.index.map(lambda name: split_name(name)[0])
        if sources.is_unique:
            return self.means
        present = self.means.notna()
        shared = (present == present.groupby(sources).transform("any")).all(axis="columns")
        return self.means.where(shared, axis="index").groupby(sources, sort=False).mean()

    @cached_property
    def places(self) -> pd.DataFrame:
        """Each mean's place on its dataset, from 1. Tied methods all get the better place."""
        places = ranks.ranks(-self._sign * self.means, ties="min")
        return pd.DataFrame(places, self.means.index, self.means.columns)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each dataset and method, with its corrected t-test against the baseline.

        ``mean`` and ``sd`` are over the ``folds`` that it and the baseline define, as in Weka.
        ``outcome`` is win, tie or loss, and ``mark`` Weka's ``v`` or ``*`` for significantly higher
        or lower. ``p_better``, ``p_rope`` and ``p_worse`` are the Bayesian correlated t-test's.
        The last four columns are the 5x2cv tests, for five runs of two folds.
        """
        columns = [*_TABLE.split(), *FiveByTwo._fields]
        if not self._folds.duplicated(["dataset", "method"]).any():
            return self._untested().reindex(columns=columns)
        rows = []
        for dataset, scores, sizes in _by_dataset(self._folds):
            tested = self.against in scores and scores[self.against].notna().any()
            for method in filter(scores.columns.__contains__, self.methods):
                own = scores[method]
                test: dict[str, Any] = {"outcome": "", "mark": ""}
                if tested and method != self.against:
                    baseline, as_weka = scores[self.against], dataset not in self.scores.own_folds
                    own = own.where(baseline.notna())
                    found = paired_test(own, baseline, sizes, self.alpha, as_weka=as_weka)
                    test = self._marked(found) | five_by_two_row(own, baseline, sizes)
                figures = {"mean": own.mean(), "sd": own.std(), "folds": own.count()}
                rows.append({"dataset": dataset, "method": method, **figures, **test})
        return pd.DataFrame(rows, columns=columns)

    def t_tests(self, against: str | None = None) -> pd.DataFrame:
        """Return ``Study.compare``: each method against each other, or one, on each dataset."""
        names = self.measure, f"against_{self.measure}"
        return pd.DataFrame(
            {"dataset": dataset, "method": method, "against": other}
            | paired_row({names[0]: scores[method], names[1]: scores[other]}, sizes, self.alpha)
            | five_by_two_row(scores[method], scores[other], sizes)
            for dataset, scores, sizes in _by_dataset(self.scores.folds)
            for method, other in permutations(scores.columns, 2)
            if against in (None, other)
        )

    @property
    def ranked_datasets(self) -> list[str]:
        """The datasets on which every method has a result. Only they have ranks."""
        return list(self._ranks.index)

    @property
    def mean_ranks(self) -> "pd.Series[float]":
        """Each method's mean rank over those datasets; 1 is best."""
        return self._ranks.mean()

    @property
    def friedman(self) -> ranks.Friedman:
        """Friedman's test, and Iman and Davenport's, of whether all methods rank alike."""
        return ranks.friedman(self._ranks.to_numpy())

    @cached_property
    def critical_difference(self) -> float:
        """Nemenyi's critical difference of mean ranks, for all pairs."""
        return ranks.nemenyi(*self._ranks.shape, self.alpha)

    @property
    def control_difference(self) -> float:
        """Bonferroni and Dunn's critical difference, against the baseline."""
        return ranks.bonferroni_dunn(*self._ranks.shape, self.alpha)

    @cached_property
    def control(self) -> pd.DataFrame:
        """Each other method against the baseline.

        ``wins``, ``ties`` and ``losses`` count the outcomes in ``table``. ``z`` (above 0 if
        better), ``p`` and ``holm_p`` test its mean rank.
        """
        from scipy.special import ndtr

        table, others = self.table, self.mean_ranks.drop(self.against)
        outcomes = {
            column: (table["outcome"] == outcome).groupby(table["method"]).sum()[others.index]
            for column, outcome in {"wins": "win", "ties": "tie", "losses": "loss"}.items()
        }
        z = (self.mean_ranks[self.against] - others) / ranks.rank_error(*self._ranks.shape)
        p = 2 * ndtr(-z.abs().to_numpy())
        columns = {**outcomes, "mean_rank": others, "z": z, "p": p, "holm_p": ranks.holm(p)}
        return pd.DataFrame(columns).rename_axis("method").reset_index()

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Each pair ``a`` and ``b``, on the datasets that both have.

        ``wins``, ``ties`` and ``losses`` count a's means against b's. ``ranks_a``, ``ranks_b``,
        ``wilcoxon_p`` and ``holm_p`` are the signed-rank test's; ``p_a``, ``p_rope`` and ``p_b``
        the Bayesian one's.
        """
        chances = ranks.signed_rank_probabilities([gains for *_, gains in self._gains()], self.rope)
        return self._signed_ranks.join(pd.DataFrame(chances, columns=["p_a", "p_rope", "p_b"]))

    @cached_property
    def pair_p(self) -> pd.DataFrame:
        """The adjusted p of ``test`` over the datasets, with a row and a column for each method."""
        if self.test == "nemenyi":
            from scipy.stats import studentized_range

            means, error = self.mean_ranks.to_numpy(), ranks.rank_error(*self._ranks.shape)
            ranges = math.sqrt(2) * np.abs(means[:, None] - means) / error
            p = studentized_range.sf(ranges, len(means), np.inf)
        else:
            p = np.ones((len(self.methods), len(self.methods)))
            a, b = np.triu_indices_from(p, 1)
            p[a, b] = p[b, a] = self._signed_ranks["holm_p"].to_numpy()
        return pd.DataFrame(p, self.methods, self.methods)

    @property
    def leaders(self) -> list[str]:
        """The method with the best mean rank, or all that tie for it."""
        places = self.places.iloc[0] if len(self.means) == 1 else self.mean_ranks
        return list(places.index[places == places.min()])

    @cached_property
    def verdict(self) -> pd.DataFrame:
        """The first leader's ``outcome`` (win, tie or loss) and adjusted ``p``, by other method.

        On one dataset the test is the corrected t-test, and p is multiplied by the number of other
        methods, because the leader was picked after the fact. Over several, it is ``test``.
        """
        tests = list(self._lead(self.leaders[0])) if self.leaders else []
        found = pd.DataFrame(tests, columns=["method", "ahead", "p"]).set_index("method")
        decided = np.where(found.pop("ahead"), "win", "loss")
        return found.assign(outcome=np.where(found["p"] <= self.alpha, decided, "tie"))

    @property
    def rivals(self) -> list[str]:
        """The methods that cannot be told from the best."""
        return list(self.verdict.index[self.verdict["outcome"] == "tie"])

    @cached_property
    def conclusion(self) -> str:
        """The verdict in words."""
        words, leaders, datasets = self.scores.words, self.leaders, len(self._ranks)
        if not leaders:
            return "No dataset has a result for every method, so they cannot be ranked."
        has, rank = ("has", "ranks") if len(leaders) == 1 else ("tie for", "rank")
        found = standing(leaders, self.verdict, self.test_name)
        if len(self.means) == 1:
            dataset = self.means.index[0]
            means, percent = self.means.iloc[0], dataset in self.scores.in_percent
            score = str(Number(means[leaders[0]], digits_for(means, percent=percent)))
            if percent:
                score += "%"
            if len(self.methods) == 1:
                return f"On {dataset}, the {words} of {leaders[0]} is {score}."
            best = "highest" if self.higher_is_better else "lowest"
            return f"On {dataset}, {joined(leaders)} {has} the {best} {words}, {score}. {found}"
        if len(self.methods) == 1:
            return "There is only one method, so nothing to compare."
        if len(self.dataset_means) == 1:
            return (
                f"On {self.dataset_means.index[0]}, {joined(leaders)} {has} the best mean {words} "
                f"over {counted(len(self.means.dropna()), 'condition')}. One dataset's conditions "
                "are not independent, so there is no test over them."
            )
        if self.test == "wilcoxon" and len(self.rivals) == len(self.verdict):
            found = too_few(datasets, len(self.methods), self.alpha) or found
        over = f"Over {counted(datasets, 'dataset')}"
        return f"{over}, {joined(leaders)} {rank} best by {words}. {found}"

    @property
    def test_name(self) -> str:
        """The test behind the verdict, in words."""
        if len(self.means) == 1:
            test, allowance = "the corrected t-test", ", allowing for having picked the best"
        elif self.test == "wilcoxon":
            test, allowance = "Wilcoxon's test", " with Holm's correction"
        else:
            return "Nemenyi's test"
        return test + allowance if len(self.methods) > 2 else test

    @cached_property
    def notes(self) -> list[str]:
        """What the scores rest on, what was left out, and what ties."""
        notes, folds, means, measure = [*self.scores.notes], self._folds, self.means, self.measure
        if lost := len(self.scores.folds) - len(folds):
            results = counted(lost, "result")
            notes.append(f"Left out: {results} of folds or runs that only some methods have.")
        repeated = folds.duplicated(["dataset", "method"], keep=False)
        if undefined := int(folds["score"][repeated].isna().sum()):
            notes.append(f"Left out: {counted(undefined, 'fold')} where {measure} is undefined.")
        if 1 < len(self.dataset_means) < len(means):
            notes.append(
                f"These are {datasets_in_words(means.index)}. In the ranks and the tests over "
                "datasets, each dataset counts once, by its mean over its conditions. Wins, ties "
                "and losses of t-tests count each condition."
            )
        if len(empty := means.columns[means.isna().all()]):
            notes.append(
                f"No dataset has a result for {listed(empty)}. To rank the other methods, give "
                "`rank` the empty ones in `--ignore`."
            )
        elif len(lacking := means.index[means.isna().any(axis="columns")]):
            notes.append(f"Not ranked, as some method has no result: {joined(lacking)}.")
        tied = int((self._ranks.nunique(axis="columns") < len(self.methods)).sum())
        if tied and len(self.dataset_means) > 1:
            notes.append(f"Methods tie on {counted(tied, 'dataset')}, and share their ranks.")
        if self.scores.point == 0 and min(self.dataset_means.shape) > 1:
            notes.append(f"The signed-rank tests take {measure} to have one scale on all datasets.")
        if repeated.any() and folds["train_rows"].isna().all():
            notes.append("There is no t-test without the numbers of training and testing rows.")
        return notes

    def scores_table(self, constant: "pd.Series[float] | None" = None) -> Table:
        """Return the Experimenter's table. A few datasets are its columns, and more its rows.

        ``constant`` has a further score for each dataset, to show after the methods'.
        """
        tests = self.table.set_index(["dataset", "method"])[["outcome", "mark"]].to_dict("index")
        compared, tested = len(self.methods) > 1, self.table["p"].count() > 0
        grid = [[Cell("Dataset"), *map(Cell, self.methods)]]
        if constant is not None:
            grid[0].append(Cell(constant.name))
        places = self.places.to_dict("index")
        for dataset, means in self.means.to_dict("index").items():
            row = [Cell(dataset)]
            digits = digits_for(means.values(), percent=dataset in self.scores.in_percent)
            for method, mean in means.items():
                found = tests.get((dataset, method), {}).values()
                marks = [_MARKS[each] for each in found if each in _MARKS]
                if compared and places[dataset][method] == 1:
                    marks.append("best")
                row.append(Number(mean, digits, marks=tuple(marks)))
            if constant is not None:
                row.append(Number(constant.get(dataset, math.nan), digits))
            grid.append(row)
        totals = []
        if len(self.means) <= FEW:
            grid[0][0] = Cell("Method")
            grid = [list(row) for row in zip(*grid, strict=True)]
        elif compared and len(self.dataset_means) > 1:
            totals = [row + [Cell()] * (len(grid[0]) - len(row)) for row in self._totals(tested)]

        meanings: dict[Mark, str] = {"best": "each dataset's best"} if compared else {}
        if tested:
            test = f"than {self.against}, by the corrected resampled t-test at {self.alpha:g}"
            meanings |= {"better": f"significantly better {test}", "worse": "significantly worse"}
            meanings |= {"higher": f"significantly higher {test}", "lower": "significantly lower"}
        units = "In percent. " if self.scores.point == 1 else ""
        return Table(
            name="scores",
            title=f"Each method's {self.scores.words}",
            caption=f"{units}{'Higher' if self.higher_is_better else 'Lower'} is better.",
            columns=[Term(str(cell)) for cell in grid[0]],
            rows=grid[1:],
            totals=totals,
            marks=meanings,
        )

    def _totals(self, tested: bool) -> Iterator[list[Cell]]:
        if self.ranked_datasets:
            yield [Cell("Mean rank"), *(Number(each, ".2f") for each in self.mean_ranks)]
        if tested:
            found = dict(zip(self.control["method"], records(self.control), strict=True))
            yield [Cell("Wins/ties/losses"), *(Cell(found.get(each, "")) for each in self.methods)]

    def _untested(self) -> pd.DataFrame:
        """Return ``table`` for one fold in each cell: there is no test to make cell by cell."""
        cells = pd.MultiIndex.from_product(self.means.axes, names=["dataset", "method"])
        rows = cells.to_frame(index=False).merge(self._folds)
        means, baseline = rows["score"], rows["dataset"].map(self.means[self.against])
        leads = differences(means, baseline.where(rows["method"] != self.against))
        folds = means.notna().astype(int)
        return rows.assign(mean=means, folds=folds, difference=leads, outcome="", mark="")

    def _marked(self, test: TTest) -> dict[str, Any]:
        chances = test.probabilities(self.rope)[:: self._sign]
        outcome, mark = "" if math.isnan(test.p) else "tie", ""
        if test.significant:
            outcome = "win" if self._sign * test.difference > 0 else "loss"
            mark = "v" if test.difference > 0 else "*"
        return {
            **{name: getattr(test, name) for name in ("difference", "low", "high", "p")},
            **dict(zip(["p_better", "p_rope", "p_worse"], chances, strict=True)),
            "outcome": outcome,
            "mark": mark,
        }

    @cached_property
    def _ranks(self) -> pd.DataFrame:
        complete = self.dataset_means.dropna()
        return pd.DataFrame(ranks.ranks(-self._sign * complete), complete.index, complete.columns)

    def _gains(self) -> Iterator[tuple[str, str, Floats]]:
        """Yield each pair, and by how much the first is better on each dataset that both have."""
        means = zip(self.methods, self.dataset_means.to_numpy().T, strict=True)
        for (a, first), (b, second) in combinations(means, 2):
            gains = self._sign * differences(first, second)
            yield a, b, gains[~np.isnan(gains)]

    @cached_property
    def _signed_ranks(self) -> pd.DataFrame:
        rows = [
            (a, b, (gains > 0).sum(), (gains == 0).sum(), (gains < 0).sum(), *ranks.wilcoxon(gains))
            for a, b, gains in self._gains()
        ]
        pairs = pd.DataFrame(rows, columns=_SIGNED_RANKS.split())
        return pairs.assign(holm_p=ranks.holm(pairs["wilcoxon_p"]))

    def _lead(self, leader: str) -> Iterator[tuple[str, bool, float]]:
        """Yield each other method, whether the test has the leader ahead of it, and its p."""
        others = [method for method in self.methods if method != leader]
        if len(self.means) == 1:
            ((_, scores, sizes),) = _by_dataset(self._folds)
            for other in others:
                test = paired_test(scores[leader], scores[other], sizes, self.alpha)
                yield other, self._sign * test.difference > 0, np.minimum(1, len(others) * test.p)
            return
        if len(self.dataset_means) == 1:
            yield from ((other, True, math.nan) for other in others)
            return
        # The best mean rank can go with a significant loss by the sizes of the differences.
        pairs = self._signed_ranks
        behind = {*pairs["b"][(pairs["a"] == leader) & (pairs["ranks_a"] < pairs["ranks_b"])]}
        behind |= {*pairs["a"][(pairs["b"] == leader) & (pairs["ranks_b"] < pairs["ranks_a"])]}
        for other in others:
            yield other, self.test == "nemenyi" or other not in behind, self.pair_p[leader][other]


def records(counts: pd.DataFrame) -> list[str]:
    """Return each row's wins, ties and losses: in brackets, so that no spreadsheet reads a date."""
    return [f"({w}/{t}/{x})" for w, t, x in counts[["wins", "ties", "losses"]].to_numpy()]


def _by_dataset(folds: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    """Yield each dataset's name, its scores with a column for each method, and its folds' sizes."""
    for dataset, rows in folds.groupby("dataset", sort=False):
        scores = rows.pivot(index=["run", "fold"], columns="method", values="score")
        sizes = rows.groupby(["run", "fold"]).first().filter(["test_rows", "train_rows", "split"])
        yield str(dataset), scores[rows["method"].unique()], sizes
