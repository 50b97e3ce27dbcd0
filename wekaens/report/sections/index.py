"""Where each table and figure of the two papers is in the report."""

from wekaens.replication.published import published, role_of
from wekaens.report.document import Index

_EXTRA = "Needs --tables H, and then --sweep."
_MAIN = "Needs --tables H."
_SEVERAL = "Needs --tables H on four or more datasets."
_GROUPS = {"single-tree": "B", "main": "H", "bias-variance": "F"}
_SUMMARIES = {
    "4.3": "Bias and variance, averaged over datasets",
    "4.4": "The same as ratios to the lone tree",
    "6.1": "L and Lstar under both votes",
    "6.2": "The terms under both votes, averaged over datasets",
    "6.3": "The terms of the six schemes, averaged over datasets",
}
_PICTURES = (
    ("Figures 3.1, C.1", "Error curves of Cragging(n; 1)", _EXTRA),
    ("Figure 3.2", "Loss by scheme", _MAIN),
    ("Figures 4.1, 4.2", "Error curves", _MAIN),
    ("Chapter 4", "Kappa-error diagrams", _MAIN),
    ("Figures 4.3, 4.4", "Loss against pair error and kappa", _SEVERAL),
    ("Figure 4.5", "Kappa against pair error, shaded by loss", _SEVERAL),
    ("Figure 4.6", "Loss against mean margins", _MAIN),
    ("Figures 6.1, 6.2", "Loss against each term", _MAIN),
    ("Figures 6.3, 6.4", "Each term by dataset and scheme", _SEVERAL),
    ("Figures 6.5–6.7", "Predicting an untried scheme", _SEVERAL),
    ("Figure 6.8", "Gain against the number of classes", _SEVERAL),
    ("Appendix E", "Distributions of margins", _MAIN),
    ("Appendix J", "Consistency of the experiments", _MAIN),
)

BOUCKAERT_INDEX = Index(
    (
        ("Figures 1, 2", "Ensembles that reach the bounds", ""),
        ("Figure 3", "The bounds", ""),
        ("Figures 4, 5", "Independent members", ""),
        ("Figures 6, 7", "Experiment 1: real datasets", "Needs some of the paper's datasets."),
        ("Figure 8", "Experiment 2: random networks", "Needs the random networks."),
    )
)


def thesis_index() -> Index:
    """Return an entry for each of the thesis's figures and tables of results."""
    tables = [("Table 4.2", "Which curves beat Bagging's", _MAIN)]
    for number, cells in published().groupby("table", sort=False):
        table, first = str(number), cells.iloc[0]
        remedy = f"Needs --tables {_GROUPS[role_of(table)]}"
        remedy += " and --all." if cells["dataset"].nunique() == 1 else "."
        ratios = ", as ratios" if first["quantity"].endswith("_ratio") else ""
        subjects = {
            "B": "Loss of the lone tree",
            "F": f"Bias and variance of {first['method']}{ratios}",
            "H": f"Decomposition of {first['method']}, {first['vote']} vote",
            "I": f"{first['quantity']} of the six schemes",
        }
        tables.append((f"Table {table}", _SUMMARIES.get(table) or subjects[table[0]], remedy))
    return Index((*_PICTURES, *sorted(tables, key=lambda entry: entry[0].partition(".")[0])))
