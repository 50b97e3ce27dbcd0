"""Reduce the studies behind docs/findings.md to the tables in docs/findings/.

python scripts/summarise_findings.py DIR [TABLE ...]

DIR holds the studies, each named as in the commands of that page. Nothing is trained.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from wekaens import Auto, Study, check_claims, load_study
from wekaens.core.vocabulary import ALL_VOTES

TABLES = Path(__file__).parents[1] / "docs" / "findings"
KEYS = ["dataset", "method"]
BAGGING = "bagging(1;30)"
COLLECTIONS = ("thesis", "held-out")


def means(study: Study) -> pd.DataFrame:
    """Return each method's terms under 0-1 loss, and the worst fold's miss of the identity."""
    folds = study.fold_decomposition()
    scale = 1 - (folds["DP"] + folds["DF"]) / 100
    folds["residual"] = (folds["L"] * scale - (folds["Lbar"] - folds["D"])).abs()
    terms = dict.fromkeys(["L", "Lbar", "D", "member_error"], "mean")
    table = folds.groupby(KEYS, sort=False).agg({"run": "max", **terms, "residual": "max"})
    return table.rename(columns={"run": "runs"}).reset_index()


def only(study: Study, *methods: str) -> Study:
    """Return the methods whose names start so."""
    return Study(study.records.only(lambda each: each.method.startswith(methods), rename=False))


def schemes(folder: Path) -> pd.DataFrame:
    """Every scheme under three losses, beside its dataset's rows and classes."""
    study = load_study(folder / "schemes")
    scores = study.scores(["brier", "log_loss"]).pivot(
        index=KEYS, columns="quantity", values="mean"
    )
    facts = {
        (each.dataset.name, each.dataset.rows, each.dataset.classes_present)
        for each in study.records.experiments
    }
    sizes = pd.DataFrame(list(facts), columns=["dataset", "rows", "classes"])
    return means(study).merge(scores.reset_index()).merge(sizes)


def forests(folder: Path) -> pd.DataFrame:
    """Return the error and Brier loss of auto and its rivals, on both collections of datasets."""
    tables = []
    for collection, part in product(COLLECTIONS, ("auto", "rivals")):
        scores = load_study(folder / f"{collection}-{part}").scores(["L", "brier"])
        table = scores.pivot(index=KEYS, columns="quantity", values="mean")
        tables.append(table.assign(collection=collection).reset_index())
    return pd.concat(tables)


def auto(folder: Path) -> pd.DataFrame:
    """Each family's mean share of auto's vote; and processor seconds, beside the forest's."""
    families, shares = [family for family, _ in Auto().order], {}
    for study in (load_study(folder / f"{collection}-auto") for collection in COLLECTIONS):
        for name in study.datasets:
            weights = [fold.test.member_weights for fold in study.folds(name, "auto")]
            shares[name] = np.bincount(families, np.mean(np.array(weights), axis=0))
    table = pd.DataFrame(shares, ["bagging", "patches", "rotation"]).T.assign(method="auto")
    return pd.read_csv(folder / "cost.csv").join(table, on="dataset")


def equivalents(folder: Path) -> pd.DataFrame:
    """Each fixed scheme's nearest of another family."""
    records = load_study(folder / "schemes").records
    fixed = records.only(lambda each: each.kind == "scheme" and "seed=" not in each.method)
    return Study(fixed).equivalents()[[*KEYS, "equivalent", "distance", "difference", "p"]]


def learners(folder: Path) -> pd.DataFrame:
    """Every scheme over each learner."""
    return means(load_study(folder / "learners"))


def votes(folder: Path) -> pd.DataFrame:
    """Plain Bagging of each learner under every vote."""
    terms = only(load_study(folder / "learners"), BAGGING).decomposition(vote=ALL_VOTES)
    losses = terms[terms["quantity"] == "L"].pivot(index=KEYS, columns="vote", values="mean")
    return losses[list(ALL_VOTES)].reset_index()


def codes(folder: Path) -> pd.DataFrame:
    """One tree and plain Bagging, with and without output codes."""
    return means(load_study(folder / "codes"))[[*KEYS, "runs", "L"]]


def claims(folder: Path) -> pd.DataFrame:
    """Each claim, judged on the first study that can test it."""
    papers = {"thesis": "thesis", "diagnostics": "thesis", "bouckaert": "bouckaert"}
    judged = pd.concat(
        check_claims(load_study(folder / name)).query(f"paper == '{paper}'").assign(study=name)
        for name, paper in papers.items()
    )
    tested = judged[judged["verdict"] != "not tested"].drop_duplicates("claim")
    return tested.sort_index().drop(columns=["count", "total"])


def main() -> None:
    """Write the tables named on the command line, or all."""
    makers = (forests, auto, schemes, equivalents, learners, votes, codes, claims)
    tables = {make.__name__: make for make in makers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", help=", ".join(tables))
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    for name in arguments.tables or tables:
        table = tables[name](arguments.folder)
        if "dataset" in table:
            table = table.sort_values(KEYS)
        table.to_csv(TABLES / f"{name}.csv", index=False, float_format="%.8g", lineterminator="\n")


if __name__ == "__main__":
    main()
