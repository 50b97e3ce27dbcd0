"""What ``wekaens run`` and ``print(study)`` show: the tables of its ``Display``, and notes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from wekaens.analysis.measures import MEASURES, is_own, measure_named
from wekaens.core.glossary import TERMS, UNITS, Term, digits_for
from wekaens.core.vocabulary import Vote, Votes
from wekaens.core.wording import counted, joined
from wekaens.ranking.ranking import Ranking
from wekaens.study.records import Records
from wekaens.study.views import bias_variance, decomposition, scores
from wekaens.study.views.baseline import baseline, constant_in_words
from wekaens.study.views.common import cases, fold_sizes
from wekaens.study.views.rankings import study_scores
from wekaens.tables.frames import tabulate
from wekaens.tables.table import Table


def summary_frame(records: Records) -> pd.DataFrame:
    """Return all the quantities in one long frame, as ``run`` prints it in CSV and JSON."""
    terms = _terms(records)
    frame = pd.concat([terms, *_bias_and_variance(records), *_measures(records)])
    return frame.drop(columns="loss") if (terms["loss"] == "zero-one").all() else frame


def summary_tables(records: Records) -> Iterator[Table]:
    """Yield each dataset's losses with their verdict, and then whatever else was asked for."""
    display, terms = records.display, _terms(records)
    further = [*_measures(records), terms[terms["quantity"].isin({*display.measures} - {"L"})]]
    losses = dict(zip(terms["dataset"], terms["loss"], strict=True))
    extras = [("measures", pd.concat(further).assign(loss=lambda x: x["dataset"].map(losses)))]
    extras += [("bias and variance; ± sd of the folds", x) for x in _bias_and_variance(records)]
    # The table of several conditions has tests, which need the folds.
    groups: dict[str, set[str]] = defaultdict(set)
    for each in records.select():
        groups[each.dataset.name if display.pooled else each.source].add(each.dataset.name)
    for name, names in groups.items():
        own, name = _of_datasets(records, names), name if len(names) > 1 else min(names)
        table = _losses if len(names) == 1 else _by_condition
        if display.votes == ("probabilistic",) or not own.experiments[0].dataset.classes:
            yield table(own, display.votes[0], name)
        else:
            yield from (table(own, vote, f"{name}, {vote} vote") for vote in display.votes)
        keys = ["method", "vote"] if len(display.votes) > 1 else ["method"]
        if len(names) > 1:
            keys.insert(0, "dataset")
        for title, frame in extras:
            if len(rows := frame[frame["dataset"].isin(names)]):
                columns = [(each, _term(each)) for each in rows["quantity"].unique()]
                yield tabulate(rows, columns, keys=keys, title=f"{name}: {title}")


def summary_notes(records: Records) -> list[str]:
    """Return what the tables rest on and, if there are several datasets, the verdict over them."""
    display = records.display
    notes = scores.judged_by(records, ["L", *display.scored], display.positive)
    for vote in display.votes:
        ranking = Ranking(study_scores(records, "L", vote))
        notes += ranking.notes
        if min(ranking.means.shape) > 1:
            prefix = f"{vote.capitalize()} vote: " if display.votes != ("probabilistic",) else ""
            notes.append(prefix + ranking.conclusion)
    if display.pooled and len(ranking.methods) > 1:
        notes.append("The tables are pooled. The verdicts need the folds, and use their means.")
    return list(dict.fromkeys(notes))


def _of_datasets(records: Records, names: set[str]) -> Records:
    return records.only(lambda each: each.dataset.name in names, rename=False)


def _by_condition(records: Records, vote: Vote, title: str) -> Table:
    """Return each method's loss under each of one dataset's conditions."""
    table = Ranking(study_scores(records, "L", vote)).scores_table()
    return replace(table, title=f"{title}: {table.title.lower()}, by condition")


def _losses(records: Records, vote: Vote, title: str) -> Table:
    """Return one dataset's losses, above that of the best constant prediction."""
    terms = decomposition.with_gains(_terms(records, vote))
    constant = baseline(records, vote, None).iloc[0]
    # Its own vote keeps this row apart from a method that is labelled "constant".
    last = terms[:1].assign(
        method="constant", vote="constant", mean=constant["constant_L"], sd=np.nan
    )
    rows = pd.concat([terms.assign(sd=terms["sd"].where(terms["quantity"] == "L")), last])
    runs = sorted({each.protocol.runs for each in records.select()})
    over = "one run" if runs == [1] else f"mean ± sd of {joined(runs, 'or')} runs"
    loss = replace(TERMS["L"], name="Error, L") if constant["loss"] == "zero-one" else TERMS["L"]
    table = tabulate(
        rows,
        [("L", loss), "member_error", "gain", "Lbar", "D"],
        keys=["method"],
        title=f"{title}: {UNITS[constant['loss']].description}; {over}",
        caption=f"The constant is {constant_in_words(constant)}.",
    )
    ranking = Ranking(study_scores(records, "L", vote))
    if len(ranking.methods) == 1:
        return table
    table = table.with_leaders(ranking.leaders, "the lowest loss")
    return replace(table, caption=f"{table.caption}\n{ranking.conclusion}")


