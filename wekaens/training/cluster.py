"""Train pieces on a Dask cluster. Workers need wekaens installed, and no shared disk."""

import uuid
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias

from wekaens.core.errors import WekaensError
from wekaens.data.dataset import Dataset
from wekaens.study.storage.packing import Arrays
from wekaens.training.pieces import Piece, train_piece

Client: TypeAlias = Any
"""A ``dask.distributed.Client``; Dask is optional."""

_CONNECT_SECONDS = 10


@contextmanager
def connected(address: str | None) -> Iterator[Client | None]:
    """Yield a client of the scheduler at this address, or None without an address."""
    if address is None:
        yield None
        return
    try:
        import distributed
    except ImportError:
        raise WekaensError(
            "--scheduler needs Dask: install wekaens with its 'dask' extra."
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise WekaensError(
            f"Cannot reach a Dask scheduler at {address}: {error}. "
            "Start one with 'dask scheduler', and give the address that it prints."
        ) from None
    with client:
        yield client


def threads(client: Client) -> int:
    """Return how many pieces the cluster trains at once."""
    return max(1, sum(client.nthreads().values()))


def train(
    pieces: Sequence[Piece], datasets: Mapping[str, Dataset], client: Client
) -> Generator[tuple[Piece, Arrays], None, None]:
    """Yield each piece with its result, starting the longest first."""
    import distributed

    # A plugin reaches every worker once, also one that joins or restarts later. Scattered data
    # would be lost with its last worker.
    class Datasets(distributed.WorkerPlugin):  # type: ignore[misc]
        def __init__(self, needed: Mapping[str, Dataset]) -> None:
            self.by_digest = needed

    name = f"wekaens-{uuid.uuid4().hex}"
    digests = {piece.experiment.dataset.digest for piece in pieces}
    client.register_plugin(Datasets({digest: datasets[digest] for digest in digests}), name=name)
    waiting = iter(sorted(pieces, key=lambda piece: -piece.cost))
    running: dict[Any, Piece] = {}
    finished = distributed.as_completed(loop=client.loop)

    def top_up() -> None:
        for piece in islice(waiting, max(0, 4 * threads(client) - len(running))):
            future = client.submit(_train, piece, name, pure=False, priority=piece.cost)
            running[future] = piece
            finished.add(future)

    try:
        top_up()
        for future in finished:
            yield running.pop(future), future.result()
            top_up()
    except (distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
        raise WekaensError(
            f"The cluster could not finish a piece: {error} Look at the workers' logs, and repeat "
            "the command: with --out, finished pieces are kept."
        ) from None
    finally:
        if client.status == "running":
            client.cancel(list(running))
            client.unregister_worker_plugin(name)


def _train(piece: Piece, plugin: str) -> Arrays:
    from distributed import get_worker

    datasets = get_worker().plugins[plugin].by_digest
    try:
        return train_piece(piece, datasets[piece.experiment.dataset.digest])
    except WekaensError as error:
        error.__context__ = None  # Dask would try to pickle the Java exception behind it.
        raise
