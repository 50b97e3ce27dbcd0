"""Bouckaert's accuracy bounds: for any study, and the replication of his paper."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from wekaens.core.vocabulary import VOTES
from wekaens.core.wording import counted
from wekaens.replication.bouckaert import NETWORK_PREFIX
from wekaens.report.document import Block, Chart, Table
from wekaens.report.plots.accuracy import (
    plot_accuracy,
    plot_accuracy_bounds,
    plot_extreme_ensemble,
    plot_independent_accuracy,
)
from wekaens.report.render.figures import panel_grid, titled
from wekaens.report.sections.results import Results
from wekaens.report.tables import LONG
from wekaens.report.wording import number
from wekaens.study.study import Study

_CLEAR = 2
"""Points of accuracy that leave room for a label."""
_COLUMNS = {
    "Abar": "Abar",
    "A": "A",
    "lower_bound": "Lower bound",
    "typical_mean": "Typical mean",
    "typical_upper": "Typical upper",
    "upper_bound": "Upper bound",
}


def bounds(results: Results) -> Iterator[Block]:
    """Yield where the study's ensembles lie among the bounds."""
    places = results.study.accuracy_bounds(vote=results.vote)
    yield Chart(
        name="accuracy",
        title="The ensembles among Bouckaert's bounds",
        caption=f"A point is one scheme on one dataset. {_how_to_read(places)}",
        draw=partial(panel_grid, [partial(plot_accuracy, places)]),
    )
    yield _table(places, "accuracy-bounds", "Accuracy, bounds and typical curves")


def experiments(study: Study) -> Iterator[Block]:
    """Yield the figures of the paper's two experiments."""
    places = study.accuracy_bounds(vote=VOTES)
    sampled = places["dataset"].str.startswith(NETWORK_PREFIX)
    if len(real := places[~sampled]):
        plots = [
            titled(partial(plot_accuracy, rows, named=_outliers(rows)), f"{vote} vote".capitalize())
            for vote, rows in real.groupby("vote", sort=False)
        ]
        yield Chart(
            name="experiment-1",
            title=f"Bagged trees on {counted(real['dataset'].nunique(), 'real dataset')}",
            caption="A point is ten pruned trees on one dataset, over ten runs of ten folds. "
            + _how_to_read(real),
            stands_for=("Figures 6, 7",),
            draw=partial(panel_grid, plots, same_range=True),
        )
        yield _table(real, "experiment-1-accuracy", "Accuracy on each real dataset")
    if len(networks := places[sampled & (places["vote"] == "probabilistic")]):
        yield Chart(
            name="experiment-2",
            title=f"Bagged trees on {counted(len(networks), 'dataset')} from random networks",
            caption="A point is ten pruned trees on 100 rows from one Bayesian network, over one "
            "run of ten folds. The paper gives no seed or size for its networks, so these are not "
            f"its datasets. {_how_to_read(networks)}",
            stands_for=("Figure 8",),
            draw=partial(panel_grid, [partial(plot_accuracy, networks)]),
        )
        yield _table(networks, "experiment-2-accuracy", "Accuracy on each network's dataset")


def theory() -> Iterator[Block]:
    """Yield the paper's figures that need no data."""
    extremes = [
        partial(plot_extreme_ensemble, "upper", member_accuracy=0.4),
        partial(plot_extreme_ensemble, "lower", member_accuracy=0.7),
    ]
    yield Chart(
        name="extreme-ensembles",
        title="Ensembles that reach the upper bound (left) and the lower (right)",
        caption="Ten members, two classes. On the left, right votes are spread so that each row "
        "won gets just enough, and ties are won. On the right they are wasted on unanimous rows or "
        "fall just short, and ties are lost.",
        stands_for=("Figures 1, 2",),
        draw=partial(panel_grid, extremes),
    )
    yield Chart(
        name="bounds",
        title="Bounds on an ensemble's accuracy",
        caption="Whatever the weights and the vote, A lies between 2 Abar − 1 and Abar times the "
        "number of classes, with both as fractions.",
        stands_for=("Figure 3",),
        draw=partial(panel_grid, [plot_accuracy_bounds]),
    )
    forms = [
        titled(partial(plot_independent_accuracy, form="beta"), "Beta form"),
        titled(partial(plot_independent_accuracy, form="normal"), "Normal approximation"),
    ]
    yield Chart(
        name="independent-members",
        title="The accuracy of independent members on two classes",
        caption="Voting helps members that are right more often than not, and harms the others. "
        "The beta form is the paper's, which for these even sizes settles ties by a coin. Both "
        "forms steepen with the number of members, though the paper says that the second does not.",
        stands_for=("Figures 4, 5",),
        draw=partial(panel_grid, forms),
    )


def _outliers(places: pd.DataFrame) -> list[str]:
    """Return the paper's exception, and the datasets well outside its band of typical ones."""
    inside = places["A"].between(places["Abar"] - _CLEAR, places["typical_mean"] + _CLEAR)
    return list(places["dataset"][~inside | (places["dataset"] == "primary")])


def _how_to_read(places: pd.DataFrame) -> str:
    return (
        "Above the dotted line, voting beats the mean member. No ensemble for up to "
        f"{places['classes'].max()} classes can lie in the shade. The curves are Bouckaert's "
        f"(2002) for typical bagged trees, here for {places['members'].mode().iloc[0]} members."
    )


def _table(places: pd.DataFrame, name: str, title: str) -> Table:
    names = {"dataset": "Dataset", "method": "Scheme", "vote": "Vote", "classes": "Classes"}
    shown = places[list(names)].astype(str).rename(columns=names)
    for column, header in _COLUMNS.items():
        shown[header] = places[column].map(number)
    return Table(
        name=name,
        title=title,
        caption="In percent. A is the ensemble's accuracy and Abar its members' mean; the bounds "
        "and curves are read at that Abar.",
        data=places,
        shown=shown,
        folded=len(shown) > LONG,
    )
