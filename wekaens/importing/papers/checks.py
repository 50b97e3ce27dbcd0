"""Refuse a table that is not what it would be ranked as: datasets by methods, of one measure."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT
from wekaens.core.wording import listed, quoted
from wekaens.data.catalog.names import catalog_name, identity
from wekaens.importing.papers import words

_MOST = 0.75
"""The share of the datasets on which a column must be out of place."""
_FEW = 3
"""Fewer rows or columns than this show no pattern."""
_FAR = 10
_LOW = 0.3
"""Few datasets have a lower accuracy."""
_CHANCE = 20
"""Figures that lie within so many last digits may add up by chance."""


def check_independent(
    corner: str, rows: Sequence[str], columns: Sequence[str], origin: str
) -> None:
    """Refuse rows or columns that are the folds or runs of one dataset."""
    are_folds = (names[1:] and all(map(words.FOLD.fullmatch, names)) for names in (rows, columns))
    if words.FOLD.fullmatch(corner) or any(are_folds):
        raise InputError(
            f"{origin} has the folds or runs of one dataset. They share rows, so they are not "
            "independent datasets, and tests over them would overstate every difference. Give a "
            "row for each dataset; or, for a test on one, a study or the Experimenter's results."
        )


def check_orientation(corner: str, means: pd.DataFrame, origin: str) -> None:
    """Refuse a table that seems to have a row for each method."""
    rows, columns = list(means.index), list(means.columns)
    datasets = [sum(bool(catalog_name(name)) for name in names) for names in (rows, columns)]
    learners = [sum(bool(words.LEARNER.search(n)) for n in names) for names in (rows, columns)]
    rows_are_learners = learners[0] > max(1, learners[1])
    rows_are_datasets = datasets[0] > max(1, datasets[1]) or learners[1] > max(1, learners[0])
    is_wide = len(columns) > len(rows) > 1 and not words.DATASET.fullmatch(corner)
    if datasets[1] > max(1, datasets[0]):
        cause = "its columns are named like datasets"
    elif rows_are_datasets:
        return
    elif words.METHOD.fullmatch(corner):
        cause = f"its first column is headed {quoted(corner)}"
    elif rows_are_learners:
        cause = "its rows are named like methods"
    elif is_wide and means.std(axis=1).median() > 2 * means.std().median():
        cause = "its scores differ far more between columns than between rows"
    else:
        return
    raise InputError(
        f"{origin} seems to have a row for each method: {cause}. Give `--transpose | "
        "transpose=True` or, if the rows are datasets, `--no-transpose | transpose=False`."
    )


def check_scores(
    means: pd.DataFrame,
    decimals: pd.DataFrame,
    higher_is_better: bool | None,
    kept: Callable[[str], bool],
    origin: str,
) -> None:
    """Refuse the columns, or else the rows, that plainly hold something else than the others."""
    # Spreadsheets print more digits than arithmetic keeps.
    digit = 10.0 ** -min(np.nanmedian(decimals), 9)
    columns = ((x, _column_doubt(means, x, digit, higher_is_better)) for x in means.columns)
    for kind, found in ("column", columns), ("row", _row_doubts(means, digit, higher_is_better)):
        doubts = {name: doubt for name, doubt in found if doubt and not kept(name)}
        if odd := list(doubts):
            also = f" Check {listed(odd[1:])} too." if odd[1:] else ""
            raise InputError(
                f"{origin}: the {kind} {quoted(odd[0])} {doubts[odd[0]]}. Leave it out with "
                f"`--ignore` or, if it holds scores like the others, name it in `--keep`.{also}"
            )


def _column_doubt(
    means: pd.DataFrame, name: str, digit: float, higher_is_better: bool | None
) -> str:
    own = means[name].dropna()
    others = means.drop(columns=name).loc[own.index].dropna(how="all").dropna(how="all", axis=1)
    if others.empty:
        return ""
    if words.SIZE.fullmatch(name) and (len(name) > 1 or (own % 1 == 0).all()):
        return "seems to hold the datasets' sizes, not a method's scores"
    if words.STATISTIC.fullmatch(name) or (name == "p" and own.max() <= 1):
        return "is named like a difference or a test, not like a method"
    if _names_another_measure(name, list(others.columns)):
        return (
            "is named like another measure than the rest, which `--measure | measure=` may choose"
        )
    if _is_difference(means.loc[:, :name].dropna(), digit):
        return "is the difference of two earlier columns"
    own = own[others.index]
    has_fractions = (others % 1 > 0).mean().max() >= _MOST
    if len(own) >= _FEW and has_fractions and (own % 1 == 0).all() and own.nunique() > 1:
        return "has only whole numbers, as counts have"
    # Of two middle columns the better is taken, so that a very bad method makes no other stand out.
    middle = others.quantile(0.5, axis=1, interpolation="higher" if higher_is_better else "lower")
    ratio, top, others_top = own / middle, own.max(), others.max().median()
    low, high = sorted([top, others_top])
    if low <= 1 < high <= PERCENT and _mostly(~ratio.abs().between(2 / PERCENT, PERCENT / 2)):
        return "seems to hold shares among percentages, or the reverse"
    is_mirrored = _mostly((own + middle - PERCENT).abs() < 5) and _mostly((own - middle).abs() > 20)
    if len(own) >= _FEW and is_mirrored and own.cov(middle) < 0:
        return "seems to be 100 minus the others, as errors are among accuracies"
    if _mostly((own < 0) & middle.between(_LOW * PERCENT, PERCENT)):
        return "is negative, as differences are"
    if higher_is_better is None or others.shape[1] < 2:
        return ""
    for end in (1, PERCENT) if higher_is_better else ():
        on_scale = others_top <= end and middle.between(_LOW * end, end).all()
        if on_scale and _mostly(own > end):
            return f"is above {end}, where the others' scale ends"
    if _mostly(ratio > _FAR if higher_is_better else ratio.between(0, 1 / _FAR)):
        return f"is over {_FAR} times better than the others"
    return ""


def _is_difference(columns: pd.DataFrame, digit: float) -> bool:
    """Return whether the last column is one of the others minus another, but for rounding."""
    earlier, last = np.hsplit(columns.to_numpy(), [-1])
    if len(last) < _FEW or np.ptp(last) < _CHANCE * digit:
        return False
    # Without this, a copy of a method would be that method minus one whose errors are all 0.
    earlier = earlier[:, (np.abs(earlier) > 2 * digit).any(axis=0)]
    gaps = np.abs(earlier[:, :, None] - earlier[:, None, :] - last[:, :, None])
    return bool((gaps <= 1.5 * digit).all(axis=0).any())


def _names_another_measure(name: str, others: Sequence[str]) -> bool:
    """Return whether a name is a measure, or holds one while other names hold a different one."""
    rest, ending = words.split_measure(name)
    measure = ending or words.measure_in(name)
    if not measure:
        return not rest
    found = Counter(words.split_measure(each)[1] or words.measure_in(each) for each in others)
    # One mention, as in "Kappa pruning" beside "Reduced error pruning", proves nothing.
    is_plain = bool(ending or found[measure])
    has_twin = ending and any(each.startswith(f"{rest} ") for each in others) and found[""]
    return not rest or bool(has_twin) or (is_plain and bool(found.keys() - {"", measure}))


def _row_doubts(
    means: pd.DataFrame, digit: float, higher_is_better: bool | None
) -> Iterator[tuple[str, str]]:
    """Yield the rows that are out of place, each with the reason."""
    rows = means.dropna(how="all")
    if len(rows) < 2:
        return
    names, counts, typical = list(rows.index), rows.count(axis=1), rows.median(axis=1)
    first = {identity(name): name for name in means.index[::-1]}
    at = {name: place for place, name in enumerate(means.index)}
    add_up = np.isclose(rows.mean(axis=1), (counts + 1) / 2, atol=0.02)
    like_ranks = rows.index[add_up & (rows.min(axis=1) >= 1)].tolist()
    # Losses have no common scale, so only accuracies and the like are judged by theirs.
    far = {}
    for end in (1, PERCENT) if higher_is_better and len(rows) > _FEW else ():
        off = typical[~typical.between(_LOW * end, end)]
        if len(off) == 1 and not end / _FAR < off.item() <= end:
            far[off.index[0]] = f"between {_LOW * end:g} and {end}"
    for n, name in enumerate(names):
        is_count = name.startswith("#") and not name[1:].isdigit()
        if is_count or _names_another_measure(name, names[:n] + names[n + 1 :]):
            yield name, "is not named like a dataset"
        elif (twin := first[identity(name)]) != name:
            yield name, f"seems to be the dataset {quoted(twin)} again"
        elif words.SUMMARY_WORD.search(name) or _is_last_mean(means, at[name], len(rows), digit):
            yield name, "seems to sum up the other rows"
        elif like_ranks == [name] and counts[name] >= _FEW:
            yield name, "adds up as ranks do"
        elif name in far:
            yield name, f"is far from the other rows, which lie {far[name]}"


def _is_last_mean(means: pd.DataFrame, place: int, filled: int, digit: float) -> bool:
    """Return whether a row is near the end of those ``filled``, and the mean of the rows above."""
    if not filled - 1 - place < _FEW <= place:
        return False
    own, above = means.iloc[place].dropna(), means.iloc[:place]
    return len(own) > 1 and (own - above.mean()).abs().max() <= digit < above.std().max() / _CHANCE


def _mostly(holds: "pd.Series[bool]") -> bool:
    return bool(holds.mean() >= _MOST)
