"""Each scheme's 0-1 loss as every experiment measures it (the thesis's Appendix J)."""

from dataclasses import replace

import pandas as pd

from wekaens.study.records import Records
from wekaens.study.views.averaging import over_runs, quantities
from wekaens.study.views.bias_variance import fold_bias_variance
from wekaens.study.views.common import Case, cases, nominal
from wekaens.study.views.curves import fold_curves
from wekaens.study.views.decomposition import fold_terms
from wekaens.study.views.margins import fold_margins


def consistency(records: Records) -> pd.DataFrame:
    """Return a row for each way of measuring the loss, by the one vote that all of them keep."""
    chosen = cases(records, nominal(records, "Consistency checks"), "probabilistic", "zero-one")
    return quantities(chosen, _losses)


def _losses(case: Case) -> dict[str, dict[str, float]]:
    routes = {
        "curves": fold_curves(case).iloc[:, -1],
        "margins": fold_margins(case)["L"],
        "decomposition": fold_terms(case)["L"],
    }
    found = over_runs(pd.DataFrame(routes))
    for each in case.records.select("bias-variance"):
        if (each.dataset, each.method) == (case.experiment.dataset, case.experiment.method):
            bootstrapped = replace(case, experiment=each)
            found["bias_variance"] = over_runs(fold_bias_variance(bootstrapped))["loss"]
    return found
