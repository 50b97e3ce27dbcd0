"""The thesis's claims from its decomposition: which scheme and vote win, and why (chapter 6)."""

from dataclasses import replace

from wekaens.core.wording import counted, joined
from wekaens.replication.claims.findings import (
    BAGGING,
    SCHEMES,
    Claim,
    Finding,
    Measurements,
    NotTestedError,
    always,
    by_method,
    count_cases,
    of_the_36,
    trend,
)

_LOSE_TO_ONE_TREE = ("anneal", "krkp", "splice", "hearth")
_PRINTED_DECIMALS = 2
_TERMS = ("Lbar", "D", "DT", "DF", "DP")


def _no_scheme_always_wins(measured: Measurements) -> Finding:
    losses = by_method(measured.ranking, "L")
    if len(losses) < 2:
        raise NotTestedError("It needs the six schemes on at least two datasets.")
    wins = losses.eq(losses.min(axis=1), axis=0).sum()
    tally = ", ".join(f"{method} {count}" for method, count in wins.items())
    evidence = f"Best, alone or tied, out of {len(losses)} datasets: {tally}."
    return Finding(int(wins.max()) < len(losses), evidence)


def _bagging_is_seldom_best(measured: Measurements) -> Finding:
    losses = by_method(measured.ranking, "L")
    best = losses[BAGGING] == losses.min(axis=1)
    return of_the_36(
        count_cases(best, lambda count, _: count <= 3, "It is best, alone or tied, on"),
        losses.index,
    )


def _one_tree_can_win(measured: Measurements) -> Finding:
    losses = by_method(measured.ranking, "L", ["base", *SCHEMES])
    beaten = losses.max(axis=1) > losses["base"]
    finding = count_cases(beaten, lambda count, _: count > 0, "Some scheme loses to it on")
    named = beaten[beaten.index.isin(_LOSE_TO_ONE_TREE)]
    if len(named):
        return finding.adding(f"Of those named, {named.sum()} of {len(named)} are among them.")
    if finding.holds:
        return finding
    return replace(finding, holds=None).adding("The study has none of the datasets named.")


def _anneal_is_worse_than_its_members(measured: Measurements) -> Finding:
    worse = by_method(measured.ranking, "L") > by_method(measured.ranking, "Lbar")
    cases = [f"{name} {method}" for name, row in worse.iterrows() for method in row.index[row]]
    evidence = f"Ensembles worse than their mean member: {joined(cases) or 'none'}."
    if "anneal" not in worse.index:
        return Finding(None, f"{evidence} A verdict needs anneal.")
    return Finding(any(name == "anneal" for name in worse.index[worse.any(axis=1)]), evidence)


def _probabilistic_vote_wins_more(measured: Measurements) -> Finding:
    ours, majority = (
        by_method(measured.votes, vote, [BAGGING])[BAGGING].round(_PRINTED_DECIMALS)
        for vote in ("probabilistic", "majority")
    )
    wins, defeats = int((ours < majority).sum()), int((ours > majority).sum())
    evidence = f"It wins on {wins} and loses on {defeats} of {counted(len(ours), 'dataset')}."
    return of_the_36(Finding((wins, defeats) == (17, 11), evidence, wins, len(ours)), ours.index)


def _votes_never_differ_significantly(measured: Measurements) -> Finding:
    p = by_method(measured.votes, "p", [BAGGING])[BAGGING]
    return always(p > 0.05, "They are alike on").adding(f"The least p is {p.min():.2g}.")


def _terms_fall(measured: Measurements) -> Finding:
    tables = {term: by_method(measured.ranking, term) for term in _TERMS}
    falls = {
        term: int((table.diff(axis=1).iloc[:, 1:] < 0).all(axis=1).sum())
        for term, table in tables.items()
    }
    total = len(tables["D"])
    tally = ", ".join(f"{term} on {count}" for term, count in falls.items())
    return Finding(2 * min(falls.values()) > total, f"Of {total} datasets, it falls for {tally}.")


def _cragging_30_has_the_best_members(measured: Measurements) -> Finding:
    losses = by_method(measured.ranking, "Lbar")
    return always(losses["cragging(30;1)"] == losses.min(axis=1), "It has them on")


def _gain_shrinks_with_classes(measured: Measurements) -> Finding:
    losses = by_method(measured.ranking, "L", ["base", BAGGING]).query("base > 0")
    classes = by_method(measured.ranking, "classes", [BAGGING])[BAGGING]
    return trend(classes, losses[BAGGING] / losses["base"], rising=True)


CLAIMS = [
    Claim(
        "no-winner",
        "No scheme always wins.",
        "None of the six has the least L on every dataset.",
        _no_scheme_always_wins,
    ),
    Claim(
        "bagging-seldom-best",
        "Bagging(1; 30) is best on only 3 of the 36 datasets.",
        "It has the least L of the six on at most 3.",
        _bagging_is_seldom_best,
    ),
    Claim(
        "one-tree-can-win",
        "An ensemble can lose to one tree, as on anneal, krkp, splice and hearth.",
        "On some dataset, one of the six has a greater L than the lone tree on the same folds.",
        _one_tree_can_win,
    ),
    Claim(
        "worse-than-members",
        "On anneal an ensemble is worse than its mean member.",
        "One of the six has L above Lbar there.",
        _anneal_is_worse_than_its_members,
    ),
    Claim(
        "vote-wins",
        "The probabilistic vote beats the majority vote on 17 datasets and loses on 11.",
        "Bagging(1; 30) gives these counts, with losses rounded as printed.",
        _probabilistic_vote_wins_more,
    ),
    Claim(
        "votes-alike",
        "The two votes never differ significantly.",
        "For Bagging(1; 30), the corrected t-test gives p above 0.05 on every dataset.",
        _votes_never_differ_significantly,
    ),
    Claim(
        "terms-fall",
        "Every term usually falls along B(0.5), C(2), B(1), C(3), B(2), C(30).",
        "Each term falls at every step on more than half of the datasets.",
        _terms_fall,
    ),
    Claim(
        "best-members",
        "Cragging(30; 1) always has the most accurate members.",
        "It has the least Lbar of the six on every dataset.",
        _cragging_30_has_the_best_members,
    ),
    Claim(
        "classes",
        "Ensembles gain less as the number of classes grows.",
        "Bagging(1; 30)'s L over the lone tree's rises with the classes (Spearman, p <= 0.05).",
        _gain_shrinks_with_classes,
    ),
]
