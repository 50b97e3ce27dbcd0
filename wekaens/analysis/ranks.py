"""Compare methods over several datasets by their ranks (Demšar, JMLR 7, 2006)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.analysis.arrays import Floats
from wekaens.analysis.significance import differences

_DRAWS = 20_000
_PRIOR = 0.5
_BLOCK = 2**18  # So many weights at a time stay in the processor's cache.
_MOST_EXACT = 200  # The exact distribution takes time in the cube of the number of datasets.


@dataclass(frozen=True, kw_only=True)
class Friedman:
    """Tests of whether all methods rank alike; NaN without two methods and two datasets."""

    chi2: float = math.nan
    """Friedman's statistic, corrected for ties."""
    chi2_uncorrected: float = math.nan
    p: float = math.nan
    """Of the corrected statistic."""
    F: float = math.nan
    """Iman and Davenport's statistic, from the uncorrected one. Infinite if all datasets agree."""
    F_p: float = math.nan
    """If all datasets agree, the exact chance of that: ``1 / k! ** (N - 1)``."""


def ranks(losses: ArrayLike, *, ties: Literal["mean", "min"] = "mean") -> Floats:
    """Return ranks along the last axis, 1 for the least. Values equal but for rounding tie."""
    values = np.asarray(losses, dtype=np.float64)
    excess = differences(values[..., None], values[..., None, :])
    below, equal = (excess > 0).sum(axis=-1), (excess == 0).sum(axis=-1)
    places = below + (1.0 if ties == "min" else (equal + 1) / 2)
    return np.where(np.isnan(values), np.nan, places)


def friedman(places: Floats) -> Friedman:
    """Return the Friedman test of ``(datasets, methods)`` ranks, whose means are R.

    ``chi2 = 12 N / (k (k + 1)) sum (R - (k + 1) / 2)^2``, for N datasets and k methods.
    """
    from scipy.special import chdtrc, fdtrc

    n, k = places.shape
    if n < 2 or k < 2:
        return Friedman()
    centred = places - (k + 1) / 2
    between, total = float(np.square(centred.sum(axis=0)).sum()), float(np.square(centred).sum())
    plain = 12 * between / (n * k * (k + 1))
    corrected = (k - 1) * between / total if total else 0.0
    room = n * (k - 1) - plain
    f = (n - 1) * plain / room if room else math.inf
    return Friedman(
        chi2=corrected,
        chi2_uncorrected=plain,
        p=float(chdtrc(k - 1, corrected)),
        F=f,
        F_p=float(fdtrc(k - 1, (k - 1) * (n - 1), f)) if room else 1 / math.factorial(k) ** (n - 1),
    )


def rank_error(datasets: int, methods: int) -> float:
    """Return the standard error of the difference of two mean ranks; NaN if there is none."""
    if datasets < 2 or methods < 2:
        return math.nan
    return math.sqrt(methods * (methods + 1) / (6 * datasets))


def nemenyi(datasets: int, methods: int, alpha: float) -> float:
    """Return the least difference of mean ranks that is significant among all pairs."""
    from scipy.stats import studentized_range

    quantile = float(studentized_range.ppf(1 - alpha, methods, np.inf))
    return quantile / math.sqrt(2) * rank_error(datasets, methods)


def bonferroni_dunn(datasets: int, methods: int, alpha: float) -> float:
    """Return the least difference from one control's mean rank that is significant."""
    from scipy.special import ndtri

    return float(ndtri(1 - alpha / 2 / max(methods - 1, 1))) * rank_error(datasets, methods)


def holm(p_values: ArrayLike) -> Floats:
    """Return p-values adjusted by Holm's method. NaNs do not count as tests, and stay NaN."""
    p = np.asarray(p_values, dtype=np.float64)
    order = p.argsort()
    remaining = np.count_nonzero(~np.isnan(p)) - np.arange(len(p))
    return np.minimum(1, np.maximum.accumulate(remaining * p[order]))[order.argsort()]


