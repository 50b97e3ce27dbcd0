"""Run Java in worker threads, so that Ctrl-C reaches Python and Python can stop Java."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from wekaens.jvm.runtime import STACK_MB, JavaObject, java

P = ParamSpec("P")
T = TypeVar("T")

_POLL_SECONDS = 0.2
_sizing = threading.Lock()


class _DeepStacks(ThreadPoolExecutor):
    """Java's -Xss does not size the threads that Python starts, which get 1 MB on Windows."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _sizing:
            usual = threading.stack_size(STACK_MB * 2**20)
            try:
                return super().submit(fn, *args, **kwargs)
            finally:
                threading.stack_size(usual)


@contextmanager
def java_threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """Yield a pool whose Java calls are interrupted, not awaited, when the block is left."""
    thread_class = java("java.lang.Thread")
    threads: list[JavaObject] = []
    pool = _DeepStacks(count, "wekaens", lambda: threads.append(thread_class.currentThread()))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for thread in threads:
            thread.interrupt()


def interruptibly(call: Callable[[], T]) -> T:
    """Return the result of one call into Java that may take long or recurse deeply."""
    if threading.current_thread().name.startswith("wekaens_"):
        return call()  # An interrupt would not reach a further thread.
    with java_threads(1) as pool:
        future = pool.submit(call)
        while not future.done():  # Without a timeout, Windows would not deliver Ctrl-C.
            wait([future], timeout=_POLL_SECONDS)
        return future.result()
