"""The command's way to a cluster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from distributed import Client, LocalCluster

_LOOPBACK = "127.0.0.1"


@contextmanager
def connect(address: str | None, threads: int | None) -> Iterator[Client]:
    """A client of the scheduler at this address, or with none of a cluster inside this process."""
    if address is not None:
        with Client(address) as client:
            yield client
        return
    # Shards release the GIL, so one worker's threads fill every core, and they share one sweep's memory.
    local = LocalCluster(
        n_workers=1,
        threads_per_worker=threads,
        processes=False,
        memory_limit=0,
        protocol="tcp://",
        host=_LOOPBACK,
        silence_logs=logging.ERROR,
        # With the dashboard off the scheduler still serves HTTP, by default on a fixed port.
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"},
    )
    with local, Client(local) as client:
        yield client
