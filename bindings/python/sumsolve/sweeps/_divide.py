"""One hard position, divided by its opening moves."""

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from .._calls import FilePath
from .._errors import Error, ErrorKind, Stopped
from .._games import Position
from .._solver import Solver
from .._values import Move, Player
from ._placing import choose_pool
from ._pool import Lost

if TYPE_CHECKING:
    from distributed import Client


def _is_lost_by(player: Player, option: Position, solver: Solver) -> bool | Stopped:
    try:
        return not solver.solve(option, player)
    except Stopped as stopped:
        return stopped


def divide(
    sum: Position,
    player: Player,
    *,
    client: "Client | None" = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    capacity: int | None = None,
    database: FilePath | None = None,
) -> Move | None:
    """A winning move of `player`, or None if she loses. The keywords are those of `sweep`.

    Each opening move is a task, under the limits, and the rest are cancelled once one wins. If none wins and one
    reached a limit, this raises `Stopped`.
    """
    pool = choose_pool(client, jobs, time_limit, node_limit, capacity, database)
    tasks = ((move, partial(_is_lost_by, player.opponent(), sum.play(move))) for move in sum.moves(player))
    doubt: Exception | None = None
    with closing(pool.run(tasks)) as results:
        for move, result in results:
            if result is True:
                return move
            if isinstance(result, Lost):
                doubt = Error(f"after {sum.move_text(move)}: {result.cause}", ErrorKind.INTERNAL)
            elif isinstance(result, Stopped):
                doubt = result
    if doubt is not None:
        raise doubt
    return None
