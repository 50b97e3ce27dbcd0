"""A study's results as tables for the terminal."""

from collections.abc import Sequence

import pandas as pd

from wekaens.analysis.measures import MEASURES
from wekaens.analysis.ranks import ranks
from wekaens.cli.output import print_table, print_text
from wekaens.core.vocabulary import UNITS, Vote
from wekaens.core.wording import counted, joined, quoted, with_spread
from wekaens.study.study import Study

_MEANINGS = {
    "*": "the least loss",
    "L": "the method's loss",
    "members": "its members' mean loss, each predicting alone",
    "Lbar": "the same over each member's whole distribution",
    "D": "diversity: how far the members are from their vote",
    "DT": "D on the rows that the vote gets right",
    "DF": "D on the rows that it gets wrong",
    "DP": "the share of right votes on those rows",
    "loss": "the mean loss of models trained on bootstrap samples",
    "bias": "the loss of their typical prediction",
    "var": "what their variation adds to that: varU less varB",
    "varU": "variation on rows where the typical prediction is right",
    "varB": "variation that helps, on rows where it is wrong",
    "variance": "how much a member varies between trainings",
    "diversity": "how much of that the ensemble averages away",
} | {name: measure.words for name, measure in MEASURES.items() if name != "L"}
_ALPHA = 0.05
_TERMS = ["L", "members", "Lbar", "D", "DT", "DF", "DP"]


def bias_and_variance(study: Study) -> list[pd.DataFrame]:
    """Return Domingos's terms for the nominal classes, and Wood's for the numeric ones."""
    nominal = {bool(each.dataset.classes) for each in study.records.select("bias-variance")}
    frames = [study.bias_variance()] if True in nominal else []
    if False in nominal:
        frames.append(study.bias_variance_diversity().query("loss == 'squared'"))
    return frames


def print_study(
    study: Study, votes: Sequence[Vote], scores: pd.DataFrame | None, *, pooled: bool
) -> None:
    """Print each dataset's tables, and then what their columns mean."""
    shown = {"*"} if len(study.methods) > 1 else set()
    extras = [] if scores is None else [("measures", scores)]
    extras += [("bias and variance; ± sd of the folds", each) for each in bias_and_variance(study)]
    for name in study.datasets:
        own = _of_dataset(study, name)
        named = list(votes) != ["probabilistic"] and own.records.experiments[0].dataset.classes
        for vote in votes if named else votes[:1]:
            shown |= _print_losses(own, vote, f"{name}, {vote} vote" if named else name, pooled)
        for title, frame in extras:
            if len(rows := frame[frame["dataset"] == name]):
                print_table(_wide(rows, with_votes=len(votes) > 1), title=f"{name}: {title}")
                print()
                shown |= set(rows["quantity"])
    print_text(
        "\n".join(f"{name}: {words}" for name, words in _MEANINGS.items() if name in shown),
        indent="  ",
    )


def _of_dataset(study: Study, name: str) -> Study:
    return Study(study.records.only(lambda each: each.dataset.name == name, rename=False))


def _print_losses(study: Study, vote: Vote, title: str, pooled: bool) -> set[str]:
    """Print one dataset's losses above the best constant's, and return the columns shown."""
    terms = study.decomposition(vote=vote, pooled=pooled).replace(
        {"quantity": {"member_error": "members"}}
    )
    constant = study.baseline(vote=vote).iloc[0]
    number = "z.2f" if constant["loss"] == "zero-one" else "z.4g"
    means = terms.pivot_table("mean", "method", "quantity", sort=False)
    losses = terms[terms["quantity"] == "L"]
    table = means[[term for term in _TERMS if term in means]].reset_index()
    table["L"] = [
        with_spread(*each, number) for each in zip(losses["mean"], losses["sd"], strict=True)
    ]
    always = constant["constant"]
    table.loc[len(table), ["method", "L"]] = [
        f"always {quoted(always) if isinstance(always, str) else format(always, number)}",
        format(constant["constant_L"], number),
    ]
    runs = sorted({each.protocol.runs for each in study.records.select()})
    spread = "one run" if runs == [1] else f"mean ± sd of {joined(runs, 'or')} runs"
    best = ranks(means["L"], ties="min") == 1
    print_table(
        table,
        title=f"{title}: {UNITS[constant['loss']]}; {spread}",
        number=number.removeprefix("z"),
        best=[*(best & (len(means) > 1)), False],
    )
    if len(means) > 1:
        print_text(_lead(study, vote, str(means["L"].idxmin())))
    print()
    return set(table.columns)


def _lead(study: Study, vote: Vote, best: str) -> str:
    """Say whether the lead is significant, allowing as the report does for picking the best."""
    tests = study.compare(against=best, vote=vote, alpha=_ALPHA / (len(study.methods) - 1))
    if tests["p"].isna().all():
        return f"One split allows no test of whether {best} really leads."
    close = tests.loc[~(tests["significant"] & (tests["difference"] > 0)), "method"]
    if close.empty:
        return f"{best} is significantly ahead of every other method."
    rivals = (
        f"any of the {counted(len(close), 'other')}"
        if 1 < len(close) == len(tests)
        else joined(close, "or")
    )
    return f"{best} is not significantly ahead of {rivals}."


def _wide(rows: pd.DataFrame, *, with_votes: bool) -> pd.DataFrame:
    """Return a row for each method, and a column of 'mean ± sd' for each quantity."""
    table: dict[tuple[str, str], dict[str, str]] = {}
    sizes = rows["mean"].abs().groupby(rows["quantity"]).max()
    for row in rows.to_dict("records"):
        key = row["method"], row["vote"]
        cells = table.setdefault(key, {"method": " ".join(key).strip() if with_votes else key[0]})
        size = sizes[row["quantity"]]
        number = "z.2f" if 10 <= size < 1e6 else "z.3f" if 0.1 <= size < 10 else "z.3g"
        cells[row["quantity"]] = with_spread(row["mean"], row["sd"], number)
    return pd.DataFrame(table.values())
