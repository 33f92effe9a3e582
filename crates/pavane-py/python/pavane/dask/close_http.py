"""For `--preload` of a Dask scheduler or worker: closes its HTTP port.

Dask opens that port even with its dashboard off, and serves logs and metrics there to anyone, TLS or not.
"""

from distributed import Scheduler, Worker


def dask_setup(server: Scheduler | Worker) -> None:
    server.http_server.stop()
