"""Which members to compare in pairs, where there are too many pairs to hold."""

import numpy as np

from wekaens.analysis.arrays import Labels

MOST_PAIRED = 500


def paired_members(members: int) -> Labels:
    """Return all members' indices or, of more than ``MOST_PAIRED``, a sample with a fixed seed.

    Each pair is equally likely to be in the sample, so a mean over its pairs is unbiased.
    """
    if members <= MOST_PAIRED:
        return np.arange(members)
    return np.sort(np.random.default_rng(0).choice(members, MOST_PAIRED, replace=False))
