"""What it takes to run tasks somewhere, and the pool of this machine's threads."""

import itertools
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from .._cache import Cache
from .._errors import InputError, Stopped
from .._library import C
from .._solver import Solver
from .._values import StopReason
from ._timer import every

Tag = TypeVar("Tag")
Task: TypeAlias = Callable[[Solver], Any]


class _CancellableSolver(Solver):
    """Calls its callback before each question too, since a task may be many that are too short to be polled."""

    def _run(self, function: C, *arguments: object) -> None:
        if self._watch.callback is not None and self._watch.callback(0):
            raise Stopped("the task was cancelled", StopReason.CALLBACK)
        super()._run(function, *arguments)


class Settings(NamedTuple):
    """What each task's solver is like."""

    time_limit: float | None
    node_limit: int | None
    capacity: int | None
    database: str | None
    checkpoint: str | None = None
    checkpoint_interval: float = 300
    #: Names a divided question. Each worker keeps a cache and a solver for it alone.
    owner: str | None = None

    def cache(self) -> Cache:
        cache = Cache(self.capacity)
        if self.database is not None:
            cache.load(self.database)
        if self.checkpoint is not None and os.path.exists(self.checkpoint) and os.path.getsize(self.checkpoint):
            cache.load(self.checkpoint)
        return cache

    @contextmanager
    def saving(self, unsaved: Callable[[], Cache | None]) -> Iterator[None]:
        """Adds the cache that `unsaved` gives to the checkpoint, at each interval and at the end."""
        if (path := self.checkpoint) is None:
            yield
            return

        def save() -> None:
            if cache := unsaved():
                cache.checkpoint(path)

        try:
            with every(self.checkpoint_interval, save):
                yield
        finally:
            save()

    def solver(self, cache: Cache, is_cancelled: Callable[[], bool]) -> Solver:
        solver = _CancellableSolver(cache, time_limit=self.time_limit, node_limit=self.node_limit)
        solver.set_callback(lambda _: is_cancelled())
        return solver


def thread_count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise InputError(f"the number of jobs cannot be {jobs}")
    cores = (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    # More threads than cores would only divide the memory and the time of each task.
    return min(jobs or cores, cores)


class Lost(NamedTuple):
    """Stands for the result of a task that no worker survived."""

    cause: str


class Pool(Protocol):
    def run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        """Each task's result, once, as it comes. Closing the generator stops the tasks that are left."""


class Threads:
    """A search releases the GIL, so threads fill the cores, and they can share one cache."""

    def __init__(self, settings: Settings, jobs: int | None) -> None:
        self._settings, self._jobs, self._cache = settings, thread_count(jobs), settings.cache()

    def run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        with self._settings.saving(lambda: self._cache):
            yield from self._run(tasks)

    def _run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        waiting, cancelled = iter(tasks), threading.Event()
        running: dict[Future[Any], Tag] = {}
        finished: SimpleQueue[Future[Any]] = SimpleQueue()
        executor = ThreadPoolExecutor(self._jobs, "sumsolve")
        try:
            while True:
                for tag, task in itertools.islice(waiting, 2 * self._jobs - len(running)):
                    future = executor.submit(task, self._settings.solver(self._cache, cancelled.is_set))
                    running[future] = tag
                    future.add_done_callback(finished.put)
                if not running:
                    return
                future = finished.get()
                yield running.pop(future), future.result()
        finally:
            cancelled.set()
            executor.shutdown(cancel_futures=True)
