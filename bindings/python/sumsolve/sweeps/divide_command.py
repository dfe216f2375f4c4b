"""Solves one hard position on a Dask cluster.

examples:
  sumsolve-divide "[nogo] 4x7" B --scheduler tcp://127.0.0.1:8786 --checkpoint nogo.db --proof nogo.proof
  sumsolve-divide "[cram] 7x8" N --scheduler-file scheduler.json --memory 16000
"""

import argparse
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from .._errors import Error
from .._games import Sum
from .._values import Player
from ._commands import Once, Parser, read_rules, tell
from ._divide import divide
from ._extras import require
from ._outputs import check_output
from ._signals import unwinding
from ._spread import Progress

_PLAYERS = {"B": Player.LEFT, "W": Player.RIGHT, "N": None}

#: The time between two lines of progress doubles, from the first of these seconds to the second.
_GAPS = 5, 60


class _Log:
    def __init__(self) -> None:
        self._due = time.monotonic() + _GAPS[0]

    def __call__(self, now: Progress) -> None:
        if time.monotonic() >= self._due or now.share == 1:
            self._due = time.monotonic() + min(now.seconds, _GAPS[1])
            left = f", about {timedelta(seconds=round(min(now.seconds_left, 1e12)))} left" if now.seconds_left else ""
            tell(f"{now.seconds:.0f} s, {now.share:.2%} proved{left}, {now.nodes:,} nodes, {now.workers} workers")


def _parser() -> argparse.ArgumentParser:
    parser = Parser("sumsolve-divide", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = partial(parser.add_argument, action=Once)
    add("sum", help="a sum in the input language")
    add("question", choices=_PLAYERS, help="whether B or W wins by starting, or N for the nim value")
    place = partial(parser.add_mutually_exclusive_group(required=True).add_argument, action=Once)
    place("--scheduler", metavar="ADDRESS", help="that of the cluster")
    place("--scheduler-file", metavar="FILE", help="or the file that the scheduler has written")
    parser.add_rules()
    add("--checkpoint", metavar="FILE", help="a database that lets the same command go on after a kill")
    add("--checkpoint-interval", metavar="SECONDS", type=float, help="the time between its saves (default: 300)")
    add("--proof", metavar="FILE", help="write the top of a proof there, and its pieces as FILE.1.proof and so on")
    add("--memory", metavar="MIB", type=int, help="the cap on each worker's cache, and on the client's (default: 1024)")
    add("--database", metavar="FILE", help="a database that each worker starts from")
    add("--job-time", metavar="SECONDS", type=float, help="the least time that a job is meant to take (default: 1)")
    return parser


def _answer(options: argparse.Namespace) -> str:
    position, player = Sum.parse(options.sum, read_rules(options.rules).values()), _PLAYERS[options.question]
    for path, others in (options.checkpoint, []), (options.proof, [options.checkpoint, options.database]):
        if path is not None:
            check_output(path, [*options.rules, *others])
    require("distributed", "dask")
    from distributed import Client

    with Client(options.scheduler, scheduler_file=options.scheduler_file) as client:
        ask = partial(
            divide,
            client=client,
            capacity=None if options.memory is None else options.memory << 20,
            database=options.database,
            checkpoint=options.checkpoint,
            checkpoint_interval=options.checkpoint_interval,
            proof=options.proof,
            job_time=1 if options.job_time is None else options.job_time,
            progress=_Log(),
        )
        if player is None:
            return f"The nim value is {ask(position)}."
        move, name = ask(position, player), player.name.title()
        return f"{name} wins by starting, with {move}." if move else f"{name} loses by starting."


@unwinding()
def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0 with an answer, 2 on an error, and 130 after Ctrl-C."""
    options = _parser().parse_args(arguments)
    try:
        print(_answer(options))
    except KeyboardInterrupt:
        tell("interrupted" + ("; the same command goes on from the checkpoint" if options.checkpoint else ""))
        return 130
    except (Error, OSError, ImportError) as error:
        tell(f"error: {error}")
        return 2
    return 0
