"""Counts on many machines, through Dask distributed. It needs the extra `pavane[dask]`.

It starts no cluster. Give yours TLS, or anyone who can reach one of its ports can run any code on it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from pavane._options import Name, Options
from pavane._results import Count
from pavane._search import Source

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["count"]


def count(
    client: Client,
    source: Source,
    folder: Name,
    *,
    shards: int | None = None,
    total: bool = False,
    distinct: bool = False,
    **options: Unpack[Options],
) -> Count:
    """Counts on the cluster of `client`, and saves each shard's result in `folder` on this machine.

    The count is cut into `shards` parts: by default 256, or as many as the folder's plan has. The same call
    later does only the shards that are missing. A folder that belongs to another problem raises `InputError`.

    Each shard takes one of Dask's threads, and runs on `threads` threads, by default one. A sweep keeps
    within the `memory_limit` of its worker. The other keywords are those of `pavane.count`.
    """
    # Imported late, so that the command can say what to install if Dask is missing.
    from pavane.dask._job import Job

    return Job(source, folder, shards, options, total=total, distinct=distinct, client=client).finish(client)
