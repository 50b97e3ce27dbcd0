"""The answer for many datasets: who wins most often, and how clearly."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import pandas as pd

from wekaens.core.wording import counted, joined
from wekaens.report.document import Block, Chart, Table, Text, headline
from wekaens.report.plots.schemes import plot_by_dataset
from wekaens.report.quantities import LONE
from wekaens.report.render.figures import panel_grid
from wekaens.report.sections.results import Results, units
from wekaens.report.sections.standings import ALPHA, Standings
from wekaens.report.wording import called, fixed, number, opening, or_none, p_value

_MOST_NAMED = 2


def overview(all_standings: list[Standings], results: Results) -> Iterator[Block]:
    """Yield the finding over datasets that each have two or more schemes."""
    yield headline(_finding(all_standings))
    paragraphs = _evidence(all_standings), _reasons(all_standings)
    yield from (Text(paragraph) for paragraph in paragraphs if paragraph)
    yield _scoreboard(results)
    yield from _changes(results.ranking)
    yield _winners(all_standings)


def _finding(all_standings: list[Standings]) -> str:
    wins = Counter(name for standings in all_standings for name in standings.winners)
    most, total = max(wins.values()), len(all_standings)
    leaders = [called(name) for name, count in wins.items() if count == most]
    lead = f"{joined(leaders)} {'has' if len(leaders) == 1 else 'have'} the lowest loss"
    if most == total:
        return opening(f"{lead} on {most} of {counted(total, 'dataset')}.")
    each = "" if len(leaders) == 1 else " each"
    return f"No scheme wins everywhere; {lead} most often, on {most} of {total} datasets{each}."


def _evidence(all_standings: list[Standings]) -> str:
    sentences = []
    if ties := sum(len(each.winners) > 1 for each in all_standings):
        sentences.append(f"First place is tied on {ties}, and counts for each scheme in the tie.")
    if with_lone := [each for each in all_standings if each.has_lone_model]:
        sentences.append(_against_the_lone_model(with_lone))
    if tested := [each for each in all_standings if pd.notna(each.adjusted_p)]:
        clear = sum(not each.close for each in tested)
        rest = "; without that, the choice stays open" if clear < len(tested) else ""
        sentences.append(
            "The winner is significantly ahead of every other scheme on "
            f"{or_none(clear)} of {counted(len(tested), 'dataset')}{rest}."
        )
    return " ".join(sentences)


def _against_the_lone_model(all_standings: list[Standings]) -> str:
    won = [each for each in all_standings if LONE not in each.winners]
    if not won:
        return "No ensemble beats the lone model on any dataset."
    median = pd.Series([-each.best["change"] for each in won]).median()
    return (
        f"The best ensemble beats the lone model on {len(won)} of {len(all_standings)}, there by a "
        f"median of {median:.0f}% of its loss. By the corrected resampled t-test that lead is "
        f"significant on {or_none(sum(each.test['p'] <= ALPHA for each in won))}, and on "
        f"{or_none(sum(each.adjusted_p <= ALPHA for each in won))} after allowing for having "
        "picked the best ensemble (Bonferroni)."
    )


def _reasons(all_standings: list[Standings]) -> str:
    fields = [each.ensembles for each in all_standings if len(each.ensembles) > 1]
    if not fields:
        return ""
    sharp = sum(field[0]["Lbar"] == min(row["Lbar"] for row in field) for field in fields)
    wide = sum(field[0]["D"] == max(row["D"] for row in field) for field in fields)
    otherwise = "; elsewhere it starts from worse members and gains more by combining them"
    otherwise = otherwise if sharp < len(fields) else ""
    return (
        "An ensemble needs members that are accurate, and diverse enough for combining them to "
        f"help. The best ensemble has the best members on {or_none(sharp)} of "
        f"{counted(len(fields), 'dataset')}{otherwise}. It is the most diverse ensemble on "
        f"{or_none(wide)}."
    )


def _changes(ranking: pd.DataFrame) -> Iterator[Block]:
    rows = ranking[ranking["method"] != LONE].dropna(subset="change")
    if len(rows):
        order = rows.groupby("dataset")["change"].transform("min").sort_values(kind="stable")
        plot = partial(plot_by_dataset, rows.loc[order.index], "change")
        yield Chart(
            name="change-from-lone-model",
            title="What each ensemble gains on the lone model",
            caption="Left of the dotted line an ensemble has less loss than one model trained on "
            "all training rows; −50 halves it. Datasets are sorted by their best ensemble. If some "
            "loss more than doubles, the axis is logarithmic beyond 50.",
            draw=partial(panel_grid, [plot], rows=rows["dataset"].nunique()),
        )


def _scoreboard(results: Results) -> Table:
    ranking, tests = results.ranking, results.tests
    places = ranking.assign(
        won=ranking["rank"] == 1, place=ranking.groupby("dataset")["rank"].rank()
    )
    schemes = places.groupby("method", sort=False)
    data = schemes.agg(datasets=("won", "size"), wins=("won", "sum"), mean_rank=("place", "mean"))
    columns = {"datasets": ("Datasets", 0), "wins": ("Wins", 0), "mean_rank": ("Mean rank", 2)}
    caption = "Rank 1 is the lowest loss on a dataset; equals share their ranks."
    if len(against := tests[tests["against"] == LONE]):
        clear, ahead = against["significant"], against["difference"] < 0
        data["median_change"] = schemes["change"].median().drop(LONE)
        data["better"] = (clear & ahead).groupby(against["method"]).sum().astype("Int64")
        data["worse"] = (clear & ~ahead).groupby(against["method"]).sum().astype("Int64")
        columns |= {
            "median_change": ("Median change (%)", 1),
            "better": ("Significantly better", 0),
            "worse": ("Significantly worse", 0),
        }
        caption += (
            " The last three columns compare a scheme with the lone model, base; the counts are "
            "of datasets with p ≤ 0.05, unadjusted."
        )
    shown = {
        header: [fixed(value, decimals) for value in data[column]]
        for column, (header, decimals) in columns.items()
    }
    return Table(
        name="scoreboard",
        title="The schemes over all datasets",
        caption=caption,
        data=data.reset_index(),
        shown=pd.DataFrame({"Scheme": list(data.index), **shown}),
    )


def _winners(all_standings: list[Standings]) -> Table:
    data = pd.DataFrame(
        {
            "dataset": each.dataset,
            "winners": ", ".join(each.winners),
            **{column: each.test[column] for column in ("L", "against", "against_L", "p")},
            "adjusted_p": each.adjusted_p,
            "not_told_apart": len(each.close),
            "loss": each.loss,
        }
        for each in all_standings
    )
    shown = {
        "Dataset": data["dataset"],
        "Lowest loss": [
            ", ".join(names) if len(names) <= _MOST_NAMED else f"a tie of {len(names)}"
            for names in (each.winners for each in all_standings)
        ],
        "L": list(map(number, data["L"], data["loss"])),
        "Against": data["against"],
        "Its L": list(map(number, data["against_L"], data["loss"])),
        "p": data["p"].map(p_value),
        "Adjusted p": data["adjusted_p"].map(p_value),
        "Not told apart": [
            f"{len(each.close)} of {len(each.tests)}" if pd.notna(each.adjusted_p) else ""
            for each in all_standings
        ],
    }
    adjusted = list(shown).index("Adjusted p")
    return Table(
        name="winners",
        title="The winner on each dataset",
        caption="Each winner is tested against the lone model, base, or else against the next "
        "best. The adjusted p allows for having picked it (Bonferroni), and is bold where it is at "
        "most 0.05. The last column counts the other schemes that are not significantly worse. "
        + units(data),
        data=data,
        shown=pd.DataFrame(shown),
        bold=frozenset((y, adjusted) for y, p in enumerate(data["adjusted_p"]) if p <= ALPHA),
    )
