from types import SimpleNamespace

import numpy as np
import pytest


@pytest.fixture(scope="session")
def ensembles():
    """Random small ensembles: soft and hard votes, many ties, weights absent, equal and zero."""
    rng = np.random.default_rng(2004)

    def weights(count):
        kinds = [None, np.full(count, 0.1), rng.random(count), rng.integers(0, 4, count)]
        chosen = kinds[rng.integers(4)]
        return chosen if chosen is None or np.count_nonzero(chosen) >= 2 else None

    def draw():
        members, rows, classes = rng.integers(2, 10), rng.integers(1, 16), rng.integers(2, 6)
        truth = rng.integers(classes, size=rows)
        chances = 1 + rng.choice([0, 2, 20]) * np.eye(classes)[truth]
        leaf = rng.choice([1, 3, 10, 1000])
        counts = rng.multinomial(leaf, chances / chances.sum(axis=1)[:, None], (members, rows))
        both = {"member_weights": weights(members), "row_weights": weights(rows)}
        member_shares, row_shares = (
            np.full(count, 1 / count) if given is None else given / given.sum()
            for given, count in zip(both.values(), (members, rows), strict=True)
        )
        return SimpleNamespace(
            beliefs=counts / leaf,
            labels=counts.argmax(axis=2),
            truth=truth,
            outputs=rng.normal(size=(members, rows)).round(1),
            targets=rng.normal(size=rows),
            classes=int(classes),
            weights=both,
            member_shares=member_shares,
            row_shares=row_shares,
            **both,
        )

    return [draw() for _ in range(200)]


@pytest.fixture(scope="session")
def spell():
    """Turn one word of votes for each row, such as "aab abb", into (members, rows) labels."""
    return lambda words: np.array([[ord(vote) - ord("a") for vote in w] for w in words.split()]).T
