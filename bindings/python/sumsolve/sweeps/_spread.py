"""One question on the workers of a cluster: first its search, and then the pieces of its proof."""

import itertools
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .._division import Division, prove_all, report, take_job
from .._errors import Stopped
from .._games import Position
from .._reader import Reader
from .._ruleset import Ruleset
from .._solver import Solver
from .._strict import record
from .._values import StopReason
from ._pool import Lost, Settings, Task

#: Runs one turn of a `Crew`.
Turn = Callable[[Callable[[int], Task | None]], Any]

#: Pieces differ widely in cost, but share no steps.
_PIECES_PER_WORKER = 2


@record
class Progress(NamedTuple):
    """How far a divided question has come. The nodes are those of this run, and the last two are guesses."""

    seconds: float
    workers: int
    nodes: int
    share: float
    seconds_left: float | None


def _search(question: Task, job: bytes, solver: Solver) -> tuple[Any, bytes, int, float]:
    take_job(solver, job)
    try:
        answer = question(solver)
    except Stopped as stopped:
        answer = stopped
    return answer, report(solver), solver.statistics().nodes, solver.statistics().microseconds / 1e6


def _prove_top(job: bytes, position: Position, command: str, pieces: int, path: str, solver: Solver) -> None:
    take_job(solver, job)
    prove_all(solver, [position], command, pieces, path)


def _prove_piece(job: bytes, position: Position, cases: str, path: str, solver: Solver) -> None:
    take_job(solver, job)
    rulesets = [Ruleset.from_text(text) for game in position.games() if (text := game.rules_text())]
    blocks = list(Reader.open(cases, rulesets=rulesets))
    # All the cases of a piece lie equally deep, and so have the same player to move.
    prove_all(solver, [block.sum for block in blocks], blocks[0].cases[0].command.split()[0], 0, path)


class Spread:
    def __init__(self, settings: Settings, division: Division, turn: Turn, workers: Callable[[], int]) -> None:
        self._settings, self._division, self._turn, self._workers = settings, division, turn, workers
        self._start, self._nodes, self._seconds = time.monotonic(), 0, 0.0
        #: The time and the work at the first report on the current search.
        self._origin = self._start, 0

    def progress(self) -> Progress:
        (done, left), now = self._division.work(), time.monotonic()
        if not 0 < self._origin[1] <= done:
            self._origin = now, done
        since, before = self._origin
        seconds_left = (now - since) * left / (done - before) if done > before else None
        return Progress(now - self._start, self._workers(), self._nodes, done / max(done + left, 1), seconds_left)

    def answer(self, question: Task, tell: Callable[[Progress], object] | None) -> Any:
        def task_for(worker: int) -> Task | None:
            return partial(_search, question, job) if (job := self._division.job(worker)) else None

        save_at = time.monotonic() + self._settings.checkpoint_interval
        try:
            while True:
                answers = [answer for turn in self._turn(task_for) for answer in self._take(*turn)]
                if tell:
                    tell(self.progress()._replace(share=1.0, seconds_left=0.0) if answers else self.progress())
                if answers:
                    return answers[0]
                if time.monotonic() >= save_at:
                    self._division.save()
                    save_at = time.monotonic() + self._settings.checkpoint_interval
        finally:
            self._division.save()

    def _take(self, worker: int, result: Any) -> list[Any]:
        if isinstance(result, Lost):
            self._division.lose(worker)
            return []
        answer, own_report, nodes, seconds = result
        self._division.report(worker, own_report)
        self._nodes, self._seconds = self._nodes + nodes, self._seconds + seconds
        if not isinstance(answer, Stopped):
            return [answer]
        if answer.reason is not StopReason.NODES or self._nodes >= (self._settings.node_limit or float("inf")):
            raise answer
        if self._seconds >= (self._settings.time_limit or float("inf")):
            raise Stopped("the time limit passed", StopReason.TIME)
        return []

    def prove(self, position: Position, command: str, path: str) -> None:
        """The top is kept if it is of this question, since another might lead to other pieces."""
        asked, note = (
            f"{[(str(game), game.rules_text()) for game in position.games()]} {command}\n",
            Path(f"{path}.question"),
        )
        if not (os.path.exists(path) and note.exists() and note.read_text("utf-8") == asked):
            for stale in [note, *(Path(name) for pair in _pieces(path) for name in pair)]:
                stale.unlink(missing_ok=True)
            pieces = _PIECES_PER_WORKER * max(self._workers(), 1)
            self._run_all([lambda job: partial(_prove_top, job, position, command, pieces, path)])
            note.write_text(asked, "utf-8")
        open_pieces = [(cases, proof) for cases, proof in _pieces(path) if not os.path.exists(proof)]
        self._run_all([partial(_piece_task, position, cases, proof) for cases, proof in open_pieces])

    def _run_all(self, tasks: Sequence[Callable[[bytes], Task]]) -> None:
        waiting, running = list(tasks), dict[int, Callable[[bytes], Task]]()

        def task_for(worker: int) -> Task | None:
            return running.setdefault(worker, waiting.pop(0))(self._division.job(worker)) if waiting else None

        while waiting or running:
            for worker, result in self._turn(task_for):
                if (task := running.pop(worker, None)) and isinstance(result, Lost):
                    waiting.append(task)


def _piece_task(position: Position, cases: str, proof: str, job: bytes) -> Task:
    return partial(_prove_piece, job, position, cases, proof)


def _pieces(path: str) -> list[tuple[str, str]]:
    """The input file and the proof of each piece."""
    names = ((f"{path}.{number}.test", f"{path}.{number}.proof") for number in itertools.count(1))
    return list(itertools.takewhile(lambda pair: _is_piece(pair[0]), names))


def _is_piece(path: str) -> bool:
    return os.path.isfile(path) and Path(path).read_bytes().startswith(b"/* A piece of a sumsolve proof */")
