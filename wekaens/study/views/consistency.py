"""Each scheme's 0-1 loss as every experiment measures it (the thesis's Appendix J)."""

import pandas as pd

from wekaens.core.vocabulary import Vote
from wekaens.study.records import Records
from wekaens.study.views.bias_variance import domingos
from wekaens.study.views.common import COLUMNS, counted_vote, nominal, summary_rows
from wekaens.study.views.curves import fold_curves
from wekaens.study.views.decomposition import fold_terms
from wekaens.study.views.margins import fold_margins

_VOTE: Vote = "probabilistic"  # The only one that the trainings for bias and variance keep.


def consistency(records: Records) -> pd.DataFrame:
    """Return a row for each way of measuring the loss."""
    bootstrapped = {}
    if any(each.dataset.classes for each in records.select("bias-variance")):
        losses = domingos(records).query("quantity == 'loss'").assign(quantity="bias_variance")
        bootstrapped = {row[:2]: [row] for row in losses[COLUMNS].itertuples(False, None)}

    rows = []
    for experiment in nominal(records, "Consistency checks"):
        routes = {
            "curves": fold_curves(records, experiment, _VOTE, "zero-one")[:, -1],
            "margins": fold_margins(records, experiment, _VOTE, "test").losses,
            "decomposition": fold_terms(records, experiment, _VOTE, "zero-one")["L"],
        }
        rows += summary_rows(experiment, counted_vote(experiment, _VOTE)[1], pd.DataFrame(routes))
        rows += bootstrapped.get((experiment.dataset.name, experiment.method), [])
    return pd.DataFrame(rows, columns=COLUMNS)
