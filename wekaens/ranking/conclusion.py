"""Say what the tests over datasets allow one to conclude."""

import math

import pandas as pd

from wekaens.core.wording import counted, joined


def conclusion(
    mean_ranks: "pd.Series[float]",
    datasets: int,
    friedman_p: float,
    control: pd.DataFrame,
    pairs: pd.DataFrame,
    baseline: str,
    alpha: float,
) -> str:
    """Return the closing sentence."""
    if len(mean_ranks) < 2:
        return "There is only one method, so nothing to compare."
    if not datasets:
        return "No dataset has a result for every method, so they cannot be ranked."
    leaders = mean_ranks.index[mean_ranks == mean_ranks.min()]
    lead = f"{joined(leaders)} {'ranks' if len(leaders) == 1 else 'rank'} best"
    if datasets < (needed := _datasets_needed(alpha)):
        return (
            f"{lead}, but {counted(datasets, 'dataset')} {'is' if datasets == 1 else 'are'} too "
            f"few to conclude anything about other data: a test at {alpha:g} needs {needed}."
        )
    over = f"Over {datasets} datasets"
    if len(mean_ranks) == 2:
        p, test = pairs["wilcoxon_p"].item(), "Wilcoxon's"
    else:
        p, test = friedman_p, "Friedman's"
    if p > alpha:
        return (
            f"{over}, no difference between the methods is shown ({test} p = {p:.2g}), "
            "which does not show that they are equal."
        )
    found = _by_pairs(pairs[pairs["holm_p"] <= alpha])
    if len(mean_ranks) == 2:
        return f"{over}, {found} ({test} p = {p:.2g})."
    if found:
        found += " (Wilcoxon's test, with Holm's correction)"
    else:
        found = "no single pair differs by Wilcoxon's test with Holm's correction"
        if datasets < (needed := _datasets_needed(alpha / len(pairs))):
            found += f", which needs {needed} datasets for {len(pairs)} pairs"
        found += _by_control(control[control["holm_p"] <= alpha], baseline)
    return f"{over}, the methods differ ({test} p = {p:.2g}) and {lead}; {found}."


def _datasets_needed(alpha: float) -> int:
    """Return the fewest datasets on which winning every time is significant."""
    return math.ceil(1 - math.log2(alpha))


def _by_pairs(significant: pd.DataFrame) -> str:
    """Name who beats whom, with the methods that beat the same others together."""
    beaten: dict[str, list[str]] = {}
    for pair in significant.to_dict("records"):
        winner, loser = (pair["a"], pair["b"])[:: 1 if pair["ranks_a"] > pair["ranks_b"] else -1]
        beaten.setdefault(winner, []).append(loser)
    winners: dict[tuple[str, ...], list[str]] = {}
    for winner, losers in sorted(beaten.items(), key=lambda each: -len(each[1])):
        winners.setdefault(tuple(losers), []).append(winner)
    return "; ".join(
        f"{joined(names)} {'beats' if len(names) == 1 else 'beat'} {joined(losers)}"
        for losers, names in winners.items()
    )


def _by_control(significant: pd.DataFrame, baseline: str) -> str:
    sides = {"above": significant["z"] > 0, "below": significant["z"] < 0}
    found = [
        f"{joined(significant['method'][chosen])} {side} it"
        for side, chosen in sides.items()
        if chosen.any()
    ]
    return (
        f", but Holm's test against {baseline} alone ranks {', and '.join(found)}" if found else ""
    )
