"""Write docs/findings.md and its figures from the tables in docs/findings/.

python scripts/write_findings.py

The words are in docs/findings/page.md.jinja. Every number in them is computed here, and a sentence
that the tables no longer bear out stops the script.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, StrictUndefined
from matplotlib.axes import Axes

from wekaens import rank
from wekaens.analysis.ranks import holm, wilcoxon
from wekaens.analysis.significance import differences
from wekaens.report import plot_critical_difference
from wekaens.report.plots.palette import BLUE, FAINT, GREY, INK, VERMILION, Style, assign_styles
from wekaens.report.render.figures import save_figure

FOLDER = Path(__file__).parents[1] / "docs" / "findings"
PAGE = FOLDER.with_suffix(".md")

BAGGING, RESEEDED, FOREST = "bagging(1;30)", "bagging(1;30;seed=2)", "RandomForest"
SMALL_ROWS = 1000
WEKAS_OWN = [FOREST, "RandomCommittee", "AdaBoostM1"]
RIVALS = {
    FOREST: "Weka's, at its defaults: 100 trees",
    "RandomForest 500": "The same with `-I 500`",
    "ExtraTrees": "scikit-learn 1.9's defaults: 100 trees",
    "Gradient boosting": "`HistGradientBoostingClassifier` at its defaults: 100 rounds",
    "Rotation Forest": "Weka's package 1.0.3 at its defaults: 10 pruned trees",
    BAGGING: "30 of the thesis's trees",
}
MATCHED = [
    ("cragging(2;15)", "subagging(0.5;30)"),
    ("cragging(3;10)", "subagging(0.667;30)"),
    ("bagging(0.5;30)", "subagging(0.393;30)"),
    (BAGGING, "subagging(0.632;30)"),
    ("bagging(2;30)", "subagging(0.865;30)"),
    (BAGGING, RESEEDED),
]


def read(name: str) -> pd.DataFrame:
    """Return one of the committed tables."""
    return pd.read_csv(FOLDER / f"{name}.csv")


def wide(table: pd.DataFrame, column: str = "L") -> pd.DataFrame:
    """Return a row for each dataset, and a column for each method."""
    return table.pivot(index="dataset", columns="method", values=column)


def versus(losses: pd.DataFrame, control: str) -> pd.DataFrame:
    """Return each other method against one: the differences, their signs, and Wilcoxon's test."""
    rows = {}
    for method in losses.columns.drop(control):
        gaps = differences(losses[method], losses[control])
        rows[method] = {
            "mean": gaps.mean(),
            "median": np.median(gaps),
            "record": f"{(gaps < 0).sum()}/{(gaps == 0).sum()}/{(gaps > 0).sum()}",
            "p": wilcoxon(gaps)[2],
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.assign(holm_p=holm(table["p"]))


def mean_ranks(losses: pd.DataFrame) -> "pd.Series[float]":
    """Return each method's mean rank, from 1 for the least loss."""
    return rank(losses, higher_is_better=False).mean_ranks


def agreement(one: pd.DataFrame, other: pd.DataFrame) -> "pd.Series[float]":
    """Return each dataset's rank correlation over the methods."""
    return one.corrwith(other, axis="columns", method="spearman")


def explained(table: pd.DataFrame, *terms: str) -> float:
    """Return the median share of the variance in L, among a dataset's schemes, that terms fit."""

    def share(rows: pd.DataFrame) -> float:
        known, loss = rows[list(terms)].assign(constant=1), rows["L"]
        return float((known @ np.linalg.lstsq(known, loss, rcond=None)[0]).var() / loss.var())

    return float(np.median([share(rows) for _, rows in table.groupby("dataset")]))


def in_between(table: pd.DataFrame) -> "pd.Series[bool]":
    """Return, of three settings of a family, whether the outer two have the farthest Lbar and D."""
    settings = table["method"].str.extract(r"(?P<family>\w+)\((?P<setting>[\d.]+);\d+\)")
    points = table.join(settings.astype({"setting": float})).sort_values("setting")
    cases = []
    for _, rows in points.groupby(["dataset", "family"]):
        for low, middle, high in combinations(rows["Lbar"] + 1j * rows["D"], 3):
            if low != high:  # Noise on attributes changes nothing where all are nominal.
                cases.append(abs(high - low) > max(abs(middle - low), abs(high - middle)))
    return pd.Series(cases)


def matched(table: pd.DataFrame) -> pd.DataFrame:
    """Return each matched pair. L is Lbar - D times a factor, and a difference comes from both."""
    terms = {name: wide(table, name) for name in ("Lbar", "D", "L")}
    excess = terms["Lbar"] - terms["D"]
    factor = terms["L"] / excess
    rows = {}
    for a, b in MATCHED:
        test = versus(terms["L"][[a, b]], b).loc[a]
        by_excess = (excess[a] - excess[b]) * (factor[a] + factor[b]) / 2
        rows[f"{a}, {b}"] = {
            **{name: (term[a] - term[b]).abs().mean() for name, term in terms.items()},
            **test[["mean", "record", "p"]],
            "by_excess": by_excess.mean(),
            "by_factor": test["mean"] - by_excess.mean(),
        }
    pairs = pd.DataFrame.from_dict(rows, orient="index")
    return pairs.assign(holm_p=holm(pairs["p"]))


def by_learner(table: pd.DataFrame) -> pd.DataFrame:
    """Return what Bagging gains over each learner, and how much the choice of scheme matters."""
    losses, diversity, rows = wide(table), wide(table, "D"), {}
    for learner in [name for name in losses if " over " not in name]:
        bagged, ensembles = f"{BAGGING} over {learner}", losses.filter(like=f" over {learner}")
        rows[learner] = {
            "lone": losses[learner].mean(),
            **versus(losses[[learner, bagged]], learner).loc[bagged],
            "range": (ensembles.max(axis="columns") - ensembles.min(axis="columns")).median(),
            "D": diversity[bagged].median(),
        }
    return pd.DataFrame.from_dict(rows, orient="index").sort_values("median")


def by_vote(table: pd.DataFrame) -> pd.DataFrame:
    """Return each vote against the probabilistic one, for each learner."""
    tests = {
        str(method).partition(" over ")[2]: versus(
            rows.drop(columns=["dataset", "method"]), "probabilistic"
        )
        for method, rows in table.groupby("method")
    }
    stacked = pd.concat(tests)
    return stacked.assign(holm_p=holm(stacked["p"]))


def datasets() -> pd.DataFrame:
    """Return each dataset's rows, classes and runs, and whether it is small."""
    facts = read("schemes").groupby("dataset")[["rows", "classes", "runs"]].first()
    return facts.assign(small=facts["rows"] <= SMALL_ROWS, large=facts["rows"] > SMALL_ROWS)


def forests(collection: str, column: str = "L") -> pd.DataFrame:
    """Return the losses of auto and its rivals on the thesis's datasets, or the held-out ones."""
    table = read("forests")
    return wide(table[table["collection"] == collection], column)[["auto", *RIVALS]]


def contest(collection: str) -> pd.DataFrame:
    """Return each method's mean ranks, and how auto does against it in error and Brier loss."""
    parts = []
    for column in ("L", "brier"):
        losses = forests(collection, column)
        tests = {rival: versus(losses[["auto", rival]], rival).loc["auto"] for rival in RIVALS}
        table = pd.DataFrame(tests).T.infer_objects().reindex(losses.columns)
        table = table.assign(rank=mean_ranks(losses), record=table["record"].fillna(""))
        parts.append(table.add_prefix(f"{column}_"))
    return pd.concat(parts, axis="columns")


def costs(collection: str) -> pd.DataFrame:
    """Return auto's shares and times on each dataset, and its times over the forest's."""
    table = read("auto").set_index("dataset").loc[forests(collection).index]
    return table.assign(**{f"{x}_ratio": table[x] / table["forest"] for x in ("fast", "stock")})


def places(schemes: pd.DataFrame) -> pd.DataFrame:
    """Return the median over datasets of each ensemble's terms, less those of plain Bagging."""
    terms = {name: wide(schemes, name).drop(columns=["base", RESEEDED]) for name in ("Lbar", "D")}
    return pd.DataFrame({x: t.sub(t[BAGGING], axis="index").median() for x, t in terms.items()})


def markdown(frame: pd.DataFrame, first: str, headings: dict[str, str]) -> str:
    """Return the frame's index and these columns as a table."""

    def cell(column: str, value: Any) -> str:
        if isinstance(value, float):
            form = ".2g" if column == "p" or column.endswith("_p") else "z.2f"
            return "" if np.isnan(value) else format(value, form)
        return str(value)

    rows = [[first, *headings.values()], ["---"] * (len(headings) + 1)]
    for name, row in frame.to_dict("index").items():
        rows.append([str(name), *(cell(column, row[column]) for column in headings)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def stated(condition: object) -> str:
    """Stop unless the tables bear out the sentence that follows."""
    if not condition:
        raise ValueError("A sentence of the findings no longer holds.")
    return ""


def page() -> str:
    """Return the text of the page."""
    schemes = read("schemes")
    functions: list[Callable[..., Any]] = [
        *(read, wide, versus, mean_ranks, agreement, explained, in_between, matched),
        *(by_learner, by_vote, forests, contest, costs, places, markdown, stated),
    ]
    environment = Environment(undefined=StrictUndefined, keep_trailing_newline=True)
    environment.filters["n"] = lambda value, form="z.2f": format(value, form)
    template = environment.from_string((FOLDER / "page.md.jinja").read_text(encoding="utf-8"))
    return template.render(
        {each.__name__: each for each in functions},
        pd=pd,
        facts=datasets(),
        schemes=schemes,
        ranking=rank(_rivals(schemes), higher_is_better=False, against=BAGGING),
        fixed=schemes[~schemes["method"].isin(["base", RESEEDED, *WEKAS_OWN])],
        BAGGING=BAGGING,
        FOREST=FOREST,
        RIVALS=RIVALS,
    )


def _rivals(schemes: pd.DataFrame) -> pd.DataFrame:
    return wide(schemes).drop(columns=RESEEDED)


def plot_auto(*, ax: Axes) -> None:
    """Draw auto's error less the default forest's, for each dataset."""
    start, names = 0, {}
    for collection, label, colour in (
        ("held-out", "Held out", VERMILION),
        ("thesis", "The thesis's", BLUE),
    ):
        gaps = (forests(collection)["auto"] - forests(collection)[FOREST]).sort_values()
        ax.bar(range(start, start + len(gaps)), gaps, color=colour, label=label)
        names |= dict(enumerate(gaps.index, start))
        start += len(gaps) + 1
    ax.set_xticks(list(names), list(names.values()), fontsize=7, rotation=90)
    ax.margins(x=0.01)
    ax.set_ylabel("auto less RandomForest, points")
    ax.axhline(0, color=INK, linewidth=0.8)
    ax.grid(axis="y", color=FAINT)
    ax.set_axisbelow(True)
    ax.legend(loc="lower right", frameon=False)


def plot_places(*, ax: Axes) -> None:
    """Draw each ensemble by its members' loss and diversity, with a line through each family."""
    points = places(read("schemes"))
    families = points.index.str.partition("(").get_level_values(0)
    assign_styles(styles := dict[str, Style](), families)
    ax.axline((0, 0), slope=1, color=GREY, linewidth=0.8, linestyle=":")
    for family, own in points.sort_values("D").groupby(lambda name: name.partition("(")[0]):
        alone = len(own) == 1
        look = styles[family].points(8 if alone else 5) | {"linestyle": "-", "linewidth": 0.8}
        ax.plot(own["D"], own["Lbar"], label=None if alone else family, **look)
        if alone:
            at = own["D"].item(), own["Lbar"].item()
            offset = (28, -10) if at[0] > 0 else (-50, 22)
            line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.6, "shrinkB": 5}
            ax.annotate(str(family), at, offset, textcoords="offset points", arrowprops=line)
    ax.set_xlabel("Diversity D, less that of Bagging(1; 30), in points")
    ax.set_ylabel("Member loss Lbar, likewise")
    ax.legend(frameon=False, ncols=2)


def main() -> None:
    """Write the page and its figures."""
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
    losses = _rivals(read("schemes"))
    ranking = rank(losses, higher_is_better=False)
    diagram = partial(plot_critical_difference, ranking.mean_ranks, ranking.critical_difference)
    save_figure(diagram, FOLDER / "ranks.png")
    save_figure(plot_auto, FOLDER / "auto.png")
    save_figure(plot_places, FOLDER / "places.png")


if __name__ == "__main__":
    main()
