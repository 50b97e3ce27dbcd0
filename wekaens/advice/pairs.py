"""Train a few members of each candidate in one fold after another, and moments their votes."""

import zlib
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from itertools import islice, product

import numpy as np

from wekaens.advice.moments import Moments, OutOfBag
from wekaens.analysis.arrays import Labels
from wekaens.analysis.voting import one_hot
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Rows
from wekaens.jvm.threads import java_threads
from wekaens.jvm.training import Bags
from wekaens.methods.schemes import Base, Scheme
from wekaens.training.pieces import trainer_for


def voters(scheme: Scheme) -> int:
    """Return how many members the candidate trains in one fold."""
    return 1 if isinstance(scheme, Base) else 2


def usable_rows(dataset: Dataset) -> Rows:
    """Return the rows that have a class and some weight."""
    return np.flatnonzero(~np.isnan(dataset.truth) & (dataset.weights > 0)).astype(np.int32)


class Poll:
    """An endless repeated cross-validation whose folds all candidates share.

    Folds are numbered from 0 across runs. What is trained in one depends on the seed, its number
    and the scheme alone, and votes are added in order, so threads change nothing.
    """

    def __init__(self, dataset: Dataset, learner: str, *, folds: int, seed: int) -> None:
        self.folds = folds
        self.moments: dict[Scheme, Moments] = {}
        self._seed = seed
        self._rows = usable_rows(dataset)
        self.row_weights = dataset.weights[self._rows]
        self._truth = dataset.truth[self._rows].astype(np.int64)
        self._trainer = trainer_for(dataset, learner)
        self._bags: dict[Scheme, dict[int, Bags]] = {}

    def enter(self, scheme: Scheme) -> None:
        """Make the scheme a candidate, or fail if the training sets are too small for it."""
        sizes = {len(self._training_part(fold)) for fold in range(self.folds)}
        self._bags[scheme] = {n: scheme._draw(n, self._trainer.attributes) for n in sorted(sizes)}
        self.moments[scheme] = Moments(self._truth, self._trainer.classes)

    def ask(
        self, schemes: Sequence[Scheme], folds: range, threads: int, advance: Callable[[int], None]
    ) -> None:
        """Moments the candidates in these folds, and tell ``advance`` of the members trained."""
        waiting = product(folds, schemes)
        running: deque[tuple[Scheme, Future[list[OutOfBag]]]] = deque()
        with java_threads(threads) as pool:
            while True:
                for fold, scheme in islice(waiting, 3 * threads - len(running)):
                    running.append((scheme, pool.submit(self._votes, scheme, fold)))
                if not running:
                    return
                scheme, votes = running[0]
                if wait([votes], timeout=0.2).done:  # A timeout lets Windows deliver Ctrl-C.
                    self.moments[scheme].add(running.popleft()[1].result())
                    advance(voters(scheme))

    def _training_part(self, fold: int) -> Labels:
        run, block = divmod(fold, self.folds)
        order = np.random.default_rng([self._seed, run]).permutation(len(self._rows))
        return np.delete(order, slice(block, None, self.folds))

    def _votes(self, scheme: Scheme, fold: int) -> list[OutOfBag]:
        train = self._training_part(fold)
        random = np.random.default_rng([self._seed, fold, zlib.crc32(scheme.name.encode())])
        bags, votes = self._bags[scheme][len(train)], []
        for member in np.resize(random.permutation(scheme.n_members), voters(scheme)):
            # A bag holds positions, so shuffling the training rows makes it a new random bag.
            bag, order = bags.only(int(member)), random.permutation(train)
            unseen = np.ones(len(self._rows), dtype=np.bool_)
            unseen[order[bag.positions()[0]]] = False
            beliefs = self._trainer.consult(bag, self._rows[order], self._rows[unseen]).beliefs
            if isinstance(scheme, Base):
                if fold == 0:
                    self._trainer.audit(bag, self._rows[order])
                beliefs = one_hot(beliefs.argmax(axis=2), self._trainer.classes)
            votes.append(OutOfBag(np.flatnonzero(unseen), beliefs[0]))
        return votes
