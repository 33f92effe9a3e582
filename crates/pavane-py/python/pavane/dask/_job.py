"""The coordinator: it hands the missing shards to Dask or to threads, and saves what comes back."""

import math
import time
import uuid
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import closing
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed

from pavane import _native
from pavane._errors import IncompleteError, TimeLimitError
from pavane._options import Name, Options, deadline_of, whole_number
from pavane._results import Count, Progress
from pavane._search import Source, prepare
from pavane.dask._threads import work_on_threads
from pavane.dask._worker import Parcel, most_memory, work

_FETCH_SECONDS = 2


def _least_limit(client: Client | None) -> int | None:
    # Not every version of Dask lists all the workers by default.
    workers = {} if client is None else client.scheduler_info(n_workers=-1)["workers"]
    return min(filter(None, (worker["memory_limit"] for worker in workers.values())), default=None)


class Job:
    """A count in a folder. Making one plans it, or checks the folder's plan, and needs no cluster.

    With a `client`, a new plan suits the memory of the smallest worker that is there.
    """

    def __init__(
        self,
        source: Source,
        folder: Name,
        shards: int | None,
        options: Options,
        *,
        total: bool = False,
        distinct: bool = False,
        client: Client | None = None,
    ) -> None:
        if client is not None and client.asynchronous:
            raise TypeError("this call blocks, so it needs a Client that is not asynchronous")
        self._deadline = deadline_of(options)
        self._progress = options.get("progress")
        self._settings: Options = {
            "threads": options.get("threads") or 1,
            "engine": options.get("engine", "auto"),
            "memory": options.get("memory"),
        }
        shards = None if shards is None else whole_number("shards", shards, 1, _native.MAX_SHARDS)
        subject, search = prepare(source, options, most_memory(_least_limit(client), options))
        self._folder = _native.Folder(search, subject._input, total, distinct, folder, shards)
        self.shards = self._folder.shards()
        self.missing = set(self._folder.missing())

    def merge(self) -> Count:
        return Count(**self._folder.merge())

    def finish(self, client: Client) -> Count:
        return self._save_and_merge(self._results_of_cluster(client))

    def finish_on_threads(self, threads: int) -> Count:
        return self._save_and_merge(self._results_of_threads(threads))

    def _save_and_merge(self, results: Generator[tuple[int, bytes], None, None]) -> Count:
        started = time.monotonic()
        wanted = len(self.missing)
        nodes = 0
        with closing(results):
            for shard, result in results:
                nodes += self._folder.save(result)
                self.missing.remove(shard)
                if self._progress is not None:
                    left = len(self.missing)
                    seconds_left = (time.monotonic() - started) * left / (wanted - left)
                    share = 1 - left / self.shards
                    self._progress(
                        Progress(
                            planning=False, share=share, at_least=None, nodes=nodes, seconds_left=seconds_left
                        )
                    )
        return self.merge()

    def _results_of_threads(self, threads: int) -> Generator[tuple[int, bytes], None, None]:
        plan = _native.Plan(self._folder.plan())
        try:
            yield from work_on_threads(plan, sorted(self.missing), self._settings, threads, self._deadline)
        except TimeoutError:
            raise self._out_of_time() from None

    def _submit(self, client: Client) -> "dict[Future[Any], int]":
        # Keys of its own keep a run apart from an earlier one that Dask is still cancelling.
        run = uuid.uuid4().hex
        shards = sorted(self.missing)
        # The scheduler keeps a task's arguments, so unlike scattered data the plan outlives any worker.
        parcel = client.submit(Parcel, self._folder.plan(), key=f"pavane-plan-{run}")
        keys = [(f"pavane-shard-{run}", shard) for shard in shards]
        futures = client.map(work, shards, key=keys, parcel=parcel, settings=self._settings)
        return dict(zip(futures, shards, strict=True))

    def _results_of_cluster(self, client: Client) -> Generator[tuple[int, bytes], None, None]:
        if not self.missing:
            return
        pending = self._submit(client)
        loss = None
        patience = None if self._deadline == math.inf else max(self._deadline - time.monotonic(), 0)
        arrivals = as_completed(pending, loop=client.loop, timeout=patience)
        try:
            for future in arrivals:
                try:
                    result = future.result(timeout=_FETCH_SECONDS)
                except TimeoutError:
                    # Its worker died with the result, and Dask is having it counted again.
                    arrivals.add(future)
                    continue
                except KilledWorker:
                    loss = "workers died again and again on a shard, perhaps for want of memory"
                except (CancelledError, OSError):
                    # A shard opens no file, so an OSError is a lost connection.
                    loss = "the work was cancelled, or the scheduler was lost"
                else:
                    yield pending[future], result
                # Dask would count a result that is still wanted again, were its worker to die.
                del pending[future]
                future.release()
        except TimeoutError:
            raise self._out_of_time() from None
        finally:
            for future in pending:
                future.release()
        if loss is not None:
            raise IncompleteError(self._stopped_by(loss))

    def _out_of_time(self) -> TimeLimitError:
        return TimeLimitError(self._stopped_by("the time limit was reached"))

    def _stopped_by(self, cause: str) -> str:
        return f"{cause}; {len(self.missing)} of {self.shards} shards are left for the next run"