def _term(quantity: str) -> Term:
    if is_own(quantity) or (quantity in MEASURES and quantity != "L"):
        measure = measure_named(quantity)
        meaning = "" if measure.words.lower() == quantity.lower() else measure.words
        return Term(quantity, meaning, ".2f" if measure.point == 1 else "")
    return TERMS[quantity]


def _terms(records: Records, vote: Vote | None = None) -> pd.DataFrame:
    chosen = cases(records, records.require(), vote or records.display.votes)
    return decomposition.averaged(chosen, pooled=records.display.pooled)


def _measures(records: Records) -> Iterator[pd.DataFrame]:
    shown = records.display
    if shown.scored:
        yield scores.averaged(records, shown.scored, shown.votes, shown.positive, shown.pooled)


def _bias_and_variance(records: Records) -> Iterator[pd.DataFrame]:
    """Yield Domingos's terms for the nominal classes, and Wood's for the numeric ones."""
    nominal = {bool(each.dataset.classes) for each in records.select("bias-variance")}
    if True in nominal:
        yield bias_variance.domingos(records)
    if False in nominal:
        yield bias_variance.wood(records).query("loss == 'squared'")


def caveats(records: Records, vote: Votes = "probabilistic", *, deflated: bool = True) -> list[str]:
    """Return notes: what an old auto chose, what has no decomposition, where a constant is best.

    With ``deflated``, also on where DT, DF or DP are lowered by averaging over folds.
    """
    notes = [*_choices(records), *_undecomposed(records)]
    for dataset, rows in baseline(records, vote, None).groupby("dataset", sort=False):
        if not rows["beats"].any():
            best = rows.nsmallest(1, "difference").iloc[0]
            unit = "%" if best["loss"] == "zero-one" else ""
            digits = digits_for(best[["constant_L", "L"]], percent=bool(unit))
            notes.append(
                f"On {dataset}, no method is better than {constant_in_words(best)}. That has a "
                f"loss of {best['constant_L']:{digits}}{unit}, and the best method "
                f"{best['L']:{digits}}{unit}."
            )
    if deflated and (terms := decomposition.deflation(records, vote))["matters"].any():
        worst = terms.assign(gap=terms["pooled"] - terms["mean"]).nlargest(1, "gap").iloc[0]
        kind, lowered = "errors", "DF and DP"
        if worst["quantity"] == "DT":
            kind, lowered = "a correct row", "DT"
        notes.append(
            f"A fold without {kind} counts as 0 in {lowered}, as in the thesis. That is "
            f"{worst['empty_folds']:,} of {worst['folds']:,} folds for {worst['method']} on "
            f"{worst['dataset']}, whose {worst['quantity']} is {worst['mean']:.1f} averaged and "
            f"{worst['pooled']:.1f} pooled. Use `--pooled | decomposition(pooled=True)` to take "
            "each run's rows together."
        )
    return notes


def _undecomposed(records: Records) -> Iterator[str]:
    places = defaultdict(list)
    for case in cases(records, records.select()):
        if not fold_sizes(case)["no_vote"].any():
            continue
        dataset = case.experiment.dataset.name
        reasons = [fold.no_vote for fold in records.folds(case.experiment)]
        for reason, count in Counter(filter(None, reasons)).items():
            some = f"{dataset} in {count} of {len(reasons)} folds, which count for L alone"
            places[case.experiment.method, reason].append(some if count < len(reasons) else dataset)
    for (method, reason), names in places.items():
        yield f"{method} has no decomposition on {joined(names, most=3)}: {reason}"


def _choices(records: Records) -> Iterator[str]:
    for each in records.select():
        if each.kind == "auto":
            chosen = Counter(fold.chosen for fold in records.folds(each))
            tally = joined([f"{scheme} in {n}" for scheme, n in chosen.most_common()], most=3)
            folds = counted(chosen.total(), "fold")
            yield f"Of {folds} of {each.dataset.name}, {each.method} chose {tally}."
