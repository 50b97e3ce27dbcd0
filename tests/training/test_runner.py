import threading
from dataclasses import dataclass

import wekaens
from wekaens.training.runner import Runner


@dataclass
class Step:
    digest: str
    work: object
    cost = 1
    label = ""

    def train(self, _):
        return self.work()


def test_others_go_on_behind_a_slow_piece_and_the_order_is_kept():
    iris, released = wekaens.load_dataset("iris"), threading.Event()
    works = [lambda: released.wait(30), *[lambda: "quick"] * 15, released.set]

    with Runner([iris], jobs=2) as runner:
        ended = list(runner.train((Step(iris.digest, work) for work in works), in_order=True))

    assert [result for _, result in ended] == [True, *["quick"] * 15, None]
