"""The top of the page, which says what is best, and the tests behind it."""

from collections.abc import Iterator

from wekaens.core.vocabulary import PERCENT
from wekaens.core.wording import counted, joined
from wekaens.ranking.comparing import Ranking
from wekaens.report import comparisons
from wekaens.report.comparisons import best_of, in_percent, measure_words, score_text
from wekaens.report.document import FEW, Block, Table, Text, by_dataset
from wekaens.report.plots.methods import plot_differences
from wekaens.report.quantities import ZERO_ONE, Term
from wekaens.report.sections.results import Results
from wekaens.report.tables import listing, units
from wekaens.study.views.caveats import caveats

_LOSSES = {
    ZERO_ONE: "error",
    "squared": "mean squared error",
    "absolute": "mean absolute error",
    "costs": "mean cost",
    "brier": "Brier score",
    "log": "log loss",
}
_NOTATION = {
    "base": "base is one model, trained on all training rows",
    "bagging": "bagging(s;n) has n members, each on a bootstrap sample of s times as many rows",
    "cragging": "cragging(f;r) has a member for each training part of r rounds of f folds",
    "subagging": "subagging(s;n) has n members, each on the share s of the rows",
    "attributes": "attributes(s;n) has n members, each on the share s of the attributes",
    "patches": "patches(s;a;n) has n members, each on the share s of rows and a of attributes",
    "flipping": "flipping(r;n) changes the share r of each member's classes",
    "smearing": "smearing(p;n) is bagging with noise of p standard deviations on the numbers",
    "balanced": "balanced(s;n) is bagging that draws each class equally often",
}


def summary(results: Results) -> Iterator[Block]:
    """Yield one sentence and then, for each measure, one table and one figure."""
    yield Text(finding(results.comparisons[0], results.ranking["loss"].iloc[0]), "headline")
    notes = caveats(results.study.records, results.vote, pooled=True)
    yield from (Text(note, "warning") for note in notes)
    for suffix, ranking in _named(results):
        yield _scores(results, ranking, f"scores{suffix}")
        if len(ranking.ranked_datasets) > FEW and len(ranking.control):
            yield comparisons.ranks_chart(ranking, f"critical-difference{suffix}")
        elif len(tested := ranking.table.dropna(subset="p")):
            yield by_dataset(
                plot_differences,
                tested.assign(against=ranking.against),
                name=f"differences{suffix}",
                title=f"Differences in {measure_words(ranking)} from {ranking.against}",
                caption=f"{'Right' if ranking.higher_is_better else 'Left'} of the line is better. "
                f"Where a {PERCENT * (1 - ranking.alpha):g}% interval crosses the line, the "
                "difference could be chance.",
            )
    families = {name.partition("(")[0].partition(" ")[0] for name in results.study.methods}
    if meanings := [meaning for family, meaning in _NOTATION.items() if family in families]:
        yield Text(f"Names: {'; '.join(meanings)}.", "aside")


def tests(results: Results) -> Iterator[Block]:
    """Yield the tests over all datasets, and on each."""
    for suffix, ranking in _named(results):
        many = len(ranking.ranked_datasets) > FEW and len(ranking.control) > 0
        if many:
            yield Text(ranking.conclusion, "aside")
            yield comparisons.ranks_table(ranking, f"ranks{suffix}")
            yield comparisons.pairs_table(ranking, f"pairs{suffix}")
        if len(tested := ranking.table.dropna(subset="p")):
            digits = ".2f" if in_percent(ranking) else None if ranking.measure == "L" else ".4g"
            ends = {"difference": "Difference", "low": "Interval from", "high": "Interval to"}
            yield listing(
                tested.merge(results.ranking[["dataset", "method", "loss"]]),
                [*((end, Term(name, digits=digits)) for end, name in ends.items()), "p"],
                data=tested,
                name=f"tests{suffix}",
                title=f"Each method's {measure_words(ranking)} less that of {ranking.against}",
                folded=many,
            )