def wilcoxon(gains: Floats) -> tuple[float, float, float]:
    """Return the sums of the ranks of the gains and of the losses, with zeros split, and their p.

    p is two-sided: the share of all ways to sign the nonzero gains with sums as far apart. It
    is exact, also with ties, for up to 200 nonzero gains. Beyond, it is the normal approximation
    with the same variance.
    """
    # Nine digits let 0.768 - 0.763 tie with 0.105 - 0.1.
    rounded = np.array([float(f"{gain:.8e}") for gain in gains])
    _, group, tied = np.unique(np.abs(rounded), return_inverse=True, return_counts=True)
    places, signs = (tied.cumsum() - (tied - 1) / 2)[group], np.sign(rounded)
    p = _sign_flip_p(places[signs != 0], abs(float(places @ signs))) if len(gains) else math.nan
    return float(places @ (1 + signs)) / 2, float(places @ (1 - signs)) / 2, p


def _sign_flip_p(places: Floats, observed: float) -> float:
    """Return the chance that these ranks, with random signs, sum to this far from 0 or further."""
    if len(places) > _MOST_EXACT:
        return math.erfc(observed / math.sqrt(2 * places @ places))
    # chances[s] is that of the negative ranks summing to s / 2; tied ranks can end in a half.
    chances = np.zeros(round(places.sum() - observed) + 1)
    chances[0] = 1
    for doubled in (2 * places).astype(int):
        chances[doubled:] += chances[:-doubled]
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def signed_rank_probabilities(gains: Sequence[Floats], rope: float) -> Floats:
    """Return how probably the gain on a new dataset is most often above, in or below the rope.

    This is the Bayesian signed-rank test of Benavoli et al. (JMLR 18, 2017), with a prior of half
    a dataset at 0, from 20,000 seeded draws. Pairs with equally many datasets share the draws.

    Shapes: ``(datasets,)`` for each pair of methods ``-> (pairs, 3)``; NaN without datasets.
    """
    sizes, limits = np.array([len(each) for each in gains]), sorted({-rope, rope})
    counts = np.zeros((len(gains), 3))
    counts[sizes == 0] = math.nan
    for size in set(sizes) - {0}:
        pairs = np.flatnonzero(sizes == size).tolist()
        partners = [[_partners(gains[pair], limit) for limit in limits] for pair in pairs]
        for weights, sums in _posterior(size):
            for pair, by_limit in zip(pairs, partners, strict=True):
                # The weight of every two gains whose mean is under a limit; half if it is on it.
                under = [np.einsum("vd,svd->d", weights, sums.take(x, 0)) / 2 for x in by_limit]
                regions = np.array([1 - under[-1], under[-1] - under[0], under[0]])
                largest = regions >= regions.max(axis=0) - 1e-12
                counts[pair] += (largest / largest.sum(axis=0)).sum(axis=1)
    return counts / _DRAWS


def _partners(gains: Floats, limit: float) -> NDArray[np.intp]:
    """Return the rows of ``_posterior``'s sums that weigh the partners of each gain, and of 0.

    Shape ``(2, datasets + 1)``: those whose mean with it is under the limit, and at most the limit.
    """
    values = np.append(np.sort(gains), 0)  # Sorted, so that the datasets' order does not matter.
    bound, slack = 2 * limit - values, 1e-9 * (np.abs(values) + abs(limit))
    under = values[:-1].searchsorted(bound - slack, "left") + len(values) * (bound - slack > 0)
    up_to = values[:-1].searchsorted(bound + slack, "right") + len(values) * (bound + slack >= 0)
    return np.array([under, up_to])


def _posterior(datasets: int) -> Iterator[tuple[Floats, Floats]]:
    """Yield blocks of weights, ``(datasets + 1, draws)`` with the prior's last, and their sums.

    The sums are of the first 0 to all datasets' weights, and then the same with the prior's added.
    """
    rng, shares = np.random.default_rng(0), np.append(np.ones(datasets), _PRIOR)
    step = math.ceil(_BLOCK / len(shares))
    for start in range(0, _DRAWS, step):
        weights = np.ascontiguousarray(rng.dirichlet(shares, min(step, _DRAWS - start)).T)
        sums = np.insert(weights[:-1].cumsum(axis=0), 0, 0, axis=0)
        yield weights, np.vstack([sums, sums + weights[-1]])
