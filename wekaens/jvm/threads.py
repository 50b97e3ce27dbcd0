"""Run Java in worker threads, so that Ctrl-C reaches Python and Python can stop Java."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from wekaens.jvm.runtime import JavaObject, java

T = TypeVar("T")


@contextmanager
def java_threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """Yield a pool whose Java calls are interrupted, not awaited, when the block is left."""
    thread_class = java("java.lang.Thread")
    threads: list[JavaObject] = []
    pool = ThreadPoolExecutor(
        count, initializer=lambda: threads.append(thread_class.currentThread())
    )
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for thread in threads:
            thread.interrupt()


def interruptibly(call: Callable[[], T]) -> T:
    """Return the result of one long call into Java."""
    with java_threads(1) as pool:
        return pool.submit(call).result()
