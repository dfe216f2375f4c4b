"""The workers of a Dask cluster, each with one task at a time that is meant for it alone."""

import itertools
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client, Future, KilledWorker

from .._errors import Error, ErrorKind
from ._cluster import sumsolve, work_on
from ._pool import Lost, Settings, Task

#: The time between two looks at which workers there are.
_ROLL_CALL_SECONDS = 1

#: A result that has not arrived this long after its task has ended went down with its worker.
_FETCH_SECONDS = 60

#: So many deaths for each worker, with no result between them, are taken to be the question's fault.
_MOST_DEATHS = 4


class Crew:
    """Workers have numbers. One that is lost and comes back is a new one."""

    def __init__(self, settings: Settings, client: Client) -> None:
        self._settings, self._client, self._counter = settings, client, itertools.count()
        self.numbers: dict[str, int] = {}
        self._running: dict[str, Future[Any]] = {}
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._deaths, self._next_roll_call = 0, 0.0

    def close(self) -> None:
        if self._running and self._client.status == "running":
            self._client.cancel(list(self._running.values()))

    def turn(self, task_for: Callable[[int], Task | None]) -> Iterator[tuple[int, Any]]:
        """Asks for a task for each idle worker, and then gives what ends within a second: a result, or `Lost`."""
        if time.monotonic() >= self._next_roll_call:
            present, self._next_roll_call = self._client.nthreads(), time.monotonic() + _ROLL_CALL_SECONDS
            yield from map(self._lose, self.numbers.keys() - present)
            self.numbers.update(zip(present.keys() - self.numbers, self._counter, strict=False))
        for address in self.numbers.keys() - self._running:
            if task := task_for(self.numbers[address]):
                self._submit(address, task)
        with suppress(Empty):
            future = self._finished.get(timeout=_ROLL_CALL_SECONDS)
            yield from [self._fetch(address) for address, own in list(self._running.items()) if own.key == future.key]

    def _submit(self, address: str, task: Task) -> None:
        with warnings.catch_warnings():
            # A worker's first job brings it the results so far.
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(
                sumsolve, partial(work_on, self._settings, "", task), pure=False, workers=[address]
            )
        self._running[address] = future
        future.add_done_callback(self._finished.put)

    def _fetch(self, address: str) -> tuple[int, Any]:
        if self._running[address].cancelled():
            raise Error("the scheduler has gone, or has cancelled a job", ErrorKind.IO)
        try:
            result = self._running[address].result(_FETCH_SECONDS)
        except (KilledWorker, TimeoutError):
            return self._lose(address)
        self._deaths = 0
        del self._running[address]
        return self.numbers[address], result

    def _lose(self, address: str) -> tuple[int, Lost]:
        if future := self._running.pop(address, None):
            future.cancel()
            self._deaths += 1
        if self._deaths >= _MOST_DEATHS * max(len(self.numbers), 2):
            raise Error("each worker that took a job of this question died", ErrorKind.INTERNAL)
        return self.numbers.pop(address), Lost(f"the worker at {address} has gone")
