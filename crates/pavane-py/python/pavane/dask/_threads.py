"""Shards on the threads of this process, for a run with no scheduler.

A Dask cluster will not do, since even one inside a process listens on ports. Shards release the GIL, so
threads fill every core, and they share one sweep's memory.
"""

import time
from collections.abc import Generator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event

from pavane import _native
from pavane._options import Options, native_search

# Ctrl-C does not end a wait on Windows.
_WAIT_SECONDS = 0.1


def work_on_threads(
    plan: _native.Plan, shards: list[int], settings: Options, threads: int, deadline: float
) -> Generator[tuple[int, bytes], None, None]:
    """Each shard with its result, as they end. It raises `TimeoutError` at the deadline."""
    is_over = Event()
    ended: SimpleQueue[Future[tuple[int, bytes]]] = SimpleQueue()

    def give_up_if_over(_: object) -> None:
        if is_over.is_set():
            raise CancelledError

    def work(shard: int) -> tuple[int, bytes]:
        return shard, plan.work(native_search({**settings, "progress": give_up_if_over}), shard)

    def next_ended() -> Future[tuple[int, bytes]]:
        while time.monotonic() < deadline:
            with suppress(Empty):
                return ended.get(timeout=_WAIT_SECONDS)
        raise TimeoutError

    pool = ThreadPoolExecutor(threads)
    try:
        for shard in shards:
            pool.submit(work, shard).add_done_callback(ended.put)
        for _ in shards:
            yield next_ended().result()
    finally:
        is_over.set()
        pool.shutdown(cancel_futures=True)