def finding(ranking: Ranking, loss: str) -> str:
    """Say in one sentence which method is best, and how it compares with the baseline."""
    if len(ranking.means) == 1 and ranking.table["mean"].count():
        return _on_one_dataset(ranking, loss)
    if not (len(ranking.control) and ranking.ranked_datasets):
        return ranking.conclusion
    leaders = ranking.mean_ranks.index[ranking.mean_ranks == ranking.mean_ranks.min()]
    sentence = (
        f"Over {counted(len(ranking.ranked_datasets), 'dataset')}, {joined(leaders)} "
        f"{'ranks' if len(leaders) == 1 else 'rank'} best by {measure_words(ranking)}"
    )
    record = ranking.control.set_index("method")
    if list(leaders[1:]) or leaders[0] not in record.index or not ranking.table["p"].count():
        return f"{sentence}."
    wins, losses = (record.loc[leaders[0], name] or "none" for name in ("wins", "losses"))
    if wins == losses == "none":
        return f"{sentence}, but on none does it differ significantly from {ranking.against}."
    return (
        f"{sentence}: significantly better than {ranking.against} on {wins}, and worse on {losses}."
    )


def _on_one_dataset(ranking: Ranking, loss: str) -> str:
    scores, best = ranking.means.iloc[0], best_of(ranking).iloc[0]
    measure = _LOSSES[loss] if ranking.measure == "L" else measure_words(ranking)
    percent = in_percent(ranking) or measure == _LOSSES[ZERO_ONE]
    winners = scores.index[best]
    top, baseline = (
        score_text(scores[name], scores, percent) + "%" * percent
        for name in (winners[0], ranking.against)
    )
    if len(scores) == 1:
        return f"On {scores.name}, the {measure} of {winners[0]} is {top}."
    sentence = (
        f"On {scores.name}, {joined(winners)} {'has' if len(winners) == 1 else 'tie for'} the "
        f"{'highest' if ranking.higher_is_better else 'lowest'} {measure}, {top}"
    )
    if ranking.against in winners:
        return f"{sentence}."
    sentence += f", against {baseline} for {ranking.against}"
    p, rivals = ranking.table.set_index("method")["p"][winners[0]], len(scores) - 1
    if p * rivals <= ranking.alpha:  # Bonferroni's allowance for having picked the best.
        return f"{sentence}: a significant lead."
    if p <= ranking.alpha:
        return f"{sentence}: significant alone, but not as the best of {rivals}."
    return f"{sentence}: a lead that could be chance." if p > 0 else f"{sentence}."


def _named(results: Results) -> Iterator[tuple[str, Ranking]]:
    """Yield each measure's comparison, and what its exhibits' names end in."""
    for place, ranking in enumerate(results.comparisons):
        yield f"-{ranking.measure.lower().replace('_', '-')}" * (place > 0), ranking


def _scores(results: Results, ranking: Ranking, name: str) -> Table:
    rows = (
        results.study.baseline(vote=results.vote)
        .drop_duplicates("dataset")
        .set_index("dataset", drop=False)
    )
    classified = rows["loss"] == ZERO_ONE
    constant, sentences = None, []
    if ranking.measure == "L":
        constant, sentences = rows["constant_L"], [units(rows.reset_index(drop=True))]
    elif ranking.measure == "accuracy" and classified.any():
        constant = PERCENT - rows["constant_L"][classified]
    if constant is not None and classified[constant.index].all():
        constant = constant.rename("Commonest class")
    elif constant is not None:
        constant = constant.rename("Constant")
        sentences.append("Constant is the best single answer for all rows, such as their mean.")
    return comparisons.scores_table(
        ranking,
        name=name,
        caption=" ".join([*sentences, *ranking.notes]),
        percent=rows.index[classified] if ranking.measure == "L" else None,
        constant=constant,
    )
