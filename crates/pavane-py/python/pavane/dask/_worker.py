"""What runs on a Dask worker."""

import threading
from typing import Self

from distributed import Reschedule, Status, get_worker

from pavane import _native
from pavane._options import Options, native_search


class Parcel:
    """A plan on its way through Dask.

    Dask gives a worker one copy for all its tasks and drops it after the last, so the plan is parsed, and
    its sweeps are built, once in each process. That waits for a task, so as not to block the event loop.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._lock = threading.Lock()
        self._plan: _native.Plan | None = None

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._data,)

    def plan(self) -> _native.Plan:
        with self._lock:
            if self._plan is None:
                self._plan = _native.Plan(self._data)
            return self._plan


def work(shard: int, parcel: Parcel, settings: Options) -> bytes:
    """Counts one shard."""
    worker = get_worker()
    key = worker.get_current_task()

    # Dask cannot stop a running task, and a shard that nobody waits for might hold its thread for hours.
    def give_up_if_unwanted(_: object) -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise Reschedule

    return parcel.plan().work(native_search({**settings, "progress": give_up_if_unwanted}), shard)
