"""The pool of a Dask cluster."""

import asyncio
import itertools
import os
import threading
import uuid
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from typing import Any

from distributed import Client, Future, KilledWorker, Reschedule, Worker, WorkerPlugin, as_completed, get_worker

from .._cache import Cache
from .._solver import Solver
from ._pool import Lost, Settings, Tag, Task

_cache_lock = threading.Lock()


@lru_cache(maxsize=1)
def _warm_cache(settings: Settings, database_version: int | None) -> Cache:
    """The cache of this worker process. It outlasts a sweep, until one asks for another cap or database."""
    return settings.cache()


@lru_cache(maxsize=1)
def _kept_solver(settings: Settings, cache: Cache, threads: int) -> Solver:
    """That of a divided question, which has learned from its earlier jobs."""
    solver = settings.solver(cache, lambda: False)
    solver.set_threads(threads)
    return solver


class _Saver(WorkerPlugin):
    """Keeps one sweep's checkpoint on each worker, until the sweep ends or the worker closes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        #: The worker's cache, if a task has used it since the last save.
        self.unsaved: Cache | None = None

    def _take(self) -> Cache | None:
        cache, self.unsaved = self.unsaved, None
        return cache

    def setup(self, worker: Worker) -> None:
        self._stack = ExitStack()
        self._stack.enter_context(self._settings.saving(self._take))

    async def teardown(self, worker: Worker) -> None:
        await asyncio.to_thread(self._stack.close)


def work_on(settings: Settings, saver_name: str, task: Task) -> Any:
    version = None
    if settings.database is not None:
        # Loading says best what is wrong with the file.
        with suppress(OSError):
            version = os.stat(settings.database).st_mtime_ns
    with _cache_lock:
        cache = _warm_cache(settings._replace(time_limit=None, node_limit=None), version)

    # Dask cannot stop a running task. It only marks it, so the search looks at the mark.
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    was_cancelled = False

    def note_work() -> None:
        if isinstance(saver := worker.plugins.get(saver_name), _Saver):
            saver.unsaved = cache

    def is_cancelled() -> bool:
        nonlocal was_cancelled
        note_work()
        was_cancelled |= state.state == "cancelled" or worker.status.name in ("closing", "closed")
        return was_cancelled

    if settings.owner is None:
        solver = settings.solver(cache, is_cancelled)
    else:
        solver = _kept_solver(settings, cache, worker.state.nthreads)
        solver.set_callback(lambda _: is_cancelled())
    result = task(solver)
    note_work()
    if was_cancelled:
        # The scheduler may have come to want the task again, and must not get this for its result.
        raise Reschedule
    return result


def sumsolve(work: partial[Any]) -> Any:
    """Dask names a task after its function."""
    return work()


class Cluster:
    def __init__(self, settings: Settings, client: Client) -> None:
        self._settings, self._client, self._saver_name = settings, client, f"sumsolve-{uuid.uuid4().hex}"

    def run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        with ExitStack() as stack:
            if self._settings.checkpoint is not None:
                self._client.register_plugin(_Saver(self._settings), self._saver_name)
                stack.callback(self._client.unregister_worker_plugin, self._saver_name)
            yield from self._run_all(tasks)

    def _run_all(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        # Dask blames a death on every task that the worker was given. So each that it gives up on is tried alone.
        suspects: list[tuple[Tag, Task]] = []
        yield from self._run(tasks, suspects)
        for suspect in suspects:
            guilty: list[tuple[Tag, Task]] = []
            yield from self._run([suspect], guilty)
            if guilty:
                yield suspect[0], Lost("each worker that took this position died")

    def _run(
        self, tasks: Iterable[tuple[Tag, Task]], given_up: list[tuple[Tag, Task]]
    ) -> Generator[tuple[Tag, Any], None, None]:
        waiting = enumerate(tasks)
        running: dict[Future[Any], tuple[Tag, Task]] = {}
        finished = as_completed(loop=self._client.loop)
        # Enough for workers that join later, without listing a family that has no end.
        window = 256 + 4 * sum(self._client.nthreads().values())
        try:
            while True:
                for number, (tag, task) in itertools.islice(waiting, window - len(running)):
                    # Dask looks into tuples for keys and tasks of its own, but not into a partial.
                    work = partial(work_on, self._settings, self._saver_name, task)
                    future = self._client.submit(sumsolve, work, pure=False, priority=-number)
                    running[future] = tag, task
                    finished.add(future)
                if not running:
                    return
                future = next(finished)
                try:
                    result = future.result()
                except KilledWorker:
                    given_up.append(running.pop(future))
                else:
                    yield running.pop(future)[0], result
        finally:
            if running and self._client.status == "running":
                self._client.cancel(list(running))
