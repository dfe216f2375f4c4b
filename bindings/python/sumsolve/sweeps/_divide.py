"""One hard position, on this machine's threads or on a cluster."""

import os
import uuid
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from .._calls import FilePath
from .._division import Division
from .._games import Position
from .._solver import Solver
from .._values import Move, Player
from ._placing import checked_settings
from ._pool import thread_count
from ._spread import Progress, Spread

if TYPE_CHECKING:
    from distributed import Client


def _ask(sum: Position, player: Player | None, solver: Solver) -> int | tuple[int, int] | None:
    if player is None:
        return solver.nim_value(sum)
    move = solver.winning_move(sum, player)
    return None if move is None else (move.code, move.index)


@overload
def divide(sum: Position, player: Player, **keywords: Any) -> Move | None: ...


@overload
def divide(sum: Position, player: None = None, **keywords: Any) -> int: ...


def divide(  # type: ignore[misc]
    sum: Position,
    player: Player | None = None,
    *,
    client: "Client | None" = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    capacity: int | None = None,
    database: FilePath | None = None,
    checkpoint: FilePath | None = None,
    checkpoint_interval: float | None = None,
    proof: FilePath | None = None,
    job_time: float = 1,
    progress: Callable[[Progress], object] | None = None,
) -> Move | int | None:
    """A winning move of `player`, or None if she loses; without a player, the nim value.

    Most keywords are those of `sweep`. All workers together may use the limits once for each opening move, and then
    this raises `Stopped`. The same call goes on from its `checkpoint`. On a cluster, a job takes about `job_time`
    seconds or more, `progress` is called after each, and the `proof` has pieces beside it: PROOF.1.proof and so on.
    """
    settings = checked_settings(
        client, jobs, time_limit, node_limit, capacity, database, checkpoint, checkpoint_interval
    )
    if time_limit or node_limit:
        moves = max(len(sum.moves(player or Player.LEFT)), 1)
        settings = settings._replace(
            time_limit=time_limit * moves if time_limit else None, node_limit=node_limit and node_limit * moves
        )
    command = {Player.LEFT: "B", Player.RIGHT: "W", None: "N"}[player]
    if client is None:
        threads, cache = thread_count(jobs), settings.cache()
        solver = Solver(cache, time_limit=settings.time_limit, node_limit=settings.node_limit, threads=threads)
        with settings.saving(lambda: cache):
            answer = _ask(sum, player, solver)
            if proof is not None:
                solver.prove(sum, command, proof)
    else:
        from ._crew import Crew

        division = Division(capacity, job_time, checkpoint)
        # Only the client writes the checkpoint.
        with closing(Crew(settings._replace(checkpoint=None, owner=uuid.uuid4().hex), client)) as crew:
            spread = Spread(settings, division, crew.turn, lambda: len(crew.numbers))
            answer = spread.answer(partial(_ask, sum, player), progress)
            if proof is not None:
                spread.prove(sum, command, os.path.abspath(proof))
    return Move(*answer, player, sum) if isinstance(answer, tuple) and player else answer  # type: ignore[return-value]
