"""What it takes to run tasks somewhere, and the pool of this machine's threads."""

import itertools
import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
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


class _Pace:
    """Whether the latest tasks have been quicker than handing one to a thread is."""

    _QUICK, _SLACK, _MOST_EXCESS = 2.5e-4, 5e-3, 1.0

    def __init__(self) -> None:
        #: The seconds by which they have exceeded that. Quick ones make up for it.
        self._excess = 2 * self._SLACK

    def is_quick(self) -> bool:
        return self._excess < self._SLACK

    def run(self, task: Task, solver: Solver, clock: Callable[[], float]) -> Any:
        start = clock()
        result = task(solver)
        excess = self._excess + clock() - start - self._QUICK
        self._excess = 0 if excess < 0 else min(excess, self._MOST_EXCESS)
        return result


def _next_of(finished: SimpleQueue[Future[Any]]) -> Future[Any]:
    """A signal that comes just before a wait does not end it, and is handled only afterwards. So each is short."""
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.1)


class Threads:
    """A search releases the GIL, so threads fill the cores, and they can share one cache.

    Quick tasks run on the caller's thread, if they `share` a solver: none may change its settings.
    """

    def __init__(self, settings: Settings, jobs: int | None, share: bool) -> None:
        self._settings, self._jobs, self._cache, self._share = settings, thread_count(jobs), settings.cache(), share

    def run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        with self._settings.saving(lambda: self._cache):
            yield from self._run(tasks)

    def _run(self, tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Any], None, None]:
        waiting, cancelled = iter(tasks), threading.Event()
        running: dict[Future[Any], Tag] = {}
        finished: SimpleQueue[Future[Any]] = SimpleQueue()
        executor = ThreadPoolExecutor(self._jobs, "sumsolve")
        own = Solver(self._cache, time_limit=self._settings.time_limit, node_limit=self._settings.node_limit)
        pace = _Pace()
        try:
            while True:
                while self._share and pace.is_quick() and not running and (quick := next(waiting, None)):
                    yield quick[0], pace.run(quick[1], own, time.perf_counter)
                room = 0 if self._share and pace.is_quick() and running else 2 * self._jobs - len(running)
                for tag, task in itertools.islice(waiting, room):
                    solver = self._settings.solver(self._cache, cancelled.is_set)
                    future = executor.submit(pace.run, task, solver, time.thread_time)
                    running[future] = tag
                    future.add_done_callback(finished.put)
                if not running:
                    return
                future = _next_of(finished)
                yield running.pop(future), future.result()
        finally:
            cancelled.set()
            executor.shutdown(cancel_futures=True)
