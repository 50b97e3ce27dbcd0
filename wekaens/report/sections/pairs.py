"""Pairs of members: how they differ, and what that guarantees of their vote."""

from collections.abc import Iterator
from contextlib import suppress

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.report.document import Block, by_dataset
from wekaens.report.plots.diagnostics import plot_kappa_error
from wekaens.report.quantities import Term, side_by_side
from wekaens.report.sections.results import Results
from wekaens.report.tables import listing


def pairs(results: Results) -> Iterator[Block]:
    """Yield the kappa-error diagrams, and their centres."""
    study, clouds = results.study, []
    for each in results.nominal_ensembles if results.in_full else ():
        with suppress(InputError):  # Boosting may stop before it has a pair.
            clouds.append(study.kappa_error(each.dataset.name, each.method, run=None, fold=None))
    if not clouds:
        return
    summary, scope = study.kappa_summary(vote=results.vote), results.sampling
    centres = side_by_side(summary).rename(columns={"kappa": "mean_kappa"})
    yield by_dataset(
        plot_kappa_error,
        pd.concat(clouds).merge(centres),
        name="kappa-error",
        title="Kappa-error diagrams",
        caption="A dot is a pair of members, averaged over the folds, and the large marker their "
        "mean. Kappa is 1 for a pair that always agrees, and 0 for one that agrees only by chance. "
        f"The best cloud lies low and to the left: accurate members that differ.{scope}",
        stands_for=("Appendix D",),
    )
    yield listing(
        summary,
        ["kappa", "pair_error", ("L", Term("Error of the ensemble (%)", digits=".2f"))],
        name="kappa",
        title="The centres of those clouds",
        caption=scope.strip(),
    )


def guarantees(results: Results) -> Iterator[Block]:
    """Yield the bounds on the majority vote, and their certificates."""
    if not any(each.members > 1 for each in results.examined.records.select()):
        return
    level = f"{1 - results.alpha:g}"
    certified = f"A certificate bounds the error on unseen data, with probability {level}."
    yield listing(
        results.examined.vote_bounds(delta=results.alpha),
        [
            ("L", Term("Error of the majority vote")),
            ("first_order_bound", Term("First-order bound")),
            ("tandem_bound", Term("Tandem bound")),
            ("first_order_certificate", Term("First-order certificate", certified)),
            ("tandem_certificate", Term("Tandem certificate")),
        ],
        name="vote-bounds",
        title="Bounds on the error of a majority vote",
        caption="After Masegosa et al. (2020). The first is twice the members' error; the second, "
        "four times the share of rows that both of a pair get wrong. One above 100 says "
        f"nothing.{results.scope}",
    )
