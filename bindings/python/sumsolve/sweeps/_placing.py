"""Chooses where tasks run."""

import os
from typing import TYPE_CHECKING

from .._cache import Cache
from .._calls import FilePath, c_limit
from .._errors import InputError
from ._pool import Pool, Settings, Threads

if TYPE_CHECKING:
    from distributed import Client


def checked_settings(
    client: "Client | None",
    jobs: int | None,
    time_limit: float | None,
    node_limit: int | None,
    capacity: int | None,
    database: FilePath | None,
    checkpoint: FilePath | None = None,
    checkpoint_interval: float | None = None,
) -> Settings:
    for name, limit in ("time limit", time_limit), ("node limit", node_limit), ("capacity", capacity):
        c_limit(name, limit)
    # A worker has a working directory of its own.
    settings = Settings(
        time_limit or None, node_limit, capacity, None if database is None else os.path.abspath(database)
    )
    if checkpoint is not None:
        Cache.check_destination(checkpoint)
        settings = settings._replace(checkpoint=os.path.abspath(checkpoint))
    if checkpoint_interval is not None:
        if checkpoint is None or not checkpoint_interval > 0:
            raise InputError("the interval between checkpoints needs a checkpoint, and must be positive")
        settings = settings._replace(checkpoint_interval=checkpoint_interval)
    if client is not None and jobs is not None:
        raise InputError("jobs counts this machine's threads, and so does not go with a cluster")
    return settings


def choose_pool(settings: Settings, client: "Client | None", jobs: int | None, share: bool) -> Pool:
    if client is None:
        return Threads(settings, jobs, share)
    from ._cluster import Cluster

    return Cluster(settings, client)
