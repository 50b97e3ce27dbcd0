"""Lay out an evaluation as the Explorer's Classify tab does, so that the two can be compared."""

from wekaens.data.dataset import Dataset
from wekaens.interop.modes import CrossValidation, Mode, PercentageSplit, SuppliedSet, TrainingSet

_MOST_LISTED = 99
_HEADINGS = {
    PercentageSplit: ("test split", "test split"),
    TrainingSet: ("training set", "training data"),
    SuppliedSet: ("test set", "supplied test set"),
}
TERMS = {
    "L": "Ensemble's loss (L)",
    "Lbar": "Members' mean loss (Lbar)",
    "D": "Diversity (D)",
    "DT": "Diversity where it is right (DT)",
    "DF": "Diversity where it is wrong (DF)",
    "DP": "Right votes where it is wrong (DP)",
}


def run_information(classifier: str, dataset: Dataset, mode: Mode) -> str:
    """Return the first section."""
    names = [attribute.name for attribute in dataset.attributes]
    listed = names if len(names) <= _MOST_LISTED else ["[list of attributes omitted]"]
    fields = [
        ("Scheme:", classifier),
        ("Relation:", dataset.relation),
        ("Instances:", len(dataset)),
        ("Attributes:", len(names)),
        *(("", name) for name in listed),
        ("Test mode:", mode),
    ]
    lines = "".join(f"{label:14}{value}\n" for label, value in fields)
    return f"=== Run information ===\n\n{lines}\n"


def model_section(model: str, seconds: float | None) -> str:
    """Return the model of all the rows, and how long it took to build if it was built now."""
    timing = "" if seconds is None else _timing("build model", seconds)
    return f"=== Classifier model (full training set) ===\n\n{model}\n{timing}"


def test_heading(dataset: Dataset, mode: Mode, seconds: float) -> str:
    """Return the lines that stand above the summary."""
    if isinstance(mode, CrossValidation):
        name = "Stratified cross-validation" if dataset.target.labels else "Cross-validation"
        return f"=== {name} ===\n"
    heading, rows = _HEADINGS[type(mode)]
    return f"=== Evaluation on {heading} ===\n{_timing(f'test model on {rows}', seconds)}"


def decomposition_section(terms: dict[str, float]) -> str:
    """Return the section that wekaens adds for a voting ensemble."""
    if not terms:
        return ""
    loss, unit = ("0-1", " %") if "DT" in terms else ("squared", "")
    # Rounded twice, as in the plug-in metric, so that the order of summing decides no last digit.
    lines = "".join(
        f"{TERMS[name]:<36}{round(value, 9):z12.4f}{unit}\n" for name, value in terms.items()
    )
    return f"=== Decomposition of {loss} loss ===\n\n{lines}\n"


def _timing(task: str, seconds: float) -> str:
    return f"\nTime taken to {task}: {round(seconds, 2):g} seconds\n\n"
